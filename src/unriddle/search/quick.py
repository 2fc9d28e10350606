"""Hints for a roomful of players: a good guess in a few milliseconds, not the best in a hundred."""

from dataclasses import replace

from unriddle.model import Position, Shortlist, State
from unriddle.search.auto import one_step_ahead
from unriddle.search.solver import Solver

# Up to this many candidates, looking ahead is as quick as one step.
_FEW = 20
_WEIGHED = 200
_MOST_GUESSES = 20_000
# With no more guesses left than this, the game may hang on the choice.
_ENDGAME = 3


def is_hurried(position: State) -> bool:
    """Whether QuickSolver looks less far ahead here than `auto` does."""
    game = position.game
    if (
        not isinstance(position, Position)
        or game.boards > 1
        or not position.moves
        or not game.family.listed_only
    ):
        return False
    probes, left = (game.favoured or game.guesses).count().size, position.guesses_left
    at_leisure = not left or left > _ENDGAME
    return at_leisure and position.candidates.count().size > _FEW and probes <= _MOST_GUESSES


class QuickSolver(Solver):
    """`auto`, but with one step of entropy in the middle game of a word list."""

    def _shortlist(self, position: Position, top: int) -> Shortlist:
        if not is_hurried(position):
            return super()._shortlist(position, top)
        return Shortlist(one_step_ahead(replace(position, favouring=True), top, 1, judges=_WEIGHED))

    def _hurries(self, position: Position) -> bool:
        return is_hurried(position)
