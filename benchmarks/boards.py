"""Several boards on the published lists, beside a plain player and doddle."""

import argparse
import time
from statistics import mean, stdev

from harness import published_lists, run, table

import unriddle
from unriddle.analysis.bench import draw_deals
from unriddle.model import Position
from unriddle.strategies.solver import Solver

GAMES = {2: 2000, 4: 2000, 8: 2000, 16: 500, 32: 500}
# The advice was tuned on other secrets.
SEED = 1
TIMED = 20
# It has the same lists built in. One game is played first, to compile it and fill its table.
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


def turns(game, strategy, secrets):
    solver, start = Solver(strategy, threads=1), Position.start(game)
    return [len(solver.play(start, each).moves) for each in secrets]


def means(games):
    """The plain player takes a certain win, or else the most parts, summed over the boards."""
    for game in games:
        secrets = draw_deals(game, GAMES[game.boards], SEED)
        both = [turns(game, strategy, secrets) for strategy in ("auto", "most-parts")]
        gains = [plain - ours for ours, plain in zip(*both, strict=True)]
        gain = f"{mean(gains):.3f} ± {1.96 * stdev(gains) / len(gains) ** 0.5:.3f}"
        figures = (
            figure
            for taken in both
            for figure in (f"{mean(taken):.3f}", sum(n > game.max_guesses for n in taken))
        )
        yield game.boards, f"{len(secrets):,}", *figures, gain


def times(games, python):
    for game in games:
        secrets, hints = draw_deals(game, TIMED, SEED), []
        ours = seconds(turns, game, "auto", secrets) / TIMED
        # Other secrets, so that no advice is remembered but the opener.
        for each in draw_deals(game, TIMED, SEED + 1):
            moves = Solver().play(Position.start(game), each).moves
            hints += [seconds(unriddle.rank, game, moves[:turn]) for turn in range(4)]
        peer = python and doddle_seconds(python, secrets[:6])
        beside = (f"{peer:.2f}", f"{peer / ours:.0f}") if peer else ("", "")
        yield game.boards, f"{mean(hints):.3f}", f"{max(hints):.3f}", f"{ours:.3f}", *beside


def seconds(work, *arguments):
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


def doddle_seconds(python, secrets):
    return float(run(python, "-c", DODDLE, *map(" ".join, secrets)).output)


if __name__ == "__main__" and (lists := published_lists()):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=("means", "times"))
    parser.add_argument("--boards", type=int, nargs="+", choices=GAMES, default=list(GAMES))
    parser.add_argument("--doddle", metavar="PYTHON", help="A Python with doddle and NumPy 1.")
    asked = parser.parse_args()
    games = [
        unriddle.game("wordle", answers=lists[0], guesses=lists[1], boards=count)
        for count in asked.boards
    ]
    if asked.only != "times":
        table(("Boards", "Games", "Mean", "Lost", "Plain mean", "Its lost", "Gain"), means(games))
    if asked.only != "means":
        header = "Boards", "A hint", "The slowest", "A game", "doddle's", "Times as fast"
        table(header, times(games, asked.doddle))
