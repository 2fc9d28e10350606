"""The greedy strategies, such as `entropy` and `minimax`, for games with several boards.

Each guess is played on every board. Its cost on one board comes from how it splits the secrets that
still fit there, as in `unriddle.search.one_step`, and those costs are added up.

A board's *candidates* are the secrets that fit its clues. A *probe* is a candidate on no board.
"""

from itertools import islice

import numpy as np

from unriddle.kernels.scoring import Measure
from unriddle.model import Position
from unriddle.search.boards.context import MultiBoardContext


def best_guesses(position: Position, measure: Measure, top: int) -> list[str]:
    """Return up to `top` guesses: those that are sure to win a board, and then the cheapest.

    A tie goes to a guess that could win. The measure `simple` has no costs, and takes the
    candidates of the board that has the fewest.
    """
    context = MultiBoardContext(position)
    best = list(position.certain_guesses.values())
    if measure == "simple":
        smallest = min(context.listings, key=len)
        best += islice(smallest, top)
    elif len(best) < top:
        # The candidates come first, so the stable sort gives them any tie.
        pool = np.concatenate([context.candidates.codes, context.probes.codes])
        # Rounding keeps floating-point noise from deciding ties.
        order = context.one_step_costs(pool, measure).round(6).argsort(kind="stable")
        best += map(context.game.alphabet.decode, pool[order[:top]])
    return list(dict.fromkeys(best))[:top]
