"""The board as a Jupyter widget. It needs the `notebook` extra."""

from types import ModuleType
from typing import TYPE_CHECKING

from unriddle.games import registry
from unriddle.model.game import Game
from unriddle.model.position import Position
from unriddle.util.errors import MissingExtra

if TYPE_CHECKING:
    from unriddle.notebook.widgets import AssistWidget, PlayWidget

__all__ = ["assist", "play"]


def play(game: Game | str) -> "PlayWidget":
    """A board on which to guess a random secret, or one that a friend types unseen."""
    widget: PlayWidget = _widgets().PlayWidget(_read(game))
    return widget


def assist(game: Game | str) -> "AssistWidget":
    """A board that takes the moves of a game played elsewhere, and suggests the next."""
    widget: AssistWidget = _widgets().AssistWidget(_read(game))
    return widget


def _read(game: Game | str) -> Game:
    return registry.game(game) if isinstance(game, str) else Position.read(game).game


def _widgets() -> ModuleType:
    # Imported late, because `cells` must work without the extra.
    try:
        import unriddle.notebook.widgets as widgets
    except ModuleNotFoundError as error:
        raise MissingExtra("notebook") from error
    return widgets
