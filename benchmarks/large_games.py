"""Measure the default strategy in games like Mastermind that have too many secrets to list.

`means` gives the guesses taken, which are the same on any machine. `times` plays whole games with
empty caches, each size in a new process, which runs the part `play`. `cp-sat` times the search for
one code that fits the clues, beside the solver CP-SAT of OR-Tools.
"""

import argparse
import json
import sys
import time
from statistics import mean, median

from harness import run, table

import unriddle
from unriddle.analysis.bench import draw_secrets
from unriddle.model import Position
from unriddle.strategies.solver import Solver
from unriddle.util.cache import clear_all_caches

# Nothing was tuned on the secrets that this seed draws.
SEED = 2027
# The games that `means` and `times` play at each size. 6x9 means 6 pegs and 9 colours. A size
# with no games is left out.
SIZES = {
    "mastermind 6x9": (8000, 20),
    "mastermind 7x10": (500, 20),
    "mastermind 8x9": (600, 20),
    "mastermind 10x9": (200, 20),
    "mastermind 12x9": (100, 20),
    "mastermind 16x9": (50, 20),
    "mastermind 20x9": (20, 20),
    "mastermind 10x26": (40, 20),
    "mastermind 20x26": (0, 5),
    "bagels 9": (100, 20),
    **{f"bulls-and-cows {length}": (0, 20) for length in range(1, 7)},
    **{f"bulls-and-cows {length}": (50, 20) for length in range(7, 11)},
}
# The sizes that CP-SAT is given, and its time limit for one position.
PEER_SIZES = [f"mastermind {size}" for size in ("8x9", "10x9", "12x9", "16x9", "20x9", "10x26")]
PEER_SECONDS = 5


def build_game(size):
    """Return the game that a key of SIZES names, with no guess limit."""
    name, shape = size.split()
    sizes = dict(zip(("length", "colors"), map(int, shape.split("x")), strict=False))
    # Under a limit, `auto` would give up some of its mean for the chance of a win.
    return unriddle.game(name, max_guesses=0, **sizes)


def mean_row(size, scale):
    """Return the row of mean guesses for one size. `scale` multiplies the number of games."""
    games, _ = SIZES[size]
    result = unriddle.bench(build_game(size), sample=max(2, round(games * scale)), seed=SEED)
    return size, result.games, f"{result.mean:.3f} ± {result.margin or 0:.3f}", result.worst


def game_seconds(game, secret):
    """Return the wall time of one whole game, from empty caches."""
    clear_all_caches()
    start = time.perf_counter()
    assert Solver().play(Position.start(game), (secret,)).won
    return time.perf_counter() - start


def print_game_seconds(size, scale):
    """Print the seconds of each game at one size, as JSON for `time_row` to read."""
    game = build_game(size)
    _, games = SIZES[size]
    secrets = draw_secrets(game, max(1, round(games * scale)), SEED)
    print(json.dumps([game_seconds(game, secret) for secret in secrets]))


def time_row(size, scale):
    """Return the row of times and memory for one size, measured in a new process."""
    played = run(sys.executable, __file__, "play", "--size", size, "--scale", scale)
    seconds = json.loads(played.output)
    figures = mean(seconds), max(seconds), played.cpu / len(seconds)
    return size, len(seconds), *(f"{s:.2f}" for s in figures), round(played.megabytes)


def peer_candidate(game, moves):
    """Return a code that CP-SAT finds to fit the moves, and the seconds of its search alone.

    The code is None if it ran out of time.
    """
    from ortools.sat.python import cp_model

    model, places = cp_model.CpModel(), range(game.length)
    # holds[p][s] says that the code has the symbol s in the place p.
    holds = [{s: model.new_bool_var(f"{p}{s}") for s in game.symbols} for p in places]
    for place in holds:
        model.add_exactly_one(place.values())
    # more[s][k] says that the code has more than k copies of s, which makes both counts linear.
    more = {s: [model.new_bool_var(f"{s}>{k}") for k in places] for s in game.symbols}
    for symbol, steps in more.items():
        model.add(sum(steps) == sum(place[symbol] for place in holds))
        for k in places[1:]:
            model.add_implication(steps[k], steps[k - 1])
    for guess, clue in moves:
        model.add(sum(holds[p][guess[p]] for p in places) == clue.exact)
        shared = sum(more[s][k] for s in game.symbols for k in range(guess.count(s)))
        model.add(shared == clue.exact + clue.misplaced)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.max_time_in_seconds = PEER_SECONDS
    start = time.process_time()
    status = solver.solve(model)
    seconds = time.process_time() - start
    if status == cp_model.UNKNOWN:
        return None, seconds
    return "".join(s for place in holds for s in place if solver.value(place[s])), seconds


def peer_row(size, scale):
    """Return the row that compares both searches, in every position of a few games."""
    game, ours, theirs, given_up = build_game(size), [], [], 0
    for secret in draw_secrets(game, max(1, round(3 * scale)), SEED):
        played = Solver().play(Position.start(game), (secret,)).moves
        for moves in (played[:count] for count in range(1, len(played))):
            clear_all_caches()
            start = time.process_time()
            assert game.fits(next(game.candidates(moves)), moves)
            ours.append(time.process_time() - start)
            code, seconds = peer_candidate(game, moves)
            assert code is None or game.fits(code, moves)
            theirs.append(seconds)
            given_up += code is None
    figures = (f"{1000 * median(s):.1f} / {1000 * max(s):.0f}" for s in (ours, theirs))
    faster_count = sum(our < their for our, their in zip(ours, theirs, strict=True))
    return size, len(ours), *figures, given_up, faster_count, f"{sum(theirs) / sum(ours):.0f}"


def main():
    """Run the part that the command line names."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=("means", "times", "cp-sat", "play"))
    parser.add_argument("--size", action="append", choices=SIZES, help="only these sizes")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the number of games")
    options = parser.parse_args()
    part, scale = options.part, options.scale
    if part == "play":
        print_game_seconds(options.size[0], scale)
    elif part == "means":
        sizes = options.size or [size for size in SIZES if SIZES[size][0]]
        header = "Game", "Games", "Mean, 95% interval", "Worst"
        table(header, (mean_row(size, scale) for size in sizes))
    elif part == "times":
        header = "Game", "Games", "Mean s", "Slowest s", "Mean CPU s", "Peak MB"
        table(header, (time_row(size, scale) for size in options.size or SIZES))
    else:
        if not set(options.size or ()) <= {size for size in SIZES if "mastermind" in size}:
            parser.error("the CP-SAT model is for Mastermind")
        header = (
            *("Game", "Positions", "Unriddle ms, median / most", "CP-SAT ms, median / most"),
            *(f"CP-SAT stopped at {PEER_SECONDS} s", "Unriddle faster in", "Ratio of totals"),
        )
        table(header, (peer_row(size, scale) for size in options.size or PEER_SIZES))


if __name__ == "__main__":
    main()
