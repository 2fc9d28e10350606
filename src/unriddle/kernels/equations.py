"""Wrap the C++ loops that count and list the secrets of FoCdle, a Wordle for equations.

A secret is a true equation `a op b op c = r`, such as `25+4*12=73`, with operands from 1 to 99.
There are too many to store. Instead the C++ code writes equations from the left, and drops each
start that breaks the limits which the clues put on the symbols.

The 15 symbols are numbered in the order `0123456789+-*%=`. The *head* of an equation is its
`a op b`. The 99 * 4 * 99 heads are numbered in dictionary order, by those symbol numbers. The
source is in native/equations/.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from unriddle.kernels import _equations
from unriddle.model import Codes


class SymbolLimits(NamedTuple):
    """Where, and how often, each symbol may occur in an equation."""

    # `allowed[position, symbol]` is 1 if the symbol may stand there. It has a row for each
    # position, which is what sets the length of the equations.
    allowed: NDArray[np.uint8]
    # For each symbol, the fewest and the most copies.
    least: NDArray[np.uint8]
    most: NDArray[np.uint8]


def count_equations(limits: SymbolLimits) -> NDArray[np.int32]:
    """Return, for each head, how many equations start with it and keep to the limits."""
    return _equations.count_by_head(*limits)


def find_equations(limits: SymbolLimits, heads: NDArray[np.integer]) -> Codes:
    """Return the equations that keep to the limits and start with one of these heads.

    Each is a row of symbol numbers. They come head by head, and in sorted order within a head.
    """
    length = len(limits.allowed)
    return _equations.find_by_head(*limits, heads.astype(np.int32)).reshape(-1, length)
