"""What a fixed amount of work can learn about the codes that fit some counted clues."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from unriddle.kernels.pegs import BIT, Clues, Logs, beam, exhaust
from unriddle.model import Codes, Count
from unriddle.model.space import sort_keys
from unriddle.spaces.peg_guide import Reals, make_guide, whole_logs


class Budget(NamedTuple):
    # The most codes to list, and the work allowed for proving that they are all.
    codes: int
    proof: int
    # The widths of beam to try, each with how many independent draws its sample must be worth.
    beams: tuple[tuple[int, int], ...]


FULL = Budget(100_000, 100_000_000, ((4_000, 250), (20_000, 50), (100_000, 1), (300_000, 1)))
ROUGH = Budget(20_000, 5_000_000, ((500, 10), (4_000, 1)))

# A proof takes about this much work for each unit of the width that would find every code.
_PROOF_PER_WIDTH = 200
# Beams are narrowed in step where the moves and symbols together outnumber this.
_USUAL_SUMS = 28
# A guide costs the cube of its size, so it heeds only this many moves, the latest.
_GUIDING_MOVES = 48


class Counted(NamedTuple):
    total: Count
    # Distinct codes that fit. If the total is exact they are all, and in symbol order.
    codes: Codes
    # Otherwise, in proportion to how many codes each stands for.
    shares: NDArray[np.int64] | None = None

    def nbytes(self) -> int:
        return self.codes.nbytes + (0 if self.shares is None else self.shares.nbytes)


def count_fitting(clues: Clues, budget: Budget) -> Counted:
    if _at_odds(clues):
        return Counted(Count(0), clues.guesses[:0])
    # Most endgames and contradictions are settled sooner than a guide is made.
    codes, complete = exhaust(clues, budget.codes, budget.proof // 200)
    if complete:
        return Counted(Count(len(codes)), in_order(codes))
    proof, size, found = budget.proof, 0, codes[:0]
    crowding = max(1, (clues.symbols + len(clues.guesses)) / _USUAL_SUMS) ** 1.5
    for usual_width, enough in budget.beams:
        width = int(usual_width / crowding)
        found, weights = find(clues, width)
        size, shares = _add_up(weights)
        if proof and size <= budget.codes and _PROOF_PER_WIDTH * width * size <= proof * len(found):
            codes, complete = exhaust(clues, budget.codes, proof)
            if complete:
                return Counted(Count(len(codes)), in_order(codes))
            proof = 0
        worth = int(shares.sum()) ** 2 // max(1, int(shares @ shares))
        if worth >= enough or 2 * len(found) > size:
            break
    if not len(found):
        size, found, shares = len(codes), codes, np.ones(len(codes), np.int64)
    return Counted(Count(max(size, len(found), len(codes)), exact=False), found, shares)


def find(clues: Clues, width: int) -> tuple[Codes, Logs]:
    """Codes that fit, and how many each stands for."""
    guesses, counts = clues.guesses[-_GUIDING_MOVES:], clues.counts[-_GUIDING_MOVES:]
    codes, weights = _find_places(clues._replace(guesses=guesses, counts=counts), width)
    for move in range(len(clues.guesses) - _GUIDING_MOVES):
        exact, shared = clues.counts[move].tolist()
        guess, copies = clues.guesses[move], _copies(clues._replace(guesses=codes))
        both = np.minimum(copies, np.bincount(guess, minlength=clues.symbols)).sum(axis=1)
        fitting = ((codes == guess).sum(axis=1) == exact) & (both == shared)
        codes, weights = codes[fitting], weights[fitting]
    return codes, weights


def _at_odds(clues: Clues) -> bool:
    """Whether two clues break the triangle inequality: the length less either count is a distance.

    A search would have to find that out again for every way to choose the copies.
    """
    guesses, copies = clues.guesses, _copies(clues)
    exact = (guesses[:, None] == guesses).sum(axis=2)
    shared = np.minimum(copies[:, None], copies).sum(axis=2)
    between = clues.length - np.stack((exact, shared), axis=2)
    away = clues.length - clues.counts.astype(int)
    return bool(((away[:, None] - away > between) | (away[:, None] + away < between)).any())


def _copies(clues: Clues) -> NDArray[np.int64]:
    """By guess and symbol."""
    copies: NDArray[np.int64] = (clues.guesses[:, :, None] == np.arange(clues.symbols)).sum(axis=1)
    return copies


def _find_places(clues: Clues, width: int) -> tuple[Codes, Logs]:
    copies, weights = _find_copies(clues, width)
    if not len(copies):
        return clues.guesses[:0], weights
    symbols = np.arange(clues.symbols, dtype=np.uint8)
    # The copies of a symbol are the exact matches of a guess made of it alone.
    rows = np.hstack((np.tile(symbols, (clues.length, 1)), clues.guesses.T))
    adds = (rows[:, None, :] == symbols[:, None]).astype(np.uint8)
    targets = np.hstack((copies, np.tile(clues.counts[:, 0], (len(copies), 1))))
    shares = _add_up(weights)[1]
    guide, order = make_guide(adds, np.zeros(clues.symbols), shares @ targets / shares.sum())
    # The weights so far counted the arrangements, which are now to be made one by one.
    arrangements = whole_logs(_arrangements(clues))[copies]
    codes, weights = beam(guide, targets, weights - arrangements.sum(1, np.int32), width, width)
    return np.ascontiguousarray(codes[:, np.argsort(order)]), weights


def _find_copies(clues: Clues, width: int) -> tuple[NDArray[np.uint8], Logs]:
    priors = _arrangements(clues)
    # Every copy counts towards the length, as if shared with a guess that had them all.
    caps = np.hstack((np.full((clues.symbols, 1), clues.length), _copies(clues).T))
    adds = np.minimum(caps[:, None, :], np.arange(len(priors))[:, None]).astype(np.uint8)
    target = np.array([[clues.length, *clues.counts[:, 1]]], np.uint8)
    guide, order = make_guide(adds, priors, target[0].astype(float))
    copies, weights = beam(guide, target, np.zeros(1, np.int32), width, width + 1)
    return copies[:, np.argsort(order)], weights


def _arrangements(clues: Clues) -> Reals:
    """The logarithm of the share of arrangements that differ, given n copies of a symbol."""
    return np.array([-math.lgamma(n + 1) for n in range(clues.length + 1 if clues.repeats else 2)])


def _add_up(weights: Logs) -> tuple[int, NDArray[np.int64]]:
    """The sum of some weights, and whole numbers in proportion to them."""
    scale = int(weights.max(initial=-(2**20))) // BIT - 16
    shares = np.ceil(np.exp2(weights / BIT - scale) - 1e-6).astype(np.int64)
    return round(math.ldexp(int(shares.sum()), scale)), shares


def in_order(codes: Codes) -> Codes:
    return codes[np.argsort(sort_keys(codes))]
