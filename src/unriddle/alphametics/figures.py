"""Arithmetic in columns: its rows, the equations that they state, and their text."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from unriddle.util.text import display_width


class SumRow(NamedTuple):
    sign: str  # "", an operator, or "=" for a row that goes under a rule line.
    word: str
    shift: int = 0  # How many columns it ends left of the units.
    divisor: str = ""  # Beside a dividend.
    # For a product in the working: which digit of the multiplier or quotient, from 0 at the units.
    place: int | None = None


Figure = list[SumRow]


def is_short(rows: Figure) -> bool:
    """Whether it is one equation, with no working."""
    return not rows[1].divisor and sum(row.sign == "=" for row in rows) == 1


def remainder(rows: Figure) -> str:
    """The last row of a long division, if that is what is left over."""
    return rows[-1].word if rows[1].divisor and len(rows) > 2 and rows[-1].sign == "=" else ""


def equations(rows: Figure) -> Iterator[str]:
    products = [(row, row.place) for row in rows if row.place is not None]
    if rows[1].divisor:
        yield from _division(rows)
    elif products:
        yield from _multiplication(rows, products)
    else:
        side = rows[0].word
        for row in rows[1:]:
            side += f" {row.sign} {row.word}"
            if row.sign == "=":
                yield side
                side = row.word
    if products:
        # A digit with no product of its own is 0.
        digits = rows[0].word if rows[1].divisor else rows[1].word
        used = {place for _, place in products}
        yield from (f"{digit} = 0" for n, digit in enumerate(digits[::-1]) if n not in used)


def _multiplication(rows: Figure, products: list[tuple[SumRow, int]]) -> Iterator[str]:
    number, multiplier, total = rows[0].word, rows[1].word, rows[-1].word
    for row, place in products:
        yield f"{number} * {multiplier[-1 - place]}{'0' * (place - row.shift)} = {row.word}"
    yield " + ".join(row.word + "0" * row.shift for row, _ in products) + f" = {total}"


def _division(rows: Figure) -> Iterator[str]:
    quotient, dividend, divisor = rows[0].word, rows[1].word, rows[1].divisor
    working = rows[2:] if remainder(rows) else [*rows[2:], SumRow("=", "0")]
    if len(working) == 1:
        yield f"{divisor} * {quotient} = {dividend}"
        return
    size = len(dividend)
    above = dividend[: size - working[0].shift]
    for product, below in list(pairwise(working))[::2]:
        yield f"{divisor} * {quotient[-1 - product.shift]} = {product.word}"
        down = dividend[size - product.shift : size - below.shift]
        yield f"{above}{down} - {product.word}{'0' * len(down)} = {below.word}"
        above = below.word
    yield f"{above} < {divisor}"


def as_lines(rows: Figure) -> list[str]:
    """The rows as they would be typed. Every symbol gets the width of the widest."""
    divisor = rows[1].divisor
    cell = max(1, *(display_width(c) for row in rows for c in {*row.word, *row.divisor}))

    def spaced(word: str) -> str:
        return "".join(padded(c, cell) for c in word)

    width = max(len(row.word) + row.shift for row in rows)
    margin = len(divisor) * cell + 3 if divisor else 2
    lines = []
    for above, row in pairwise([rows[0], *rows]):
        if row.sign == "=" and above.place is not None and divisor:
            gap = margin + (width - len(above.word) - above.shift) * cell
            lines.append(" " * gap + "-" * len(above.word) * cell)
        elif row.sign == "=":
            lines.append(("-" * (width * cell + 2)).rjust(width * cell + margin))
        sign = "" if divisor else row.sign.strip("=").replace("*", "×")
        start = f"{spaced(row.divisor)} ) " if row.divisor else sign.ljust(margin)
        lines.append(start + spaced(row.word.rjust(width - row.shift)))
    return lines


def padded(character: str, cell: int) -> str:
    # A combining mark has a column of its own, on the usual dotted circle.
    shown = character if display_width(character) else "◌" + character
    return " " * (cell - display_width(shown)) + shown
