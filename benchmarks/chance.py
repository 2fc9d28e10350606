"""Measure play where clues are a matter of chance, in three tables.

The first sets `auto` beside a plain player of Fibble, which takes the guess with the most mutual
information. The second times hints. The third compares the estimate at the first choice with the
guesses that games then take. The first two need the published lists: see `published_lists`.

No constant was chosen on these seeds, or fitted to the published lists.
"""

import time
from dataclasses import replace
from pathlib import Path

import numpy as np
from harness import UNRIDDLE, published_lists, run, table

import unriddle
from unriddle.analysis.bench import bench_secrets, draw_secrets, seed_of_game
from unriddle.evaluate import evaluate
from unriddle.games.from_file import find_game_type
from unriddle.model import Board, Position
from unriddle.strategies.solver import Solver
from unriddle.util.cache import clear_all_caches

GAMES = 2000
SEED = 2027
TIMED_POSITIONS = 200
CALIBRATION_GAMES = 1000
EXAMPLE = f"{Path(__file__).parents[1] / 'examples' / 'higher_or_lower.py'}:GAME"


def with_margin(values):
    """Return a mean, and half the width of its 95% confidence interval."""
    return f"{np.mean(values):.3f} ± {1.96 * np.std(values, ddof=1) / len(values) ** 0.5:.3f}"


def player_rows(game):
    """Yield a row for each player, on the same secrets, first rows and lies, and their gap."""
    secrets = draw_secrets(game, GAMES, SEED)
    counts = []
    for label, strategy in ("Plain (`entropy`)", "entropy"), ("`auto`", "auto"):
        start = time.process_time()
        result, rows = bench_secrets(Board(game), Solver(strategy), secrets, None, SEED)
        seconds = time.process_time() - start
        counts.append(np.array(rows))
        yield label, with_margin(rows), result.worst, result.over_limit, f"{seconds:.0f}"
    yield "Saved by `auto`", with_margin(counts[0] - counts[1]), "", "", ""


def hint_rows(label, options):
    """Yield the time of a hint after the given row, which has the most secrets of any turn."""
    game = unriddle.game("fibble", **options)
    timed = []
    for secret in draw_secrets(game, TIMED_POSITIONS, SEED):
        moves = Position.start(game).with_given_rows((secret,), seed_of_game(SEED, (secret,))).moves
        clear_all_caches()
        start = time.perf_counter()
        unriddle.rank(game, moves)
        timed.append((time.perf_counter() - start, f"{moves[0].guess}:{moves[0].clue}"))
    timed.sort()
    flags = [f"--{name}={path}" for name, path in options.items()]
    command = run(*UNRIDDLE, "solve", "fibble", *flags, timed[-1][1], repeats=5)
    median, slowest = timed[len(timed) // 2][0], timed[-1][0]
    yield label, f"{1000 * median:.0f} ms", f"{1000 * slowest:.0f} ms", f"{command.wall:.2f} s"


def calibration_row(label, game):
    """Return what was expected at the first choice of some games, and what then happened."""
    listing = game.secrets.to_listing()
    secrets = listing.systematic_sample(CALIBRATION_GAMES)
    expected, chances, taken, won = [], [], [], []
    for number in range(CALIBRATION_GAMES):
        secret = (game.alphabet.decode(secrets[number % len(secrets)]),)
        seed = seed_of_game(SEED + number, secret)
        start = Position.start(game).with_given_rows(secret, seed)
        end = Solver().play(start, secret, seed)
        first_guess = end.moves[game.given_rows].guess
        forecast = evaluate(start, [first_guess]).forecasts[first_guess]
        limit = game.max_guesses or len(end.moves)
        expected.append(forecast.expected_guesses)
        chances.append(forecast.win_chance)
        # A lost game counts as one guess more than the limit.
        taken.append(min(len(end.moves), limit + 1) - game.given_rows)
        won.append(len(end.moves) <= limit)
    figures = f"{np.mean(expected):.2f}", with_margin(taken)
    return label, *figures, f"{np.mean(chances):.1%}", f"{np.mean(won):.1%}"


if __name__ == "__main__":
    higher_or_lower = find_game_type(EXAMPLE)
    games = {
        "Fibble, built-in list, 6 letters": unriddle.game("fibble", length=6),
        "Higher or lower": higher_or_lower.game({}),
        "Higher or lower, in 10 guesses": higher_or_lower.game({"max_guesses": 10}),
    }
    if lists := published_lists():
        options = dict(zip(("answers", "guesses"), map(str, lists), strict=True))
        fibble = unriddle.game("fibble", **options)
        games["Fibble, published lists"] = fibble
        games["Fibble, published lists, in 5 rows"] = replace(fibble, max_guesses=5)
        table(["Player", "Mean rows", "Most", "Lost", "CPU s"], player_rows(fibble))
        rows = [*hint_rows("Published", options), *hint_rows("Built-in", {})]
        table(["List", "Median", "Slowest", "The slowest, as a command"], rows)
    header = ["Game", "Guesses expected", "Taken", "Chance of winning", "Won"]
    table(header, (calibration_row(label, game) for label, game in games.items()))
