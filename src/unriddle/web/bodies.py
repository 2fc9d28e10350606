"""What requests may hold, and the game that a request describes."""

import base64
import hashlib
from collections.abc import Mapping
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from unriddle.core.cache import Cache
from unriddle.core.errors import BadFile, BadOption, quoted
from unriddle.core.game import Game
from unriddle.core.limits import MAX_MOVES
from unriddle.core.position import Position
from unriddle.core.registry import game_type

# What is left of a request's 1 MB once a list is in base64 and the moves are added.
MAX_UPLOAD_BYTES = 700_000

Typed = Annotated[str, Field(max_length=2000, description="As a person would type it.")]
Guesses = Annotated[list[Typed], Field(max_length=MAX_MOVES)]


def _nbytes(game: Game) -> int:
    spaces = game.secrets, game.guesses, game.favoured, game.common
    return sum(space.nbytes() for space in spaces if space)


_uploaded_games: Cache[Game] = Cache(32_000_000, _nbytes)


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class Upload(Body):
    """A word list, in any form that the command line reads."""

    base64: str = Field(description="The file's bytes.")


class Setup(Body):
    """A game and its options, as `GET /games` lists them."""

    game: Typed = Field(examples=["wordle"])
    options: dict[Typed, int | Typed] = Field({}, max_length=20)
    lists: dict[Typed, Upload] = Field(
        {}, max_length=2, description="The options that take words, such as `answers`."
    )

    def build(self) -> Game:
        return self.build_as(self.game, self.options)

    def build_as(self, name: str, options: Mapping[str, int | str]) -> Game:
        """With this setup's lists."""
        kind = game_type(name)
        listed = {option.name for option in kind.options if option.kind == "words"}
        # The engine would read such an option's text as a path.
        for option in sorted(listed.intersection(options)):
            raise BadOption(f"{option} cannot name a file here; send its content under lists")
        for option in sorted(self.lists.keys() - listed):
            raise BadOption(f"{kind.name} takes no list called {quoted(option)}")
        if not self.lists:
            return kind.game(options)
        lists = {option: _decoded(option, upload) for option, upload in self.lists.items()}
        digests = {(option, hashlib.sha256(data).digest()) for option, data in lists.items()}
        key = kind, frozenset(options.items()), frozenset(digests)
        return _uploaded_games.get(key, lambda: kind.game({**options, **lists}))


def _decoded(option: str, upload: Upload) -> bytes:
    try:
        return base64.b64decode(upload.base64, validate=True)
    except ValueError:
        raise BadFile(f"the list of {option} is not valid base64") from None


class GameBody(Body):
    setup: Setup


class TypedMove(Body):
    guess: Typed = Field(examples=["crane"])
    clue: Typed = Field(examples=["--Y-G"])


class PositionBody(GameBody):
    moves: list[TypedMove] = Field([], max_length=MAX_MOVES)

    def position(self) -> Position:
        return Position.read(self.setup.build(), [(m.guess, m.clue) for m in self.moves])
