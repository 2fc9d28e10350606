"""How a puzzle is shown: in columns if it is a sum or was typed so, and otherwise on a line."""

from collections.abc import Mapping

from unriddle.alphametics.figures import Figure, SumRow, as_lines, padded
from unriddle.alphametics.puzzle import Puzzle, written
from unriddle.alphametics.typed import Statement, respelled
from unriddle.util.arithmetic import PRECEDENCE
from unriddle.util.text import display_width


def columns(puzzle: Puzzle) -> Figure | None:
    """The rows of a puzzle that is one layout, or adds and subtracts words to make one word."""
    if len(puzzle.statements) == 1 and not isinstance(puzzle.statements[0], str):
        return puzzle.statements[0]
    (left, comparison, right), *others = puzzle.relations
    if len(left) == 1:
        left, right = right, left
    signs, words = left[2::2], left[:1] + left[1::2]
    if others or comparison != "=" or len(right) > 1 or not signs:
        return None
    if not set(signs) <= {"+", "-"} or not PRECEDENCE.keys().isdisjoint(words):
        return None
    return [*map(SumRow, ["", *signs], words), SumRow("=", right[0])]


def as_text(puzzle: Puzzle, digits: Mapping[str, int]) -> str:
    """The puzzle as it was read, and filled in as well if any digits are given."""
    rows = columns(puzzle)
    drawn: list[Statement] = [rows] if rows else puzzle.statements
    if all(isinstance(part, str) for part in drawn):
        drawn = ["; ".join(map(str, drawn))]
    return "\n\n".join(
        "\n".join(_in_lines(part, digits)[: 1 + bool(digits)])
        if isinstance(part, str)
        else _side_by_side(part, digits)
        for part in drawn
    )


def as_read(puzzle: Puzzle) -> str:
    """The puzzle, and the equations that its layout was taken to mean."""
    if all(isinstance(each, str) for each in puzzle.statements):
        return as_text(puzzle, {})
    return f"{as_text(puzzle, {})}\nRead as: {written('; '.join(puzzle.equations()), {})}"


def _side_by_side(rows: Figure, digits: Mapping[str, int]) -> str:
    left, right = (as_lines(_filled(rows, known)) for known in ({}, digits))
    if not digits:
        return "\n".join(left)
    width = max(map(display_width, left)) + 4
    pairs = zip(left, right, strict=True)
    return "\n".join(line + " " * (width - display_width(line)) + other for line, other in pairs)


def _filled(rows: Figure, digits: Mapping[str, int]) -> Figure:
    filled = respelled(rows, lambda word: written(word, digits))
    assert not isinstance(filled, str)
    return filled


def in_lines(puzzle: Puzzle, digits: Mapping[str, int]) -> tuple[str, str]:
    """The puzzle's equations on a line, and a line that has each digit under its letter."""
    return _in_lines("; ".join(puzzle.equations()), digits)


def _in_lines(text: str, digits: Mapping[str, int]) -> tuple[str, str]:
    above = {c: padded(written(c, {}), 1) for c in set(text)}
    below = {c: written(c, digits).ljust(display_width(shown)) for c, shown in above.items()}
    return "".join(map(above.__getitem__, text)), "".join(map(below.__getitem__, text)).rstrip()


def as_html(puzzle: Puzzle, digits: Mapping[str, int]) -> str:
    """A table with each letter over its digit, or the puzzle as text."""
    from html import escape

    rows = columns(puzzle)
    if rows is None or rows[1].divisor:
        return f"<pre>{escape(as_text(puzzle, digits))}</pre>"
    width = max(len(row.word) + row.shift for row in rows)
    lines = []
    for row in rows:
        style = "text-align:center;padding:.1em .4em" + ";border-top:2px solid" * (row.sign == "=")
        cells = [row.sign.strip("=").replace("*", "×")] + [
            f"<small>{escape(written(c, {}))}</small><br><b>{escape(written(c, digits))}</b>"
            for c in (row.word + " " * row.shift).rjust(width)
        ]
        line = "".join(f'<td style="{style}">{cell}</td>' for cell in cells)
        lines.append(f'<tr style="background:none">{line}</tr>')
    return f'<table style="font:1.2em monospace;border-collapse:collapse">{"".join(lines)}</table>'
