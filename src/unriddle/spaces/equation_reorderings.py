"""Finds the ways to write a calculation with its terms and factors in another order.

The terms of a sum may be put in any order, each with its own sign, and so may the multipliers and
divisors of a product. The same holds inside brackets. But nothing crosses a bracket or the "=", a
power stays with its base, and neither a minus nor a division can come first:

    9-2+8       8+9-2, 8-2+9, 9+8-2
    2*(1+3)²    2*(3+1)², (1+3)²*2, (3+1)²*2

A code's *shape* is its text with every digit as 1, such as "1*(1+1)²". All the codes of one shape
are reordered by the same permutations of their positions, so the work is done once for each shape,
and then applied to whole arrays.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import permutations, product

import numpy as np

from unriddle.model import Alphabet, Codes
from unriddle.rules.reordered import Keys, keys_of, place_values
from unriddle.spaces.equation_grammar import DIGITS

_DIGITS_AS_ONES = str.maketrans(DIGITS, "1" * len(DIGITS))

# Positions in a code, in the order in which they are to be written.
_Order = tuple[int, ...]


class Reorderings:
    """Groups equations into classes for the rule `Reordered`."""

    def __init__(self, alphabet: Alphabet) -> None:
        self.alphabet = alphabet

    def members(self, code: str) -> set[str]:
        """Return a secret and all its reorderings."""
        orders = _orders(code.translate(_DIGITS_AS_ONES))
        return {"".join([code[position] for position in order]) for order in orders}

    def least_keys(self, secrets: Codes) -> Keys:
        """Return the key of each secret's first reordering, in symbol order."""
        # A digit's symbol number is itself.
        shapes = np.where(secrets < len(DIGITS), np.uint8(1), secrets)
        shape_keys = keys_of(shapes)
        by_shape = shape_keys.argsort()
        starts = np.flatnonzero(np.diff(shape_keys[by_shape], prepend=-1))
        values = place_values(secrets.shape[1])
        least = np.empty(len(secrets), np.int64)
        for rows in np.split(by_shape, starts)[1:]:
            orders = _orders(self.alphabet.decode(shapes[rows[0]]))
            # Sorting an order gives the place to which each position moves.
            least[rows] = (values[np.argsort(orders)] @ secrets[rows].T).min(axis=0)
        return least


@lru_cache(maxsize=1 << 13)
def _orders(shape: str) -> list[_Order]:
    """Return each order in which the positions of a secret with this shape may be written."""
    end = len(shape.partition("=")[0])
    rest = tuple(range(end, len(shape)))
    return [order + rest for order in _orders_of_chain(shape, 0, end, "+-")]


def _orders_of_chain(shape: str, start: int, end: int, operators: str) -> Iterator[_Order]:
    """Yield the orders of `shape[start:end]`, a sum if `operators` is "+-" and a product if "*/".

    The first operand has no operator of its own. If it moves, it takes that of the operand which
    comes first instead, and which must therefore have had a + or a *.
    """
    signs = _outside_brackets(shape, start, end, operators)
    spans = zip([start, *(sign + 1 for sign in signs)], [*signs, end], strict=True)
    if operators == "+-":
        operands = [list(_orders_of_chain(shape, *span, "*/")) for span in spans]
    else:
        operands = [list(_orders_of_factor(shape, *span)) for span in spans]
    for first, *others in permutations(range(len(operands))):
        if first and shape[signs[first - 1]] != operators[0]:
            continue
        for written in product(*operands):
            order = written[first]
            for operand in others:
                order += (signs[(operand or first) - 1], *written[operand])
            yield order


def _orders_of_factor(shape: str, start: int, end: int) -> Iterator[_Order]:
    """Yield the orders of a number or a bracketed sum, with any power that follows it."""
    if shape[start] != "(":
        yield tuple(range(start, end))
        return
    closing = shape.rindex(")", start, end)
    for inside in _orders_of_chain(shape, start + 1, closing, "+-"):
        yield (start, *inside, *range(closing, end))


def _outside_brackets(shape: str, start: int, end: int, symbols: str) -> list[int]:
    """Return the positions of these symbols in `shape[start:end]`, but for those in brackets."""
    positions, depth = [], 0
    for position in range(start, end):
        if shape[position] == "(":
            depth += 1
        elif shape[position] == ")":
            depth -= 1
        elif depth == 0 and shape[position] in symbols:
            positions.append(position)
    return positions
