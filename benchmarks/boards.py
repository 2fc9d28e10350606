"""Measure Wordle on several boards, as in Quordle, where each guess is played on every board.

The table of means compares the default strategy, `auto`, with a plain player. The table of times
compares it with the solver doddle. Both need the published lists.
"""

import argparse
import time
from statistics import mean, stdev

from harness import published_lists, run, table

import unriddle
from unriddle.analysis.bench import draw_deals
from unriddle.model import Position
from unriddle.strategies.solver import Solver
from unriddle.util.cache import clear_all_caches

# For each number of boards, the games that are played for the means.
GAMES = {2: 2000, 4: 2000, 8: 2000, 16: 500, 32: 500}
# The advice was tuned on other secrets.
SEED = 1
TIMED_GAMES = 20
# doddle is slow, so it plays only the first few of those.
DODDLE_GAMES = 6
# Hints are timed for this many turns at the start of each game.
TIMED_TURNS = 4
# Half of a 95% confidence interval, in standard errors.
Z_95 = 1.96
# This prints doddle's CPU seconds for a game. Each argument holds one game's secrets. doddle has
# the same lists built in. One game is played first, to compile it and fill its table.
DODDLE = """
import sys, time
from doddle import Doddle
peer, games = Doddle(solver_type="entropy"), [each.split() for each in sys.argv[1:]]
peer(games[0])
start = time.process_time()
for secrets in games[1:]:
    peer(secrets)
print((time.process_time() - start) / len(games[1:]))
"""


def guess_counts(game, strategy, deals):
    """Return the guesses that a strategy takes for each deal, which is a secret for each board."""
    solver, start = Solver(strategy, threads=1), Position.start(game)
    return [len(solver.play(start, deal).moves) for deal in deals]


def mean_rows(games):
    """Yield a row for each game, comparing `auto` with the plain player on the same deals.

    The plain player takes a certain win, or else the guess that has the most different clues,
    summed over the boards.
    """
    for game in games:
        deals = draw_deals(game, GAMES[game.boards], SEED)
        ours = guess_counts(game, "auto", deals)
        plain = guess_counts(game, "most-parts", deals)
        cells = []
        for counts in ours, plain:
            lost = sum(count > game.max_guesses for count in counts)
            cells += [f"{mean(counts):.3f}", lost]
        gains = [theirs - our for our, theirs in zip(ours, plain, strict=True)]
        margin = Z_95 * stdev(gains) / len(gains) ** 0.5
        yield game.boards, f"{len(deals):,}", *cells, f"{mean(gains):.3f} ± {margin:.3f}"


def time_rows(games, doddle_python):
    """Yield a row of CPU seconds for each game, with doddle's if a Python is given for it."""
    for game in games:
        deals = draw_deals(game, TIMED_GAMES, SEED)
        ours = cpu_seconds(guess_counts, game, "auto", deals) / TIMED_GAMES
        hints = []
        for deal in draw_deals(game, TIMED_GAMES, SEED + 1):
            hints += hint_seconds(game, deal)
        peer_cells = "", ""
        if doddle_python:
            peer = doddle_seconds(doddle_python, deals[:DODDLE_GAMES])
            peer_cells = f"{peer:.2f}", f"{peer / ours:.0f}"
        yield game.boards, f"{mean(hints):.3f}", f"{max(hints):.3f}", f"{ours:.3f}", *peer_cells


def hint_seconds(game, deal):
    """Return the CPU time of the hint at each of the first turns of a game."""
    moves = Solver().play(Position.start(game), deal).moves
    # Playing has cached the advice for these very positions.
    clear_all_caches()
    return [cpu_seconds(unriddle.rank, game, moves[:turn]) for turn in range(TIMED_TURNS)]


def cpu_seconds(function, *arguments):
    """Return the CPU time of one call."""
    start = time.process_time()
    function(*arguments)
    return time.process_time() - start


def doddle_seconds(python, deals):
    """Return doddle's mean CPU time for a game, measured in the Python that has it."""
    return float(run(python, "-c", DODDLE, *map(" ".join, deals)).output)


if __name__ == "__main__" and (lists := published_lists()):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=("means", "times"))
    parser.add_argument("--boards", type=int, nargs="+", choices=GAMES, default=list(GAMES))
    parser.add_argument("--doddle", metavar="PYTHON", help="A Python with doddle and NumPy 1.")
    options = parser.parse_args()
    games = [
        unriddle.game("wordle", answers=lists[0], guesses=lists[1], boards=count)
        for count in options.boards
    ]
    if options.only != "times":
        table(
            ("Boards", "Games", "Mean", "Lost", "Plain mean", "Its lost", "Gain"), mean_rows(games)
        )
    if options.only != "means":
        header = "Boards", "A hint", "The slowest", "A game", "doddle's", "Times as fast"
        table(header, time_rows(games, options.doddle))
