"""The routes for a game played elsewhere: reading its moves, advising, and reviewing it."""

from dataclasses import replace

from pydantic import Field

from unriddle.coach.assist import Assist
from unriddle.coach.review import review_with
from unriddle.coach.view import View, view_of
from unriddle.core.errors import Malformed, TooLarge
from unriddle.core.game import Game
from unriddle.core.position import Position
from unriddle.reading.moves import reads
from unriddle.reading.share import read_pasted
from unriddle.search.solver import Solver
from unriddle.web.bodies import GameBody, Guesses, PositionBody, Typed
from unriddle.web.hinting import QuickSolver, is_hurried
from unriddle.web.replies import Advice, Judgement, advice, judgement
from unriddle.web.routing import post, router

routes = router("solve")

# A review searches once a turn.
_MOST_REVIEWED = 40


class SolveBody(PositionBody):
    top: int = Field(10, ge=1, le=50, description="How many suggestions and candidates to give.")


class PasteBody(GameBody):
    text: str = Field(description="Moves, or a share grid with its guesses, in any usual form.")


class ReviewBody(GameBody):
    guesses: Guesses = Field(description=f"Up to {_MOST_REVIEWED}; an entry may hold several.")
    secret: Typed | None = Field(None, description="The last guess, unless given.")


@post(routes, "/board")
def board(body: PositionBody) -> View:
    """The moves as they were read, without any search."""
    return view_of(body.position())


@post(routes, "/paste")
def paste(body: PasteBody) -> View:
    """The moves in a pasted text."""
    game = body.setup.build()
    if not (moves := read_pasted(game, body.text)):
        raise Malformed("there are no moves in this text")
    return view_of(Position(game, moves))


@post(routes, "/solve", "advice")
def solve(body: SolveBody) -> Advice:
    """The best guesses and likeliest secrets, or the repairs if nothing fits."""
    return advice(Assist(body.position()), Solver(threads=1), body.top)


@post(routes, "/solve/quick", "hints")
def solve_quickly(body: SolveBody) -> Advice:
    """As `solve`, but at once: in the middle of a word game it looks only one step ahead."""
    assist = Assist(body.position())
    found = advice(assist, QuickSolver(threads=1), body.top)
    return replace(found, provisional=is_hurried(assist.open_position))


@post(routes, "/review", "slow")
def review(body: ReviewBody) -> Judgement:
    """Each turn's luck and guesses lost, and how its guess and the engine's split the secrets."""
    game = body.setup.build()
    guesses = [guess for line in body.guesses for guess in _guesses_in(game, line)]
    if len(guesses) > _MOST_REVIEWED:
        raise TooLarge(
            f"the page reviews up to {_MOST_REVIEWED} guesses; the command line takes more"
        )
    return judgement(review_with(Solver(threads=1), game, guesses, body.secret))


def _guesses_in(game: Game, line: str) -> list[str]:
    return [line] if reads(game.read_code, line) or game.alphabet.named else _words(line)


def _words(line: str) -> list[str]:
    return line.replace(",", " ").split()
