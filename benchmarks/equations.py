"""Measure the equation games: `python benchmarks/equations.py [--games N] [--peer COMMAND...]`.

The first table has the time to list each game's secrets. The second has whole `solve` commands in
Maxi Nerdle, each in a new process. The third has the default strategy's mean in Maxi Nerdle and
Mathler. benchmarks/static_site.py times the same cold hints in a browser.

`--peer` takes the rest of the line: a command that lists Maxi Nerdle's secrets, such as the
generator of maxjiang216/nerdle-solver. It is timed once, in the current folder.
"""

import argparse
import json
import statistics
import sys

from harness import UNRIDDLE, run, table

REPEATS = 5
# Nothing was tuned on the games of this seed.
SEED = 30_001
GAMES_TO_LIST = [
    ("nerdle", {}),
    ("mathler", {"target": 20}),
    ("mathler", {"length": 8, "target": 72}),
    ("maxi-nerdle", {}),
]
# Prints a game's number of secrets, and the CPU seconds that it took to build.
LISTING_SCRIPT = """
import json, sys, time
from unriddle.games.registry import game
start = time.process_time()
count = game(sys.argv[1], **json.loads(sys.argv[2])).secrets.count().size
print(count, time.process_time() - start)
"""
# No move, an ordinary one, a poor one, and one that was picked to leave very many secrets.
FIRST_MOVES = [
    (),
    ("42+9-35=16:-Y--YYYYY-",),
    ("111+11=122:---Y--Y---",),
    ("00000000=0:--------Y-",),
]


def listing_rows(peer):
    """Yield each game's number of secrets, and the median time to list them."""
    for name, options in GAMES_TO_LIST:
        command = sys.executable, "-c", LISTING_SCRIPT, name, json.dumps(options)
        outputs = [run(*command).output.split() for _ in range(REPEATS)]
        seconds = statistics.median(float(seconds) for _, seconds in outputs)
        yield label(name, options), f"{int(outputs[0][0]):,}", f"{seconds:.3f} s"
    if peer:
        yield "The peer's whole process", "", f"{run(*peer).cpu:.3f} s"


def hint_rows():
    """Yield the time and the memory of a cold hint in Maxi Nerdle, after each first move."""
    for flags in (), ("--commutative",):
        for moves in FIRST_MOVES:
            hint = run(*UNRIDDLE, "solve", "maxi-nerdle", *moves, *flags, "--json", repeats=REPEATS)
            yield (
                "`" + " ".join(["maxi-nerdle", *moves, *flags]) + "`",
                f"{json.loads(hint.output)['remaining']:,}",
                f"{hint.wall:.2f} s",
                f"{hint.cpu:.2f} s",
                f"{hint.megabytes:.0f} MB",
            )


def mean_rows(games):
    """Yield how the default strategy does on a sample of each large game, or all of a small one."""
    for name, options, sample in (
        ("maxi-nerdle", {}, games),
        ("mathler", {"length": 5, "target": 33}, None),
        ("mathler", {"target": 20}, None),
        ("mathler", {"length": 8, "target": 72}, games // 10),
    ):
        sampling = ("--sample", sample, "--seed", SEED) if sample else ()
        bench = run(*UNRIDDLE, "bench", name, *flags_of(options), *sampling, "--json")
        counts = json.loads(bench.output)["distribution"]
        turns = [int(guesses) for guesses, count in counts.items() for _ in range(count)]
        mean = f"{statistics.mean(turns):.3f}"
        if sample:
            mean += f" ± {1.96 * statistics.stdev(turns) / len(turns) ** 0.5:.3f}"
        lost = sum(guesses > 6 for guesses in turns)
        yield label(name, options), f"{len(turns):,}", mean, max(turns), lost, f"{bench.cpu:.0f} s"


def flags_of(options):
    return [f"--{name}={value}" for name, value in options.items()]


def label(name, options):
    return "`" + " ".join([name, *flags_of(options)]) + "`"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=5000)
    parser.add_argument("--peer", nargs=argparse.REMAINDER)
    arguments = parser.parse_args()
    table(["Game", "Secrets", "CPU to list them"], listing_rows(arguments.peer))
    table(["Cold hint", "Secrets left", "Wall", "CPU", "Memory"], hint_rows())
    table(
        ["Game", "Games", "Mean", "Worst", "Lost", "CPU"],
        mean_rows(arguments.games),
    )


if __name__ == "__main__":
    main()
