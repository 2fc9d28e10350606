"""Iterative broadening: ever wider searches, until one is a proof or the budget is spent."""

import numpy as np
from numpy.typing import NDArray

from unriddle.kernels.exact import ALL, ENDLESS, IMPOSSIBLE, NO_LIMIT, Engine, Problem, limit_of
from unriddle.kernels.scoring import Measure, one_step_tree
from unriddle.model import Board, Forecast, Weights

# Each round tries this many guesses now, and this many at each later turn. The last is exact.
_ROUNDS = ((10, 1), (24, 3), (48, 8), (100, 24), (ALL, ALL))
_MEMO_BYTES = 256_000_000
_ROLLED_OUT: tuple[Measure, ...] = "entropy", "minimax"

# Marks some guesses of the pool. None stands for them all.
Among = NDArray[np.bool_] | None


class Widening:
    """The search of one board. A guess is its index in the pool, to which `extra` is added."""

    def __init__(self, board: Board, extra: str | None = None) -> None:
        problem = Problem.at(board, extra)
        assert problem is not None
        self.board, self.problem = board, problem
        self._engine = Engine(*problem.arrays(), _MEMO_BYTES)
        self._left = limit_of(board) or NO_LIMIT
        # For each guess, by the best strategy found: the weight that is not won within the limit,
        # and the guesses summed by weight.
        self._costs: dict[int, tuple[int, int]] = {}
        self._proved: set[int] = set()
        # Bounds on the total of any strategy that loses no game.
        self._lowers: dict[int, int] = {}
        # The list that the first choice worked from, and how many guesses were asked for.
        self._first_list: tuple[int, list[int]] | None = None

    @property
    def work(self) -> int:
        return self._engine.work

    def name(self, guess: int) -> str:
        return self.problem.guesses[guess]

    def ranked(self, among: Among) -> list[int]:
        """Return the guesses that have been valued, best first."""
        valued = (guess for guess in self._costs if among is None or among[guess])
        return sorted(valued, key=self._costs.__getitem__)

    def best(self, among: Among) -> int:
        return self.ranked(among)[0]

    def forecast(self, guess: int) -> Forecast:
        weight, (lost, total) = self.problem.secrets.weight, self._costs[guess]
        chance = 0.0 if self.board.guesses_left == 0 else 1 - lost / weight
        return Forecast.of(total / weight, chance, guess in self._proved)

    def forecasts(self, among: Among = None) -> dict[str, Forecast]:
        return {self.name(guess): self.forecast(guess) for guess in self.ranked(among)}

    def promising(self, favour: Weights | None, count: int) -> list[int]:
        """Return the most promising guesses, by the same `favour` as the first choice had."""
        if self._first_list and self._first_list[0] >= count:
            return self._first_list[1][:count]
        return list(self._engine.openers(count, favour, self._left)[0])

    def choose(self, favour: Weights | None, budget: int, rivals: int = 1) -> bool:
        """Look for the best guess that has any `favour`, and return whether it is proved to be.

        Unless the choice is plain, the first `rivals` are each valued, even past the budget.
        """
        among, limit = None if favour is None else favour > 0, self.work + budget
        asked = rest = 0
        listed: list[int] = []

        def is_proved() -> bool:
            total = self._best_in_time(among)
            if total == IMPOSSIBLE or min([rest, *map(self._lowers.__getitem__, listed)]) < total:
                return False
            self._proved.add(self.best(among))
            return True

        for count, width in _ROUNDS:
            if count > asked:
                # Listing is dear in a large position, so there one list serves several rounds.
                asked = count if self.problem.clues < 1_000_000 else max(count, _ROUNDS[-2][0])
                bounds, rest = self._engine.openers(asked, favour, self._left)
                listed = list(bounds)
                known = {g: max(low, bounds.get(g, 0)) for g, low in self._lowers.items()}
                self._lowers = bounds | known
                self._first_list = self._first_list or (asked, listed)
            guesses = listed[:count]
            if width == 1:
                if not is_proved():
                    self._value_anew(guesses[:1], ENDLESS)
                if is_proved():
                    return True
                self._value_anew(guesses[1:rivals], ENDLESS)
                self._value_anew(guesses[rivals:], limit)
            if self._best_in_time(among) == IMPOSSIBLE and self._lose_least(
                among, guesses, width, limit
            ):
                return True
            if width > 1 and self._best_in_time(among) < IMPOSSIBLE:
                self._lose_none(among, guesses, width, limit)
            if is_proved():
                return True
            if self.work > limit:
                break
        return False

    def judge(self, guesses: list[int], budget: int) -> None:
        """Value each guess in full. The first, narrowest look may overrun the budget."""
        limit = self.work + budget
        self._value_anew(guesses, ENDLESS)
        for _, width in _ROUNDS[1:] if budget else ():
            if unproved := [guess for guess in guesses if guess not in self._proved]:
                self._value(unproved, width, limit)

    def roll_out_one_step_strategies(self) -> None:
        """Value the guesses of `entropy` and `minimax` by playing those strategies to the end.

        A narrow search follows its bounds, which can mislead it where the clues are lopsided.
        """
        weights = self.problem.secrets.weights
        weights = np.ones(len(self.problem.secrets), np.int64) if weights is None else weights
        for measure in _ROLLED_OUT:
            tree = one_step_tree(self.board, measure, None, 1, None)
            turns = tree.turns.astype(np.int64)
            lost = 0
            if self._left != NO_LIMIT:
                lost = int(weights[turns > self._left].sum(dtype=np.int64))
                turns = np.minimum(turns, self._left + 1)
            self._note(self.problem.number(tree.first), lost, int(turns @ weights), proved=False)

    def _lose_none(self, among: Among, guesses: list[int], width: int, limit: int) -> None:
        """Search the strategies that lose no game, where bounds rule out most guesses."""
        best = self._best_in_time(among)
        hopeful = [guess for guess in guesses if self._lowers.get(guess, 0) < best]
        found = self._engine.play(hopeful, self._left, best, width=width, work_limit=limit)
        for guess, lower, upper in found:
            self._lowers[guess] = max(self._lowers.get(guess, 0), lower)
            self._note(guess, 0, upper, self._lowers[guess] >= upper)

    def _lose_least(self, among: Among, guesses: list[int], width: int, limit: int) -> bool:
        """Search for the least loss, and return whether it is proved that no guess loses less."""
        if width == 1:
            # That search is the better at finding a way past traps, but there may be none.
            self._lose_none(among, self.ranked(among), width, (self.work + limit) // 2)
            return False
        guesses = list(dict.fromkeys([self.best(among), *guesses]))
        for found in self._engine.rescue(guesses, self._left, False, width, limit):
            self._note(*found)
        return width == ALL and self.work <= limit

    def _best_in_time(self, among: Among) -> int:
        """Return the least total of a strategy that loses no game."""
        costs = (cost for guess, cost in self._costs.items() if among is None or among[guess])
        lost, total = min(costs, default=(1, 0))
        return IMPOSSIBLE if lost else total

    def _value_anew(self, guesses: list[int], limit: int) -> None:
        if new := [guess for guess in guesses if guess not in self._costs]:
            self._value(new, 1, limit)

    def _value(self, guesses: list[int], width: int, limit: int) -> None:
        if self._left != NO_LIMIT:
            for found in self._engine.rescue(guesses, self._left, True, width, limit):
                self._note(*found)
            return
        for guess, lower, upper in self._engine.play(
            guesses, NO_LIMIT, margin=IMPOSSIBLE, width=width, work_limit=limit
        ):
            self._note(guess, 0, upper, lower >= upper)

    def _note(self, guess: int, lost: int, total: int, proved: bool) -> None:
        if total < IMPOSSIBLE:
            self._costs[guess] = min((lost, total), self._costs.get(guess, (lost, total)))
            if proved:
                self._proved.add(guess)
                self._lowers[guess] = IMPOSSIBLE if lost else total
