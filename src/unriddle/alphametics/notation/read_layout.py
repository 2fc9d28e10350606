"""Reads the lines of an alphametic in columns, after deciding which kind of arithmetic they show.

Ruled lines cut a layout into *sections*. A short sum or product has two: the operands and the
total. A long multiplication has three: the factors, the partial products and the total. So does a
chain such as A + B = C, C - D = E, and only the signs tell those two apart.

A `Layout` is the list of rows that results. `LayoutText` holds the typed lines, and works out
whether marks such as x and * are times signs or unknown digits. A `TypedRow` is a line's sign, its
text, and the column of the screen at which it ends (0 where that does not matter).
"""

import re
from itertools import groupby

from unriddle.alphametics.notation.layout import Layout
from unriddle.alphametics.notation.layout_text import (
    TIMES_SIGNS,
    LayoutText,
    TypedRow,
    is_ruled_line,
    starts_division,
)
from unriddle.alphametics.notation.long_division import read_long_division
from unriddle.alphametics.notation.long_multiplication import read_long_multiplication
from unriddle.alphametics.notation.short_layout import read_short_layout
from unriddle.util.errors import Malformed, quoted

# A quotient and a ruled line may come before the line that has the dividend.
_MAX_LINES_ABOVE_DIVIDEND = 2
# Some schools fill the places that a shifted partial product leaves empty with dashes.
_TRAILING_DASHES = re.compile(r"(?<=[^-\s])-++(?=\s*$)")
_TIMES_WITHIN_LINE = re.compile(r"\s*×\s*|\s[*·xX]\s")


def read_layout(lines: list[str]) -> Layout | str:
    """Return the rows of a layout, with ? for each unknown digit.

    If a row is more than a number, as "2*TWO" is, return the layout as one equation instead.
    """
    typed = LayoutText(lines)
    for start in range(min(_MAX_LINES_ABOVE_DIVIDEND + 1, len(lines))):
        if starts_division(lines[start : start + 3]):
            return read_long_division(typed, start)

    sections = _sections(lines)
    if len(sections) > 2:
        typed.detect_capital_x_marks()
    operands, *below = [typed.split_signs(section) for section in sections]

    if len(sections) == 3:
        if len(operands) == 2 and operands[1].sign == "×":
            below[0] = typed.split_signs(list(map(_dashes_to_zeros, sections[1])))
        elif len(operands) == 1:
            operands = _split_factors(operands[0].text)
        partial_products, (total,) = below
        if _is_long_multiplication(operands, partial_products):
            return read_long_multiplication(typed, operands, partial_products, total)
    return read_short_layout(typed, operands, below)


def _sections(lines: list[str]) -> list[list[str]]:
    """Return the runs of lines between the ruled lines. The last must be a single total."""
    sections = [list(run) for is_ruled, run in groupby(lines, is_ruled_line) if not is_ruled]
    if len(sections) == 1:
        raise Malformed("the layout has no total under its line")
    if len(sections[-1]) > 1:
        raise Malformed(
            f"{quoted(sections[-1][1].strip())} follows the total of a layout; "
            "draw a line above the total, and leave an empty one before another layout"
        )
    return sections


def _dashes_to_zeros(line: str) -> str:
    return _TRAILING_DASHES.sub(lambda dashes: "0" * len(dashes[0]), line)


def _split_factors(line: str) -> list[TypedRow]:
    """Return a row for each factor of a line such as "ABC × DE"."""
    first, *others = _TIMES_WITHIN_LINE.split(line)
    return [TypedRow("", first, 0), *(TypedRow("×", factor, 0) for factor in others)]


def _is_long_multiplication(operands: list[TypedRow], middle: list[TypedRow]) -> bool:
    """Return whether the middle of three sections is partial products, not a running total."""
    if len(operands) != 2 or operands[1].sign not in ("", "×"):
        return False
    signs = {row.sign for row in middle} - {""}
    if not signs:
        return True
    if signs != {"+"}:
        return False
    # Partial products may have plus signs, but a multiplier of one digit has no products to add.
    multiplier = operands[1]
    if multiplier.sign:
        return len(multiplier.text) > 1
    return multiplier.text[0] in TIMES_SIGNS
