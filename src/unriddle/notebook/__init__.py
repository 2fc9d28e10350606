"""The board as a Jupyter widget, and results as HTML for a notebook's cells.

`play` and `assist` return widgets, which need the optional packages of `unriddle[notebook]`. The
module `cells` draws results without those, so `widgets` is imported only when one is asked for.
"""

from typing import TYPE_CHECKING

from unriddle.games import registry
from unriddle.model import Game, Position

if TYPE_CHECKING:
    from unriddle.notebook.widgets import AssistWidget, PlayWidget

__all__ = ["assist", "play"]


def play(game: Game | str) -> "PlayWidget":
    """Return a board on which to guess a random secret, or one that a friend types unseen."""
    from unriddle.notebook.widgets import PlayWidget

    return PlayWidget(_as_game(game))


def assist(game: Game | str) -> "AssistWidget":
    """Return a board that takes the moves of a game played elsewhere, and suggests the next."""
    from unriddle.notebook.widgets import AssistWidget

    return AssistWidget(_as_game(game))


def _as_game(game: Game | str) -> Game:
    """Return the game, which may be given by its name."""
    if isinstance(game, str):
        return registry.game(game)
    # Starting a position refuses anything that is not a game, with a message fit for a user.
    return Position.start(game).game
