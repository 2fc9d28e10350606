"""Searches for codes that fit counted clues, and for guesses that split them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from unriddle.kernels import _pegs
from unriddle.model import Codes

# Logarithms in whole numbers, BIT to a doubling, so that every machine makes the same choices.
Logs = NDArray[np.int32]
BIT = _pegs.BIT
IMPOSSIBLE = _pegs.IMPOSSIBLE

Costs = NDArray[np.int64]


class Clues(NamedTuple):
    guesses: Codes
    # For each guess: exact, then exact + misplaced.
    counts: NDArray[np.uint8]
    symbols: int
    # Whether a code that fits may repeat a symbol.
    repeats: bool

    @property
    def length(self) -> int:
        return int(self.guesses.shape[1])


class Guide(NamedTuple):
    """One option is chosen at each level, and what the options add must come to a target."""

    # By level, option and sum.
    adds: NDArray[np.uint8]
    # The weight of each option.
    priors: Logs
    # The promise of having the amounts r left after a level is the sum over i of
    # singles[level, i, r[i]], plus d @ pairs[level] @ d, where d is r - centres[level].
    singles: Logs
    pairs: Logs
    centres: NDArray[np.uint8]


def exhaust(
    clues: Clues, limit: int, work: int = 2**62, prefix: Sequence[int] = ()
) -> tuple[Codes, bool]:
    """Codes that fit and start with `prefix`, and whether they are all that do.

    It stops past `limit` codes, or when the work is spent.
    """
    codes, complete = _pegs.exhaust(*clues, np.array(prefix, np.uint8), limit, work)
    return codes.reshape(-1, clues.length), complete


def beam(
    guide: Guide, targets: NDArray[np.uint8], weights: Logs, width: int, seed: int
) -> tuple[NDArray[np.uint8], Logs]:
    """Up to `width` distinct ways to meet a target, each weighted to stand for those not found."""
    choices, found = _pegs.beam(*guide, targets, weights, width, seed)
    return choices.reshape(-1, len(guide.adds)), found


def anneal(clues: Clues, starts: Codes, steps: int, seed: int, threads: int) -> tuple[Codes, Costs]:
    """A code near to fitting from each start, and the sum of the squared errors of its counts."""
    codes, misfits = _pegs.anneal(*clues, starts, steps, seed, threads)
    return codes.reshape(starts.shape), misfits


def climb(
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
    """Each start after up to `sweeps` passes of hill climbing, and its cost.

    A part of n secrets costs `part_costs[n]`, except that the part which wins costs n * `win`.
    """
    rules = symbols, repeats, part_costs, win, sweeps
    guesses, costs = _pegs.climb(starts, secrets, *rules, seed, threads)
    return guesses.reshape(starts.shape), costs
