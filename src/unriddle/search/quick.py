"""Hints for a roomful of players: a good guess in a few milliseconds, not the best in a hundred."""

from dataclasses import replace

from unriddle.model import Position, Shortlist
from unriddle.search.one_step import best_guesses
from unriddle.search.solver import Solver

# Up to this many candidates, looking ahead is as quick as one step.
_FEW = 20
_WEIGHED = 200
_MOST_GUESSES = 20_000


def is_hurried(position: Position) -> bool:
    """Whether QuickSolver looks less far ahead here than `auto` does."""
    game = position.game
    if not position.moves or not game.family.listed_only:
        return False
    probes = (game.favoured or game.guesses).count().size
    return position.candidates.count().size > _FEW and probes <= _MOST_GUESSES


class QuickSolver(Solver):
    """`auto`, but with one step of entropy in the middle game of a word list."""

    def _shortlist(self, position: Position, top: int) -> Shortlist:
        if not is_hurried(position):
            return super()._shortlist(position, top)
        candidates = position.candidates.listed()
        pool = replace(position, favouring=True).pool.listed()
        assert candidates is not None and pool is not None
        secrets = candidates.spread(_WEIGHED)
        return Shortlist(best_guesses(position, pool, secrets, "entropy", top, threads=1))
