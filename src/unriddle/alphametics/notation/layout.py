"""Arithmetic that is laid out in columns: its rows, the equations that they state, and their text.

A layout is a list of `Row`s, of one of three kinds. Here is each with the `sign` of its rows:

    short sum         long multiplication      long division
       SEND  ""            AB  ""                    CD  ""   the quotient
    +  MORE  "+"       ×   CD  "*"             AB ) EFG  "="  the dividend, with its `divisor`
    -------            ------                       HI   "-"  a product
      MONEY  "="           EF  "="                  --
                          GH   ""                    JG  "="  what is left, and the next digit
                       ------                        JG  "-"
                          IJF  "="

The *working* is the rows of a long multiplication or division that show how it was done. A *place*
counts digits from the right, from 0 at the units.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from unriddle.util.text import display_width

_SIGN_WIDTH = 2  # A sign and a space.
_DIVISION_BRACKET = " ) "


class Row(NamedTuple):
    """One number of a layout."""

    sign: str  # "", an operator, or "=" for a row that goes under a ruled line.
    word: str
    shift: int = 0  # How many columns left of the units it ends.
    divisor: str = ""  # Only the dividend of a long division has one.
    # For a product in the working: the place of its digit in the multiplier or the quotient.
    place: int | None = None


Layout = list[Row]


def is_division(rows: Layout) -> bool:
    """Return whether the layout is a long division."""
    return bool(rows[1].divisor)


def is_one_equation(rows: Layout) -> bool:
    """Return whether the layout is a single sum or product, with no working."""
    return not is_division(rows) and sum(row.sign == "=" for row in rows) == 1


def remainder(rows: Layout) -> str:
    """Return the last remainder of a long division, or "" if the layout shows none."""
    if is_division(rows) and len(rows) > 2 and rows[-1].sign == "=":
        return rows[-1].word
    return ""


def equations(rows: Layout) -> Iterator[str]:
    """Yield the text of each equation or inequality that the layout states."""
    products = [(row, row.place) for row in rows if row.place is not None]
    if is_division(rows):
        yield from _division_equations(rows)
    elif products:
        yield from _multiplication_equations(rows, products)
    else:
        yield from _running_totals(rows)

    if products:
        # A digit of the quotient or multiplier that has no product of its own is 0.
        digits = rows[0].word if is_division(rows) else rows[1].word
        used_places = {place for _, place in products}
        for place, digit in enumerate(reversed(digits)):
            if place not in used_places:
                yield f"{digit} = 0"


def _running_totals(rows: Layout) -> Iterator[str]:
    """Yield an equation for each ruled line. The total under one line starts the next equation."""
    equation = rows[0].word
    for row in rows[1:]:
        equation += f" {row.sign} {row.word}"
        if row.sign == "=":
            yield equation
            equation = row.word


def _multiplication_equations(rows: Layout, products: list[tuple[Row, int]]) -> Iterator[str]:
    """Yield an equation for each partial product, given with its place, and one for their total."""
    multiplicand, multiplier, total = rows[0].word, rows[1].word, rows[-1].word
    for row, place in products:
        # A product that is not shifted to its place has its last zeros written in.
        written_zeros = "0" * (place - row.shift)
        yield f"{multiplicand} * {multiplier[-1 - place]}{written_zeros} = {row.word}"
    addends = [row.word + "0" * row.shift for row, _ in products]
    yield f"{' + '.join(addends)} = {total}"


def _division_equations(rows: Layout) -> Iterator[str]:
    """Yield each product and subtraction of a long division, and then the remainder's bound."""
    quotient, dividend, divisor = rows[0].word, rows[1].word, rows[1].divisor
    working = rows[2:]
    if not working:
        yield f"{divisor} * {quotient} = {dividend}"
        return
    if not remainder(rows):
        working.append(Row("=", "0"))

    length = len(dividend)
    minuend = dividend[: length - working[0].shift]
    for product, difference in zip(working[::2], working[1::2], strict=False):
        yield f"{divisor} * {quotient[-1 - product.shift]} = {product.word}"
        # The row under a product ends with the digits that are brought down from the dividend.
        brought_down = dividend[length - product.shift : length - difference.shift]
        zeros = "0" * len(brought_down)
        yield f"{minuend}{brought_down} - {product.word}{zeros} = {difference.word}"
        minuend = difference.word
    yield f"{minuend} < {divisor}"


def as_lines(rows: Layout) -> list[str]:
    """Return the layout as lines of text, in which every symbol is as wide as the widest."""
    divisor = rows[1].divisor
    symbols = {symbol for row in rows for symbol in row.word + row.divisor}
    cell = max(1, *map(display_width, symbols))

    def in_cells(word: str) -> str:
        return "".join(padded(symbol, cell) for symbol in word)

    columns = max(len(row.word) + row.shift for row in rows)
    margin = len(divisor) * cell + len(_DIVISION_BRACKET) if divisor else _SIGN_WIDTH
    lines = []
    for above, row in pairwise([rows[0], *rows]):
        if row.sign == "=" and divisor and above.place is not None:
            # In a division's working, only the product above is underlined.
            indent = margin + (columns - len(above.word) - above.shift) * cell
            lines.append(" " * indent + "-" * len(above.word) * cell)
        elif row.sign == "=":
            ruled_line = "-" * (columns * cell + _SIGN_WIDTH)
            lines.append(ruled_line.rjust(columns * cell + margin))

        if row.divisor:
            start = in_cells(row.divisor) + _DIVISION_BRACKET
        elif divisor:
            start = " " * margin
        else:
            start = printed_sign(row).ljust(margin)
        lines.append(start + in_cells(row.word.rjust(columns - row.shift)))
    return lines


def printed_sign(row: Row) -> str:
    """Return the sign to print before a row. "=" has none, since it is drawn as a ruled line."""
    return row.sign.strip("=").replace("*", "×")


def padded(character: str, width: int) -> str:
    """Return the character, right-aligned in `width` columns of a terminal."""
    # A combining mark has no width, so it is given a column of its own, on the usual dotted circle.
    shown = character if display_width(character) else "◌" + character
    return " " * (width - display_width(shown)) + shown
