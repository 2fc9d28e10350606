"""Iterative broadening: ever wider searches of a position, until one is a proof or the budget ends.

The *width* of a search is how many of the most promising guesses it tries at each later turn. Width
1 is greedy play, which is quick and gives a real strategy. Each wider round can only improve on
that, and the last tries every guess. So there is an answer whenever the budget ends.

The native `Engine` runs each round by branch and bound. A strategy's *total* is its guesses summed
over the secrets, each times its weight: winning three equally likely secrets in 1, 2 and 2 guesses
totals 5. Strategies are compared first by the weight that they lose to the guess limit, and then by
their totals. A guess is proved best once no other guess has a lower bound below its total.

A secret's *weight* is how likely it is, relative to the others. To *value* a guess is to find a
strategy that starts with it. Budgets are in the engine's units of *work*, a count of steps that is
the same on every machine. `IMPOSSIBLE` is a total larger than any real one, for when no strategy is
known.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from unriddle.kernels.exact import (
    ALL,
    IMPOSSIBLE,
    NO_LIMIT,
    NO_WORK_LIMIT,
    Engine,
    Problem,
    guess_limit_of,
)
from unriddle.kernels.scoring import Measure, one_step_tree
from unriddle.model import Board, Forecast, Weights


class _Round(NamedTuple):
    """How many guesses a round tries at this turn, and at each later turn."""

    guess_count: int
    width: int


_ROUNDS = (_Round(10, 1), _Round(24, 3), _Round(48, 8), _Round(100, 24), _Round(ALL, ALL))
# From this many pairs of a guess and a secret, listing the promising guesses is slow. One list
# then serves every round but the last.
_SLOW_LISTING_PAIRS = 1_000_000
# The memory in which the engine keeps the results of positions that it has searched.
_MEMO_BYTES = 256_000_000
_ROLLOUT_MEASURES: tuple[Measure, ...] = "entropy", "minimax"

# Marks some of the guesses. None stands for them all.
GuessMask = NDArray[np.bool_] | None


class IterativeBroadening:
    """The searches of one board, and the best that they have found for each guess.

    A guess is its index in `problem.guesses`: those that may be played here, and `extra_guess`. A
    `work_limit` is the value of `work` at which a search stops. The caller must have checked that
    the board is small enough for the engine.
    """

    def __init__(self, board: Board, extra_guess: str | None = None) -> None:
        problem = Problem.from_board(board, extra_guess)
        assert problem is not None
        self.board, self.problem = board, problem
        self._engine = Engine(*problem.arrays(), _MEMO_BYTES)
        # A game that is already past its limit goes on without one.
        self._guesses_left = guess_limit_of(board) or NO_LIMIT
        # For each guess, by the best strategy found for it: the weight that is lost, and the total.
        self._costs: dict[int, tuple[int, int]] = {}
        # The guesses whose costs cannot be improved.
        self._proved: set[int] = set()
        # For each guess: a lower bound on the total of any strategy that loses no game.
        self._lower_bounds: dict[int, int] = {}
        # From the first `find_best`: how many promising guesses it asked for, and those it got.
        self._first_listing: tuple[int, list[int]] | None = None

    @property
    def work(self) -> int:
        """The work that has been done so far, in the engine's units."""
        return self._engine.work

    def text_of(self, guess: int) -> str:
        return self.problem.guesses[guess]

    def ranked(self, among: GuessMask) -> list[int]:
        """Return the guesses that have been valued, best first."""
        valued = (guess for guess in self._costs if among is None or among[guess])
        return sorted(valued, key=self._costs.__getitem__)

    def best(self, among: GuessMask) -> int:
        return self.ranked(among)[0]

    def forecast(self, guess: int) -> Forecast:
        """Return the expected guesses and chance of winning of a guess that has been valued."""
        weight = self.problem.secrets.total_weight
        lost, total = self._costs[guess]
        chance = 0.0 if self.board.guesses_left == 0 else 1 - lost / weight
        return Forecast.of(total / weight, chance, guess in self._proved)

    def forecasts(self, among: GuessMask = None) -> dict[str, Forecast]:
        """Return the figures of the guesses that have been valued, best first."""
        return {self.text_of(guess): self.forecast(guess) for guess in self.ranked(among)}

    def promising(self, preference: Weights | None, count: int) -> list[int]:
        """Return the most promising guesses. `preference` must be that of the first `find_best`."""
        if self._first_listing:
            asked_for, listed = self._first_listing
            if asked_for >= count:
                return listed[:count]
        # The engine's *openers* are the guesses for this turn, which is the first of its search.
        bounds, _ = self._engine.openers(count, preference, self._guesses_left)
        return list(bounds)

    def find_best(self, preference: Weights | None, budget: int, min_valued: int = 1) -> bool:
        """Search for the best guess, and return whether it is proved to be the best.

        `preference` has a number for each guess: 0 rules it out, and others break ties. Unless the
        first guess is proved best at once, `min_valued` guesses are valued, even past the budget.
        """
        among = None if preference is None else preference > 0
        work_limit = self.work + budget
        asked_for = 0
        listed: list[int] = []
        unlisted_bound = 0  # A lower bound for every guess that is not in `listed`.

        def confirm_best() -> bool:
            """Return whether the bounds prove the best guess so far, and record it if they do."""
            best_total = self._best_total_without_loss(among)
            if best_total == IMPOSSIBLE:
                return False
            if min([unlisted_bound, *(self._lower_bounds[guess] for guess in listed)]) < best_total:
                return False
            self._proved.add(self.best(among))
            return True

        for count, width in _ROUNDS:
            if count > asked_for:
                asked_for = count
                if self.problem.cell_count >= _SLOW_LISTING_PAIRS:
                    asked_for = max(count, _ROUNDS[-2].guess_count)
                listed, unlisted_bound = self._list_guesses(preference, asked_for)
            guesses = listed[:count]
            if width == 1:
                if not confirm_best():
                    self._value_greedily(guesses[:1], NO_WORK_LIMIT)
                if confirm_best():
                    return True
                self._value_greedily(guesses[1:min_valued], NO_WORK_LIMIT)
                self._value_greedily(guesses[min_valued:], work_limit)
            always_risks_a_loss = self._best_total_without_loss(among) == IMPOSSIBLE
            if always_risks_a_loss and self._minimise_loss(among, guesses, width, work_limit):
                return True
            if width > 1 and self._best_total_without_loss(among) < IMPOSSIBLE:
                self._search_without_loss(among, guesses, width, work_limit)
            if confirm_best():
                return True
            if self.work > work_limit:
                break
        return False

    def value_guesses(self, guesses: list[int], budget: int) -> None:
        """Value each guess, even one that is not the best. The first round may pass the budget."""
        work_limit = self.work + budget
        self._value_greedily(guesses, NO_WORK_LIMIT)
        if not budget:
            return
        for _, width in _ROUNDS[1:]:
            if unproved := [guess for guess in guesses if guess not in self._proved]:
                self._value_each(unproved, width, work_limit)

    def roll_out_one_step_strategies(self) -> None:
        """Value the guesses of `entropy` and `minimax` by playing those strategies to the end.

        A narrow search follows its bounds, which can mislead it where the clues are lopsided.
        These rollouts see to it that the result is no worse than either greedy strategy.
        """
        weights = self.problem.secrets.weights
        weights = np.ones(len(self.problem.secrets), np.int64) if weights is None else weights
        for measure in _ROLLOUT_MEASURES:
            # The last arguments ask for no fixed first guess, one thread and no progress reports.
            tree = one_step_tree(self.board, measure, None, 1, None)
            turns = tree.turns.astype(np.int64)
            lost = 0
            if self._guesses_left != NO_LIMIT:
                lost = int(weights[turns > self._guesses_left].sum(dtype=np.int64))
                # A lost game counts as one guess more than the limit.
                turns = np.minimum(turns, self._guesses_left + 1)
            self._record(
                self.problem.guess_index(tree.first), lost, int(turns @ weights), proved=False
            )

    def _list_guesses(self, preference: Weights | None, count: int) -> tuple[list[int], int]:
        """Return the most promising guesses and a lower bound for all others, noting their own."""
        bounds, unlisted_bound = self._engine.openers(count, preference, self._guesses_left)
        for guess, bound in bounds.items():
            self._lower_bounds[guess] = max(bound, self._lower_bounds.get(guess, 0))
        listed = list(bounds)
        if self._first_listing is None:
            self._first_listing = count, listed
        return listed, unlisted_bound

    def _search_without_loss(
        self, among: GuessMask, guesses: list[int], width: int, work_limit: int
    ) -> None:
        """Look for a better strategy that loses no game. Bounds rule out most guesses here."""
        cutoff = self._best_total_without_loss(among)
        hopeful = [guess for guess in guesses if self._lower_bounds.get(guess, 0) < cutoff]
        findings = self._engine.play(
            hopeful, self._guesses_left, cutoff, width=width, work_limit=work_limit
        )
        for guess, lower, total in findings:
            self._lower_bounds[guess] = max(self._lower_bounds.get(guess, 0), lower)
            self._record(guess, 0, total, proved=self._lower_bounds[guess] >= total)

    def _minimise_loss(
        self, among: GuessMask, guesses: list[int], width: int, work_limit: int
    ) -> bool:
        """Look for the strategy that loses least, and return whether that is proved."""
        if width == 1:
            # The search for no loss at all is the better at finding a way past look-alike secrets.
            # There may be no such way, so it gets only half of the work that is left.
            halfway = (self.work + work_limit) // 2
            self._search_without_loss(among, self.ranked(among), width, halfway)
            return False
        # The best so far goes first, so that worse guesses are dropped early.
        guesses = list(dict.fromkeys([self.best(among), *guesses]))
        # `rescue` is the search that may lose some secrets, and loses as little weight as it can.
        # Without `value_each`, it reports only the guesses that beat all those before them.
        value_each = False
        results = self._engine.rescue(guesses, self._guesses_left, value_each, width, work_limit)
        for guess, lost, total, proved in results:
            self._record(guess, lost, total, proved)
        # Only a search of every guess that was not stopped by the limit is a proof.
        return width == ALL and self.work <= work_limit

    def _best_total_without_loss(self, among: GuessMask) -> int:
        """Return the least total found for a strategy that loses no game, or IMPOSSIBLE."""
        costs = (cost for guess, cost in self._costs.items() if among is None or among[guess])
        lost, total = min(costs, default=(0, IMPOSSIBLE))
        return IMPOSSIBLE if lost else total

    def _value_greedily(self, guesses: list[int], work_limit: int) -> None:
        """Give each guess that has no cost yet a search of width 1."""
        if unvalued := [guess for guess in guesses if guess not in self._costs]:
            self._value_each(unvalued, 1, work_limit)

    def _value_each(self, guesses: list[int], width: int, work_limit: int) -> None:
        """Search each guess at this width, without dropping those that are worse than another."""
        if self._guesses_left == NO_LIMIT:
            # So wide a margin keeps one guess's total from cutting the next one's search short.
            findings = self._engine.play(
                guesses, NO_LIMIT, margin=IMPOSSIBLE, width=width, work_limit=work_limit
            )
            for guess, lower, total in findings:
                self._record(guess, 0, total, proved=lower >= total)
            return
        value_each = True
        results = self._engine.rescue(guesses, self._guesses_left, value_each, width, work_limit)
        for guess, lost, total, proved in results:
            self._record(guess, lost, total, proved)

    def _record(self, guess: int, lost: int, total: int, proved: bool) -> None:
        """Keep the cost of a strategy for a guess, unless a better one is known."""
        if total >= IMPOSSIBLE:
            return  # The search found no strategy.
        cost = lost, total
        self._costs[guess] = min(cost, self._costs.get(guess, cost))
        if proved:
            self._proved.add(guess)
            # The bound is for strategies that lose no game. If the best loses some, there are none.
            self._lower_bounds[guess] = IMPOSSIBLE if lost else total
