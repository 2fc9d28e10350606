"""How a puzzle is laid out: sums in columns, anything else on a line."""

from collections.abc import Mapping
from typing import NamedTuple

from unriddle.alphametics.puzzle import Puzzle, spelling
from unriddle.core.arithmetic import PRECEDENCE, display_width


class Row(NamedTuple):
    sign: str  # "", "+" or "-"; "=" for the total, which goes under the rule line.
    word: str


def columns(puzzle: Puzzle) -> list[Row] | None:
    """The rows of a puzzle that adds and subtracts words to make one word; otherwise None."""
    (left, comparison, right), *others = puzzle.relations
    if len(left) == 1:
        left, right = right, left
    signs, words = left[2::2], left[:1] + left[1::2]
    if others or comparison != "=" or len(right) > 1 or not signs:
        return None
    if not set(signs) <= {"+", "-"} or not PRECEDENCE.keys().isdisjoint(words):
        return None
    return [*map(Row, ["", *signs], words), Row("=", right[0])]


def as_text(puzzle: Puzzle, digits: Mapping[str, int]) -> str:
    """The puzzle beside or above its digits. Letters without a digit show as dots."""
    table = _table(puzzle, digits)
    rows = columns(puzzle)
    if rows is None:
        lines = (line.translate(table) if digits else line for line in puzzle.statements)
        return "\n".join(lines)
    width = max(len(word) for _, word in rows)
    cell = max(map(display_width, puzzle.letters + "0"))

    def drawn(sign: str, word: str) -> list[str]:
        letters = "".join(_padded(c, cell) for c in word.rjust(width))
        sign = sign.strip("=") or " "
        return [f"{sign} {letters}", f"{sign} {word.translate(table).rjust(width)}"]

    pairs = [drawn(*row) for row in rows]
    pairs.insert(-1, ["-" * (width * cell + 2), "-" * (width + 2)])
    return "\n".join("    ".join(pair if digits else pair[:1]) for pair in pairs)


def as_html(puzzle: Puzzle, digits: Mapping[str, int]) -> str:
    """A table with each letter over its digit, or the equations as text."""
    from html import escape

    rows = columns(puzzle)
    if rows is None:
        return f"<pre>{escape(as_text(puzzle, {}))}\n{escape(as_text(puzzle, digits))}</pre>"
    table = _table(puzzle, digits)
    width = max(len(word) for _, word in rows)
    lines = []
    for sign, word in rows:
        style = "text-align:center;padding:.1em .4em" + ";border-top:2px solid" * (sign == "=")
        cells = [sign.strip("=")] + [
            f"<small>{escape(c)}</small><br><b>{escape(c.translate(table))}</b>"
            for c in word.rjust(width)
        ]
        line = "".join(f'<td style="{style}">{cell}</td>' for cell in cells)
        lines.append(f'<tr style="background:none">{line}</tr>')
    return f'<table style="font:1.2em monospace;border-collapse:collapse">{"".join(lines)}</table>'


def _table(puzzle: Puzzle, digits: Mapping[str, int]) -> dict[int, str]:
    return dict.fromkeys(map(ord, puzzle.letters), ".") | spelling(digits)


def _padded(character: str, cell: int) -> str:
    # A combining mark has a column of its own, on the usual dotted circle.
    shown = character if display_width(character) else "◌" + character
    return " " * (cell - display_width(shown)) + shown
