"""Shows a match as plain text in two columns."""

from itertools import zip_longest

from rich.cells import cell_len, chop_cells, set_cell_size

from unriddle.classroom._similarity.model import Excerpt, Match
from unriddle.classroom._similarity.wording import numbered_lines, printable, summary
from unriddle.util.text import pluralize

MAX_PASSAGES = 2
MAX_LINES = 15
MIN_WIDTH = 40
_DIVIDER = " | "


def side_by_side(match: Match, width: int) -> list[str]:
    """Return a summary and the start of the largest passages, as lines that fit in `width`.

    A width below `MIN_WIDTH` is raised to it.
    """
    width = max(width, MIN_WIDTH)
    column = (width - len(_DIVIDER)) // 2
    lines = chop_cells(summary(match), width)
    for first, second in match.passages[:MAX_PASSAGES]:
        lines.append("")
        rows = zip_longest(_column(match.first, first), _column(match.second, second), fillvalue="")
        for left, right in rows:
            lines.append((_fit(left, column) + _DIVIDER + _fit(right, column)).rstrip())
    if len(match.passages) > MAX_PASSAGES:
        lines += ["", f"... and {pluralize(len(match.passages) - MAX_PASSAGES, 'more passage')}"]
    return lines


def _column(student: str, excerpt: Excerpt) -> list[str]:
    """Return one student's side of a passage."""
    numbered = numbered_lines(excerpt)
    digits = len(str(excerpt.last_line))
    lines = [printable(student), printable(excerpt.place)]
    lines += [f"{number:>{digits}}  {line}" for number, line in numbered[:MAX_LINES]]
    if len(numbered) > MAX_LINES:
        lines.append(f"... {pluralize(len(numbered) - MAX_LINES, 'more line')}")
    return lines


def _fit(text: str, width: int) -> str:
    """Return the text padded or cut to exactly this many columns of a terminal."""
    if cell_len(text) > width:
        return set_cell_size(text, width - 3) + "..."
    return set_cell_size(text, width)
