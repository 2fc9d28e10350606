"""FoCdle's equations, found from limits on their symbols."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from unriddle.kernels import _equations
from unriddle.model import Codes


class SymbolLimits(NamedTuple):
    # For each position and symbol, 1 if the symbol may stand there.
    allowed: NDArray[np.uint8]
    # For each symbol, the fewest and the most copies.
    least: NDArray[np.uint8]
    most: NDArray[np.uint8]


def count_equations(limits: SymbolLimits) -> NDArray[np.int32]:
    """How many equations keep to the limits, for each head (`a op b`) in symbol order."""
    return _equations.count(*limits)


def find_equations(limits: SymbolLimits, heads: NDArray[np.integer]) -> Codes:
    """The equations that keep to the limits and have these heads, head by head."""
    return _equations.find(*limits, heads.astype(np.int32)).reshape(-1, len(limits.allowed))
