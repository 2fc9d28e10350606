"""Reads a long multiplication whose digits may be letters or unknown.

A partial product may be shifted to the left, or have its last zeros written in:

        23        23
      × 45      × 45
      ----      ----
       115       115
       92        920
      ----      ----
      1035      1035

Pasting often loses the alignment, and then the lengths of the rows must tell which was meant. A
*place* counts digits from the right, from 0 at the units.

The result is a list of `Row`s, as `layout` defines them: the sign "=" marks a row under a ruled
line, and `shift` is how many columns left of the units a row ends. `typed` holds the typed lines,
and its `require_word` turns the text of a row into one number with ? for each unknown digit, which
may be typed as x or *. `product_places` matches each product with a digit of the multiplier.
"""

import re

from unriddle.alphametics.notation.alignment import is_flush_left, offsets_to_shifts, product_places
from unriddle.alphametics.notation.layout import Layout, Row
from unriddle.alphametics.notation.layout_text import TIMES_SIGNS, LayoutText, TypedRow
from unriddle.util.errors import Malformed


def read_long_multiplication(
    typed: LayoutText, factors: list[TypedRow], partial_products: list[TypedRow], total: TypedRow
) -> Layout:
    """Return the rows of a long multiplication, with the shift and place of each product."""
    multiplicand = typed.require_word(factors[0].text)
    products = [typed.require_word(row.text) for row in partial_products]
    shifts: list[int] = []  # It stays empty if the drawing does not show them.
    if not is_flush_left(typed.lines):
        offsets = [total.right_edge - row.right_edge for row in partial_products]
        shifts = offsets_to_shifts(offsets, total.text)
    multiplier = _read_multiplier(typed, factors[1], shifts)
    places = product_places(multiplier, "multiplier", len(products), shifts)
    result = typed.require_word(total.text)

    if places != shifts:
        # The drawing does not give the places, so take the usual order, with the units first.
        places.reverse()
        drawn_unshifted = bool(shifts) and not any(shifts)
        too_long_to_shift = any(
            len(product) + place > len(result)
            for product, place in zip(products, places, strict=True)
        )
        if _has_zeros_written(multiplicand, products, places, drawn_unshifted or too_long_to_shift):
            shifts = [0] * len(places)
        else:
            shifts = places

    working = [
        Row("", product, shift, place=place)
        for product, shift, place in zip(products, shifts, places, strict=True)
    ]
    working[0] = working[0]._replace(sign="=")
    return [Row("", multiplicand), Row("*", multiplier), *working, Row("=", result)]


def _read_multiplier(typed: LayoutText, row: TypedRow, shifts: list[int]) -> str:
    """Return the multiplier. A first x or * that touches it may be a times sign or a digit."""
    text = row.text
    if not row.sign and text[0] in TIMES_SIGNS and len(text) > 1:
        # It is a sign if the products are shifted for one digit fewer than the row has.
        has_spare_symbol = False
        if shifts:
            top_place_without_it = len(typed.require_word(text)) - 2
            has_spare_symbol = max(shifts) == top_place_without_it >= len(shifts) - 1
        # It is also a sign if that character appears nowhere else in the layout.
        if has_spare_symbol or typed.text.count(text[0]) == 1:
            text = text[1:].strip()
    return typed.require_word(text)


def _has_zeros_written(
    multiplicand: str, products: list[str], places: list[int], looks_unshifted: bool
) -> bool:
    """Return whether the partial products have their last zeros written in, instead of a shift.

    Raise Malformed if they end in zeros, but could be read either way.
    """
    above_units = [(word, place) for word, place in zip(products, places, strict=True) if place]
    would_be_zeros = "".join(word[-place:] for word, place in above_units)
    # A number times one digit is as long as the number, or one digit longer.
    too_short = any(len(word) - place < len(multiplicand) for word, place in above_units)
    if too_short or re.search("[1-9]", would_be_zeros):
        return False
    if looks_unshifted or any(len(word) > len(multiplicand) + 1 for word, _ in above_units):
        return True
    if set(would_be_zeros) == {"0"}:
        raise Malformed("a partial product ends in 0; line up the rows to show if it is shifted")
    return False
