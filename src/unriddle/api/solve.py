"""Requests for a game played elsewhere: reading its moves, advising, and reviewing it."""

from dataclasses import dataclass, replace
from typing import Annotated, NotRequired

from annotated_types import Interval

from unriddle.api.bodies import (
    GameBody,
    Guesses,
    PositionBody,
    Typed,
    game_of,
    position_in,
    request_of,
)
from unriddle.jobs import review as review_job
from unriddle.jobs import solve as solve_job
from unriddle.model import Position
from unriddle.playing.assist import Assist
from unriddle.reading.share import read_pasted_rows
from unriddle.strategies.quick import QuickSolver, uses_quick_estimates
from unriddle.strategies.ranking import DEFAULT_TOP
from unriddle.strategies.solver import Solver
from unriddle.util.errors import Malformed, TooLarge
from unriddle.views.advice import Advice, advice_view
from unriddle.views.board import View
from unriddle.views.position import position_view
from unriddle.views.review import ReviewView, review_view

# Each turn of a review, and each idea, is a search.
_MOST_REVIEWED, _MOST_TRIED = 40, 5


class SolveBody(PositionBody, total=False):
    """`top` is how many suggestions and candidates to give: 10 unless given.

    `tries` is a text with the user's own ideas, which get the same figures.
    """

    top: Annotated[int, Interval(ge=1, le=50)]
    tries: Typed


class PasteBody(GameBody):
    """Moves, or a share grid, in any usual form. A grid's guesses may be given apart."""

    text: str
    guesses: NotRequired[Guesses]


class ReviewBody(GameBody):
    """Lines of guesses, moves or a share grid. The secret is the last guess, unless it is given."""

    guesses: Guesses
    secret: NotRequired[Typed | None]


@dataclass(frozen=True)
class Pasted(View):
    """`starred` says that the grid is from hard mode, although this game is in normal mode."""

    starred: bool


def board(body: PositionBody) -> View:
    """The moves as they were read, without any search."""
    return position_view(position_in(body), editable=True)


def paste(body: PasteBody) -> Pasted:
    """The moves in a pasted text."""
    request, typed = request_of(body["setup"]), body.get("guesses", ())
    position = solve_job.read_position(request, body["text"], lambda _: None, typed=typed)
    if not position.moves:
        raise Malformed("there are no moves in this text")
    # The page asks before it changes the mode of a game that is under way.
    mode = game_of(body["setup"]).mode
    view = replace(position_view(position, editable=True), mode=mode)
    return Pasted(**vars(view), starred=position.game.mode != mode)


def solve(body: SolveBody) -> Advice:
    """The best guesses and likeliest secrets, or the repairs if nothing fits."""
    return _advice(body, position_in(body), Solver(threads=1))


def solve_quickly(body: SolveBody) -> Advice:
    """As `solve`, but at once: in the middle of a word game it looks only one step ahead."""
    position = position_in(body)
    found = _advice(body, position, QuickSolver(threads=1))
    return replace(found, provisional=uses_quick_estimates(position.widened))


def review(body: ReviewBody) -> ReviewView:
    """Each turn's luck and guesses lost, and how its guess and the engine's split the secrets."""
    request, secret, notices = request_of(body["setup"]), body.get("secret"), list[str]()
    game, rows = review_job.game_and_guesses(request, body["guesses"], secret, notices.append)
    if len(rows) > _MOST_REVIEWED:
        raise TooLarge(f"the page reviews up to {_MOST_REVIEWED} guesses; the command takes more")
    judged = review_view(review_job.review(Solver(threads=1), game, rows, secret))
    return replace(judged, notices=notices + judged.notices)


def _advice(body: SolveBody, position: Position, solver: Solver) -> Advice:
    tries = [guess for guess, _ in read_pasted_rows(position.game, body.get("tries", ""))]
    if len(tries) > _MOST_TRIED:
        raise TooLarge(f"the page judges up to {_MOST_TRIED} ideas at once; the command takes more")
    return advice_view(Assist(position), solver, body.get("top", DEFAULT_TOP), tries)
