"""Hints for a roomful of players: a good guess in a few milliseconds, not the best in a hundred."""

from unriddle.evaluate import Effort
from unriddle.model import Position
from unriddle.strategies.solver import Solver

# Up to this many candidates, looking ahead is as quick as one step.
_FEW = 20
_MOST_GUESSES = 20_000
# With no more guesses left than this, the game may hang on the choice.
_ENDGAME = 3


def is_hurried(position: Position) -> bool:
    """Return whether QuickSolver spends less effort here than `auto` does."""
    game, left = position.game, position.guesses_left
    if game.boards > 1 or not position.moves or not game.family.listed_only:
        return False
    if left and left <= _ENDGAME:
        return False
    probes = (game.favoured or game.guesses).count().size
    return position.remaining.size > _FEW and probes <= _MOST_GUESSES


class QuickSolver(Solver):
    """`auto`, but on the quickest estimates in the middle game of a word list."""

    def effort(self, position: Position) -> Effort:
        return Effort(search_up_to=_FEW) if is_hurried(position) else super().effort(position)
