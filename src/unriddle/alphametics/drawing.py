"""How a puzzle is laid out: sums in columns, anything else on a line."""

from collections.abc import Mapping
from typing import NamedTuple

from unriddle.alphametics.puzzle import Puzzle, spelling
from unriddle.util.arithmetic import PRECEDENCE
from unriddle.util.text import display_width


class SumRow(NamedTuple):
    sign: str  # "", "+" or "-"; "=" for the total, which goes under the rule line.
    word: str


def columns(puzzle: Puzzle) -> list[SumRow] | None:
    """The rows of a puzzle that adds and subtracts words to make one word; otherwise None."""
    (left, comparison, right), *others = puzzle.relations
    if len(left) == 1:
        left, right = right, left
    signs, words = left[2::2], left[:1] + left[1::2]
    if others or comparison != "=" or len(right) > 1 or not signs:
        return None
    if not set(signs) <= {"+", "-"} or not PRECEDENCE.keys().isdisjoint(words):
        return None
    return [*map(SumRow, ["", *signs], words), SumRow("=", right[0])]


def in_columns(rows: list[SumRow], digits: Mapping[str, int]) -> str:
    """The sum in letters, and beside it in digits if any are given."""
    table = spelling(digits)
    width = max(len(word) for _, word in rows)
    cell = max(1, *(display_width(c) for _, word in rows for c in set(word)))
    pairs = []
    for sign, word in rows:
        if sign == "=":
            pairs.append(["-" * (width * cell + 2), "-" * (width + 2)])
        mark = sign.strip("=") or " "
        letters = "".join(_padded(c, cell) for c in word.rjust(width))
        pairs.append([f"{mark} {letters}", f"{mark} {word.translate(table).rjust(width)}"])
    return "\n".join("    ".join(pair if digits else pair[:1]) for pair in pairs)


def in_lines(puzzle: Puzzle, digits: Mapping[str, int]) -> tuple[str, str]:
    """The puzzle on one line, and a line that has each digit under its letter."""
    text = str(puzzle)
    above = {ord(c): _padded(c, 1) for c in puzzle.letters}
    below = {n: digit.ljust(display_width(above[n])) for n, digit in spelling(digits).items()}
    return text.translate(above), text.translate(below).rstrip()


def as_text(puzzle: Puzzle, digits: Mapping[str, int]) -> str:
    rows = columns(puzzle)
    return in_columns(rows, digits) if rows else "\n".join(in_lines(puzzle, digits))


def as_html(puzzle: Puzzle, digits: Mapping[str, int]) -> str:
    """A table with each letter over its digit, or the equations as text."""
    from html import escape

    rows = columns(puzzle)
    if rows is None:
        return f"<pre>{escape(as_text(puzzle, digits))}</pre>"
    table = spelling(digits)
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


def _padded(character: str, cell: int) -> str:
    # A combining mark has a column of its own, on the usual dotted circle.
    shown = character if display_width(character) else "◌" + character
    return " " * (cell - display_width(shown)) + shown
