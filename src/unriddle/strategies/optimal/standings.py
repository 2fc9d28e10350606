"""Keeps the score of a branch-and-bound search: its best tree, and the openers that might beat it.

A tree's *total* is its guesses summed over the secrets, each times its weight. An *opener* is a
first guess, known by its index. If the best tree totals 5,625, an opener whose lower bound is 5,700
is ruled out, and one whose bound is 5,600 is still *open*. The proof is complete when none is open.

A tree counts only if it finds every secret within the guess limit that is being searched. Of
openers that tie, the one that looked more promising at the start wins. So the result does not
depend on the order in which jobs finish.

The `Engine` is the native search, and a `Plan` is a tree in its form. The `Record` holds the
results so far, and is what a checkpoint saves. `IMPOSSIBLE` is a total larger than any real one.
`record.limit` is the guess limit that is being searched: `NO_LIMIT` if the game has none, and 0
while no limit is set up. A plan's `guesses[0]` is its opener.
"""

from dataclasses import dataclass

import numpy as np

from unriddle.kernels.exact import IMPOSSIBLE, NO_LIMIT, Engine, PartBounds, Plan, Problem
from unriddle.model import Board, Tree
from unriddle.strategies.optimal.checkpoint import Record
from unriddle.strategies.optimal.jobs import Outcome


def tree_of(plan: Plan, board: Board, problem: Problem) -> Tree:
    """Return the tree for a plan, which has each guess as its index in the problem."""
    guesses = problem.guesses.codes.take(plan.guesses, axis=0)
    parents, wins = np.array(plan.parents, np.int32), np.array(plan.wins, np.int32)
    return Tree(board, problem.secrets, guesses, parents, wins)


@dataclass
class Standings:
    """Answers questions about a search's `Record`, and updates it as results come in."""

    board: Board
    problem: Problem
    engine: Engine
    # The only opener to search, if the user has fixed one.
    first: str | None
    record: Record

    def __post_init__(self) -> None:
        # The openers, most promising first, each with a lower bound that holds under any limit.
        if self.first is None:
            self.openers, _ = self.engine.openers()
        else:
            guess = self.problem.guess_index(self.first)
            # With no guess limit and no cutoff, this gives a quick bound, and searches nothing.
            bound, _ = self.engine.parts(guess, NO_LIMIT, IMPOSSIBLE)
            self.openers = {guess: bound}
        self.tie_rank = {guess: rank for rank, guess in enumerate(self.openers)}
        # The total and the longest game of the best tree.
        self.total, self.worst = self.total_and_worst(self.record.best)

    def total_and_worst(self, plan: Plan | None) -> tuple[int, int]:
        """Return a tree's total and its longest game, or IMPOSSIBLE twice if there is no tree."""
        if plan is None:
            return IMPOSSIBLE, IMPOSSIBLE
        tree = tree_of(plan, self.board, self.problem)
        return tree.total, int(tree.turns.max())

    def has_tree_within(self, limit: int) -> bool:
        """Return whether the best tree finds every secret within this many guesses."""
        return self.worst <= limit or (limit == NO_LIMIT and self.record.best is not None)

    def cutoff(self) -> int:
        """Return the total at which an opener is ruled out. One that ties the best is not."""
        return self.total + 1 if self.has_tree_within(self.record.limit) else IMPOSSIBLE

    def bound_of(self, guess: int) -> int:
        """Return the highest lower bound that is known for an opener's total."""
        return max(self.openers[guess], self.record.lowers.get(guess, 0))

    def is_open(self, guess: int) -> bool:
        """Return whether a full search of this opener might still replace the best tree."""
        if not self.has_tree_within(self.record.limit):
            return self.bound_of(guess) < IMPOSSIBLE
        return self._beats_best(self.bound_of(guess), guess, final=True)

    def lower_bound(self) -> int:
        """Return a total that no tree can go below."""
        record = self.record
        if record.best and record.limit and not self.has_tree_within(record.limit):
            # Bounds under a stricter limit than the best tree's say nothing about that tree.
            return min(self.total, *self.openers.values())
        return min(self.total, *map(self.bound_of, self.openers))

    def offer(self, plan: Plan, limit: int, *, final: bool) -> None:
        """Keep a tree that is within `limit`, if it is the first such or beats the best.

        `final` says that it comes from a full search of its opener.
        """
        total, worst = self.total_and_worst(plan)
        if not self.has_tree_within(limit) or self._beats_best(total, plan.guesses[0], final=final):
            self.record.best, self.record.final = plan, final
            self.total, self.worst = total, worst

    def add_outcome(self, outcome: Outcome) -> None:
        """Record the tree and the lower bounds that a job found."""
        record = self.record
        if outcome.plan:
            self.offer(outcome.plan, record.limit, final=True)
        for guess, lower, _ in outcome.findings:
            record.lowers[guess] = max(lower, self.bound_of(guess))
            if not self.is_open(guess):
                record.parts.pop(guess, None)

    def sync_parts(self, guess: int) -> dict[PartBounds, int]:
        """Merge what the engine and the record know of an unfinished opener, into both.

        An opener splits the secrets into *parts*, one for each clue. Return the bounds of each part
        that needs a search, with the cutoff to search it to next.
        """
        record = self.record
        known = record.parts.get(guess, ())
        lower, parts = self.engine.parts(guess, record.limit, self.cutoff(), known)
        record.parts[guess] = list(parts)
        record.lowers[guess] = max(lower, self.bound_of(guess))
        return parts

    def _beats_best(self, total: int, guess: int, *, final: bool) -> bool:
        """Return whether a tree with this total and opener should replace the best.

        A tie goes to the earlier opener, and then to the tree from a full search.
        """
        best = self.record.best
        assert best is not None
        best_rank = self.tie_rank.get(best.guesses[0], len(self.tie_rank))
        challenger = total, self.tie_rank[guess], not final
        return challenger < (self.total, best_rank, not self.record.final)
