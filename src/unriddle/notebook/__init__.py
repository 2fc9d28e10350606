"""The board as a Jupyter widget. It needs the `notebook` extra."""

from typing import TYPE_CHECKING

from unriddle.games import registry
from unriddle.model import Game, Position

if TYPE_CHECKING:
    from unriddle.notebook.widgets import AssistWidget, PlayWidget

__all__ = ["assist", "play"]


def play(game: Game | str) -> "PlayWidget":
    """A board on which to guess a random secret, or one that a friend types unseen."""
    from unriddle.notebook.widgets import PlayWidget  # Late: `cells` works without the extra.

    return PlayWidget(_read(game))


def assist(game: Game | str) -> "AssistWidget":
    """A board that takes the moves of a game played elsewhere, and suggests the next."""
    from unriddle.notebook.widgets import AssistWidget

    return AssistWidget(_read(game))


def _read(game: Game | str) -> Game:
    return registry.game(game) if isinstance(game, str) else Position.start(game).game
