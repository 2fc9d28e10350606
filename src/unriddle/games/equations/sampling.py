"""Finds good guesses in a game with too many secrets to try each as a guess, such as Maxi Nerdle.

The *candidates* are the secrets that fit the clues. A *probe* is another of the game's secrets: it
cannot win, but may split the candidates better than any of them. Some of each kind are drawn at
random, and the best are found by the entropy of their clue. The evaluator chooses among those.

Work is counted in *pairs*: one guess scored against one candidate.
"""

import numpy as np
from numpy.typing import NDArray

from unriddle.kernels.scoring import split_costs
from unriddle.model import Board, Codes, Shortlist
from unriddle.util.seeded_random import random_permutation

# Guesses are compared on at most this many candidates.
_SAMPLE_SIZE = 4000
# How many secrets are drawn as probes.
_PROBES = 30_000
# The most pairs in one round of comparing guesses.
_PAIRS_PER_ROUND = 1_500_000


def search(board: Board, count: int, threads: int) -> Shortlist:
    """Return up to `count` promising guesses, and the sample that they were compared on."""
    game = board.game
    sample = _shuffled_candidates(board)
    if not len(sample):
        return Shortlist([], sample)
    winners, costs = _best(board, sample, sample, count, threads)
    # A probe is useless at the last guess, or if a candidate already tells all the others apart.
    if game.mode != "strict" and board.guesses_left != 1 and costs[0] > 0:
        probes, probe_costs = _best(board, _draw_probes(board), sample, count // 2, threads)
        probes = probes[probe_costs < costs[0]]
        winners = np.concatenate([winners[: count - len(probes)], probes])
    return Shortlist(list(dict.fromkeys(map(game.alphabet.decode, winners))), sample)


def _shuffled_candidates(board: Board) -> Codes:
    """Return all the candidates in random order, or a sample if there are too many."""
    if board.candidates.count().size > _SAMPLE_SIZE:
        return board.candidates.sample(_SAMPLE_SIZE, board.seed)
    codes = board.listing.codes
    return codes[random_permutation(len(codes), board.seed)]


def _draw_probes(board: Board) -> Codes:
    """Return some of the game's secrets that its mode allows as the next guess."""
    game = board.game
    probes = game.guesses.sample(_PROBES, board.seed + 1)
    if game.mode == "hard":
        for move in board.moves:
            for requirement in game.rule.hard_mode_requirements(move):
                symbol = game.alphabet.symbol_number(requirement.symbol)
                probes = probes[requirement.met_by(probes, symbol)]
    return probes


def _best(
    board: Board, guesses: Codes, sample: Codes, count: int, threads: int
) -> tuple[Codes, NDArray[np.int64]]:
    """Return the `count` guesses that split the sample best, best first, with their costs.

    They are found by successive halving: each round scores a quarter as many guesses as the last,
    on four times as much of the sample. A cost of 0 means that every candidate gets its own clue.
    """
    rule = board.game.rule
    while len(guesses) * len(sample) > _PAIRS_PER_ROUND:
        part = sample[: _PAIRS_PER_ROUND // len(guesses)]
        costs = split_costs(rule, guesses, part, "entropy", threads)
        guesses = guesses[costs.argsort(kind="stable")[: len(guesses) // 4]]
    # With only one guess to follow, each distinct clue is one more secret that can be won.
    costs = split_costs(
        rule, guesses, sample, "most-parts" if board.guesses_left == 2 else "entropy", threads
    )
    best = costs.argsort(kind="stable")[:count]
    return guesses[best], costs[best]
