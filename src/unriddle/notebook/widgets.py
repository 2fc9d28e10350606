"""The kernel's half of the Jupyter widgets. frontend/widget.js is the browser's half.

The browser sends a message for each action, such as `{"do": "guess", "guess": "crane"}`. The widget
acts on it and sets its `state`, which anywidget copies to the browser to be drawn. The state only
describes the board, so a secret stays in the kernel until its game is over.

The *kernel* is the Python process that runs the notebook's cells. A *game of pegs* is one such as
Mastermind.
"""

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
from unriddle.util.option_names import as_field, as_keyword, naming_options
from unriddle.views.advice import advice_view
from unriddle.views.play import hint_view, play_view
from unriddle.views.position import position_view

try:
    import anywidget
    import traitlets
except ModuleNotFoundError as error:
    raise MissingExtra("notebook") from error

JsonObject = dict[str, Any]

# For each slider of a game of pegs: its option, its label, and the ends of its usual range.
_SLIDERS = (("max_guesses", "Guesses", 5, 15), ("length", "Code length", 2, 10))
_SUGGESTION_COUNT = 10


def _slider_name(keyword: str) -> str:
    """Name an option by its slider. One that has no slider can be set only in Python."""
    labels = {name: label for name, label, _, _ in _SLIDERS}
    return as_field(labels[keyword]) if keyword in labels else as_keyword(keyword)


class _BoardWidget(anywidget.AnyWidget):
    """A widget that answers each message from the browser with a new state."""

    _esm = assets.widget_script()
    _css = assets.stylesheet()
    # This is "play" or "assist".
    kind = traitlets.Unicode().tag(sync=True)
    # `WidgetState`, in web/types.d.ts, lists its keys.
    state = traitlets.Dict().tag(sync=True)

    def __init__(self, kind: str) -> None:
        super().__init__(kind=kind, state=self._describe())
        self.on_msg(self._on_message)

    def _on_message(self, _widget: object, message: JsonObject, _buffers: object = None) -> None:
        """Act on a message, and publish the new state with the answer or the error."""
        try:
            # Error messages then call each option by its slider's label.
            with naming_options(_slider_name):
                answer = self._act(message)
        except UnriddleError as error:
            answer = {"error": str(error), "refused": message.get("guess")}
        # The browser hears only of changes, so the count makes a second, equal answer differ.
        count = self.state.get("count", 0) + 1
        self.state = {**self._describe(), **answer, "count": count}

    def _act(self, message: JsonObject) -> JsonObject:
        """Do what a message asks, and return any keys of the state that only its sender needs.

        An unknown action does nothing, which lets the browser check that the kernel is alive.
        """
        raise NotImplementedError

    def _describe(self) -> JsonObject:
        """Return the keys of the state that describe the game as it stands."""
        raise NotImplementedError


class PlayWidget(_BoardWidget):
    """A board on which the user guesses a secret, with Undo, hints and a form for a new game."""

    def __init__(self, game: Game) -> None:
        # As it was asked for. The game in play may have more settings, such as a drawn target.
        self._game = game
        self._play = Play.start(game)
        self._hint_text: str | None = None
        super().__init__("play")

    @property
    def moves(self) -> tuple[Move, ...] | tuple[BoardsMove, ...]:
        """Each guess so far, with its clue."""
        return self._play.position.moves

    def _act(self, message: JsonObject) -> JsonObject:
        """Give a hint, play a guess, undo one, flag a tile as a lie, or start a new game."""
        position_before = self._play.position
        match message["do"]:
            case "hint":
                self._play, hint = self._play.hint()
                self._hint_text = hint_view(self._play, hint).text
            case "guess":
                self._play = self._play.guess(message["guess"])
            case "undo":
                self._play = self._play.undo()
            case "flag":
                self._play = self._play.toggle_flag(message["row"], message["place"])
            case "new":
                self._play = self._new_game(message["options"], message["secret"])
        # A hint is about one position.
        if self._play.position is not position_before:
            self._hint_text = None
        return {}

    def _new_game(self, options: dict[str, int], secret: str) -> Play:
        """Return a new game with these options changed. A blank secret asks for a random one."""
        game = self._game
        if options:
            game = registry.game(game.name, **{**game.options, **options})
        host = Host.with_secrets_discreetly(game, secret) if secret.strip() else "random"
        play = Play.start(game, host)
        self._game = game
        return play

    def _describe(self) -> JsonObject:
        """Return the board, the last hint and the sliders."""
        return {
            "view": asdict(play_view(self._play)),
            "hint": self._hint_text,
            "sliders": _sliders_for(self._play.game),
        }


def _sliders_for(game: Game) -> list[JsonObject]:
    """Return the sliders of a built-in game of pegs, each widened to reach its present value."""
    if game.wording.style != "pegs" or game.own_lists:
        return []
    sliders = []
    for name, label, low, high in _SLIDERS:
        value = int(game.options[name])
        ends = {"low": min(low, value), "high": max(high, value)}
        sliders.append({"name": name, "label": label, "value": value, **ends})
    return sliders


class AssistWidget(_BoardWidget):
    """A board on which the user enters a game that is played elsewhere, and gets advice.

    The browser edits the rows. It sends "read" to have a typed guess checked and made into a row,
    and "moves" with all the rows after each change. A move whose clue is yet to come has none.
    """

    def __init__(self, game: Game) -> None:
        self._game = game
        # This has every row. One that waits for its clue has a placeholder for it.
        self._position = Position.start(game)
        # These count from 0.
        self._waiting_rows: list[int] = []
        super().__init__("assist")

    @property
    def moves(self) -> tuple[Move, ...] | tuple[BoardsMove, ...]:
        """Each guess so far with its clue, up to the first that waits for one."""
        first_waiting = min(self._waiting_rows, default=None)
        return self._position.moves[:first_waiting]

    def _act(self, message: JsonObject) -> JsonObject:
        """Read a guess as a row, or replace all the moves."""
        if message["do"] == "read":
            # What is valid may depend on the rows above, as when the first gives Mathler's target.
            above = [move.guess for move in self._position.moves[: message.get("row")]]
            guesses = [*above, message["guess"]]
            position = position_of(self._game, [{"guess": guess} for guess in guesses])
            return {"read": asdict(position_view(position, editable=True).rows[-1])}
        if message["do"] == "moves":
            moves = message["moves"]
            self._position = position_of(self._game, moves)
            self._waiting_rows = [row for row, move in enumerate(moves) if "clue" not in move]
        return {}

    def _describe(self) -> JsonObject:
        """Return the board, the advice and the rows that wait for their clues."""
        with_clues = self._position.before(len(self.moves))
        if with_clues.game.missing_input(with_clues.longest_board.moves):
            view = position_view(self._position, editable=True)
            return {"view": asdict(view), "advice": None, "waiting": self._waiting_rows}
        advised = advice_view(Assist(with_clues), Solver(), _SUGGESTION_COUNT)
        # The advice has a board of its own, but that lacks the rows that wait.
        view = position_view(self._position, editable=True) if self._waiting_rows else advised.view
        return {"view": asdict(view), "advice": asdict(advised), "waiting": self._waiting_rows}
