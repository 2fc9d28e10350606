"""What the benchmarks share: timing a whole process, and printing a table."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

UNRIDDLE = (sys.executable, "-m", "unriddle")


@dataclass(frozen=True)
class Run:
    wall: float
    cpu: float
    megabytes: float
    output: str


def run(*command: object, repeats: int = 1, status: int = 0) -> Run:
    """Runs a command to its end, and keeps the repeat with the median CPU time."""
    return in_turns([command], repeats, status)[0]


def in_turns(commands: Sequence[Sequence[object]], repeats: int, status: int = 0) -> list[Run]:
    """As `run` for each, but in rounds, so that a drift in the machine's speed touches all."""
    rounds = [
        [_once(list(map(str, command)), status) for command in commands] for _ in range(repeats)
    ]
    return [sorted(runs, key=_cpu)[repeats // 2] for runs in zip(*rounds, strict=True)]


def _cpu(run: Run) -> float:
    return run.cpu


def _once(command: list[str], expected: int) -> Run:
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=output)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode != expected:
            raise subprocess.CalledProcessError(process.returncode, command)
        output.seek(0)
        peak = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        return Run(wall, usage.ru_utime + usage.ru_stime, peak, output.read().decode())


def published_lists() -> tuple[Path, Path] | None:
    """Wordle's published answers and guesses, or None after saying why not."""
    if folder := os.environ.get("UNRIDDLE_LISTS"):
        return Path(folder, "answers-2315.txt"), Path(folder, "guesses-12972.txt")
    print("Skipped the published Wordle lists: UNRIDDLE_LISTS is not set.")
    return None


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Prints Markdown, each row as soon as it is measured."""
    print("\n| " + " | ".join(header) + " |\n" + "|---" * len(header) + "|")
    for row in rows:
        print("| " + " | ".join(str(cell) for cell in row) + " |", flush=True)
