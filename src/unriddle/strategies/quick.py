"""A faster form of the default strategy `auto`, for a server that gives hints to many players.

In the middle of a word game, it estimates each guess where `auto` would search. That gives a good
guess in a few milliseconds, instead of the best in a hundred. Elsewhere it plays as `auto` does.
"""

from unriddle.evaluate import Effort
from unriddle.model import Position
from unriddle.strategies.solver import Solver

# With up to this many secrets left, a search is as quick as an estimate.
_ALWAYS_SEARCHED = 20
# A game with more words to suggest than this always gets the usual effort.
_MAX_GUESSES = 20_000
# With no more guesses left than this, the game may hang on the choice.
_ENDGAME_GUESSES = 3


def uses_quick_estimates(position: Position) -> bool:
    """Return whether `QuickSolver` spends less effort here than `auto` does."""
    game, left = position.game, position.guesses_left
    # Word games have `guesses_must_be_listed`, and so do games that a user defines.
    if game.boards > 1 or not position.moves or not game.family.guesses_must_be_listed:
        return False
    if left and left <= _ENDGAME_GUESSES:
        return False
    # `preferred_probes` holds the everyday words, if the game's list also has obscure ones.
    guess_count = (game.preferred_probes or game.guesses).count().size
    return position.remaining.size > _ALWAYS_SEARCHED and guess_count <= _MAX_GUESSES


class QuickSolver(Solver):
    """A solver whose `auto` uses the quickest estimates in the middle of a word game."""

    def effort(self, position: Position) -> Effort:
        """Return how much work to spend on evaluating a position."""
        if uses_quick_estimates(position):
            # Positions with more secrets than this are valued by a formula, with few exceptions.
            return Effort(search_up_to=_ALWAYS_SEARCHED)
        return super().effort(position)
