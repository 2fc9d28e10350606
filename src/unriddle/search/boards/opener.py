"""The first guess on several boards, where openers differ by less than playouts can tell."""

import numpy as np
from numpy.typing import NDArray

from unriddle.kernels.scoring import split_costs
from unriddle.model import Codes
from unriddle.search.boards.survey import MANY, Survey
from unriddle.search.probes import Welcome

# Of the guesses that make the most parts, so many are looked at, if the pairs allow it.
_RIVALS = 800
_MOST_PAIRS = 80_000_000


def openers(survey: Survey) -> tuple[Codes, NDArray[np.float64]]:
    """Return promising openers, and a cost for each that is roughly in guesses.

    On many boards, the best is the likeliest to leave a board that the next guess wins.
    """
    rivals, boards = survey.shortlist, survey.open
    if len(boards.kinds) <= MANY:
        return rivals, survey.judged(rivals)
    kinds = (survey.welcome(each, Welcome.EVERYDAY) for each in (survey.candidates, survey.probes))
    pool = np.concatenate([each.codes for each in kinds])
    if len(pool) * len(boards.secrets) * boards.rule.cost <= _MOST_PAIRS:
        costs = split_costs(boards.rule, pool, boards.secrets, "most-parts")
        rivals = pool[costs.argsort(kind="stable")[:_RIVALS]]
    return rivals, np.array([round(_waste(survey, guess), 9) for guess in rivals])


def _waste(survey: Survey, guess: Codes) -> float:
    """The chance that the best gamble after it misses, less the chance that it wins a board."""
    rule, secrets, weights, _, kinds = survey.open
    clues, parts = np.unique(rule.numbers(guess, secrets), return_inverse=True)
    mass, heaviest = np.bincount(parts, weights), np.zeros(len(clues))
    np.maximum.at(heaviest, parts, weights)
    won = clues == rule.number(rule.win)
    misses, chances = np.where(won, 1, 1 - heaviest / mass), mass / mass.sum()
    order = misses.argsort()
    no_better = chances[order][::-1].cumsum()[::-1] ** len(kinds)
    return float(np.diff(misses[order], prepend=0) @ no_better - len(kinds) * chances[won].sum())
