"""Looking ahead: the exact search, kept to the few best guesses at each turn, within a budget."""

from typing import NamedTuple

import numpy as np

from unriddle.kernels.exact import ALL, IMPOSSIBLE, NO_LIMIT, Engine, Finding, Problem, limit_of
from unriddle.model import Listing, Position, Weights
from unriddle.util.errors import Impossible, TooLarge

# Each round tries this many guesses now, and this many at each later turn. The last is exact.
_ROUNDS = ((10, 1), (24, 3), (48, 8), (96, 24), (ALL, ALL))
# For each unit of effort. The opening gets more work, since every game passes through it.
_WORK = 30_000_000
_OPENING_WORK = 220_000_000
_CLUES = 40_000_000
_MAX_TABLE_BYTES = 1_500_000_000
_MEMO_BYTES = 256_000_000


class Forecast(NamedTuple):
    guess: str
    # The guesses that a strategy found needs from here, this one included, summed over the
    # candidates, each times its weight.
    total: int
    # Whether no strategy that starts with this guess does better. For the first forecast of
    # `look_ahead`: whether no strategy at all does.
    proved: bool
    # Whether that strategy finds every candidate within the guesses left.
    in_time: bool


def can_look_ahead(position: Position, *, effort: int = 1) -> bool:
    """Whether a look-ahead from here stays within its budget."""
    return _fits(Problem.at(position), effort)


def look_ahead(position: Position, *, effort: int = 1) -> list[Forecast]:
    """The best guesses found, best first. The same position always gives the same list."""
    return _forecasts(position, None, effort)


def forecast(position: Position, guess: str, *, effort: int = 1) -> Forecast:
    """What follows from one guess, which need not be in the pool."""
    return _forecasts(position, guess, effort)[0]


def _fits(problem: Problem | None, effort: int) -> bool:
    return (
        problem is not None
        and 0 < problem.clues * problem.rule.cost <= _CLUES * effort
        and problem.table_bytes <= _MAX_TABLE_BYTES
    )


def _forecasts(position: Position, only: str | None, effort: int) -> list[Forecast]:
    problem = Problem.at(position, only)
    if problem is not None and not problem.secrets:
        raise Impossible("no secret fits these moves")
    if problem is None or not _fits(problem, effort):
        raise TooLarge("this position is too large to look ahead from")
    search = _Widening(problem, only, _favour(position, problem.guesses))
    budget = effort * (_WORK if position.moves else _OPENING_WORK)
    left = limit_of(position)
    if left and (found := search.run(left, budget)):
        return found
    # The limit cannot be met, or no way was found: play on for the least total.
    return [each._replace(in_time=False) for each in search.run(NO_LIMIT, budget // 2)]


def _favour(position: Position, guesses: Listing) -> Weights | None:
    """Of guesses that are equally good, people would rather play the commoner word."""
    if guesses.weights is not None:
        return guesses.weights
    secrets = position.game.secrets.listed() if position.game.family.listed_only else None
    if secrets is None or secrets.weights is None:
        return None
    return np.append(secrets.weights, np.uint32(0))[secrets.find(guesses.codes)]


class _Widening:
    def __init__(self, problem: Problem, only: str | None, favour: Weights | None) -> None:
        self.problem, self.engine = problem, Engine(*problem.arrays(), _MEMO_BYTES)
        self.only = only
        self.favour = favour

    def run(self, left: int, budget: int) -> list[Forecast]:
        """Ever wider searches, until one is a proof or the budget is spent."""
        engine = self.engine
        limit = engine.work + budget
        lowers: dict[int, int] = {}
        totals: dict[int, int] = {}
        openers: dict[int, int] = {}
        best, proved, listed, rest = IMPOSSIBLE, False, 0, 0
        for count, width in _ROUNDS:
            if count > listed:
                # Listing is dear in a large position, so there one list serves several rounds.
                listed = count if self.problem.clues < 100_000 else max(count, _ROUNDS[-2][0])
                openers, rest = self._openers(listed)
                lowers = {guess: max(low, lowers.get(guess, 0)) for guess, low in openers.items()}
            guesses = [guess for guess in list(openers)[:count] if lowers[guess] < best]
            # The first round values each guess in full, so that there are runners-up to show.
            margin = IMPOSSIBLE if width == 1 else 0
            found = self._first(guesses[:1], left, limit) if width == 1 else []
            found += engine.play(guesses, left, best, margin=margin, width=width, work_limit=limit)
            for guess, lower, upper in found:
                lowers[guess] = max(lowers[guess], lower)
                if upper < totals.get(guess, IMPOSSIBLE):
                    totals[guess], best = upper, min(best, upper)
            proved = min(rest, *lowers.values()) >= best
            if proved or engine.work > limit:
                break
        # The one guess asked about may hold symbols that the game cannot spell.
        names = {guess: self.only or self.problem.guesses[guess] for guess in totals}
        return [
            Forecast(names[guess], total, lowers.get(guess, 0) >= total if row else proved, True)
            for row, (guess, total) in enumerate(sorted(totals.items(), key=lambda item: item[1]))
        ]

    def _first(self, guess: list[int], left: int, limit: int) -> list[Finding]:
        """The first guess may overrun the budget a little; with no guess limit, until it ends."""
        if left == NO_LIMIT:
            return self.engine.play(guess, left, width=1)
        overrun = 2 * self.problem.clues
        return self.engine.play(guess, left, width=1, work_limit=limit + overrun)

    def _openers(self, count: int) -> tuple[dict[int, int], int]:
        if self.only is not None:
            return {self.problem.number(self.only): 0}, IMPOSSIBLE
        return self.engine.openers(count, self.favour)
