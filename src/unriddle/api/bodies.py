"""What requests may hold, and the game that a request describes."""

import base64
from collections.abc import Iterable
from typing import Annotated, NotRequired

from annotated_types import MaxLen
from typing_extensions import TypedDict

from unriddle.games.registry import game_type
from unriddle.jobs.request import GameRequest
from unriddle.model import Board, Game, Position
from unriddle.util.errors import BadFile, BadOption, quoted
from unriddle.util.limits import MAX_MOVES, MAX_REQUEST_BYTES

TOO_LARGE = f"the request is over the limit of {MAX_REQUEST_BYTES // 10**6} MB"
# What is left of a request's 1 MB once a list is in base64 and the moves are added.
MAX_UPLOAD_BYTES = 700_000

Typed = Annotated[str, MaxLen(2000)]
Guesses = Annotated[list[Typed], MaxLen(MAX_MOVES)]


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
    return request_of(setup).game()


def request_of(setup: Setup) -> GameRequest:
    kind = game_type(setup["game"])
    options, uploads = setup.get("options", {}), setup.get("lists", {})
    listed = {option.name for option in kind.options if option.kind == "words"}
    # The engine would read such an option's text as a path.
    for option in sorted(listed.intersection(options)):
        raise BadOption(f"{option} cannot name a file here; send its content under lists")
    for option in sorted(uploads.keys() - listed):
        raise BadOption(f"{kind.name} takes no list called {quoted(option)}")
    return GameRequest(kind, {**options, **lists_in(setup)}, from_form=True)


def lists_in(setup: Setup) -> dict[str, bytes]:
    return {option: _decoded(option, upload) for option, upload in setup.get("lists", {}).items()}


def board_in(body: PositionBody) -> Board:
    """For a route that needs one board."""
    game = Position.start(game_of(body["setup"])).board.game
    return position_of(game, body.get("moves", ())).board


def position_in(body: PositionBody) -> Position:
    return position_of(game_of(body["setup"]), body.get("moves", ()))


def position_of(game: Game, moves: Iterable[TypedMove]) -> Position:
    def blank(guess: str) -> object:
        return (
            game.blank_clue(guess) if game.boards == 1 else [game.blank_clue(guess)] * game.boards
        )

    return Position.read(
        game, [(m["guess"], m["clue"] if "clue" in m else blank(m["guess"])) for m in moves]
    )


def _decoded(option: str, upload: Upload) -> bytes:
    try:
        return base64.b64decode(upload["base64"], validate=True)
    except ValueError:
        raise BadFile(f"the list of {option} is not valid base64") from None
