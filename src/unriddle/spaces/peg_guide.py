"""Build the heuristic that steers the beam search for codes in a large game of Mastermind.

The search makes one choice at each *level*, among several *options*. Each choice adds something to
several *sums*, which must end on given targets. For example, a level is a position of the code, an
option is a colour, and each sum counts the exact matches with one earlier guess. The search can
keep only some of its partial codes, so it needs a `Guide` to which have many completions.

The guide comes from a maximum-entropy model. Suppose that each level chose its option
independently, with chances that are exponentially *tilted* until the sums meet their targets on
average. All choices with the same sums are then equally likely, so the number of completions
follows from the chance that the later levels add up to what is left. That chance is taken as the
product of each sum's exact distribution, corrected for their correlations as if they were normal.

A poor guide costs only efficiency: the search's estimates stay unbiased.

The search itself is the *kernel*, in C++. If the amount `r[i]` is still to be added to each sum i
after some level, the kernel estimates the logarithm of the number of completions from

    sum(singles[level, i, r[i]] for each sum i) + d @ pairs[level] @ d

where `d = r - centres[level]`. `make_guide` builds those three arrays, with `IMPOSSIBLE` for the
logarithm of 0. `vectors` is always its argument `adds`, as floats.
"""

import numpy as np
from numpy.typing import NDArray

from unriddle.kernels.pegs import BIT, IMPOSSIBLE, Guide, Logs
from unriddle.util.limits import MAX_LENGTH

Reals = NDArray[np.float64]

# The kernel's logarithms are integers, with this many units to one unit of a natural logarithm.
_UNITS_PER_NAT = BIT / np.log(2)
# How many values a sum can take: from 0 to the length of the longest code.
_AMOUNT_COUNT = MAX_LENGTH + 1
# A ridge penalty on the tilt, which keeps it finite where a clue rules options out.
_TILT_PENALTY = 0.1
# Newton's method stops after this many steps, or when every sum is this near to its target.
_MAX_NEWTON_STEPS = 12
_NEWTON_TOLERANCE = 0.05
# No option's log-odds fall below this, relative to the likeliest option of its level.
_MIN_LOG_ODDS = -30
# These are added to each variance, because small sums are far from normal. The first is for the
# guide itself, and the second for choosing the order of the levels.
_EXTRA_VARIANCE = 0.05
_EXTRA_VARIANCE_FOR_ORDER = 0.2
# How much a level's entropy counts against taking it early.
_ENTROPY_WEIGHT = 1.4


def make_guide(
    adds: NDArray[np.uint8], priors: Reals, target: Reals
) -> tuple[Guide, NDArray[np.intp]]:
    """Return a guide towards sums near `target`, and the order in which it takes the levels.

    `adds[level, option, sum]` is what a choice adds to a sum. `priors` has the natural logarithm of
    each option's weight. `target` has a value for each sum.
    """
    vectors = adds.astype(float)
    tilt = _fit_tilt(vectors, priors, target)
    chances = _option_chances(vectors, priors, tilt)
    order = _order_levels(vectors, chances)
    adds, vectors, chances = np.ascontiguousarray(adds[order]), vectors[order], chances[order]

    # From here on, the entry for a level describes what all the levels after it add.
    level_means, level_covariances = _moments(vectors, chances)
    means = _sum_of_later_levels(level_means)
    pairs = _correlation_terms(_sum_of_later_levels(level_covariances))
    distributions = _later_sum_distributions(adds, chances)

    # The kernel measures its quadratic term from whole numbers, the rounded means. Moving that term
    # to the true means, and undoing the tilt, each add a linear term to the log-probabilities.
    # Adding just under a half rounds to the nearest, with exact halves going down.
    centres = np.minimum(means + 0.499, MAX_LENGTH).astype(np.uint8)
    slopes = -2 * np.einsum("lij,lj->li", pairs / _UNITS_PER_NAT, means - centres) - tilt
    offsets = np.arange(_AMOUNT_COUNT) - centres[:, :, None]
    logs = np.log(np.maximum(distributions, 1e-300)) + slopes[:, :, None] * offsets
    singles = np.where(distributions > 0, to_fixed_point(logs), IMPOSSIBLE).astype(np.int32)
    return Guide(adds, to_fixed_point(priors), singles, pairs, centres), order


def to_fixed_point(natural_logs: Reals) -> Logs:
    """Return natural logarithms as the kernel's integers, which have `BIT` units to a doubling."""
    return np.ascontiguousarray(np.rint(natural_logs * _UNITS_PER_NAT), np.int32)


