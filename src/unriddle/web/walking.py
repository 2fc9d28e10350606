"""The routes for studying a strategy. No tree is built: positions are worked out on demand."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import Field

from unriddle.coach.bench import Bench, draw_secrets
from unriddle.coach.view import View, view_of
from unriddle.core.clue import Move
from unriddle.core.errors import TooLarge
from unriddle.core.game import Game
from unriddle.core.limits import MAX_MOVES
from unriddle.core.options import check_choice
from unriddle.core.position import Position
from unriddle.search import solver as solvers
from unriddle.web.bodies import Body, GameBody, Guesses, PositionBody, Typed
from unriddle.web.replies import Fork, fork
from unriddle.web.routing import post, router

routes = router("strategy")

# `optimal` has no bound on its work.
STRATEGIES = tuple(name for name in solvers.STRATEGIES if name != "optimal")
# Guesses times secrets for a one-step rule: a second or two.
_MOST_PAIRS = 1_200_000_000
_MOST_GAMES = 5000
# The games played unless more are asked for: all of a small game, or else a sample.
_SMALL, _SAMPLE, _UNLISTED_SAMPLE = 1500, 200, 20
# One request's work: positions that need a search, and guesses of any kind.
_SEARCHES, _GUESSES = 16, 1000


class StrategyBody(GameBody):
    strategy: Typed = Field("auto", description=f"One of {', '.join(STRATEGIES)}.")
    first: Typed | None = Field(None, description="An opening guess in place of the strategy's.")

    def solver(self, game: Game) -> solvers.Solver:
        check_choice("strategy", self.strategy, STRATEGIES)
        pairs = game.secrets.census().size * (game.guesses or game.secrets).census().size
        if self.strategy not in ("auto", "simple") and pairs > _MOST_PAIRS:
            raise TooLarge(
                f"{self.strategy} would weigh more than the page's limit of {_MOST_PAIRS:,} pairs "
                "of guess and secret; use auto, or the command unriddle bench"
            )
        return solvers.Solver(self.strategy, self.first, threads=1)


class NodeBody(StrategyBody, PositionBody):
    pass


class Cursor(Body):
    """The guesses that each finished game took, and those of the game under way."""

    turns: list[Annotated[int, Field(ge=1, le=MAX_MOVES)]] = Field(
        default=[], max_length=_MOST_GAMES
    )
    guesses: Guesses = Field(default=[])


class SpreadBody(StrategyBody):
    games: int | None = Field(None, ge=1, le=_MOST_GAMES, description="How many secrets to play.")
    cursor: Cursor = Field(Cursor(), description="The `cursor` of the last reply, to go on.")


@dataclass(frozen=True)
class Node:
    """A position of the tree. `fork` is null where the game is won or nothing fits."""

    view: View
    fork: Fork | None


@dataclass(frozen=True)
class Spread:
    """The games so far, out of `goal`. `cursor` is null once they are all played."""

    games: int
    goal: int
    # The most that `games` may ask for, and the secrets that they are drawn from.
    most: int
    secrets: int
    common_only: bool
    distribution: dict[int, int]
    mean: float | None
    # Half the width of a sample's 95% interval.
    margin: float | None
    cursor: Cursor | None


@post(routes, "/strategy/node", "advice")
def node(body: NodeBody) -> Node:
    """The strategy's guess after these moves, and where each clue leads."""
    position = body.position()
    solver = body.solver(position.game)
    guesses = [] if position.won else solver.advise(position, 1).guesses
    view = view_of(position, "won" if position.won else "playing")
    return Node(view, fork(position, guesses[0]) if guesses else None)


@post(routes, "/strategy/spread", "slow")
def spread(body: SpreadBody) -> Spread:
    """A bounded share of the work on a strategy's distribution of guesses.

    The secrets are those that `play` picks from, in a fixed random order and equally weighted.
    """
    game = body.setup.build()
    space = game.common or game.secrets
    size = space.census().size
    usual = size if size <= _SMALL else _SAMPLE if space.listed() else _UNLISTED_SAMPLE
    secrets = draw_secrets(replace(game, secrets=space), min(body.games or usual, size), 0)
    cursor = _advanced(game, body.solver(game), secrets, body.cursor)
    played = len(cursor.turns)
    bench = Bench.of(game, body.strategy, cursor.turns, sampled=played < size) if played else None
    return Spread(
        played,
        len(secrets),
        min(size, _MOST_GAMES),
        size,
        game.common is not None,
        dict(sorted(Counter(cursor.turns).items())),
        bench.mean if bench else None,
        bench.margin if bench else None,
        cursor if played < len(secrets) else None,
    )


def _advanced(game: Game, solver: solvers.Solver, secrets: list[str], cursor: Cursor) -> Cursor:
    turns, guesses = cursor.turns[: len(secrets)], list(map(game.read_guess, cursor.guesses))
    searched: set[tuple[Move, ...]] = set()
    for _ in range(_GUESSES):
        if len(turns) == len(secrets) or len(searched) == _SEARCHES:
            break
        secret, position = secrets[len(turns)], Position(game)
        for guess in guesses:
            position = position.after(guess, game.clue_for(guess, secret))
        if position.won:
            turns, guesses = [*turns, len(guesses)], []
            continue
        if len(guesses) == MAX_MOVES or not (advised := solver.advise(position, 1).guesses):
            raise TooLarge("the strategy could not finish a game within its bound on work")
        guesses.append(advised[0])
        size, exact = position.candidates.census()
        if size > 2 or not exact:
            searched.add(position.moves)
    return Cursor(turns=turns, guesses=guesses)
