"""Wrap the C++ searches for games of Mastermind whose codes are too many to list.

A *code* is a row of symbol numbers. Each guess is told two counts: its *exact* matches, in the
right position, and its *shared* symbols, in any position. A code *fits* if, as the secret, it would
have given every guess its counts.

Three searches look for such codes: `list_fitting` lists them, `beam_search` samples them, and
`anneal` finds near misses. The fourth, `hill_climb`, looks for a good next guess. The source is in
native/pegs/.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from unriddle.kernels import _pegs
from unriddle.model import Codes

# Logarithms in fixed point. They are integers so that every machine makes the same choices.
Logs = NDArray[np.int32]
# The logarithm of 2 in those units.
BIT = _pegs.BIT
# Stands for the logarithm of 0.
IMPOSSIBLE = _pegs.IMPOSSIBLE

Costs = NDArray[np.int64]

# A budget that is never spent, and that still fits a signed 64-bit integer.
_UNLIMITED_WORK = 2**62


class Clues(NamedTuple):
    """The guesses so far with their counts, and the kind of code that is sought."""

    # With the shape (guesses, length).
    guesses: Codes
    # With the shape (guesses, 2): the exact count, and then the shared one (exact + misplaced).
    counts: NDArray[np.uint8]
    # How many different symbols there are.
    symbols: int
    # Whether a code that fits may repeat a symbol.
    repeats: bool

    @property
    def length(self) -> int:
        """The number of symbols in a code."""
        return int(self.guesses.shape[1])


class Guide(NamedTuple):
    """A problem for the beam search, with the heuristic that steers it.

    One *option* is chosen at each *level*, such as a colour for each position. Each choice adds to
    several *sums*, which must end on a target. If the amount `r[i]` is still to be added to each
    sum i after some level, the search estimates the logarithm of the number of completions from

        sum(singles[level, i, r[i]] for each sum i) + d @ pairs[level] @ d

    where `d = r - centres[level]`.
    """

    # What each choice adds, with the shape (levels, options, sums).
    adds: NDArray[np.uint8]
    # The logarithm of a factor for each option, which multiplies the weight of a way that takes it.
    priors: Logs
    # The term for each sum alone, with the shape (levels, sums, amounts).
    singles: Logs
    # The correction for pairs of sums, with the shape (levels, sums, sums). It is symmetric.
    pairs: Logs
    # The typical amount still to be added, with the shape (levels, sums).
    centres: NDArray[np.uint8]


def list_fitting(
    clues: Clues, limit: int, work: int = _UNLIMITED_WORK, prefix: Sequence[int] = ()
) -> tuple[Codes, bool]:
    """Return codes that fit and start with `prefix`, and whether they are all that do.

    This is a depth-first search. It stops early once it has over `limit` codes, or has spent the
    budget `work`, which counts roughly the constraints examined. The codes are not sorted.
    """
    codes, complete = _pegs.list_fitting(*clues, np.array(prefix, np.uint8), limit, work)
    return codes.reshape(-1, clues.length), complete


def beam_search(
    guide: Guide, targets: NDArray[np.uint8], weights: Logs, width: int, seed: int
) -> tuple[NDArray[np.uint8], Logs]:
    """Return up to `width` distinct ways to meet one of the targets, and a weight for each.

    `targets` has the shape (targets, sums), and `weights` has a starting weight for each target. A
    way is a row with an option for each level. When a level has more than `width` partial ways,
    some are dropped at random, and the weights of the others grow to stand for them. So a weight
    is the logarithm of how many ways this one stands for.
    """
    choices, choice_weights = _pegs.beam_search(*guide, targets, weights, width, seed)
    return choices.reshape(-1, len(guide.adds)), choice_weights


def anneal(clues: Clues, starts: Codes, steps: int, seed: int, threads: int) -> tuple[Codes, Costs]:
    """Move each start towards fitting, by simulated annealing. Return the codes and their errors.

    Each row of `starts` is a code, which is annealed for `steps` steps. A code's error is the sum
    of the squared differences between its counts and the clues', so it is 0 if the code fits.
    """
    codes, errors = _pegs.anneal(*clues, starts, steps, seed, threads)
    return codes.reshape(starts.shape), errors


def hill_climb(
    starts: Codes,
    secrets: Codes,
    part_costs: Costs,
    win: int,
    *,
    symbols: int,
    repeats: bool,
    sweeps: int = 0,
    seed: int = 0,
    threads: int = 1,
) -> tuple[Codes, Costs]:
    """Improve each starting guess by hill climbing, and return the guesses and their costs.

    A guess splits the secrets into *parts*, one for each clue. A part of n secrets costs
    `part_costs[n]`, except that the part which the guess wins costs `n * win`. The climb makes up
    to `sweeps` passes over the guess, so with 0 this only works out the cost of each start.

    A guess may use `symbols` different symbols, and may repeat one only if `repeats` is true.
    """
    guesses, costs = _pegs.hill_climb(
        starts, secrets, symbols, repeats, part_costs, win, sweeps, seed, threads
    )
    return guesses.reshape(starts.shape), costs
