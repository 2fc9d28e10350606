"""Draws how many guesses a strategy needs."""

import shutil

from unriddle.analysis.bench import Bench
from unriddle.cli.drawing.paint import glyph
from unriddle.cli.output import say
from unriddle.views.bench import bench_lines


def draw_bench(result: Bench) -> None:
    say("\n".join(bench_lines(result)) + "\n")
    most = max(result.distribution.values())
    digits = len(f"{most:,}")
    room = max(1, min(50, shutil.get_terminal_size().columns - digits - 7))
    block = glyph("█", "#")
    for turns in range(min(result.distribution), result.worst + 1):
        games = result.distribution.get(turns, 0)
        say(f"{turns:>3} {games:>{digits},} {block * -(-games * room // most)}".rstrip())
