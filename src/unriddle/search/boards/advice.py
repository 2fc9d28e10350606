"""The guess to play on several boards."""

from itertools import islice
from math import inf

import numpy as np

from unriddle.kernels.scoring import Measure
from unriddle.model import Codes, Forecast, Shortlist
from unriddle.search.boards import playouts
from unriddle.search.boards.endgame import Endgame
from unriddle.search.boards.opener import opener
from unriddle.search.boards.survey import Survey


def advise(survey: Survey, top: int) -> Shortlist:
    """`auto`, for two open boards or more."""
    decode, settled = survey.game.alphabet.decode, True
    # A certain win must be played some time, and it tells most if that is now.
    if survey.boards.certain:
        best = list(survey.boards.certain.values())
    elif (endgame := Endgame.at(survey)) and (found := endgame.best()) is not None:
        best = [decode(found)]
    else:
        code = playouts.best_guess(survey) if survey.boards.moves else opener(survey)
        best, settled = [decode(code)], False
    others = map(decode, survey.shortlist[:top]) if top > len(best) else ()
    return Shortlist(list(dict.fromkeys([*best, *others]))[:top], settled=settled)


def forecasts(survey: Survey, guesses: Codes) -> list[Forecast]:
    if survey.boards.remaining == (count := len(survey.kinds)):
        # Only a probe adds to the guesses that the secrets take.
        probes = (survey.candidates.find(guesses) < 0).tolist()
        return [
            Forecast(
                count + p, float(not survey.hopeless and count + p <= (survey.left or inf)), True
            )
            for p in probes
        ]
    endgame = Endgame.at(survey)
    return (endgame and endgame.forecasts(guesses)) or playouts.forecasts(survey, guesses)


def one_step(survey: Survey, measure: Measure, top: int) -> Shortlist:
    """A certain win, or else the best sum over the boards, and of equals a candidate."""
    best = list(survey.boards.certain.values())
    if measure == "simple":
        smallest = min(survey.listings, key=len)
        best += islice(smallest, top)
    elif len(best) < top:
        pool = np.concatenate([survey.candidates.codes, survey.every_probe.codes])
        order = survey.summed(pool, measure).round(6).argsort(kind="stable")
        best += map(survey.game.alphabet.decode, pool[order[:top]])
    return Shortlist(list(dict.fromkeys(best))[:top])
