"""The widgets. The kernel holds the game and its secret, and the browser is sent only the view."""

from dataclasses import asdict
from typing import Any

from unriddle.api.bodies import position_of
from unriddle.games import registry
from unriddle.model import BoardsMove, Game, Move, Position
from unriddle.notebook import assets
from unriddle.playing.assist import Assist
from unriddle.playing.hosts import Host
from unriddle.playing.play import Play
from unriddle.strategies.solver import Solver
from unriddle.util.errors import MissingExtra, UnriddleError
from unriddle.views.advice import advice
from unriddle.views.boards import position_view
from unriddle.views.play import hint_view, play_view

try:
    import anywidget
    import traitlets
except ModuleNotFoundError as error:
    raise MissingExtra("notebook") from error

Message = dict[str, Any]

# The option, its label, and its usual range.
_SLIDERS = (("max_guesses", "Guesses", 5, 15), ("length", "Code length", 2, 10))


class _Widget(anywidget.AnyWidget):
    _esm = assets.module()
    _css = assets.styles()
    kind = traitlets.Unicode().tag(sync=True)
    state = traitlets.Dict().tag(sync=True)

    def __init__(self, kind: str) -> None:
        super().__init__(kind=kind, state=self._state())
        self.on_msg(self._received)

    def _received(self, _: object, message: Message, buffers: object = None) -> None:
        try:
            answer = self._act(message) or {}
        except UnriddleError as error:
            answer = {"error": str(error), "refused": message.get("guess")}
        # The count makes a second, equal answer a change that the browser hears of.
        self.state = self._state() | answer | {"count": self.state.get("count", 0) + 1}

    def _act(self, message: Message) -> Message | None:
        """Returns what only this message's sender needs. An unknown message asks for the state."""
        raise NotImplementedError

    def _state(self) -> Message:
        raise NotImplementedError


class PlayWidget(_Widget):
    def __init__(self, game: Game) -> None:
        self._play = Play.start(game)
        self._hint: str | None = None
        super().__init__("play")

    @property
    def moves(self) -> tuple[Move, ...] | tuple[BoardsMove, ...]:
        """Each guess so far, with its clue."""
        return self._play.position.moves

    def _act(self, message: Message) -> None:
        position = self._play.position
        match message["do"]:
            case "hint":
                self._play, tip = self._play.hint()
                self._hint = hint_view(self._play, tip).text
            case "guess":
                self._play = self._play.guess(message["guess"])
            case "undo":
                self._play = self._play.undo()
            case "new":
                self._play = self._new_game(message["options"], message["secret"])
        if self._play.position is not position:
            self._hint = None

    def _new_game(self, options: dict[str, int], secret: str) -> Play:
        game = self._play.game
        if options:
            game = registry.game(game.name, **{**game.options, **options})
        return Play.start(game, Host.keeping_unseen(game, secret) if secret.strip() else "random")

    def _state(self) -> Message:
        game = self._play.game
        sliders = []
        if game.wording.style == "pegs" and not game.own_lists:
            for name, label, low, high in _SLIDERS:
                value = int(game.options[name])
                ends = {"low": min(low, value), "high": max(high, value)}
                sliders.append({"name": name, "label": label, "value": value, **ends})
        return {"view": asdict(play_view(self._play)), "hint": self._hint, "sliders": sliders}


class AssistWidget(_Widget):
    def __init__(self, game: Game) -> None:
        self._board = Position.start(game)
        # The rows, from 0, that wait for their clues.
        self._waiting: list[int] = []
        super().__init__("assist")

    @property
    def moves(self) -> tuple[Move, ...] | tuple[BoardsMove, ...]:
        """Each guess so far with its clue, up to the first that waits for one."""
        return self._board.moves[: min(self._waiting, default=None)]

    def _act(self, message: Message) -> Message | None:
        game = self._board.game
        if message["do"] == "read":
            (row,) = position_view(
                position_of(game, [{"guess": message["guess"]}]), edited=True
            ).rows
            return {"read": asdict(row)}
        if message["do"] == "moves":
            self._board = position_of(game, message["moves"])
            self._waiting = [row for row, move in enumerate(message["moves"]) if "clue" not in move]
        return None

    def _state(self) -> Message:
        advised = advice(Assist(self._board.before(len(self.moves))), Solver(), 10)
        view = position_view(self._board, edited=True) if self._waiting else advised.view
        return {"view": asdict(view), "advice": asdict(advised), "waiting": self._waiting}
