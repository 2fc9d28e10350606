"""The table of `solve`: what remains, and the best guesses with their figures."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Literal

from unriddle.model import Boards, Forecast, Position, Shortlist, State
from unriddle.search import book, lookahead
from unriddle.search.coverage import coverage
from unriddle.search.parts import Evidence

Outlook = Literal["guessing", "solved", "contradiction"]


@dataclass(frozen=True)
class Suggestion:
    guess: str
    expected_left: float
    worst: int
    bits: float
    could_win: bool
    # As in a Forecast.
    expected_guesses: float
    win_chance: float
    exact: bool


@dataclass(frozen=True)
class Ranking:
    """A sequence of suggestions, best first."""

    position: Position
    suggestions: tuple[Suggestion, ...]
    # The user's own ideas, in the order given.
    tried: tuple[Suggestion, ...]
    # The likeliest candidates, and the chance of each where it is known.
    candidates: tuple[str, ...]
    chances: tuple[float, ...]
    # Whether the suggestions' figures come from a sample.
    sampled: bool
    # As in a Shortlist.
    proof: str
    settled: bool

    def __len__(self) -> int:
        return len(self.suggestions)

    def __iter__(self) -> Iterator[Suggestion]:
        return iter(self.suggestions)

    def __getitem__(self, index: int) -> Suggestion:
        return self.suggestions[index]

    @property
    def status(self) -> Outlook:
        """With "solved" the guess wins, which that of a fixed opening need not."""
        status = status_at(self.state)
        return "guessing" if status == "solved" and self and not self[0].could_win else status

    @property
    def state(self) -> State:
        return self.position

    @property
    def guess(self) -> str | None:
        return self.suggestions[0].guess if self.suggestions else None

    @property
    def certain(self) -> bool:
        """Whether the secret must be among the candidates."""
        position, game = self.position, self.position.game
        if position.contradicted:
            return not game.family.incomplete
        return position.won or not game.open_ended

    @property
    def remaining(self) -> int | None:
        size, exact = self.position.candidates.count()
        return size if exact else None

    @property
    def estimate(self) -> int | None:
        """Roughly how many remain, where they could not be counted."""
        size, exact = self.position.candidates.count()
        return None if exact else size

    def as_dict(self) -> dict[str, object]:
        return {
            "status": self.status,
            "guess": self.guess,
            "certain": self.certain,
            "guesses_left": self.position.guesses_left,
            "remaining": self.remaining,
            "estimate": self.estimate,
            "candidates": list(self.candidates),
            "suggestions": list(map(asdict, self.suggestions)),
            "tried": list(map(asdict, self.tried)),
            "sampled": self.sampled,
            "proof": self.proof,
            **(coverage(self.position.game, "optimal") if self.proof != "none" else {}),
            "moves": [move.as_dict() for move in self.state.moves],
        }


def status_at(position: State) -> Outlook:
    if isinstance(position, Boards):
        known = len(position.certain) == len(position.open)
        return "contradiction" if position.contradicted else "solved" if known else "guessing"
    size, exact = position.candidates.count()
    if size > 1 and position.game.rule.one_class(position.candidates):
        return "solved"  # Any of them wins.
    return "guessing" if size > 1 or not exact else "solved" if size else "contradiction"


def ranking(
    position: Position,
    advice: Shortlist,
    top: int,
    tries: Sequence[str],
    *,
    weighted: bool,
    ordered: bool,
    hurried: bool,
) -> Ranking:
    """`ordered` rows follow their forecasts, and `hurried` ones get no search for them."""
    evidence, guesses = Evidence.at(position, advice.sample), advice.guesses[:top]
    tries = () if position.contradicted else tries
    found = dict(zip(advice.guesses, advice.forecasts, strict=False))
    if status_at(position) == "guessing" and position.guesses_left not in (1, 2) and not hurried:
        _look_ahead(position, found, guesses[: lookahead.MOST_FORECASTS], tries)
    unknown = [guess for guess in (*guesses, *tries) if guess not in found]
    pace = evidence.pace([*guesses, *tries][0]) if unknown else 1
    found |= {guess: evidence.estimate(guess, pace) for guess in unknown}
    if ordered:
        guesses = in_order(guesses, found)
    counted = evidence if weighted else evidence._replace(weights=None)

    def row(guess: str) -> Suggestion:
        could_win = position.game.could_win(guess, position.candidates)
        return Suggestion(guess, *counted.spread(guess), could_win, *found[guess])

    candidates = tuple(evidence.likeliest(top))
    rows, tried = tuple(map(row, guesses)), tuple(map(row, tries))
    settled = advice.settled or status_at(position) == "solved"
    facts = _chances(evidence, len(candidates)), evidence.sampled, advice.proof, settled
    return Ranking(position, rows, tried, candidates, *facts)


def _look_ahead(
    position: Position, found: dict[str, Forecast], guesses: list[str], tries: Sequence[str]
) -> None:
    """Adds the forecasts that a search can afford. Each idea gets a budget to itself."""
    missing = [guess for guess in guesses if guess not in found]
    ideas = [guess for guess in tries if guess not in found and guess not in missing]
    if not missing and not ideas:
        return
    if lookahead.can_look_ahead(position):
        for group in (missing, *([idea] for idea in ideas)):
            found |= zip(group, lookahead.forecasts(position, group), strict=True)
    elif (stored := book.opening(position)).forecasts and (found or len(guesses) == 1):
        known = dict(zip(stored.guesses, stored.forecasts, strict=True))
        for guess in ideas + missing * (len(guesses) == 1):
            found[guess] = known.get(guess) or lookahead.forecast_by_parts(position, guess)


def in_order(guesses: list[str], found: dict[str, Forecast]) -> list[str]:
    """The first must not depend on the table's length, so figures that beat it are levelled."""
    for guess in guesses[1:]:
        own, best = found[guess], found[guesses[0]]
        if own.order < best.order:
            expected = max(own.expected_guesses, best.expected_guesses)
            found[guess] = Forecast(expected, best.win_chance, exact=False)
    return guesses[:1] + sorted(guesses[1:], key=lambda guess: found[guess].order)


def _chances(evidence: Evidence, count: int) -> tuple[float, ...]:
    if evidence.weights is None:
        return (1 / max(1, evidence.position.candidates.count().size),) * count
    weights = evidence.weights.copy()
    weights.sort()
    return tuple((weights[::-1][:count] / weights.sum(dtype=float)).tolist())
