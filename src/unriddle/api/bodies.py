"""What requests may hold, and the game that a request describes."""

import base64
import hashlib
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Annotated, NotRequired

from annotated_types import MaxLen
from typing_extensions import TypedDict

from unriddle.games.registry import game_type
from unriddle.model import Game, Position, State
from unriddle.model.boards import read_state
from unriddle.util.cache import remembered
from unriddle.util.errors import BadFile, BadOption, quoted
from unriddle.util.limits import MAX_MOVES, MAX_REQUEST_BYTES

TOO_LARGE = f"the request is over the limit of {MAX_REQUEST_BYTES // 10**6} MB"
# What is left of a request's 1 MB once a list is in base64 and the moves are added.
MAX_UPLOAD_BYTES = 700_000

Typed = Annotated[str, MaxLen(2000)]
Guesses = Annotated[list[Typed], MaxLen(MAX_MOVES)]


def _nbytes(game: Game) -> int:
    spaces = game.secrets, game.guesses, game.favoured, game.hosted
    return sum(space.nbytes() for space in spaces if space)


_uploaded_games = remembered(32_000_000, _nbytes)


class Body(TypedDict):
    """A JSON object."""


class Upload(Body):
    """The bytes of a word list, in any form that the command line reads."""

    base64: str


class Setup(Body):
    """A game and its options, as `games` lists them. Those that take words go under `lists`."""

    game: Typed
    options: NotRequired[Annotated[dict[Typed, int | Typed], MaxLen(20)]]
    lists: NotRequired[Annotated[dict[Typed, Upload], MaxLen(3)]]


class GameBody(Body):
    setup: Setup


class TypedMove(Body):
    """As a person would type it. Without a clue, the row gets a blank one."""

    guess: Typed
    clue: NotRequired[Typed]


class PositionBody(GameBody, total=False):
    moves: Annotated[list[TypedMove], MaxLen(MAX_MOVES)]


def game_of(setup: Setup) -> Game:
    kind = game_type(setup["game"])
    options, uploads = setup.get("options", {}), setup.get("lists", {})
    listed = {option.name for option in kind.options if option.kind == "words"}
    # The engine would read such an option's text as a path.
    for option in sorted(listed.intersection(options)):
        raise BadOption(f"{option} cannot name a file here; send its content under lists")
    for option in sorted(uploads.keys() - listed):
        raise BadOption(f"{kind.name} takes no list called {quoted(option)}")
    given = {**options, **lists_in(setup)}
    return kept_game(kind, given, lambda: kind.game(given))


def lists_in(setup: Setup) -> dict[str, bytes]:
    return {option: _decoded(option, upload) for option, upload in setup.get("lists", {}).items()}


def kept_game(recipe: Hashable, given: Mapping[str, object], build: Callable[[], Game]) -> Game:
    """Every request of a game carries its lists again, and they need be read only once."""
    digests = {
        n: hashlib.sha256(data).digest() for n, data in given.items() if isinstance(data, bytes)
    }
    key = recipe, frozenset({**given, **digests}.items())
    return _uploaded_games(key, build) if digests else build()


def position_in(body: PositionBody) -> Position:
    """For a route that needs one board."""
    game = Position.read(game_of(body["setup"])).game
    return state_of(game, body.get("moves", ())).longest


def state_in(body: PositionBody) -> State:
    return state_of(game_of(body["setup"]), body.get("moves", ()))


def state_of(game: Game, moves: Iterable[TypedMove]) -> State:
    def blank(guess: str) -> object:
        return (
            game.blank_clue(guess) if game.boards == 1 else [game.blank_clue(guess)] * game.boards
        )

    return read_state(
        game, [(m["guess"], m["clue"] if "clue" in m else blank(m["guess"])) for m in moves]
    )


def _decoded(option: str, upload: Upload) -> bytes:
    try:
        return base64.b64decode(upload["base64"], validate=True)
    except ValueError:
        raise BadFile(f"the list of {option} is not valid base64") from None
