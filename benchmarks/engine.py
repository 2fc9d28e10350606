"""The cold start beside importing NumPy, and a whole one-step tree beside mmstrat."""

import argparse
import sys
import time
from statistics import median

from harness import UNRIDDLE, run, table

import unriddle
from unriddle.games.registry import GAME_TYPES

TREE = ("bench", "mastermind", "--length", 5, "--colors", 8, "--strategy", "most-parts")


def cold_starts():
    numpy = run(sys.executable, "-c", "import numpy", repeats=11)
    yield "`import numpy`", f"{numpy.cpu:.3f}", "1.0", f"{numpy.megabytes:.0f}"
    # The command turns NumPy's idle threads off, so show the import without them too.
    lean = run("env", "OPENBLAS_NUM_THREADS=1", sys.executable, "-c", "import numpy", repeats=11)
    ratio = f"{lean.cpu / numpy.cpu:.1f}"
    yield "The same, with one BLAS thread", f"{lean.cpu:.3f}", ratio, f"{lean.megabytes:.0f}"
    hints = [
        f"wordle {text}" for text in ("crane:--Y-G", "crane:-----", "month:-----", "--has rst")
    ]
    for arguments in map(str.split, [*hints, *GAME_TYPES]):
        ours = run(*UNRIDDLE, "solve", *arguments, repeats=11)
        command = f"`unriddle solve {' '.join(arguments)}`"
        yield command, f"{ours.cpu:.3f}", f"{ours.cpu / numpy.cpu:.1f}", f"{ours.megabytes:.0f}"


def seconds_in_process(threads):
    game = unriddle.game("mastermind", length=5, colors=8)
    start = time.perf_counter()
    unriddle.bench(game, "most-parts", threads=threads)
    return time.perf_counter() - start


def trees(mmstrat):
    if mmstrat:
        ours = run(*UNRIDDLE, *TREE, "--threads", 1, repeats=5)
        peer = run(mmstrat, "-S", "-q", "-r", "lg", "-s", "parts", repeats=3)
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
    table(("Cold start", "CPU seconds", "Ratio", "MB"), cold_starts())
    table(("5x8 most-parts", "Seconds", "Beside", "Speed-up"), trees(arguments.mmstrat))
