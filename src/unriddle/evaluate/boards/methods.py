"""Which methods suit several open boards, and the two that need no search."""

from collections.abc import Iterator

from unriddle.evaluate.boards.endgame import Endgame
from unriddle.evaluate.boards.playouts import Playouts
from unriddle.evaluate.method import Comparison, Method
from unriddle.model import Forecast, Position
from unriddle.search.boards.survey import Survey


def for_boards(position: Position) -> Iterator[Method]:
    """Yield the methods for a position with two open boards or more, the most accurate first."""
    survey = Survey(position)
    for method in _searches(survey):
        yield _Hopeless(survey, method) if survey.hopeless and position.guesses_left else method


def _searches(survey: Survey) -> Iterator[Method]:
    if survey.position.remaining.size == len(survey.kinds):
        yield _AllKnown(survey)
    if endgame := Endgame.at(survey):
        yield endgame
    yield Playouts(survey)


class _AllKnown(Method):
    """Every board has one candidate, so only a guess that wins none adds to their number."""

    name = "counting"

    def __init__(self, survey: Survey) -> None:
        self._survey = survey

    def compare(self, *, table: bool) -> Comparison:
        guesses = self._survey.position.certain.values()
        return Comparison({guess: self.forecast(guess) for guess in guesses}, settled=True)

    def forecast(self, guess: str) -> Forecast:
        survey, rule = self._survey, self._survey.game.rule
        # Equal secrets on different boards fall to one guess.
        classes = {min(rule.equals(secret)) for secret in survey.position.certain.values()}
        needed = len(classes | {min(rule.equals(guess))})
        if survey.left is not None and needed > survey.left:
            return Forecast.of(survey.left + 1, 0, exact=True)
        return Forecast.of(needed, not survey.hopeless, exact=True)


class _Hopeless(Method):
    """Fewer guesses are left than boards, so all have the same figures.

    They keep the order in which they would finish soonest, for a player who goes on past the limit.
    """

    name = "counting"

    def __init__(self, survey: Survey, unlimited: Method) -> None:
        self._unlimited = unlimited
        self._lost = Forecast.of((survey.position.guesses_left or 0) + 1, 0, exact=True)

    def compare(self, *, table: bool) -> Comparison:
        found = self._unlimited.compare(table=False).forecasts
        quickest = sorted(found, key=lambda guess: found[guess].order)
        return Comparison(dict.fromkeys(quickest, self._lost), settled=True)

    def forecast(self, guess: str) -> Forecast:
        return self._lost
