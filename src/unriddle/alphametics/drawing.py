"""Shows an alphametic as text or HTML, with or without its digits.

A puzzle is drawn in columns if it is a plain sum or was typed in columns, and otherwise on a line:

       SEND       9567          AB * C = DE
    +  MORE    +  1085          13 * 4 = 52
    -------    -------
      MONEY      10652

Throughout, `digits` maps some of the puzzle's letters and blanks (its ?s) to their digits.

A `Layout` is a list of `Row`s, each one number with its sign. The sign "=" marks a row that goes
under a ruled line, and `shift` is how many columns left of the units the row ends. A `Statement` is
a layout or the text of one equation. Inside a puzzle each blank is a private character, which
`as_typed` turns back into ?, and `fill_in` into its digit if it has one.
"""

from collections.abc import Mapping

from unriddle.alphametics.notation.layout import (
    Layout,
    Row,
    as_lines,
    is_division,
    padded,
    printed_sign,
)
from unriddle.alphametics.notation.statements import Statement, map_text
from unriddle.alphametics.puzzle import Puzzle
from unriddle.alphametics.symbols import as_typed, fill_in
from unriddle.util.arithmetic import PRECEDENCE
from unriddle.util.text import display_width

# The spaces between a layout and its filled-in copy.
_GAP = 4


def as_layout(puzzle: Puzzle) -> Layout | None:
    """Return the whole puzzle as rows in columns, or None if it cannot be drawn so.

    It can if it was typed as one layout, or if it adds and subtracts words to make one word.
    """
    if len(puzzle.statements) == 1 and not isinstance(puzzle.statements[0], str):
        return puzzle.statements[0]
    (operands, comparison, total), *other_relations = puzzle.relations
    if len(operands) == 1:
        operands, total = total, operands
    # In postfix order, A + B - C is [A, B, +, C, -].
    words = operands[:1] + operands[1::2]
    signs = operands[2::2]
    if other_relations or comparison != "=" or len(total) > 1 or not signs:
        return None
    # The keys of PRECEDENCE are the operators.
    if not set(signs) <= {"+", "-"} or any(word in PRECEDENCE for word in words):
        return None
    return [*map(Row, ["", *signs], words), Row("=", total[0])]


def as_text(puzzle: Puzzle, digits: Mapping[str, int]) -> str:
    """Return the puzzle as text, followed by a filled-in copy if any digits are given."""
    rows = as_layout(puzzle)
    statements: list[Statement] = [rows] if rows else puzzle.statements
    if all(isinstance(statement, str) for statement in statements):
        statements = ["; ".join(map(str, statements))]

    blocks = []
    for statement in statements:
        if isinstance(statement, str):
            letter_line, digit_line = _letters_over_digits(statement, digits)
            blocks.append(f"{letter_line}\n{digit_line}" if digits else letter_line)
        else:
            blocks.append(_side_by_side(statement, digits))
    return "\n\n".join(blocks)


def with_equations(puzzle: Puzzle) -> str:
    """Return the puzzle as text and, if it has a layout, the equations that it was read as."""
    drawn = as_text(puzzle, {})
    if all(isinstance(statement, str) for statement in puzzle.statements):
        return drawn
    return f"{drawn}\nRead as: {as_typed('; '.join(puzzle.equations()))}"


def letter_and_digit_lines(puzzle: Puzzle, digits: Mapping[str, int]) -> tuple[str, str]:
    """Return the puzzle's equations on one line, and a line with each digit under its letter."""
    return _letters_over_digits("; ".join(puzzle.equations()), digits)


def as_html(puzzle: Puzzle, digits: Mapping[str, int]) -> str:
    """Return HTML for a notebook: a table with each letter over its digit, or else plain text."""
    from html import escape  # Imported late, since the command line never needs it.

    rows = as_layout(puzzle)
    if rows is None or is_division(rows):
        return f"<pre>{escape(as_text(puzzle, digits))}</pre>"
    width = max(len(row.word) + row.shift for row in rows)
    lines = []
    for row in rows:
        style = "text-align:center;padding:.1em .4em"
        if row.sign == "=":
            style += ";border-top:2px solid"
        cells = [printed_sign(row)]
        for symbol in (row.word + " " * row.shift).rjust(width):
            letter, digit = escape(as_typed(symbol)), escape(fill_in(symbol, digits))
            cells.append(f"<small>{letter}</small><br><b>{digit}</b>")
        line = "".join(f'<td style="{style}">{cell}</td>' for cell in cells)
        lines.append(f'<tr style="background:none">{line}</tr>')
    return f'<table style="font:1.2em monospace;border-collapse:collapse">{"".join(lines)}</table>'


def _side_by_side(rows: Layout, digits: Mapping[str, int]) -> str:
    """Return a layout as text, with a filled-in copy on its right if any digits are given."""
    empty = _filled_lines(rows, {})
    if not digits:
        return "\n".join(empty)
    width = max(map(display_width, empty)) + _GAP
    return "\n".join(
        left + " " * (width - display_width(left)) + right
        for left, right in zip(empty, _filled_lines(rows, digits), strict=True)
    )


def _filled_lines(rows: Layout, digits: Mapping[str, int]) -> list[str]:
    filled = map_text(rows, lambda word: fill_in(word, digits))
    assert not isinstance(filled, str)
    return as_lines(filled)


def _letters_over_digits(text: str, digits: Mapping[str, int]) -> tuple[str, str]:
    """Return the text and a filled-in copy of it, padded so that wide letters still line up."""
    above = {char: padded(as_typed(char), 1) for char in set(text)}
    below = {char: fill_in(char, digits).ljust(display_width(above[char])) for char in above}
    return "".join([above[char] for char in text]), "".join([below[char] for char in text]).rstrip()
