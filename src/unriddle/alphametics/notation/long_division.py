"""Reads a long division whose digits may be letters or unknown.

         12    the quotient, which may instead stand beside the dividend: 7 ) 86 ( 12
     7 ) 86    the divisor and the dividend
         7     a product: the divisor times one digit of the quotient
         --
         16    a difference, with the next digit of the dividend brought down
         14    the next product
         --
          2    the remainder, which an exact division may leave out

The rows under the dividend are the *working*. A *place* counts digits from the right, from 0 at the
units.

The result is a list of `Row`s, as `layout` defines them: the sign "=" marks a row under a ruled
line, and `shift` is how many columns left of the units a row ends. `typed` holds the typed lines,
and its `require_word` turns the text of a row into one number with ? for each unknown digit.
`product_places` matches each product with a digit of the quotient.
"""

import re

from unriddle.alphametics.notation.alignment import is_flush_left, offsets_to_shifts, product_places
from unriddle.alphametics.notation.layout import Layout, Row
from unriddle.alphametics.notation.layout_text import BRACKETED_DIVISION, LayoutText, is_ruled_line
from unriddle.util.errors import Malformed
from unriddle.util.text import display_width

# Such as "12 R 2" or "12 r. 2".
_QUOTIENT_AND_REMAINDER = re.compile(r"(.+?)(?:\s+R\s*|\s*r\.?\s*)(\S+)")


def read_long_division(typed: LayoutText, start: int) -> Layout:
    """Return the rows of the long division whose dividend is on line `start`."""
    typed.detect_capital_x_marks()
    quotient_text, dividend_text, divisor_text = _split_heading(typed.lines, start)
    working_lines = [line.rstrip() for line in typed.lines[start + 1 :] if line.strip("-_= ")]
    # Each product may have a minus sign.
    working = [typed.require_word(line.lstrip("-= ")) for line in working_lines]
    # Products and differences take turns, so an even number of rows ends with the remainder.
    remainder = working[-1] if working and len(working) % 2 == 0 else ""

    quotient = typed.require_word(_without_remainder(typed, quotient_text, remainder))
    dividend = typed.require_word(dividend_text)
    divisor = typed.require_word(divisor_text)
    top_place = len(quotient.lstrip("0")) - 1
    if top_place >= len(dividend):
        raise Malformed("the quotient has more digits than the number that is divided")
    rows = [Row("", quotient), Row("=", dividend, divisor=divisor)]
    if not working:
        return rows

    product_edges = [display_width(line) for line in working_lines[::2]]
    drawn_places: list[int] = []
    if not is_flush_left(typed.lines[start:]):
        edges_repeat = len(set(product_edges)) < len(product_edges)
        if edges_repeat and top_place > 0 and working[0].endswith("0" * top_place):
            raise Malformed(
                "leave out the zeros that fill up each product, and bring digits down one at a time"
            )
        drawn_places = _drawn_places(product_edges, top_place, dividend_text)
    places = product_places(quotient, "quotient", len(product_edges), drawn_places)

    # A difference ends in the same column as the next product, and the last one at the units.
    next_places = [*places[1:], 0]
    differences = working[1::2]
    for index, product in enumerate(working[::2]):
        rows.append(Row("-", product, shift=places[index], place=places[index]))
        if index < len(differences):
            rows.append(Row("=", differences[index], shift=next_places[index]))
    return rows


def _split_heading(lines: list[str], start: int) -> tuple[str, str, str]:
    """Return the text of the quotient, the dividend and the divisor."""
    if bracketed := BRACKETED_DIVISION.fullmatch(lines[start]):
        divisor, dividend, quotient_beside = bracketed.groups()
    else:
        dividend, divisor, quotient_beside = re.split("[/=]", lines[start])
    quotients = [line for line in lines[:start] if not is_ruled_line(line)]
    if quotient_beside:
        quotients.append(quotient_beside)
    if len(quotients) != 1:
        raise Malformed("a long division needs one quotient: above it, or as in 7 ) 861 ( 123")
    return quotients[0].strip(), dividend.strip(), divisor.strip()


def _without_remainder(typed: LayoutText, quotient: str, remainder: str) -> str:
    """Return the quotient without an ending such as "R 2", which must repeat the last row."""
    match = _QUOTIENT_AND_REMAINDER.fullmatch(quotient)
    letter_count = sum(map(str.isalpha, typed.text.replace("x", "")))
    if not match or letter_count > 1:
        return quotient  # Among other letters, R is one of them.
    if "?" in remainder or typed.word(match[2]) != remainder:
        raise Malformed("write the remainder only as the last row, not beside the quotient")
    return match[1].strip()


def _drawn_places(product_edges: list[int], top_place: int, dividend_text: str) -> list[int]:
    """Return the place at which each product is drawn, or [] if they do not step to the right.

    `product_edges` are the columns of the screen at which the products end. The first product
    belongs to the quotient's first digit, at `top_place`.
    """
    offsets = [product_edges[0] - edge for edge in product_edges]
    places = [top_place + shift for shift in offsets_to_shifts(offsets, dividend_text)]
    return places if places == sorted(places, reverse=True) else []
