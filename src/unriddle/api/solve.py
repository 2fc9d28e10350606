"""Requests for a game played elsewhere: reading its moves, advising, and reviewing it."""

from dataclasses import replace
from typing import Annotated, NotRequired

from annotated_types import Interval

from unriddle.analysis.review import review_with
from unriddle.api.bodies import GameBody, Guesses, PositionBody, Typed, game_of, position_in
from unriddle.model import Game, Position
from unriddle.playing.assist import Assist
from unriddle.reading.share import read_pasted
from unriddle.search.quick import QuickSolver, is_hurried
from unriddle.search.solver import USUAL_TOP, Solver
from unriddle.util.errors import Malformed, TooLarge, reads
from unriddle.views.advice import Advice, advice
from unriddle.views.board import View, view_of
from unriddle.views.review import Judgement, judgement

# A review searches once a turn.
_MOST_REVIEWED = 40


class SolveBody(PositionBody, total=False):
    """`top` is how many suggestions and candidates to give: 10 unless given."""

    top: Annotated[int, Interval(ge=1, le=50)]


class PasteBody(GameBody):
    """Moves, or a share grid with its guesses, in any usual form."""

    text: str


class ReviewBody(GameBody):
    """An entry may hold several guesses. The secret is the last of them, unless it is given."""

    guesses: Guesses
    secret: NotRequired[Typed | None]


def board(body: PositionBody) -> View:
    """The moves as they were read, without any search."""
    return view_of(position_in(body), edited=True)


def paste(body: PasteBody) -> View:
    """The moves in a pasted text."""
    game = game_of(body["setup"])
    if not (moves := read_pasted(game, body["text"])):
        raise Malformed("there are no moves in this text")
    return view_of(Position.read(game, moves), edited=True)


def solve(body: SolveBody) -> Advice:
    """The best guesses and likeliest secrets, or the repairs if nothing fits."""
    return advice(Assist(position_in(body)), Solver(threads=1), body.get("top", USUAL_TOP))


def solve_quickly(body: SolveBody) -> Advice:
    """As `solve`, but at once: in the middle of a word game it looks only one step ahead."""
    assist = Assist(position_in(body))
    found = advice(assist, QuickSolver(threads=1), body.get("top", USUAL_TOP))
    return replace(found, provisional=is_hurried(assist.position.widened))


def review(body: ReviewBody) -> Judgement:
    """Each turn's luck and guesses lost, and how its guess and the engine's split the secrets."""
    game = game_of(body["setup"])
    guesses = [guess for line in body["guesses"] for guess in _guesses_in(game, line)]
    if len(guesses) > _MOST_REVIEWED:
        raise TooLarge(f"the page reviews up to {_MOST_REVIEWED} guesses; the command takes more")
    return judgement(review_with(Solver(threads=1), game, guesses, body.get("secret")))


def _guesses_in(game: Game, line: str) -> list[str]:
    whole = reads(game.read_code, line) or game.alphabet.named
    return [line] if whole else line.replace(",", " ").split()
