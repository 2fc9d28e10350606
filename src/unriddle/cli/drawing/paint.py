"""Colour and layout for boards. Rich is not used here: importing it costs more than a hint."""

import os
import sys
from collections.abc import Iterable

import click

from unriddle.cli.output import printable
from unriddle.util.text import LEFT_TO_RIGHT, display_width, is_right_to_left
from unriddle.views.palette import ink_for
from unriddle.views.phrases import Figures

_CUBE = (0, 95, 135, 175, 215, 255)
_GAP = "  "


def colored() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.getenv("TERM") != "dumb"


def columns() -> int:
    """The terminal's width. A pipe has no edge."""
    try:
        return os.get_terminal_size(sys.stdout.fileno()).columns or 80
    except (OSError, ValueError):
        return sys.maxsize


def glyph(fancy: str, plain: str) -> str:
    return fancy if (sys.stdout.encoding or "utf").lower().startswith("utf") else plain


def paint(
    text: str, color: str | None = None, ink: str | None = None, *, bold: bool = False
) -> str:
    """All text passes through here, so that none of it can drive the terminal."""
    text = printable(text)
    if not colored() or not (color or bold):
        return text
    if color is None:
        return click.style(text, bold=True)
    return click.style(text, fg=_nearest(ink or ink_for(color)), bg=_nearest(color), bold=True)


def _nearest(color: str) -> int | tuple[int, int, int]:
    """The colour itself, or else the closest of the 256 that terminals have and themes leave."""
    channels = bytes.fromhex(color[1:])
    if os.environ.get("COLORTERM") in ("truecolor", "24bit"):
        return channels[0], channels[1], channels[2]
    if len(set(channels)) == 1 and 8 <= channels[0] <= 238:
        return 232 + (channels[0] - 8) // 10
    red, green, blue = (min(range(6), key=lambda at: abs(_CUBE[at] - c)) for c in channels)
    return 16 + 36 * red + 6 * green + blue


def width(painted: str) -> int:
    return display_width(click.unstyle(painted))


def pad(painted: str, cells: int, *, right: bool = False) -> str:
    spaces = " " * (cells - width(painted))
    return spaces + painted if right else painted + spaces


def in_place(painted: str) -> str:
    """Some terminals turn a run of Hebrew or Arabic around, with the cells between its words."""
    return LEFT_TO_RIGHT + painted + LEFT_TO_RIGHT if is_right_to_left(painted) else painted


def flow(pieces: Iterable[str], gap: str = " ", indent: str = "", hang: str = "") -> list[str]:
    """Lines that break only between painted pieces. Later lines are indented by `hang` more."""
    limit = columns()
    lines: list[str] = []
    used = 0
    for piece in pieces:
        if lines and used + len(gap) + width(piece) <= limit:
            lines[-1] += gap + piece
            used += len(gap) + width(piece)
        else:
            lines.append(indent + hang * bool(lines) + piece)
            used = width(lines[-1])
    return lines


def prose(text: str, indent: str = "", hang: str = "", *, bold: bool = False) -> list[str]:
    return flow((paint(word, bold=bold) for word in text.split(" ") if text), " ", indent, hang)


def table(figures: Figures) -> list[str]:
    """Aligned rows under a bold header or, if the terminal is too narrow, a list."""
    header = [paint(title, bold=True) for title in figures.header]
    rows = [[in_place(paint(cell)) for cell in row] for row in figures.rows]
    widths = [max(map(width, column)) for column in zip(header, *rows, strict=True)]
    if sum(widths) + len(_GAP) * (len(widths) - 1) <= columns():
        sized = (zip(row, widths, figures.align, strict=True) for row in (header, *rows))
        return [_GAP.join(pad(c, n, right=side == ">") for c, n, side in row) for row in sized]
    named = (zip(figures.header[1:], row[1:], strict=True) for row in rows)
    facts = ([f"{title.lower()} {cell}".strip() for title, cell in row if cell] for row in named)
    return [
        line
        for row, (*some, last) in zip(rows, facts, strict=True)
        for line in flow([f"{row[0]}:", *(f"{fact}," for fact in some), last], hang="  ")
    ]


def show(lines: Iterable[str]) -> None:
    click.echo("".join(line.rstrip(" ") + "\n" for line in lines), nl=False)
