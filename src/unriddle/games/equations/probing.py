"""Find good guesses in FoCdle, a game of equations in which any string may be guessed.

The candidates are the equations that still fit every clue. A guess splits them into parts, one
for each clue that it could get, and small parts are good. So a guess costs the sum over its parts
of a cost for that size, which estimates the guesses that are still to come.

First some candidates are costed as guesses. From the best, simulated annealing (`anneal`) then
looks for probes: strings that cannot win, but that split the candidates better.

Arrays of `Codes` have a row for each string, and a symbol's number in each column.

A `Board` is a game and its moves so far. In hard mode a guess must reuse what the clues have
revealed, and in strict mode it must fit every clue.
"""

from typing import NamedTuple

import numpy as np

from unriddle.kernels.probing import Constraints, Costs, anneal, guess_costs
from unriddle.model import Board, Codes, Mode, Shortlist
from unriddle.util.seeded_random import random_permutation

# The cost of one guess. Costs are whole numbers, so that every machine picks the same guess.
COST_OF_GUESS = 1000
# For a part of each of these sizes, in each mode: the cost of the guesses that its average member
# needs beyond the one that follows the clue. They were measured by playing out positions of
# length 10, and only the rough shape matters.
_PART_SIZES = (1, 2, 3, 5, 10, 20, 50, 100, 300, 1000, 3000, 10**4, 10**5, 10**7)
_EXTRA_COST = {
    "normal": (0, 500, 700, 820, 920, 990, 1040, 1090, 1210, 1370, 1520, 1720, 2050, 2500),
    "hard": (0, 500, 725, 840, 935, 1000, 1060, 1140, 1310, 1450, 1620, 1850, 2250, 2800),
    "strict": (0, 500, 820, 1000, 1090, 1180, 1300, 1420, 1540, 1700, 1950, 2200, 2650, 3300),
}

# Guesses are costed against at most this many candidates.
_SAMPLE_SIZE = 6000


class SearchBudget(NamedTuple):
    """How much work a search may do."""

    # The candidates that are tried as guesses, times the candidates that each is costed against.
    pairs: int
    # How many runs of simulated annealing look for probes.
    climbs: int
    # How long each run lasts, as the number of times that it may score a block of 64 candidates.
    work: int


_WITH_PROBES = SearchBudget(pairs=250_000, climbs=12, work=6000)
_CANDIDATES_ONLY = SearchBudget(pairs=8_000_000, climbs=0, work=0)


def search(board: Board, count: int, threads: int) -> Shortlist:
    """Return up to `count` of the cheapest guesses found, and the sample used to cost them."""
    game = board.game
    sample = _sample_candidates(board, _SAMPLE_SIZE)
    costs = part_costs(game.mode, board.candidates.count().size, len(sample))
    if board.guesses_left == 2:
        # With one guess to follow, all but one member of each part are lost. Each costs two
        # guesses, so that a loss outweighs the guess that a win now would save.
        members = np.arange(len(sample) + 1, dtype=np.int64)
        costs = 2 * COST_OF_GUESS * np.maximum(members - 1, 0)
    # Strict mode allows only candidates, and only a candidate can win with the last guess.
    may_probe = game.mode != "strict" and board.guesses_left != 1
    effort = _WITH_PROBES if may_probe else _CANDIDATES_ONLY
    guesses, totals = guesses_with_costs(board, sample, costs, effort, threads)
    # Climbs may end at the same string, so take enough to allow for repeats.
    best = guesses[totals.argsort(kind="stable")[: count + effort.climbs]]
    distinct = list(dict.fromkeys(map(game.alphabet.decode, best)))
    return Shortlist(distinct[:count], sample)


def guesses_with_costs(
    board: Board, secrets: Codes, costs: Costs, effort: SearchBudget, threads: int = 1
) -> tuple[Codes, Costs]:
    """Return some of the secrets as guesses, then any probes found, and the cost of each.

    `costs[n]` is the cost of a part with n members. A guess's cost is summed over the secrets,
    and counts only what is beyond a perfect guess: one that wins for one secret, and leaves each
    of the others to be won next.
    """
    guesses = secrets[: max(1, effort.pairs // len(secrets))]
    totals = guess_costs(guesses, secrets, costs)
    # A probe gives up the chance to win, which is worth one guess over all the secrets. It is
    # charged a little less so that it takes the ties, because it then leaves smaller parts.
    probe_penalty = COST_OF_GUESS - 1
    # If the best candidate costs no more than that penalty alone, no probe can beat it.
    if not effort.climbs or totals.min() <= probe_penalty:
        return guesses, totals
    # `resize` repeats the best guesses if there are fewer of them than climbs.
    starts = guesses[np.resize(totals.argsort(kind="stable"), effort.climbs)]
    probes = anneal(
        starts, secrets, costs, mode_constraints(board), effort.work, board.seed, threads
    )
    probe_totals = guess_costs(probes, secrets, costs) + probe_penalty
    return np.concatenate([guesses, probes]), np.concatenate([totals, probe_totals])


def _sample_candidates(board: Board, sample_size: int) -> Codes:
    """Return all the candidates in random order, or a sample if there are too many."""
    candidates = board.candidates
    if candidates.count().size <= sample_size:
        listing = candidates.to_listing()
        if listing is not None:
            return listing.codes[random_permutation(len(listing), board.seed)]
    return candidates.sample(sample_size, board.seed)


def part_costs(mode: Mode, candidate_count: int, sample_size: int) -> Costs:
    """Return the cost of a part that holds n of the sampled candidates, for each n from 0.

    Such a part is taken to hold the same share of all the candidates. The cost for each member is
    interpolated linearly in `_EXTRA_COST`.
    """
    members = np.arange(sample_size + 1, dtype=np.int64)
    true_sizes = members * candidate_count // sample_size
    table_sizes, table_costs = np.array(_PART_SIZES), np.array(_EXTRA_COST[mode])
    above = table_sizes.searchsorted(true_sizes).clip(1, len(table_sizes) - 1)
    below = above - 1
    rise = table_costs[above] - table_costs[below]
    run = table_sizes[above] - table_sizes[below]
    # Dividing last keeps the precision of whole numbers.
    interpolated = (true_sizes - table_sizes[below]) * rise * members // run
    costs: Costs = members * table_costs[below] + interpolated
    # Every guess pays at least the cost of a part of one for each member. The annealing works
    # best on what is left without it.
    return costs - members * int(costs[1])


def mode_constraints(board: Board) -> Constraints:
    """Return what a probe must keep of the candidate that it starts from.

    In hard mode, that is the positions that are known, and the known copies of each symbol.
    Every candidate has those already. In other modes it is nothing.
    """
    game = board.game
    fixed_positions = np.zeros(game.length, np.uint8)
    min_copies = np.zeros(len(game.symbols), np.uint8)
    if game.mode == "hard":
        for move in board.moves:
            for symbol, copies, places, _ in game.rule.hard_mode_requirements(move):
                number = game.symbols.index(symbol)
                min_copies[number] = max(min_copies[number], copies)
                if places != slice(None):  # That slice means anywhere in the guess.
                    fixed_positions[places] = 1
    return Constraints(fixed_positions, min_copies)
