"""The exact search, where the boards' secrets can lie in few enough ways."""

from itertools import product
from math import prod

import numpy as np

from unriddle.kernels.boards import MAX_BOARDS, MAX_SECRETS
from unriddle.model import Codes, Forecast, Listing
from unriddle.search.boards.survey import Survey

_MOST_DEALS = 600
_WORK = 400_000
_MOST_PAIRS = 60_000_000
_HEAVIEST = 1 << 40
_MOST_BITS = 500
_NO_LIMIT = 1000


class Endgame:
    def __init__(self, survey: Survey) -> None:
        self.survey, boards = survey, survey.open
        ways = product(*(boards.lists[kind].tolist() for kind in boards.kinds))
        deals = [deal for deal in ways if len(set(deal)) == len(deal)]
        self.deals = np.array(deals, np.uint8).reshape(-1, len(boards.kinds))
        weights = boards.weights[self.deals]
        # The product of many boards' weights would overflow. Halving changes no ratio.
        spare = max(0, int(np.log2(weights).sum(axis=1).max(initial=0)) - _MOST_BITS)
        weights = np.ldexp(weights, -spare // len(boards.kinds)).prod(axis=1)
        scale = min(1, _HEAVIEST / weights.max(initial=1))
        self.weights = np.maximum(1, (weights * scale).round()).astype(np.int64)

    @classmethod
    def at(cls, survey: Survey) -> "Endgame | None":
        sizes, secrets = list(map(len, survey.boards.open.values())), len(survey.candidates)
        if len(sizes) > MAX_BOARDS or prod(sizes) > _MOST_DEALS or secrets > MAX_SECRETS:
            return None
        # The bounds suppose that a guess wins for one secret.
        if survey.game.rule.classes(survey.candidates.codes) is not None:
            return None
        if len(survey.probes) * max(secrets * survey.game.rule.cost, 1000) > _MOST_PAIRS:
            return None
        found = cls(survey)
        return found if len(found.deals) and len(survey.open.secrets) == secrets else None

    def best(self) -> Codes | None:
        """Of equal guesses, the likeliest to win. None if the work runs out."""
        survey = self.survey
        places = survey.candidates.find(survey.winners.codes)
        wins = np.bincount(
            self.deals.ravel(), self.weights.repeat(self.deals.shape[1]), MAX_SECRETS
        )
        guesses = np.concatenate(
            [survey.winners.codes[np.argsort(-wins[places], kind="stable")], survey.probes.codes]
        )
        tolls = self._tolls(guesses, survey.probes, best_only=True)
        return guesses[np.flatnonzero(tolls[:, 0] >= 0)[-1]] if len(tolls) else None

    def forecasts(self, guesses: Codes) -> list[Forecast]:
        """Empty if the work runs out. They need not be in the pool."""
        survey = self.survey
        strangers = np.unique(guesses[survey.candidates.find(guesses) < 0], axis=0)
        probes = survey.probes.union(Listing(survey.game.alphabet, strangers))
        return [self._forecast(*toll) for toll in self._tolls(guesses, probes, False).tolist()]

    def _tolls(
        self, guesses: Codes, probes: Listing, best_only: bool
    ) -> "np.typing.NDArray[np.int64]":
        survey = self.survey
        places, others = survey.candidates.find(guesses), probes.find(guesses)
        asked = np.where(places < 0, len(survey.candidates) + others, places).astype(np.int32)
        given, left = (probes.codes, self.deals, self.weights, asked), survey.left or _NO_LIMIT
        return survey.open.endgame(*given, left=left, best_only=best_only, work=_WORK)

    def _forecast(self, lost: int, total: int) -> Forecast:
        whole = int(self.weights.sum())
        return Forecast(total / whole, 0.0 if self.survey.hopeless else 1 - lost / whole, True)
