"""Guesses compared on the same imagined secrets, each game played out by a quick judgement."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from unriddle.evaluate.effort import CLOSE_ROWS, MOST_ROWS
from unriddle.evaluate.method import Comparison, Method, with_quick_rows
from unriddle.kernels.boards import Places
from unriddle.model import Codes, Forecast
from unriddle.model.space import all_differ
from unriddle.search.boards.opener import openers
from unriddle.search.boards.survey import CHARGES, Survey
from unriddle.util.draws import seed_of, shuffled

# The guesses in the first heat, of which so many are probes, and the most deals in each heat.
_ENTRANTS, _PROBE_ENTRANTS = 24, 3
_FIRST_DEALS, _FINAL_DEALS = 300, 1500
# The probes that a playout may use.
_PROBES = 12
# For the first heat, and for the final.
_FIRST_WORK, _FINAL_WORK = 1_700_000, 3_400_000
# For one opener, whose playouts are the longest.
_OPENING_WORK = 10_000_000
_FEWEST_DEALS = 8
_NO_LIMIT_ON_WORK = 1 << 60
# What a lost game costs in the first heat, in guesses.
_LOSS = 4


class Playouts(Method):
    name = "playouts"

    def __init__(self, survey: Survey) -> None:
        self.survey = survey

    def compare(self, *, table: bool) -> Comparison:
        survey, position = self.survey, self.survey.position
        # A certain win must be played some time, and it tells most if that is now. So all certain
        # wins are equally good, and no other guess is better.
        if certain := list(position.certain.values()):
            return Comparison(dict.fromkeys(certain, self.forecast(certain[0])), settled=True)
        if position.moves:
            codes, costs = self._first_heat()
        else:
            codes, costs = openers(survey)
        best = costs.round(6).argsort(kind="stable")[:MOST_ROWS]
        names = list(map(survey.game.alphabet.decode, codes[best]))
        quick = {
            name: Forecast(cost, 1, False)
            for name, cost in zip(names, costs[best].tolist(), strict=True)
        }
        # Openers differ by less than playouts can tell, so the quick judgement has the last word.
        finalists = codes[best[: CLOSE_ROWS if position.moves else 1]]
        close = dict(zip(names, self._forecasts(finalists), strict=False))
        return Comparison(*with_quick_rows(close, quick, self.forecast))

    def forecast(self, guess: str) -> Forecast:
        return self._forecasts(self.survey.game.alphabet.encode(guess)[None])[0]

    def _first_heat(self) -> tuple[Codes, NDArray[np.float64]]:
        """Return the guesses that look best, and the mean cost of each in a few playouts."""
        survey, listed = self.survey, self.survey.shortlist
        # Near the limit, the quick judgement undervalues probes.
        probes = np.flatnonzero(survey.candidates.find(listed) < 0)[:_PROBE_ENTRANTS]
        entrants = listed[np.union1d(np.arange(min(len(listed), _ENTRANTS - len(probes))), probes)]
        deals = _deals(survey, _FIRST_DEALS, seed_of(survey.position.seed, "heat"))
        turns, lost = self._played(entrants, deals, _FIRST_WORK)
        return entrants, (turns + _LOSS * lost).mean(axis=0)

    def _forecasts(self, guesses: Codes) -> list[Forecast]:
        survey = self.survey
        turns, lost = self._played(guesses, self._final_deals, _NO_LIMIT_ON_WORK)
        chances = np.zeros(len(guesses)) if survey.hopeless else 1 - lost.mean(axis=0)
        # Further digits would be noise.
        return [
            Forecast.of(round(mean, 4), round(chance, 2), exact=False)
            for mean, chance in zip(turns.mean(axis=0).tolist(), chances.tolist(), strict=True)
        ]

    @cached_property
    def _final_deals(self) -> Places:
        """As many deals as the work allows. Every guess meets the same, whoever asks about it."""
        survey = self.survey
        deals = _deals(survey, _FINAL_DEALS, seed_of(survey.position.seed, "final"))
        work = _FINAL_WORK // CLOSE_ROWS if survey.position.moves else _OPENING_WORK
        turns, _ = self._played(survey.shortlist[:1], deals, work)
        if len(turns) == len(deals):
            return deals
        # Drawn again, so that they are spread evenly through each board's weight.
        return _deals(survey, max(len(turns), _FEWEST_DEALS), seed_of(survey.position.seed, "few"))

    def _played(
        self, guesses: Codes, deals: Places, work: int
    ) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
        """Return, for each deal and guess, the turns without their luck, and if it was lost."""
        survey = self.survey
        probes = survey.shortlist[:: len(survey.shortlist) // _PROBES + 1]
        turns, luck = survey.open.play_out(guesses, probes, deals, CHARGES, work)
        if survey.left is None:
            return turns + luck, np.zeros(turns.shape, bool)
        return np.minimum(turns, survey.left + 1) + luck, turns > survey.left


def _deals(survey: Survey, count: int, seed: int) -> Places:
    """Each board's secrets come at even steps through its weight, in an order of their own."""
    boards, columns = survey.open, []
    for board, kind in enumerate(boards.kinds):
        edges = boards.weights[boards.lists[kind]].cumsum()
        steps = shuffled(count, seed + board) + (seed_of(seed, board) % 997 + 0.5) / 997
        columns.append(edges.searchsorted(steps * (edges[-1] / count)))
    deals = np.stack(columns, axis=1).astype(np.int32)
    secrets = np.stack([boards.lists[k][c] for k, c in zip(boards.kinds, columns, strict=True)], 1)
    differ = all_differ(secrets)
    # Where nearly every deal repeats a secret, such deals are the best guide that there is.
    return deals[differ] if 4 * differ.sum() > count else deals
