"""The best tree so far, and which openers might still replace it."""

from dataclasses import dataclass

import numpy as np

from unriddle.kernels.exact import IMPOSSIBLE, NO_LIMIT, Engine, PartBounds, Plan, Problem
from unriddle.model import Board, Tree
from unriddle.strategies.optimal.checkpoint import Record
from unriddle.strategies.optimal.jobs import Outcome


def tree_of(plan: Plan, board: Board, problem: Problem) -> Tree:
    guesses = problem.guesses.codes.take(plan.guesses, axis=0)
    parents, wins = np.array(plan.parents, np.int32), np.array(plan.wins, np.int32)
    return Tree(board, problem.secrets, guesses, parents, wins)


@dataclass
class Standings:
    """Reads and updates a record. Of openers that tie, the earliest in `openers` wins."""

    board: Board
    problem: Problem
    engine: Engine
    first: str | None
    record: Record

    def __post_init__(self) -> None:
        # Each with a lower bound that holds under any guess limit.
        if self.first is None:
            self.openers = self.engine.openers()[0]
        else:
            guess = self.problem.number(self.first)
            self.openers = {guess: self.engine.parts(guess, NO_LIMIT, IMPOSSIBLE)[0]}
        self.places = {guess: place for place, guess in enumerate(self.openers)}
        self.total, self.worst = self.measure(self.record.best)

    def measure(self, plan: Plan | None) -> tuple[int, int]:
        """The total and the worst case."""
        if plan is None:
            return IMPOSSIBLE, IMPOSSIBLE
        tree = tree_of(plan, self.board, self.problem)
        return tree.total, int(tree.turns.max())

    def meets(self, limit: int) -> bool:
        """Whether the best tree finds every secret within the limit."""
        return self.worst <= limit or (limit == NO_LIMIT and self.record.best is not None)

    def cutoff(self) -> int:
        """An opener that costs this much is out. One that ties is not."""
        return self.total + 1 if self.meets(self.record.limit) else IMPOSSIBLE

    def lower(self, guess: int) -> int:
        return max(self.openers[guess], self.record.lowers.get(guess, 0))

    def is_open(self, guess: int) -> bool:
        if not self.meets(self.record.limit):
            return self.lower(guess) < IMPOSSIBLE
        return self._beats_best(self.lower(guess), guess, final=True)

    def lower_bound(self) -> int:
        if self.record.best and self.record.limit and not self.meets(self.record.limit):
            # Bounds under a stricter limit than the best tree's say nothing about that tree.
            return min(self.total, *self.openers.values())
        return min(self.total, *map(self.lower, self.openers))

    def offer(self, plan: Plan, limit: int, *, final: bool) -> None:
        """Keeps a tree that is within the limit, if it is the first such or a better one."""
        total, worst = self.measure(plan)
        if not self.meets(limit) or self._beats_best(total, plan.guesses[0], final=final):
            self.record.best, self.record.final, self.total, self.worst = plan, final, total, worst

    def take_in(self, outcome: Outcome) -> None:
        record = self.record
        if outcome.plan:
            self.offer(outcome.plan, record.limit, final=True)
        for guess, lower, _ in outcome.findings:
            record.lowers[guess] = max(lower, self.lower(guess))
            if not self.is_open(guess):
                record.parts.pop(guess, None)

    def take_stock(self, guess: int) -> dict[PartBounds, int]:
        """Pools what the engine and the record know of an unfinished opener's parts."""
        record = self.record
        known = record.parts.get(guess, ())
        lower, parts = self.engine.parts(guess, record.limit, self.cutoff(), known)
        record.parts[guess] = list(parts)
        record.lowers[guess] = max(lower, self.lower(guess))
        return parts

    def _beats_best(self, total: int, guess: int, *, final: bool) -> bool:
        best = self.record.best
        assert best is not None
        place = self.places.get(best.guesses[0], len(self.places))
        return (total, self.places[guess], not final) < (self.total, place, not self.record.final)
