"""Prints how many guesses a strategy needs, as a bar chart.

Each bar is labelled with a number of guesses, and with how many games took that many:

      3  62 ████
      4 533 ███████████████████████████████
"""

import math
import shutil

from unriddle.analysis.bench import Bench
from unriddle.cli.drawing.styling import glyph
from unriddle.cli.output import print_line
from unriddle.views.bench import bench_lines

_MAX_BAR_WIDTH = 50
# The columns kept for the number of guesses, the spaces between the parts, and a right margin.
_RESERVED_WIDTH = 7


def print_bench(result: Bench) -> None:
    """Print the totals of a strategy's games, and then the chart of their lengths."""
    print_line("\n".join(bench_lines(result)) + "\n")
    # `distribution` gives, for each number of guesses, how many games took that many.
    largest_count = max(result.distribution.values())
    count_width = len(f"{largest_count:,}")
    room = shutil.get_terminal_size().columns - count_width - _RESERVED_WIDTH
    longest_bar = max(1, min(_MAX_BAR_WIDTH, room))
    block = glyph("█", "#")
    for guesses in range(min(result.distribution), result.worst + 1):
        games = result.distribution.get(guesses, 0)
        # Rounding up gives even a single game a bar.
        bar = block * math.ceil(games * longest_bar / largest_count)
        print_line(f"{guesses:>3} {games:>{count_width},} {bar}".rstrip())
