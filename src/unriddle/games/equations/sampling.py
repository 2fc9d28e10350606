"""Finds good guesses in a game with too many secrets to try each as a guess, such as Maxi Nerdle.

The *candidates* are the secrets that fit the clues. A *probe* is another of the game's secrets: it
cannot win, but may split the candidates better than any of them. Guesses are compared by how many
different clues they can get, since each clue is one more secret that the next guess can win.

Probes are first sifted by a quick estimate: the sum of what each tile would tell if it were the
only one. Work is counted in *pairs*: one guess scored against one candidate.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from unriddle.kernels.scoring import Measure, split_costs
from unriddle.model import Board, Codes, Rule, Shortlist
from unriddle.spaces.listed import ListedSpace
from unriddle.util.seeded_random import random_permutation

# Guesses are compared on at most this many candidates, and sifted on at most this many.
_SAMPLE_SIZE = 6000
_SIFTING_SAMPLE_SIZE = 500
# About this many of the game's secrets are sifted as probes, and this many of those are compared.
_POOL_SIZE = 500_000
_PROBES = 2000
# The most pairs in one round of comparing guesses.
_PAIRS_PER_ROUND = 1_500_000
# A symbol's first, second and later copies in a guess are told apart, as they ask different things.
_COPIES = 3
# Entropies are rounded to this many steps a bit, so that every machine picks the same probes.
_STEPS_PER_BIT = 1000


def search(board: Board, count: int, threads: int) -> Shortlist:
    """Return up to `count` guesses: the best candidates, and any probes that beat them."""
    game = board.game
    sample = _shuffled_candidates(board)
    if not len(sample):
        return Shortlist([])

    def best_of(guesses: Codes, count: int) -> tuple[Codes, NDArray[np.int64]]:
        # A small part of a large set is no nearer to a win than another, so there entropy counts.
        measure: Measure = "entropy" if len(sample) == _SAMPLE_SIZE else "most-parts"
        return best_splitters(game.rule, guesses, sample, count, measure, _PAIRS_PER_ROUND, threads)

    guesses, costs = best_of(sample, count)
    # A probe is useless at the last guess, or if a candidate already tells all the others apart.
    if game.mode != "strict" and board.guesses_left != 1 and costs[0] > 0:
        probes, probe_costs = best_of(_promising_probes(board, sample), count // 2)
        probes = probes[probe_costs < costs[0]]
        guesses = np.concatenate([guesses[: count - len(probes)], probes])
    return Shortlist(list(dict.fromkeys(map(game.alphabet.decode, guesses))))


def best_splitters(
    rule: Rule,
    guesses: Codes,
    sample: Codes,
    count: int,
    measure: Measure,
    pairs: int,
    threads: int,
) -> tuple[Codes, NDArray[np.int64]]:
    """Return the `count` guesses that split a shuffled sample best, best first, with their costs.

    They are found by successive halving: each round of `pairs` scores a quarter as many guesses as
    the last, on four times as much of the sample. A cost of 0 means that every clue differs.
    """
    while len(guesses) * len(sample) > pairs and len(guesses) > count:
        costs = split_costs(rule, guesses, sample[: pairs // len(guesses)], measure, threads)
        guesses = guesses[costs.argsort(kind="stable")[: max(count, len(guesses) // 4)]]
    costs = split_costs(rule, guesses, sample, measure, threads)
    best = costs.argsort(kind="stable")[:count]
    return guesses[best], costs[best]


def _shuffled_candidates(board: Board) -> Codes:
    """Return all the candidates in random order, or a sample if there are too many."""
    if board.candidates.count().size > _SAMPLE_SIZE:
        return board.candidates.sample(_SAMPLE_SIZE, board.seed)
    codes = board.listing.codes
    return codes[random_permutation(len(codes), board.seed)]


class _Pool(NamedTuple):
    """The secrets that are sifted as probes."""

    codes: Codes
    # A row for each position: each code's symbol there times `_COPIES`, plus its earlier copies.
    tiles: NDArray[np.uint8]


@lru_cache(maxsize=1)
def _pool_of(secrets: ListedSpace) -> _Pool:
    """Return an evenly spaced sample of a game's secrets."""
    codes = secrets.listing.codes[:: max(1, len(secrets.listing) // _POOL_SIZE)]
    columns = np.ascontiguousarray(codes.T)
    tiles = columns * np.uint8(_COPIES)
    for position, column in enumerate(columns):
        earlier_copies = (columns[:position] == column).sum(axis=0, dtype=np.uint8)
        tiles[position] += np.minimum(earlier_copies, _COPIES - 1)
    return _Pool(codes, tiles)


def _promising_probes(board: Board, sample: Codes) -> Codes:
    """Return the legal probes whose tiles, taken one at a time, tell most about the sample."""
    game = board.game
    assert isinstance(game.guesses, ListedSpace)
    codes, tiles = _pool_of(game.guesses)
    if game.mode == "hard":
        for move in board.moves:
            allowed = game.rule.allowed_in_hard_mode(move, codes)
            codes, tiles = codes[allowed], tiles[:, allowed]
    if len(codes) <= _PROBES:
        return codes
    entropies = _tile_entropies(sample[:_SIFTING_SAMPLE_SIZE], len(game.symbols))
    estimates = np.zeros(len(codes), np.int16)
    for position, row in enumerate(tiles):
        estimates += entropies[position].take(row)
    threshold = np.partition(estimates, -_PROBES)[-_PROBES]
    best = np.flatnonzero(estimates >= threshold)
    return codes[best[np.argsort(-estimates[best], kind="stable")[:_PROBES]]]


def _tile_entropies(sample: Codes, symbol_count: int) -> NDArray[np.int16]:
    """Return the entropy of a tile's colour, by position and by the numbers in `_Pool.tiles`."""
    # The axes are the candidate, the position, the symbol, and which copy of it the tile is.
    is_green = (sample[:, :, None] == np.arange(symbol_count))[..., None]
    has_that_copy = is_green.sum(axis=1, keepdims=True) > np.arange(_COPIES)
    green = np.broadcast_to(is_green.sum(axis=0), (sample.shape[1], symbol_count, _COPIES))
    yellow = (has_that_copy & ~is_green).sum(axis=0)
    chances = np.array([green, yellow, len(sample) - green - yellow]) / len(sample)
    bits = -(chances * np.log2(np.where(chances > 0, chances, 1))).sum(axis=0)
    steps: NDArray[np.int16] = np.rint(_STEPS_PER_BIT * bits).astype(np.int16)
    return steps.reshape(sample.shape[1], -1)
