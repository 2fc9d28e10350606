"""The exact search, where the boards' secrets can lie in few enough ways."""

from contextlib import suppress
from itertools import product
from math import prod

import numpy as np
from numpy.typing import NDArray

from unriddle.evaluate.effort import CLOSE_ROWS
from unriddle.evaluate.method import Comparison, Method, OutOfReach
from unriddle.kernels.boards import MAX_BOARDS, MAX_SECRETS
from unriddle.model import Codes, Forecast, Listing
from unriddle.search.boards.survey import Survey
from unriddle.search.probes import Welcome, has_preferences

_MOST_DEALS = 600
_WORK = 400_000
_MOST_PAIRS = 60_000_000
_HEAVIEST = 1 << 40
_MOST_BITS = 500
_NO_LIMIT = 1000


class Endgame(Method):
    name = "search"
    skips_runners_up = True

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
        sizes, secrets = list(map(len, survey.position.listings.values())), len(survey.candidates)
        if len(sizes) > MAX_BOARDS or prod(sizes) > _MOST_DEALS or secrets > MAX_SECRETS:
            return None
        # The bounds suppose that a guess wins for one secret.
        if survey.game.rule.classes(survey.candidates.codes) is not None:
            return None
        if len(survey.probes) * max(secrets * survey.game.rule.cost, 1000) > _MOST_PAIRS:
            return None
        found = cls(survey)
        return found if len(found.deals) and len(survey.open.secrets) == secrets else None

    def compare(self, *, table: bool) -> Comparison:
        survey = self.survey
        rows: dict[str, Forecast] = {}
        # A certain win must be played some time, and it tells most if that is now.
        if certain := list(survey.position.certain.values()):
            rows = dict.fromkeys(certain, self._forecasts(certain[:1], _WORK)[0])
        elif has_preferences(survey.game):
            for level in sorted(Welcome, reverse=True):
                rows |= self._best(level)
        else:
            rows = self._best(Welcome.EVERYDAY)
        if table:
            promising = map(survey.game.alphabet.decode, survey.shortlist[: 2 * CLOSE_ROWS])
            others = [guess for guess in promising if guess not in rows]
            # The best guesses must stand even if their runners-up cannot be afforded.
            with suppress(OutOfReach):
                rows |= zip(others, self._forecasts(others, 4 * _WORK), strict=True)
        return Comparison(rows, settled=True)

    def forecast(self, guess: str) -> Forecast:
        return self._forecasts([guess], 10 * _WORK)[0]

    def _best(self, level: Welcome) -> dict[str, Forecast]:
        """Return the best guess that is at least this welcome: of equals, the likeliest to win."""
        survey = self.survey
        winners, probes = (
            survey.welcome(each, level) for each in (survey.candidates, survey.probes)
        )
        boards = self.deals.shape[1]
        wins = np.bincount(self.deals.ravel(), self.weights.repeat(boards), MAX_SECRETS)
        order = np.argsort(-wins[survey.candidates.find(winners.codes)], kind="stable")
        guesses = np.concatenate([winners.codes[order], probes.codes])
        costs = self._costs(guesses, survey.probes, _WORK, best_only=True)
        best = np.flatnonzero(costs[:, 0] >= 0)[-1]
        return {survey.game.alphabet.decode(guesses[best]): self._forecast(*costs[best].tolist())}

    def _forecasts(self, guesses: list[str], work: int) -> list[Forecast]:
        """Return the figures of guesses, which need not be in the pool."""
        survey, game = self.survey, self.survey.game
        codes = game.alphabet.encode_all(guesses, game.length)
        strangers = np.unique(codes[survey.candidates.find(codes) < 0], axis=0)
        probes = survey.probes.union(Listing(game.alphabet, strangers))
        costs = self._costs(codes, probes, work, best_only=False)
        return [self._forecast(lost, total) for lost, total in costs.tolist()]

    def _costs(
        self, guesses: Codes, probes: Listing, work: int, *, best_only: bool
    ) -> NDArray[np.int64]:
        """Return the weight that each guess loses, and its total."""
        survey = self.survey
        places, others = survey.candidates.find(guesses), probes.find(guesses)
        asked = np.where(places < 0, len(survey.candidates) + others, places).astype(np.int32)
        given, left = (probes.codes, self.deals, self.weights, asked), survey.left or _NO_LIMIT
        costs = survey.open.endgame(*given, left=left, best_only=best_only, work=work)
        if not len(costs):
            raise OutOfReach
        return costs

    def _forecast(self, lost: int, total: int) -> Forecast:
        whole = int(self.weights.sum())
        return Forecast.of(total / whole, 0 if self.survey.hopeless else 1 - lost / whole, True)
