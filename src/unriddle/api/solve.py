"""Requests for a game played elsewhere: reading its moves, advising, and reviewing it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, NotRequired

from annotated_types import Interval

from unriddle.analysis.review import review_with
from unriddle.api.bodies import GameBody, Guesses, PositionBody, Setup, Typed, game_of, state_in
from unriddle.model import Game, State
from unriddle.model.boards import read_state
from unriddle.playing.assist import Assist
from unriddle.reading.boards import boards_in, played_rows, typed_rows
from unriddle.reading.share import from_hard_mode, read_played
from unriddle.search.quick import QuickSolver, is_hurried
from unriddle.search.solver import USUAL_TOP, Solver
from unriddle.util.errors import Malformed, TooLarge, reads
from unriddle.views.advice import Advice, advice
from unriddle.views.board import View
from unriddle.views.boards import state_view
from unriddle.views.review import Judgement, judgement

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
    return state_view(state_in(body), edited=True)


def paste(body: PasteBody) -> Pasted:
    """The moves in a pasted text."""
    typed = body.get("guesses", ())
    game = _with_boards(body["setup"], body["text"], typed)
    if not (moves := typed_rows(game, body["text"], typed)):
        raise Malformed("there are no moves in this text")
    view = state_view(read_state(game, moves), edited=True)
    return Pasted(**vars(view), starred=_is_starred(game, body["text"]))


def solve(body: SolveBody) -> Advice:
    """The best guesses and likeliest secrets, or the repairs if nothing fits."""
    return _advice(body, state_in(body), Solver(threads=1))


def solve_quickly(body: SolveBody) -> Advice:
    """As `solve`, but at once: in the middle of a word game it looks only one step ahead."""
    position = state_in(body)
    found = _advice(body, position, QuickSolver(threads=1))
    return replace(found, provisional=is_hurried(position.widened))


def review(body: ReviewBody) -> Judgement:
    """Each turn's luck and guesses lost, and how its guess and the engine's split the secrets."""
    game = _with_boards(body["setup"], body["guesses"])
    guesses = played_rows(game, body["guesses"])
    if len(guesses) > _MOST_REVIEWED:
        raise TooLarge(f"the page reviews up to {_MOST_REVIEWED} guesses; the command takes more")
    starred = _is_starred(game, body["guesses"])
    game = replace(game, mode="hard") if starred else game
    judged = judgement(review_with(Solver(threads=1), game, guesses, body.get("secret")))
    hard = ["the grid has hard mode's star, so this is judged in hard mode"] * starred
    return replace(judged, notices=hard + judged.notices)


def _with_boards(setup: Setup, texts: str | list[str], typed: Sequence[str] = ()) -> Game:
    """The game, with as many boards as the text shows."""
    game, boards = game_of(setup), boards_in(texts)
    if boards == 1 or reads(played_rows, game, texts) or reads(typed_rows, game, texts, typed):
        return game
    return game_of({**setup, "options": {**setup.get("options", {}), "boards": boards}})


def _is_starred(game: Game, texts: str | list[str]) -> bool:
    return (
        game.boards == 1
        and game.mode == "normal"
        and "hard" in game.rule.modes
        and from_hard_mode(texts)
    )


def _advice(body: SolveBody, position: State, solver: Solver) -> Advice:
    tries = [guess for guess, _ in read_played(position.game, body.get("tries", ""))]
    if len(tries) > _MOST_TRIED:
        raise TooLarge(f"the page judges up to {_MOST_TRIED} ideas at once; the command takes more")
    return advice(Assist(position), solver, body.get("top", USUAL_TOP), tries)
