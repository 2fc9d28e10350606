"""Several boards on the published lists, beside a plain player and, if it is installed, doddle."""

import argparse
import importlib.util
import time
from statistics import mean, stdev

from harness import published_lists, table

import unriddle
from unriddle.analysis.bench import draw_secrets
from unriddle.model import Boards
from unriddle.model.boards import apart
from unriddle.search.solver import Solver

GAMES = {2: 2000, 4: 2000, 8: 2000, 16: 500, 32: 500}
# The advice was tuned on other secrets.
SEED = 1
TIMED = 20


def turns(game, strategy, secrets):
    solver, start = Solver(strategy, threads=1), Boards.start(game)
    return [len(solver.play(start, each).moves) for each in secrets]


def means(games):
    """The plain player takes a certain win, or else the most entropy, summed over the boards."""
    for game in games:
        secrets = draw_secrets(game, GAMES[game.boards], SEED)
        both = [turns(game, strategy, secrets) for strategy in ("auto", "entropy")]
        gains = [plain - ours for ours, plain in zip(*both, strict=True)]
        gain = f"{mean(gains):.3f} ± {1.96 * stdev(gains) / len(gains) ** 0.5:.3f}"
        figures = (
            figure
            for taken in both
            for figure in (f"{mean(taken):.3f}", sum(n > game.max_guesses for n in taken))
        )
        yield game.boards, f"{len(secrets):,}", *figures, gain


def times(games):
    for game in games:
        secrets, hints = draw_secrets(game, TIMED, SEED), []
        ours = seconds(turns, game, "auto", secrets) / TIMED
        # Other secrets, so that no advice is remembered but the opener.
        for each in draw_secrets(game, TIMED, SEED + 1):
            moves = Solver().play(Boards.start(game), each).moves
            hints += [seconds(unriddle.rank, game, moves[:turn]) for turn in range(4)]
        peer = doddle_seconds(game, secrets[:3])
        beside = (f"{peer:.2f}", f"{peer / ours:.0f}") if peer else ("", "")
        yield game.boards, f"{mean(hints):.3f}", f"{max(hints):.3f}", f"{ours:.3f}", *beside


def seconds(work, *arguments):
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


def doddle_seconds(game, secrets):
    """A game's share, after one game has built its table. It has the same lists built in."""
    if not importlib.util.find_spec("doddle"):
        return None
    from doddle import Doddle

    peer = Doddle(size=5, solver_type="entropy")
    peer(apart(secrets[0]))
    return seconds(lambda: [peer(apart(each)) for each in secrets]) / len(secrets)


if __name__ == "__main__" and (lists := published_lists()):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=("means", "times"))
    parser.add_argument("--boards", type=int, nargs="+", choices=GAMES, default=list(GAMES))
    asked = parser.parse_args()
    games = [
        unriddle.game("wordle", answers=lists[0], guesses=lists[1], boards=count)
        for count in asked.boards
    ]
    if asked.only != "times":
        table(("Boards", "Games", "Mean", "Lost", "Plain mean", "Its lost", "Gain"), means(games))
    if asked.only != "means":
        header = "Boards", "A hint", "The slowest", "A game", "doddle's", "Times as fast"
        table(header, times(games))
