"""Wrap the C++ search for the most revealing *probe*, a guess that may be any string of symbols.

It serves FoCdle, a Wordle for equations in which a guess need not be a true equation, so the
guesses are far too many to try. The clue is Wordle's coloured tiles.

A guess splits the possible secrets into *parts*, one for each clue that it can earn. The caller
gives `costs`, where `costs[n]` is the cost of a part of n secrets, and a guess costs the sum over
its parts. `costs` has an entry for each size from 0 to the number of secrets. It must start from 0,
and never fall. Guesses and secrets are rows of symbol numbers. The source is in native/probing/.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from unriddle.kernels import _probing
from unriddle.model import Codes

Costs = NDArray[np.int64]
# At its start, annealing accepts a step that raises the cost by up to 80 parts in a thousand.
_DEFAULT_HEAT = 80


class Constraints(NamedTuple):
    """What the search must keep of the guess that it starts from.

    This serves hard mode, in which a guess must reuse the symbols that earlier clues revealed.
    """

    # For each position, 1 if its symbol must stay.
    fixed: NDArray[np.uint8]
    # For each symbol, the fewest copies that the guess may have. Its size is the number of symbols.
    least: NDArray[np.uint8]


def guess_costs(guesses: Codes, secrets: Codes, costs: Costs, threads: int = 1) -> Costs:
    """Return the cost of each guess: the sum of `costs[size]` over the parts that it makes."""
    # The C++ code adds secrets to their parts one at a time, so it takes the rise for each size.
    return _probing.guess_costs(guesses, secrets, np.diff(costs), threads)


def anneal(
    starts: Codes,
    secrets: Codes,
    costs: Costs,
    constraints: Constraints,
    work: int,
    seed: int,
    threads: int,
    heat: int = _DEFAULT_HEAT,
) -> Codes:
    """Return, for each starting guess, the cheapest string that simulated annealing finds from it.

    A step changes a symbol or swaps two. The result never costs more than its start. The secrets
    should be in random order, because a step is abandoned as soon as it looks bad on the first few.

    `work` is the budget for each starting guess: one unit for each step tried, and one for each
    block of 64 secrets scored. `heat` is the most that a step may raise the cost at first, in
    thousandths of that cost. It falls to nearly 0 as the budget is spent.
    """
    best = _probing.anneal_each(
        starts, secrets, np.diff(costs), *constraints, work, heat, seed, threads
    )
    return best.reshape(starts.shape)
