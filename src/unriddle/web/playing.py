"""The routes for choosing a game and playing it. Each request replays the whole game."""

from dataclasses import dataclass
from typing import Literal

from fastapi import Request
from pydantic import Field

from unriddle.alphametics.puzzle import CLASSICS
from unriddle.coach.challenge import challenge_code, looks_like_challenge, read_challenge
from unriddle.coach.hosts import Host
from unriddle.coach.play import Hint, Play
from unriddle.coach.view import View, view_of
from unriddle.core.game import Game
from unriddle.core.options import Option
from unriddle.core.position import Position
from unriddle.core.registry import game_types
from unriddle.web import tickets
from unriddle.web.bodies import MAX_UPLOAD_BYTES, GameBody, Guesses, Typed
from unriddle.web.hinting import QuickSolver
from unriddle.web.routing import post, router
from unriddle.web.walking import STRATEGIES

routes = router("play")


@dataclass(frozen=True)
class GameInfo:
    name: str
    title: str
    summary: str
    options: list[Option]


@dataclass(frozen=True)
class Catalogue:
    games: list[GameInfo]
    strategies: list[str]
    puzzles: list[tuple[str, int]]
    list_bytes: int


@dataclass(frozen=True)
class Table:
    """A game's empty board, and how its word lists were read."""

    view: View
    notices: list[str]


class PlayBody(GameBody):
    host: str = Field(
        "random",
        max_length=16_000,
        description="`random`, `daily`, `adversary` or a challenge code to begin with; from then "
        "on, the `host` of the last reply. A challenge brings its own game and options.",
    )
    guesses: Guesses = Field([])
    gave_up: bool = False
    hints: int = Field(0, ge=0, le=10**6, description="Counted in the share text, as undos are.")
    undos: int = Field(0, ge=0, le=10**6)


class HintBody(PlayBody):
    step: Literal[1, 2] = Field(1, description="1: how many secrets remain. 2: a good guess too.")


class ChallengeBody(GameBody):
    secret: Typed


@dataclass(frozen=True)
class Played:
    """A game in progress. Nothing here gives the secret away until the game is over."""

    host: str
    options: dict[str, int | str]
    own_lists: bool
    view: View
    why: list[str]
    challenge: str | None
    notices: list[str]


@dataclass(frozen=True)
class Challenge:
    code: str


@routes.get("/games", operation_id="games")
def games() -> Catalogue:
    """The games and their options, the strategies, and alphametics with their largest digits."""
    found = [
        GameInfo(t.name, t.wording.title, t.summary, list(t.options)) for t in game_types().values()
    ]
    puzzles = [(text.replace("==", "="), largest) for text, largest in CLASSICS]
    return Catalogue(found, list(STRATEGIES), puzzles, MAX_UPLOAD_BYTES)


@post(routes, "/setup")
def setup(body: GameBody) -> Table:
    """Checks a game's options and word lists, and gives its empty board."""
    game = body.setup.build()
    return Table(view_of(Position(game)), list(game.notices))


@post(routes, "/play")
def play(body: PlayBody, request: Request) -> Played:
    """The board after these guesses. To undo, leave out the last."""
    host, now = _replay(body, request.app.state.key)
    why = now.why() if now.guesses else []
    challenge = now.challenge() if now.over else None
    game = now.game
    options = dict(game.options)
    return Played(host, options, game.own_lists, now.view(), why, challenge, list(game.notices))


@post(routes, "/play/hint", "hints")
def hint(body: HintBody, request: Request) -> Hint:
    """A hint, drawn from the clues alone."""
    return _replay(body, request.app.state.key)[1].hint(body.step, QuickSolver(threads=1))


@post(routes, "/challenge")
def challenge(body: ChallengeBody) -> Challenge:
    """A code that sets a friend this secret."""
    game = body.setup.build()
    return Challenge(challenge_code(game, Host.keeping(game, body.secret).secret))


def _replay(body: PlayBody, key: bytes) -> tuple[str, Play]:
    game, name, host = _host(body, key)
    helps = {"hints": body.hints, "undos": body.undos}
    return name, Play.start(game, host, body.guesses, gave_up=body.gave_up, **helps)


def _host(body: PlayBody, key: bytes) -> tuple[Game, str, Host]:
    if looks_like_challenge(body.host):
        sent = read_challenge(body.host)
        own = body.setup if sent.own_lists and body.setup.lists else None
        game = own.build_as(sent.name, sent.options) if own else sent.game()
        return game, body.host, Host.keeping(game, sent.secret, unlisted=True)
    game = body.setup.build()
    # The coach's own token for a random game would let the page draw the same secret.
    name = tickets.issue(key, game) if body.host == "random" else body.host
    if name.startswith(tickets.PREFIX):
        return game, name, tickets.redeem(key, game, name)
    host = Host.read(game, name)
    return game, host.token, host
