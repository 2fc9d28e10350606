"""Count and sample the codes that fit some Mastermind clues, within a fixed budget of work.

A large game has far too many codes to test one by one. Two C++ searches are used instead:

- An *exhaustive* depth-first search lists every code that fits. Only it can give an exact count,
  and only if it finishes.
- A *beam* search keeps a limited number of partial codes, its *width*, and weights each to stand
  for those that it drops. The result is a sample, whose weights add up to an estimate of the count.

Each clue has two counts: *exact* matches, in the right position, and *shared* symbols, in any
position. The shared count depends only on how many *copies* of each symbol a code has. So the beam
search runs twice, first to choose the copies and then to arrange them.

A beam search makes one choice at each *level*, among several *options*. Each choice adds to some
running *sums*, which must end on a target. A *guide*, from `make_guide`, tells it which partial
codes are likely to get there.

`Codes` have a row of symbol numbers for each code. In `Clues`, `guesses` has such a row for each
move, `counts` has a row (exact, shared) for each, and `symbols` is how many symbols there are. So
`clues.guesses[:0]` is an empty array of codes. A `Count` is exact unless it says otherwise.

Weights are passed around as `Logs`: logarithms in fixed point, with `BIT` units to a doubling.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from unriddle.kernels.pegs import BIT, Clues, Logs, beam_search, list_fitting
from unriddle.model import Codes, Count
from unriddle.model.space import sort_keys
from unriddle.spaces.peg_guide import Reals, make_guide, to_fixed_point


class Budget(NamedTuple):
    """How much work `count_fitting` may do."""

    # The most codes that the exhaustive search may list.
    max_codes: int
    # The work that it may spend on showing that there are no others, in constraints examined.
    proof_work: int
    # The beam searches to try in turn. Each is a width, and the effective sample size at which its
    # result is good enough to stop.
    beams: tuple[tuple[int, int], ...]


# The budget for a count that is reported or sampled from, and a cheaper one for comparing sets.
FULL = Budget(100_000, 100_000_000, ((4_000, 250), (20_000, 50), (100_000, 1), (300_000, 1)))
ROUGH = Budget(20_000, 5_000_000, ((500, 10), (4_000, 1)))

# A first, quick exhaustive search gets the budget for a proof divided by this.
_QUICK_SEARCH_DIVISOR = 200
# An exhaustive search takes about this much work for each unit of the width of a beam that would
# find every code.
_PROOF_WORK_PER_WIDTH = 200
# A beam tracks a sum for each symbol and each move. With more sums than this it is narrowed, since
# each partial code then costs more. Its width falls as the number of sums to the power 1.5.
_USUAL_SUM_COUNT = 28
# The cost of steering a beam grows as the cube of its sums, so it uses only the latest moves.
_MAX_GUIDING_MOVES = 48
# The precision of `CountResult.shares`: the largest has about this many bits.
_SHARE_BITS = 16


class CountResult(NamedTuple):
    """How many codes fit, and those that were found."""

    total: Count
    # Distinct codes that fit. If the total is exact, they are all of them, in sorted order.
    codes: Codes
    # If it is an estimate: for each code, a number in proportion to how many codes it stands for.
    shares: NDArray[np.int64] | None = None

    @classmethod
    def exactly(cls, codes: Codes) -> "CountResult":
        """Return the result for a complete list of the codes that fit."""
        return cls(Count(len(codes)), sorted_codes(codes))

    def nbytes(self) -> int:
        """Return the memory that the arrays take, for caches."""
        return self.codes.nbytes + (0 if self.shares is None else self.shares.nbytes)


def count_fitting(clues: Clues, budget: Budget) -> CountResult:
    """Return the codes that fit the clues: all of them if the budget allows, or else a sample."""
    if _breaks_triangle_inequality(clues):
        return CountResult(Count(0), clues.guesses[:0])
    # A short search settles most endgames and contradictions, sooner than a beam could be set up.
    listed, complete = list_fitting(
        clues, budget.max_codes, budget.proof_work // _QUICK_SEARCH_DIVISOR
    )
    if complete:
        return CountResult.exactly(listed)

    may_try_proof = budget.proof_work > 0
    estimate, sample = 0, listed[:0]
    narrowing = max(1, (clues.symbols + len(clues.guesses)) / _USUAL_SUM_COUNT) ** 1.5
    for usual_width, wanted_sample_size in budget.beams:
        width = int(usual_width / narrowing)
        sample, weights = sample_fitting(clues, width)
        estimate, shares = _total_and_shares(weights)
        # The beam caught len(sample) / estimate of the codes, which shows how wide a beam would
        # catch them all, and so what the full exhaustive search would cost. It is tried only once.
        affordable = _PROOF_WORK_PER_WIDTH * width * estimate <= budget.proof_work * len(sample)
        if may_try_proof and estimate <= budget.max_codes and affordable:
            listed, complete = list_fitting(clues, budget.max_codes, budget.proof_work)
            if complete:
                return CountResult.exactly(listed)
            may_try_proof = False
        caught_most = 2 * len(sample) > estimate
        if caught_most or _effective_sample_size(shares) >= wanted_sample_size:
            break
    if not len(sample):  # Fall back on whatever the unfinished exhaustive search found.
        estimate, sample, shares = len(listed), listed, np.ones(len(listed), np.int64)
    return CountResult(Count(max(estimate, len(sample), len(listed)), exact=False), sample, shares)


def sample_fitting(clues: Clues, width: int) -> tuple[Codes, Logs]:
    """Return a sample of the codes that fit, by beam search, and a weight for each.

    A weight is the logarithm of how many codes that one stands for.
    """
    latest = clues._replace(
        guesses=clues.guesses[-_MAX_GUIDING_MOVES:], counts=clues.counts[-_MAX_GUIDING_MOVES:]
    )
    codes, weights = _sample_codes(latest, width)
    # Any earlier moves only filter the result.
    for move in range(len(clues.guesses) - _MAX_GUIDING_MOVES):
        guess = clues.guesses[move]
        wanted_exact, wanted_shared = clues.counts[move].tolist()
        exact = (codes == guess).sum(axis=1)
        guess_copies = np.bincount(guess, minlength=clues.symbols)
        shared = np.minimum(_count_copies(codes, clues.symbols), guess_copies).sum(axis=1)
        fits = (exact == wanted_exact) & (shared == wanted_shared)
        codes, weights = codes[fits], weights[fits]
    return codes, weights


def sorted_codes(codes: Codes) -> Codes:
    """Return the rows in dictionary order."""
    return codes[np.argsort(sort_keys(codes))]


def _breaks_triangle_inequality(clues: Clues) -> bool:
    """Return whether some two clues plainly contradict each other.

    The length minus either count is a distance between two codes. So two guesses' distances from
    the secret must agree with their distance from each other. A search would have to discover such
    a contradiction again for every way to choose the copies.
    """
    guesses = clues.guesses
    copies = _count_copies(guesses, clues.symbols)
    exact = (guesses[:, None] == guesses).sum(axis=2)
    shared = np.minimum(copies[:, None], copies).sum(axis=2)
    # These have the shapes (guesses, guesses, 2) and (guesses, 2).
    between_guesses = clues.length - np.stack((exact, shared), axis=2)
    from_secret = clues.length - clues.counts.astype(int)
    too_close = between_guesses < from_secret[:, None] - from_secret
    too_far = between_guesses > from_secret[:, None] + from_secret
    return bool((too_close | too_far).any())


def _count_copies(codes: Codes, symbols: int) -> NDArray[np.int64]:
    """Return how often each code has each symbol, with the shape (codes, symbols)."""
    copies: NDArray[np.int64] = (codes[:, :, None] == np.arange(symbols)).sum(axis=1)
    return copies


def _sample_copies(clues: Clues, width: int) -> tuple[NDArray[np.uint8], Logs]:
    """Return ways to choose the copies of each symbol that give every shared count, and weights.

    The beam has a level for each symbol, whose options are its number of copies. The sums that it
    must meet are the length, and then each guess's shared count.
    """
    priors = _log_arrangement_shares(clues)
    # n copies of a symbol add min(n, cap) to a sum, where the cap is that guess's copies of it.
    # For the length, every copy counts.
    length_caps = np.full((clues.symbols, 1), clues.length)
    caps = np.hstack((length_caps, _count_copies(clues.guesses, clues.symbols).T))
    adds = np.minimum(caps[:, None, :], np.arange(len(priors))[:, None]).astype(np.uint8)
    target = np.array([[clues.length, *clues.counts[:, 1]]], np.uint8)
    guide, level_order = make_guide(adds, priors, target[0].astype(float))
    # The one target starts with a weight of 1, whose logarithm is 0.
    copies, weights = beam_search(guide, target, np.zeros(1, np.int32), width, seed=width + 1)
    # The columns come in the guide's order of levels, so put them back in the order of symbols.
    return copies[:, np.argsort(level_order)], weights


def _sample_codes(clues: Clues, width: int) -> tuple[Codes, Logs]:
    """Return codes that give every count, and their weights, by arranging sampled copies.

    The beam has a level for each position, whose options are the symbols. The sums that it must
    meet are the copies of each symbol, and then each guess's exact count.
    """
    copies, weights = _sample_copies(clues, width)
    if not len(copies):
        return clues.guesses[:0], weights
    symbols = np.arange(clues.symbols, dtype=np.uint8)
    # The copies of a symbol are the exact matches of a guess made of that symbol alone. So every
    # sum counts exact matches, with one column of this array, whose shape is (positions, sums).
    patterns = np.hstack((np.tile(symbols, (clues.length, 1)), clues.guesses.T))
    adds = (patterns[:, None, :] == symbols[:, None]).astype(np.uint8)
    # Each choice of copies is a target of its own. One guide, aimed at their mean, serves them all.
    targets = np.hstack((copies, np.tile(clues.counts[:, 0], (len(copies), 1))))
    _, shares = _total_and_shares(weights)
    mean_target = shares @ targets / shares.sum()
    # The zeros are the logarithms of the options' weights: no symbol is favoured.
    guide, level_order = make_guide(adds, np.zeros(clues.symbols), mean_target)
    # Each weight includes a factor of 1 / n! for each symbol's n copies, which favoured the choices
    # with many arrangements. This beam counts the arrangements itself, so that factor is removed.
    arrangements = to_fixed_point(_log_arrangement_shares(clues))[copies].sum(1, np.int32)
    codes, weights = beam_search(guide, targets, weights - arrangements, width, seed=width)
    return np.ascontiguousarray(codes[:, np.argsort(level_order)]), weights


def _log_arrangement_shares(clues: Clues) -> Reals:
    """Return ln(1 / n!) for each possible number n of copies of a symbol.

    Swapping equal symbols changes nothing, so n copies divide the number of arrangements by n!.
    """
    most_copies = clues.length if clues.repeats else 1
    return np.array([-math.lgamma(n + 1) for n in range(most_copies + 1)])


def _total_and_shares(weights: Logs) -> tuple[int, NDArray[np.int64]]:
    """Return the sum of weights given as logarithms, and integers in proportion to them."""
    # Shares count units of 2 ** scale. The initial value only matters if there are no weights.
    scale = int(weights.max(initial=-(2**20))) // BIT - _SHARE_BITS
    # Subtracting a little keeps a rounding error from pushing a whole number up to the next.
    shares = np.ceil(np.exp2(weights / BIT - scale) - 1e-6).astype(np.int64)
    return round(math.ldexp(int(shares.sum()), scale)), shares


def _effective_sample_size(shares: NDArray[np.int64]) -> int:
    """Return how many equally weighted draws a weighted sample is worth, by Kish's formula."""
    return int(shares.sum()) ** 2 // max(1, int(shares @ shares))
