"""Tells the beam search which partial codes are likely to have many completions.

Suppose that each level chose its option independently, with chances tilted until the sums meet
their targets on average. All choices with the same sums are then equally likely, so the number of
completions follows from the chance that the remaining levels add up to what is left. That chance
is taken as the product of each sum's exact distribution, corrected for their correlations as if
they were normal. A poor guide costs only efficiency.
"""

import numpy as np
from numpy.typing import NDArray

from unriddle.kernels.pegs import BIT, IMPOSSIBLE, Guide, Logs
from unriddle.util.limits import MAX_LENGTH

Reals = NDArray[np.float64]

_PER_NAT = BIT / np.log(2)
_TOTALS = MAX_LENGTH + 1
# Keeps the tilt finite where a clue rules options out.
_RESTRAINT = 0.1
# Added to each variance: small sums are far from normal.
_BLUR = 0.05
_ORDER_BLUR = 0.2
_DOUBT = 1.4
_NEWTON_STEPS = 12


def make_guide(
    adds: NDArray[np.uint8], priors: Reals, target: Reals
) -> tuple[Guide, NDArray[np.intp]]:
    """A guide to sums near `target`, and the order in which it takes the levels.

    `adds` is by level, option and sum. `priors` has the natural log of each option's weight.
    """
    vectors = adds.astype(float)
    tilt = _tilt(vectors, priors, target)
    chances = _chances(vectors, priors, tilt)
    order = _order(vectors, chances)
    adds, vectors, chances = np.ascontiguousarray(adds[order]), vectors[order], chances[order]

    means, spreads = map(_after_each_level, _moments(vectors, chances))
    identity = np.eye(len(target))
    spreads = spreads + _BLUR * identity
    apart = identity / np.einsum("lii->li", spreads)[:, None]
    pairs = (apart - np.linalg.inv(spreads)) / 2
    whole_pairs = whole_logs((pairs + pairs.transpose(0, 2, 1)) / 2)

    # Moving the pairs from whole centres to the means, and undoing the tilt, are both linear.
    centres = np.minimum(means + 0.499, MAX_LENGTH).astype(np.uint8)
    slopes = -2 * np.einsum("lij,lj->li", whole_pairs / _PER_NAT, means - centres) - tilt
    totals = _totals(adds, chances)
    away = np.arange(_TOTALS) - centres[:, :, None]
    logs = np.log(np.maximum(totals, 1e-300)) + slopes[:, :, None] * away
    singles = np.where(totals > 0, whole_logs(logs), IMPOSSIBLE).astype(np.int32)
    return Guide(adds, whole_logs(priors), singles, whole_pairs, centres), order


def whole_logs(natural: Reals) -> Logs:
    return np.ascontiguousarray(np.rint(natural * _PER_NAT), np.int32)


def _order(vectors: Reals, chances: Reals) -> NDArray[np.intp]:
    """Next comes the level with the least doubt that leaves the sums the least room to vary."""
    doubts = -(chances * np.log(chances)).sum(axis=1)
    spreads = _moments(vectors, chances)[1]
    later = spreads.sum(axis=0) + _ORDER_BLUR * np.eye(vectors.shape[2])
    waiting, order = list(range(len(vectors))), []
    while waiting:
        rooms = np.linalg.slogdet(later - spreads[waiting])[1]
        order.append(waiting.pop(whole_logs(_DOUBT * doubts[waiting] + rooms).argmin()))
        later -= spreads[order[-1]]
    return np.array(order)


def _chances(vectors: Reals, priors: Reals, tilt: Reals) -> Reals:
    logs = vectors @ tilt + priors
    odds = np.exp(np.maximum(logs - logs.max(axis=1, keepdims=True), -30))
    chances: Reals = odds / odds.sum(axis=1, keepdims=True)
    return chances


def _moments(vectors: Reals, chances: Reals) -> tuple[Reals, Reals]:
    """The mean and covariance of what each level adds."""
    means = chances[:, None] @ vectors
    centred = vectors - means
    return means[:, 0], (centred * chances[:, :, None]).transpose(0, 2, 1) @ centred


def _tilt(vectors: Reals, priors: Reals, target: Reals) -> Reals:
    """By Newton's method, in steps short enough not to overshoot far."""
    tilt = np.zeros(len(target))
    for _ in range(_NEWTON_STEPS):
        means, spreads = _moments(vectors, _chances(vectors, priors, tilt))
        error = target - means.sum(axis=0) - _RESTRAINT * tilt
        if np.abs(error).max() < 0.05:
            break
        step = np.linalg.solve(spreads.sum(axis=0) + _RESTRAINT * np.eye(len(tilt)), error)
        tilt += step / max(1, np.abs(step).max())
    return tilt


def _after_each_level(values: Reals) -> Reals:
    later: Reals = values[::-1].cumsum(axis=0)[::-1] - values
    return later


def _totals(adds: NDArray[np.uint8], chances: Reals) -> Reals:
    """By level and sum, the chance that the later levels add up to each amount."""
    levels, _, sums = adds.shape
    amounts = np.arange(adds.max() + 1)
    steps = np.einsum("lo,losa->lsa", chances, adds[..., None] == amounts)
    totals = np.zeros((levels, sums, len(amounts) + _TOTALS))
    totals[-1, :, len(amounts)] = 1
    before = len(amounts) + np.arange(_TOTALS)[:, None] - amounts
    for level in range(levels - 1, 0, -1):
        added = totals[level][:, before] @ steps[level, :, :, None]
        totals[level - 1, :, len(amounts) :] = added[:, :, 0]
    return totals[:, :, len(amounts) :]