def _fit_tilt(vectors: Reals, priors: Reals, target: Reals) -> Reals:
    """Return the tilt for each sum that makes its mean meet the target, by Newton's method."""
    tilt = np.zeros(len(target))
    for _ in range(_MAX_NEWTON_STEPS):
        means, covariances = _moments(vectors, _option_chances(vectors, priors, tilt))
        error = target - means.sum(axis=0) - _TILT_PENALTY * tilt
        if np.abs(error).max() < _NEWTON_TOLERANCE:
            break
        hessian = covariances.sum(axis=0) + _TILT_PENALTY * np.eye(len(tilt))
        step = np.linalg.solve(hessian, error)
        tilt += step / max(1, np.abs(step).max())  # A short step cannot overshoot far.
    return tilt


def _option_chances(vectors: Reals, priors: Reals, tilt: Reals) -> Reals:
    """Return the chance of each option under a tilt, as a softmax of shape (levels, options)."""
    logs = vectors @ tilt + priors
    odds = np.exp(np.maximum(logs - logs.max(axis=1, keepdims=True), _MIN_LOG_ODDS))
    chances: Reals = odds / odds.sum(axis=1, keepdims=True)
    return chances


def _moments(vectors: Reals, chances: Reals) -> tuple[Reals, Reals]:
    """Return the mean and the covariance of what each level adds.

    Their shapes are (levels, sums) and (levels, sums, sums).
    """
    means = chances[:, None] @ vectors
    centred = vectors - means
    covariances = (centred * chances[:, :, None]).transpose(0, 2, 1) @ centred
    return means[:, 0], covariances


def _order_levels(vectors: Reals, chances: Reals) -> NDArray[np.intp]:
    """Return the levels in a good order for the search, chosen greedily.

    A level is taken early if its option is nearly certain, and if fixing it leaves the sums little
    room to vary. That room is measured by the log-determinant of the remaining covariance.
    """
    entropies = -(chances * np.log(chances)).sum(axis=1)
    _, covariances = _moments(vectors, chances)
    remaining = covariances.sum(axis=0) + _EXTRA_VARIANCE_FOR_ORDER * np.eye(vectors.shape[2])
    waiting = list(range(len(vectors)))
    order = []
    while waiting:
        _, log_determinants = np.linalg.slogdet(remaining - covariances[waiting])
        # Rounding the scores keeps the choice the same on every machine.
        scores = to_fixed_point(_ENTROPY_WEIGHT * entropies[waiting] + log_determinants)
        level = waiting.pop(scores.argmin())
        order.append(level)
        remaining -= covariances[level]
    return np.array(order)


def _sum_of_later_levels(values: Reals) -> Reals:
    """Return, for each level, the sum of the values of all the levels after it."""
    later: Reals = values[::-1].cumsum(axis=0)[::-1] - values
    return later


def _correlation_terms(covariances: Reals) -> Logs:
    """Return, for each level, the quadratic form that corrects for correlations between the sums.

    It is the log-density of a normal distribution with these covariances, less that of one with the
    same variances and no correlations.
    """
    identity = np.eye(covariances.shape[1])
    covariances = covariances + _EXTRA_VARIANCE * identity
    variances = np.einsum("lii->li", covariances)
    independent_precision = identity / variances[:, None]
    terms = (independent_precision - np.linalg.inv(covariances)) / 2
    # The kernel needs exact symmetry, which an inverse in floating point lacks.
    return to_fixed_point((terms + terms.transpose(0, 2, 1)) / 2)


def _later_sum_distributions(adds: NDArray[np.uint8], chances: Reals) -> Reals:
    """Return the chance that the later levels add each amount, by level, sum and amount.

    Each distribution is the next level's, convolved with what that level adds.
    """
    level_count, _, sum_count = adds.shape
    steps = np.arange(adds.max() + 1)
    # By level, sum and step: the chance that this one level adds that much.
    step_chances = np.einsum("lo,losa->lsa", chances, adds[..., None] == steps)
    # Zeros on the left stand for negative amounts, so that the convolution needs no bounds check.
    padding = len(steps)
    distributions = np.zeros((level_count, sum_count, padding + _AMOUNT_COUNT))
    distributions[-1, :, padding] = 1  # After the last level, nothing more is added.
    amount_less_step = padding + np.arange(_AMOUNT_COUNT)[:, None] - steps
    for level in range(level_count - 1, 0, -1):
        convolved = distributions[level][:, amount_less_step] @ step_chances[level, :, :, None]
        distributions[level - 1, :, padding:] = convolved[:, :, 0]
    return distributions[:, :, padding:]
