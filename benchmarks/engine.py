"""Time the command's start-up, and the building of a whole strategy.

A hint from a new process is shown beside importing NumPy, which it cannot avoid. The strategy
`most-parts`, played against every secret of Mastermind with 5 pegs and 8 colours, is shown beside
the C++ program mmstrat, and on two threads beside one.
"""

import argparse
import sys
import time
from statistics import median

from harness import UNRIDDLE, in_turns, run, table

import unriddle
from unriddle.games.registry import GAME_TYPES

HINTS = ("crane:--Y-G", "crane:-----", "month:-----", "--has rst")
TREE = ("bench", "mastermind", "--length", 5, "--colors", 8, "--strategy", "most-parts")


def cold_start_rows():
    """Yield a row for each command, with its CPU time as a multiple of `import numpy`."""
    numpy = sys.executable, "-c", "import numpy"
    # The command turns NumPy's idle threads off, so show the import without them too.
    commands = {
        "`import numpy`": numpy,
        "The same, with one BLAS thread": ("env", "OPENBLAS_NUM_THREADS=1", *numpy),
    }
    for arguments in [*(f"wordle {hint}" for hint in HINTS), *GAME_TYPES]:
        commands[f"`unriddle solve {arguments}`"] = *UNRIDDLE, "solve", *arguments.split()
    runs = in_turns(list(commands.values()), repeats=21)
    for name, result in zip(commands, runs, strict=True):
        yield (
            name,
            f"{result.cpu:.3f}",
            f"{result.cpu / runs[0].cpu:.2f}",
            f"{result.megabytes:.0f}",
        )


def seconds_in_process(threads):
    """Return the wall time of playing every secret, without the time to start Python."""
    game = unriddle.game("mastermind", length=5, colors=8)
    start = time.perf_counter()
    unriddle.bench(game, "most-parts", threads=threads)
    return time.perf_counter() - start


def tree_rows(mmstrat):
    """Yield a row beside mmstrat, if its path is given, and one for two threads."""
    if mmstrat:
        ours = run(*UNRIDDLE, *TREE, "--threads", 1, repeats=5)
        peer = run(mmstrat, "-S", "-q", "-r", "lg", "-s", "parts", repeats=3)
        # Both must take the same total of guesses.
        assert "181,834" in ours.output and "181834" in peer.output
        yield (
            "whole process, CPU",
            f"{ours.cpu:.2f}",
            f"mmstrat {peer.cpu:.2f}",
            f"{peer.cpu / ours.cpu:.1f}",
        )
    # In turns, so that a drift in the machine's speed touches both alike.
    pairs = [(seconds_in_process(1), seconds_in_process(2)) for _ in range(15)]
    one, two = map(median, zip(*pairs, strict=True))
    yield "two threads, in process", f"{two:.3f}", f"one thread {one:.3f}", f"{one / two:.2f}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mmstrat", help="the path of mmstrat's binary")
    arguments = parser.parse_args()
    table(("Cold start", "CPU seconds", "Ratio", "MB"), cold_start_rows())
    table(("5x8 most-parts", "Seconds", "Beside", "Speed-up"), tree_rows(arguments.mmstrat))
