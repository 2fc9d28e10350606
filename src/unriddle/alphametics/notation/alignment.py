"""Works out which digit each product of a long multiplication or division belongs to.

A multiplier or quotient has one product in the working for each of its digits but 0. So if A?B has
only two products, its middle digit is 0. With more unknown digits the count may not say which of
them is 0, and only the way in which the rows line up can.

A *place* counts digits from the right, from 0 at the units. A row's *shift* is the number of places
by which it is drawn to the left.

The *working* is the rows that show how the result was reached, and a ? is an unknown digit.
"""

import re
from itertools import pairwise

from unriddle.alphametics.notation.layout_text import is_ruled_line
from unriddle.util.errors import Malformed, quoted
from unriddle.util.text import display_width, pluralize

# So many characters of a row are enough to measure its spacing.
_SAMPLE_LENGTH = 20


def is_flush_left(lines: list[str]) -> bool:
    """Return whether all rows have the same indent, as when pasting has lost their alignment."""
    indents = {len(line) - len(line.lstrip()) for line in lines if not is_ruled_line(line)}
    return len(indents) == 1


def offsets_to_shifts(offsets: list[int], sample_row: str) -> list[int]:
    """Convert offsets in columns of the screen to shifts, or return [] if they do not line up.

    `sample_row` shows how many columns one digit takes: two, for example, in "S E N D".
    """
    symbols = re.finditer(r"\S", sample_row[:_SAMPLE_LENGTH])
    starts = [display_width(sample_row[: symbol.start()]) for symbol in symbols]
    distances = [after - before for before, after in pairwise(starts)]
    columns_per_digit = max(1, min(distances, default=1))
    if any(offset % columns_per_digit for offset in offsets):
        return []
    return [offset // columns_per_digit for offset in offsets]


def product_places(number: str, role: str, product_count: int, drawn: list[int]) -> list[int]:
    """Return the place in `number` of the digit that each product belongs to.

    The shifts with which the products are `drawn` are returned if they make sense. Otherwise the
    places follow from the count, and come highest first. If they do not, raise Malformed, which
    calls the number by its `role`: "multiplier" or "quotient".
    """
    # Some schools write a row of zeros for a 0.
    every_digit_has_row = product_count == len(number)
    possible = [
        place
        for place in reversed(range(len(number)))
        if every_digit_has_row or number[-1 - place] != "0"
    ]
    # These must have a product: each literal digit among them, and the first, which is never 0.
    required = {place for place in possible if number[-1 - place].isdecimal()} | set(possible[:1])

    if len(set(drawn)) == product_count and required <= set(drawn) <= set(possible):
        return drawn
    if product_count == len(possible):
        return possible
    if product_count == len(required):
        return sorted(required, reverse=True)
    found = f"the working has {pluralize(product_count, 'product')} for the {role} {quoted(number)}"
    if len(required) < product_count < len(possible):
        raise Malformed(f"{found}; line up the rows to show which of its digits is 0")
    raise Malformed(f"{found}; each digit but 0 has one")
