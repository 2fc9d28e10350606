"""Lays text out to fit the terminal: padding, word wrap and tables.

*Styled* text has been through `styled`, and may hold ANSI colour codes. Its width is measured in
terminal columns, not characters: the codes take none, and a Chinese character takes two. Rich is
not used here, because importing it takes longer than working out a hint.
"""

import os
import sys
from collections.abc import Iterable, Sequence

import click

from unriddle.cli.drawing.styling import styled
from unriddle.util.text import LEFT_TO_RIGHT, display_width, is_right_to_left
from unriddle.views.phrases import TextTable

# For a terminal that reports a width of 0.
_DEFAULT_TERMINAL_WIDTH = 80
_COLUMN_GAP = "  "


def terminal_width() -> int:
    """Return the number of columns on standard output. A pipe has no edge, so its width is huge."""
    try:
        return os.get_terminal_size(sys.stdout.fileno()).columns or _DEFAULT_TERMINAL_WIDTH
    except (OSError, ValueError):
        return sys.maxsize


def visible_width(text: str) -> int:
    """Return how many columns styled text takes on the screen."""
    return display_width(click.unstyle(text))


def pad(text: str, width: int, *, align_right: bool = False) -> str:
    """Return styled text with enough spaces added to fill `width` columns."""
    spaces = " " * (width - visible_width(text))
    return spaces + text if align_right else text + spaces


def isolate_direction(text: str) -> str:
    """Return the text, between left-to-right marks if it is in a script such as Hebrew or Arabic.

    Without the marks, some terminals would reverse a run of such cells, and all that lies between.
    """
    return LEFT_TO_RIGHT + text + LEFT_TO_RIGHT if is_right_to_left(text) else text


def wrap_pieces(
    pieces: Iterable[str], gap: str = " ", indent: str = "", hang: str = ""
) -> list[str]:
    """Join styled pieces with `gap` into lines that fit the terminal, never breaking a piece.

    Every line starts with `indent`. Those after the first add `hang` to it: a hanging indent.
    """
    max_width = terminal_width()
    lines: list[str] = []
    line_width = 0
    for piece in pieces:
        extended_width = line_width + len(gap) + visible_width(piece)
        if lines and extended_width <= max_width:
            lines[-1] += gap + piece
            line_width = extended_width
        else:
            margin = indent + hang if lines else indent
            lines.append(margin + piece)
            line_width = visible_width(lines[-1])
    return lines


def wrap_text(text: str, indent: str = "", hang: str = "", *, bold: bool = False) -> list[str]:
    """Return plain text wrapped at its spaces, as `wrap_pieces` does. Empty text gives no lines."""
    words = (styled(word, bold=bold) for word in text.split(" ") if word)
    return wrap_pieces(words, " ", indent, hang)


def draw_table(figures: TextTable) -> list[str]:
    """Return aligned rows under a bold header or, if the terminal is too narrow for that, a list.

    `figures.align` has a character for each column: "<" for left, or ">" for right.
    """
    header = [styled(title, bold=True) for title in figures.header]
    rows = [[isolate_direction(styled(cell)) for cell in row] for row in figures.rows]
    widths = [max(map(visible_width, column)) for column in zip(header, *rows, strict=True)]
    table_width = sum(widths) + len(_COLUMN_GAP) * (len(widths) - 1)
    if table_width > terminal_width():
        return [line for row in rows for line in _row_as_list(figures.header, row)]

    lines = []
    for row in (header, *rows):
        cells = [
            pad(cell, width, align_right=alignment == ">")
            for cell, width, alignment in zip(row, widths, figures.align, strict=True)
        ]
        lines.append(_COLUMN_GAP.join(cells))
    return lines


def _row_as_list(header: Sequence[str], row: Sequence[str]) -> list[str]:
    """Return one row of a table as wrapped text, such as "bails: win 100%, guesses 2.588"."""
    titled_cells = zip(header[1:], row[1:], strict=True)
    facts = [f"{title.lower()} {cell}".strip() for title, cell in titled_cells if cell]
    return wrap_pieces([f"{row[0]}:", *with_commas(facts)], hang="  ")


def with_commas(pieces: Sequence[str]) -> list[str]:
    """Return the pieces with a comma after each but the last, ready for `wrap_pieces`."""
    return [*(f"{piece}," for piece in pieces[:-1]), *pieces[-1:]]


def print_lines(lines: Iterable[str]) -> None:
    """Print the lines on standard output, without their trailing spaces."""
    click.echo("".join(line.rstrip(" ") + "\n" for line in lines), nl=False)
