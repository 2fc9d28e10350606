"""Helpers that the benchmarks share: timing a whole process, and printing a Markdown table.

The tables go into docs/results.md. Timing uses `os.wait4`, so it needs Linux or macOS.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from operator import attrgetter
from pathlib import Path

UNRIDDLE = (sys.executable, "-m", "unriddle")


@dataclass(frozen=True)
class Run:
    """What one run of a command took, and what it printed."""

    wall: float  # Seconds by the clock.
    cpu: float  # Seconds of user and system time, over all threads.
    megabytes: float  # Peak resident memory.
    output: str


def run(*command: object, repeats: int = 1, status: int = 0) -> Run:
    """Run a command `repeats` times, and return the run with the median CPU time.

    Raise CalledProcessError unless it exits with `status`.
    """
    return in_turns([command], repeats, status)[0]


def in_turns(commands: Sequence[Sequence[object]], repeats: int, status: int = 0) -> list[Run]:
    """Return the median run of each command, as `run` does.

    The commands take turns, so that a drift in the machine's speed touches all alike.
    """
    rounds = [
        [_run_once(list(map(str, command)), status) for command in commands] for _ in range(repeats)
    ]
    return [sorted(runs, key=attrgetter("cpu"))[repeats // 2] for runs in zip(*rounds, strict=True)]


def _run_once(command: list[str], expected: int) -> Run:
    """Run a command to its end, and measure it. Its exit status must be `expected`."""
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=output)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode != expected:
            raise subprocess.CalledProcessError(process.returncode, command)
        output.seek(0)
        # macOS gives the peak in bytes, and Linux in kilobytes.
        peak = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        return Run(wall, usage.ru_utime + usage.ru_stime, peak, output.read().decode())


def published_lists() -> tuple[Path, Path] | None:
    """Return the paths of Wordle's published answers and guesses, or None after saying why not.

    The project does not ship them. UNRIDDLE_LISTS names their folder.
    """
    if folder := os.environ.get("UNRIDDLE_LISTS"):
        return Path(folder, "answers-2315.txt"), Path(folder, "guesses-12972.txt")
    print("Skipped the published Wordle lists: UNRIDDLE_LISTS is not set.")
    return None


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a Markdown table, each row as soon as it is measured."""
    print("\n| " + " | ".join(header) + " |\n" + "|---" * len(header) + "|")
    for row in rows:
        print("| " + " | ".join(str(cell) for cell in row) + " |", flush=True)
