"""The one-step strategies on several boards."""

from itertools import islice

import numpy as np

from unriddle.kernels.scoring import Measure
from unriddle.model import Position
from unriddle.search.boards.survey import Survey


def best_guesses(position: Position, measure: Measure, top: int) -> list[str]:
    """Return certain wins, and then the best sums over the boards. Of equals, candidates lead."""
    survey, best = Survey(position), list(position.certain.values())
    if measure == "simple":
        smallest = min(survey.listings, key=len)
        best += islice(smallest, top)
    elif len(best) < top:
        pool = np.concatenate([survey.candidates.codes, survey.probes.codes])
        order = survey.summed(pool, measure).round(6).argsort(kind="stable")
        best += map(survey.game.alphabet.decode, pool[order[:top]])
    return list(dict.fromkeys(best))[:top]
