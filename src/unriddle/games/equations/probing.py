"""`auto` for FoCdle, where any string may be guessed: it searches for the best one."""

from typing import NamedTuple

import numpy as np

from unriddle.kernels.probing import Bounds, Costs, climb, weigh
from unriddle.model import Board, Codes, Mode, Shortlist
from unriddle.util.draws import shuffled

# Costs are in thousandths of a guess.
GUESS = 1000
# For a part of each size, the guesses after the next one that its average member needs. Measured
# by playing out positions of length 10; only the rough shape matters.
_SIZES = (1, 2, 3, 5, 10, 20, 50, 100, 300, 1000, 3000, 10**4, 10**5, 10**7)
_EXTRA = {
    "normal": (0, 500, 700, 820, 920, 990, 1040, 1090, 1210, 1370, 1520, 1720, 2050, 2500),
    "hard": (0, 500, 725, 840, 935, 1000, 1060, 1140, 1310, 1450, 1620, 1850, 2250, 2800),
    "strict": (0, 500, 820, 1000, 1090, 1180, 1300, 1420, 1540, 1700, 1950, 2200, 2650, 3300),
}

# Guesses are judged on at most this many candidates.
_JUDGED = 6000


class SearchSize(NamedTuple):
    # Candidates to weigh as guesses, times candidates to judge them on.
    pairs: int
    climbs: int
    # For each climb, in blocks of 64 candidates.
    work: int


_PROBING = SearchSize(pairs=250_000, climbs=12, work=6000)
_CANDIDATES_ONLY = SearchSize(pairs=8_000_000, climbs=0, work=0)


def search(board: Board, top: int, threads: int) -> Shortlist:
    """The best of some candidates and of the strings that climbs from them reach."""
    game = board.game
    secrets = judges(board, _JUDGED)
    costs = part_costs(game.mode, board.candidates.count().size, len(secrets))
    if board.guesses_left == 2:
        # All but one of a part are lost, which outweighs the guess that a win would save.
        costs = 2 * GUESS * np.maximum(np.arange(len(secrets) + 1, dtype=np.int64) - 1, 0)
    # Only a candidate can win with the last guess.
    probing = game.mode != "strict" and board.guesses_left != 1
    effort = _PROBING if probing else _CANDIDATES_ONLY
    guesses, totals = weighed_guesses(board, secrets, costs, effort, threads)
    best = guesses[totals.argsort(kind="stable")[: top + effort.climbs]]
    return Shortlist(list(dict.fromkeys(map(game.alphabet.decode, best)))[:top], secrets)


def weighed_guesses(
    board: Board, secrets: Codes, costs: Costs, effort: SearchSize, threads: int = 1
) -> tuple[Codes, Costs]:
    """Guesses, with what each should cost beyond two guesses a secret, less the one win."""
    guesses = secrets[: max(1, effort.pairs // len(secrets))]
    totals = weigh(guesses, secrets, costs)
    # A probe gives up the chance to win, which is one guess in all. It takes the ties, because
    # it then leaves smaller parts.
    given_up = GUESS - 1
    if not effort.climbs or totals.min() <= given_up:
        return guesses, totals
    starts = guesses[np.resize(totals.argsort(kind="stable"), effort.climbs)]
    bounds = mode_bounds(board)
    probes = climb(starts, secrets, costs, bounds, effort.work, board.seed, threads)
    probe_totals = weigh(probes, secrets, costs) + given_up
    return np.concatenate([guesses, probes]), np.concatenate([totals, probe_totals])


def judges(board: Board, count: int) -> Codes:
    """The candidates in random order, or a sample if there are over `count`."""
    space = board.candidates
    if space.count().size > count or (listing := space.listed()) is None:
        return space.sample(count, board.seed)
    return listing.codes[shuffled(len(listing), board.seed)]


def part_costs(mode: Mode, size: int, judged: int) -> Costs:
    """The cost of a part with each number of members, where `judged` of `size` are counted."""
    members = np.arange(judged + 1, dtype=np.int64)
    sizes = members * size // judged
    knots, extra = np.array(_SIZES), np.array(_EXTRA[mode])
    above = knots.searchsorted(sizes).clip(1, len(knots) - 1)
    below = above - 1
    # Whole numbers, so that every machine gives the same guess.
    along = (sizes - knots[below]) * (extra[above] - extra[below]) * members
    costs: Costs = members * extra[below] + along // (knots[above] - knots[below])
    # Every guess pays for a part of one for each member. The climb works best on what is left.
    return costs - members * int(costs[1])


def mode_bounds(board: Board) -> Bounds:
    """What hard mode demands of a probe. Every candidate meets it."""
    game = board.game
    fixed, least = np.zeros(game.length, np.uint8), np.zeros(len(game.symbols), np.uint8)
    for move in board.moves if game.mode == "hard" else ():
        for symbol, copies, places, _ in game.rule.demands(move):
            number = game.symbols.index(symbol)
            least[number] = max(least[number], copies)
            fixed[places] |= places != slice(None)
    return Bounds(fixed, least)
