"""Colour and layout for boards. Rich is not used here: importing it costs more than a hint."""

import os
import sys
from collections.abc import Iterable, Sequence

import click

from unriddle.cli.output import printable
from unriddle.coach.palette import ink_for
from unriddle.core.text import display_width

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
    return flow((paint(word, bold=bold) for word in text.split(" ")), " ", indent, hang)


def aligned(rows: Sequence[Sequence[str]], align: str) -> list[str]:
    """Painted cells in columns, each aligned by "<" or ">" and padded to its full width."""
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    return [
        _GAP.join(
            pad(cell, cells, right=side == ">")
            for cell, cells, side in zip(row, widths, align, strict=True)
        )
        for row in rows
    ]


def table(header: Sequence[str], rows: Sequence[Sequence[str]], align: str) -> list[str] | None:
    """Aligned rows under a bold header, or None if the terminal is too narrow."""
    lines = aligned([[paint(title, bold=True) for title in header], *rows], align)
    return [line.rstrip(" ") for line in lines] if width(lines[0]) <= columns() else None


def show(lines: Iterable[str]) -> None:
    click.echo("".join(line.rstrip(" ") + "\n" for line in lines), nl=False)
