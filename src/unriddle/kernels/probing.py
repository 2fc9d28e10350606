"""Guesses judged by a cost for each size of part, and a search for the cheapest string."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from unriddle.kernels import _probing
from unriddle.model import Codes

Costs = NDArray[np.int64]
# At first a climb accepts steps that are up to this many thousandths worse.
_HEAT = 80


class Bounds(NamedTuple):
    """What a climb must keep of the guess that it starts from."""

    # For each position, 1 if its symbol stays.
    fixed: NDArray[np.uint8]
    # For each symbol, the fewest copies.
    least: NDArray[np.uint8]


def weigh(guesses: Codes, secrets: Codes, costs: Costs, threads: int = 1) -> Costs:
    """For each guess, the sum of costs[size] over the parts that its tiles make.

    The costs start from 0 and never fall.
    """
    return _probing.weigh(guesses, secrets, np.diff(costs), threads)


def climb(
    starts: Codes,
    secrets: Codes,
    costs: Costs,
    bounds: Bounds,
    work: int,
    seed: int,
    threads: int,
    heat: int = _HEAT,
) -> Codes:
    """For each start, a string that weighs no more, found by simulated annealing.

    Each climb scores about `work` blocks of 64 secrets, which should be in random order.
    """
    ends = _probing.climb(starts, secrets, np.diff(costs), *bounds, work, heat, seed, threads)
    return ends.reshape(starts.shape)
