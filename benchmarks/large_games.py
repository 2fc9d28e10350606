"""`auto` in peg games that are too large to list.

`means` gives the same figures on any machine. `times` plays whole games with empty caches, each
size in a new process. `cp-sat` times the search for one candidate beside OR-Tools.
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
# The games that `means` and `times` play at each size.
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
    **{f"bulls-and-cows {length}": (50 * (length >= 7), 20) for length in range(1, 11)},
}
COMPARED = [f"mastermind {size}" for size in ("8x9", "10x9", "12x9", "16x9", "20x9", "10x26")]
PEER_SECONDS = 5


def build(size):
    name, shape = size.split()
    sizes = dict(zip(("length", "colors"), map(int, shape.split("x")), strict=False))
    # Under a limit, `auto` would give up some of its mean for the chance of a win.
    return unriddle.game(name, max_guesses=0, **sizes)


def forget():
    clear_all_caches()


def mean_row(size, scale):
    result = unriddle.bench(build(size), sample=max(2, round(SIZES[size][0] * scale)), seed=SEED)
    return size, result.games, f"{result.mean:.3f} ± {result.margin or 0:.3f}", result.worst


def game_seconds(game, secret):
    forget()
    start = time.perf_counter()
    assert Solver().play(Position.start(game), (secret,)).won
    return time.perf_counter() - start


def time_row(size, scale):
    played = run(sys.executable, __file__, "play", "--size", size, "--scale", scale)
    seconds = json.loads(played.output)
    figures = mean(seconds), max(seconds), played.cpu / len(seconds)
    return size, len(seconds), *(f"{s:.2f}" for s in figures), round(played.megabytes)


def peer_candidate(game, moves):
    """A code that fits, or None if CP-SAT ran out of time, and the seconds of its search alone."""
    from ortools.sat.python import cp_model

    model, places = cp_model.CpModel(), range(game.length)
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
    game, ours, theirs, given_up = build(size), [], [], 0
    for secret in draw_secrets(game, max(1, round(3 * scale)), SEED):
        played = Solver().play(Position.start(game), (secret,)).moves
        for moves in (played[:count] for count in range(1, len(played))):
            forget()
            start = time.process_time()
            assert game.fits(next(game.candidates(moves)), moves)
            ours.append(time.process_time() - start)
            code, seconds = peer_candidate(game, moves)
            assert code is None or game.fits(code, moves)
            theirs.append(seconds)
            given_up += code is None
    figures = (f"{1000 * median(s):.1f} / {1000 * max(s):.0f}" for s in (ours, theirs))
    won = sum(our < their for our, their in zip(ours, theirs, strict=True))
    return size, len(ours), *figures, given_up, won, f"{sum(theirs) / sum(ours):.0f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=("means", "times", "cp-sat", "play"))
    parser.add_argument("--size", action="append", choices=SIZES, help="only these sizes")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the number of games")
    options = parser.parse_args()
    part, scale = options.part, options.scale
    if part == "play":
        game, games = build(options.size[0]), max(1, round(SIZES[options.size[0]][1] * scale))
        print(json.dumps([game_seconds(game, s) for s in draw_secrets(game, games, SEED)]))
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
        table(header, (peer_row(size, scale) for size in options.size or COMPARED))


if __name__ == "__main__":
    main()
