"""Hints for a roomful of players: a good guess in a few milliseconds, not the best in a hundred."""

from dataclasses import replace

from unriddle.core.position import Position
from unriddle.search.advice import Advice
from unriddle.search.one_step import best_guesses
from unriddle.search.solver import Solver

# Up to this many candidates, looking ahead is as quick as one step.
_FEW = 20
_WEIGHED = 200
_MOST_GUESSES = 20_000


class QuickSolver(Solver):
    """`auto`, but with one step of entropy in the middle game of a word list."""

    def advise(self, position: Position, top: int) -> Advice:
        if not position.moves or not position.game.listed_only:
            return super().advise(position, top)
        candidates = position.candidates.listed()
        if candidates is None or len(candidates) <= _FEW:
            return super().advise(position, top)
        pool = replace(position, favouring=True).pool.listed()
        if pool is None or len(pool) > _MOST_GUESSES:
            return super().advise(position, top)
        if candidates.weights is None:
            secrets = candidates.codes[:: 1 + len(candidates) // _WEIGHED]
        else:
            # Unweighted, the many rare words would outvote the likely ones.
            likely = candidates.take(candidates.weights >= candidates.weights.mean())
            secrets = likely.codes[likely.likeliest(_WEIGHED)]
        return Advice(best_guesses(position, pool, secrets, "entropy", top, threads=1))
