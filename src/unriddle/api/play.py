"""Requests for choosing a game and playing it. Each request replays the whole game."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

from annotated_types import Interval, MaxLen

from unriddle.alphametics.puzzle import CLASSIC_PUZZLES
from unriddle.api.bodies import (
    MAX_UPLOAD_BYTES,
    Body,
    GameBody,
    Guesses,
    Setup,
    Typed,
    game_of,
    lists_in,
)
from unriddle.api.strategy import BOUNDED_STRATEGIES
from unriddle.games.registry import GAME_TYPES
from unriddle.jobs.play import open_challenge, resolve_host
from unriddle.model import Game, Option, Position
from unriddle.model.options import READING_OPTIONS
from unriddle.playing.challenge import (
    LIST_TITLES,
    challenge_code,
    looks_like_challenge,
    read_challenge,
)
from unriddle.playing.hosts import Host
from unriddle.playing.play import Play
from unriddle.stored.editions import edition_that_reads
from unriddle.strategies.quick import QuickSolver
from unriddle.views.board import View
from unriddle.views.play import PlayHint, hint_view, play_view, variant_notes
from unriddle.views.position import position_view

Code = Annotated[str, MaxLen(16_000)]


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
class EmptyBoard:
    """A game's empty board, and how its word lists were read."""

    view: View
    notices: list[str]
    # Equal for setups that describe the same game.
    identity: str
    # Where `stored` needs them: the options under which an earlier release took those guesses.
    options: dict[str, int | str]


class SetupBody(GameBody, total=False):
    """`stored` are guesses that this setup was once found to take."""

    stored: Guesses


class PlayBody(GameBody, total=False):
    """`host` begins as `random` (the default), `daily`, `adversary` or a challenge code, which
    brings its own game. From then on it is the last reply's. The share text counts hints and undos.
    """

    host: Code
    guesses: Guesses
    gave_up: bool
    hints: Annotated[int, Interval(ge=0, le=10**6)]
    undos: Annotated[int, Interval(ge=0, le=10**6)]


class HintBody(PlayBody, total=False):
    """Step 1 says how many secrets remain, and 2 adds a guess. `seen` is the step already taken."""

    step: Literal[1, 2]
    seen: Literal[0, 1, 2]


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
    identity: str
    # What sets a daily game apart from the usual one, such as "length 6".
    variant: list[str]


@dataclass(frozen=True)
class ChallengeCode:
    code: str


class CodeBody(Body):
    code: Code


@dataclass(frozen=True)
class Invitation:
    """What a code asks for: for each list, its number of words, which version 1 does not give."""

    game: str
    options: dict[str, int | str]
    lists: dict[str, int | None]


def games() -> Catalogue:
    """The games and their options, the strategies, and alphametics with their largest digits."""
    found = [
        GameInfo(t.name, t.wording.title, t.summary, list(t.options)) for t in GAME_TYPES.values()
    ]
    puzzles = [(text.replace("==", "="), largest) for text, largest in CLASSIC_PUZZLES]
    return Catalogue(found, list(BOUNDED_STRATEGIES), puzzles, MAX_UPLOAD_BYTES)


def setup(body: SetupBody) -> EmptyBoard:
    """Checks a game's options and word lists, and gives its empty board."""
    asked = game_of(body["setup"])
    game = edition_that_reads(asked, body.get("stored", ()))
    options = {} if game is asked else dict(game.options)
    return EmptyBoard(
        position_view(Position.start(game)), list(game.notices), _identity(game), options
    )


def play(body: PlayBody, key: bytes) -> Played:
    """The board after these guesses. To undo, leave out the last."""
    host, now = _replay(body, key)
    why = now.why() if now.guesses else []
    game, challenge = now.game, now.challenge() if now.over else None
    options, notices = dict(game.options), list(game.notices)
    kind = _identity(game), variant_notes(now)
    return Played(host, options, game.own_lists, play_view(now), why, challenge, notices, *kind)


def hint(body: HintBody, key: bytes) -> PlayHint:
    """A hint, drawn from the clues alone."""
    now = replace(_replay(body, key)[1], hint_step=body.get("seen", 0))
    return hint_view(*now.hint(body.get("step", 1), QuickSolver(threads=1)))


def challenge(body: ChallengeBody) -> ChallengeCode:
    """A code that sets a friend this secret."""
    game = game_of(body["setup"])
    return ChallengeCode(challenge_code(game, Host.with_secrets(game, body["secret"]).secrets))


def invitation(body: CodeBody) -> Invitation:
    """The game that a code sets, and the word lists that its receiver must load."""
    sent = read_challenge(body["code"])
    lists: dict[str, int | None] = {name: each.words for name, each in sent.list_names.items()}
    return Invitation(
        sent.name, sent.options, lists or dict.fromkeys(LIST_TITLES if sent.own_lists else ())
    )


def _identity(game: Game) -> str:
    return f"{game.name} {game.identity[:16]}" + f" {game.boards}" * (game.boards > 1)


def _replay(body: PlayBody, key: bytes) -> tuple[str, Play]:
    game, name, host = _host(body["setup"], body.get("host", "random"), key)
    now = Play.start(game, host, body.get("guesses", ()))
    now = replace(now, hints=body.get("hints", 0), undos=body.get("undos", 0))
    return name, now.give_up() if body.get("gave_up") else now


def _host(setup: Setup, name: str, key: bytes) -> tuple[Game, str, Host]:
    if looks_like_challenge(name):
        sent = read_challenge(name)
        saved = {n: value for n, value in setup.get("options", {}).items() if n in READING_OPTIONS}
        uploads = {
            option: data for option, data in lists_in(setup).items() if option in LIST_TITLES
        }
        lists = {**uploads, **saved} if sent.own_lists else {}
        game, host = open_challenge(name, sent, lists)
        return game, name, host
    return resolve_host(game_of(setup), name, key)
