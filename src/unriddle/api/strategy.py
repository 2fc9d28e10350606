"""Requests for studying a strategy. No tree is built: positions are worked out on demand."""

from dataclasses import dataclass, replace
from typing import Annotated

from annotated_types import Interval, MaxLen

from unriddle.analysis.bench import Bench, draw_secrets
from unriddle.analysis.openers import rank_openers
from unriddle.api.bodies import Body, GameBody, Guesses, PositionBody, Typed, board_in, game_of
from unriddle.model import Game, Position
from unriddle.search.opening import read_opening
from unriddle.strategies.solver import STRATEGIES, Solver
from unriddle.util.errors import TooLarge, check_choice
from unriddle.util.limits import MAX_MOVES
from unriddle.views.board import View, board_view
from unriddle.views.openers import OpenersText, openers_words
from unriddle.views.splits import BRANCHES_PER_PAGE, Fork, fork_view

# `optimal` has no bound on its work.
BOUNDED_STRATEGIES = tuple(name for name in STRATEGIES if name != "optimal")
# Guesses times secrets for a one-step rule: a second or two.
_MOST_PAIRS = 1_200_000_000
_MOST_GAMES, _MOST_BRANCHES = 5000, 2000
# The games played unless more are asked for: all of a small game, or else a sample.
_SMALL, _SAMPLE, _UNLISTED_SAMPLE = 1500, 200, 20
# One request's work: positions that need a search, and guesses of any kind.
_SEARCHES, _GUESSES = 16, 1000
# Comparing an opening: guesses times secrets, its length, and the rivals shown.
_OPENER_PAIRS, _LONGEST_OPENING, _RIVALS = 250_000_000, 6, 3


class StrategyBody(GameBody, total=False):
    """`strategy` is `auto` unless given. `first` is a fixed opening: a guess, or several."""

    strategy: Typed
    first: Typed | Guesses | None


class NodeBody(StrategyBody, PositionBody, total=False):
    """A strategy, and the moves so far. Of the clues, largest first, `skip` some and `take` 250."""

    skip: Annotated[int, Interval(ge=0, le=10**9)]
    take: Annotated[int, Interval(ge=1, le=_MOST_BRANCHES)]


class Cursor(Body, total=False):
    """The guesses that each finished game took, and those of the game under way."""

    turns: Annotated[list[Annotated[int, Interval(ge=1, le=MAX_MOVES)]], MaxLen(_MOST_GAMES)]
    guesses: Guesses


class SpreadBody(StrategyBody, total=False):
    """How many secrets to play, and the `cursor` of the last reply, to go on."""

    games: Annotated[int, Interval(ge=1, le=_MOST_GAMES)] | None
    cursor: Cursor


class OpenersBody(GameBody, total=False):
    """`first` is the player's own opening, if any: a guess, or several."""

    first: Typed | Guesses | None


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


def node(body: NodeBody) -> Node:
    """The strategy's guess after these moves, and where each clue leads."""
    board = board_in(body)
    solver = _solver(body, board.game)
    guess = None if board.won else solver.next_guess(Position.of(board))
    view = board_view(board, "won" if board.won else "playing")
    part = body.get("skip", 0), body.get("take", BRANCHES_PER_PAGE)
    return Node(view, fork_view(board, guess, *part) if guess else None)


def spread(body: SpreadBody) -> Spread:
    """A bounded share of the work on a strategy's distribution of guesses.

    The secrets are those that `play` picks from, in a fixed random order and equally weighted.
    """
    game = Position.start(game_of(body["setup"])).board.game
    space = game.host_secrets or game.secrets
    size = space.count().size
    usual = size if size <= _SMALL else _SAMPLE if space.to_listing() else _UNLISTED_SAMPLE
    secrets = draw_secrets(replace(game, secrets=space), min(body.get("games") or usual, size), 0)
    cursor = _advanced(game, _solver(body, game), secrets, body.get("cursor", {}))
    played = len(cursor["turns"])
    bench = Bench.from_guess_counts(game, "", cursor["turns"], sampled=played < size)
    return Spread(
        played,
        len(secrets),
        min(size, _MOST_GAMES),
        size,
        game.host_secrets is not None,
        bench.distribution,
        bench.mean if played else None,
        bench.margin,
        cursor if played < len(secrets) else None,
    )


def openers(body: OpenersBody) -> OpenersText:
    """An opening beside the best of its length that a short search finds."""
    game = game_of(body["setup"])
    own = read_opening(game, body.get("first"))
    if len(own) > _LONGEST_OPENING:
        raise TooLarge(f"the page compares openings of up to {_LONGEST_OPENING} guesses")
    tries = [own] if own else []
    found = rank_openers(game, None, _RIVALS, tries, effort=1, pair_limit=_OPENER_PAIRS)
    return openers_words(found, brief=True)


def _solver(body: StrategyBody, game: Game) -> Solver:
    strategy = body.get("strategy", "auto")
    check_choice("strategy", strategy, BOUNDED_STRATEGIES)
    pairs = game.secrets.count().size * game.guesses.count().size
    if strategy not in ("auto", "simple") and pairs > _MOST_PAIRS:
        raise TooLarge(
            f"{strategy} would weigh more than the page's limit of {_MOST_PAIRS:,} pairs "
            "of guess and secret; use auto, or the command unriddle bench"
        )
    return Solver(strategy, body.get("first"), threads=1)


def _advanced(game: Game, solver: Solver, secrets: list[str], cursor: Cursor) -> Cursor:
    turns = cursor.get("turns", [])[: len(secrets)]
    guesses = list(map(game.read_guess, cursor.get("guesses", ())))
    searched: set[tuple[object, ...]] = set()
    for _ in range(_GUESSES):
        if len(turns) == len(secrets) or len(searched) == _SEARCHES:
            break
        secret, position = secrets[len(turns)], Position.start(game)
        for guess in guesses:
            position = position.after_guess(guess, (secret,))
        if position.won:
            turns, guesses = [*turns, len(guesses)], []
            continue
        if len(guesses) == MAX_MOVES or not (advised := solver.next_guess(position)):
            raise TooLarge("the strategy could not finish a game within its bound on work")
        guesses.append(advised)
        size, exact = position.remaining
        if size > 2 or not exact:
            searched.add(position.moves)
    return Cursor(turns=turns, guesses=guesses)
