"""A reviewed game."""

from dataclasses import dataclass

from unriddle.analysis.review import Review, Turn
from unriddle.model import Count, Position
from unriddle.util.text import counted
from unriddle.views.board import View, view_of
from unriddle.views.phrases import Figures
from unriddle.views.splits import Fork, fork


@dataclass(frozen=True)
class TurnWords:
    left: str
    luck: str
    lost: str
    # What the clue did, and the earlier clues that the guess went against, if any.
    outcome: str
    ignored: str


@dataclass(frozen=True)
class ReviewWords:
    # Each with its label, its value, and how to read it.
    figures: list[tuple[str, str, str]]
    turns: list[TurnWords]
    table: Figures
    engine: str


@dataclass(frozen=True)
class JudgedTurn:
    turn: Turn
    played: Fork
    engine: Fork


@dataclass(frozen=True)
class Judgement:
    """A game turn by turn, and the engine's own game against the same secret."""

    view: View
    engine_view: View
    turns: list[JudgedTurn]
    luck: float | None
    guesses_lost: float
    exact: bool
    notices: list[str]
    words: ReviewWords


def review_words(review: Review) -> ReviewWords:
    game, turns, rows = review.position.game, [], []
    for row, turn in enumerate(review.turns, 1):
        before, left = (str(Count(size, turn.counted)) for size in (turn.before, turn.after))
        luck, lost = "-" if turn.luck is None else f"{turn.luck:.0f}", f"{turn.guesses_lost:.2f}"
        outcome = f"left {left} {game.wording.code}{'s' * (turn.after > 1)}"
        ignored = f"Guess {row} ignored a clue: {'; '.join(turn.ignored)}." * bool(turn.ignored)
        outcome = "won the game" if turn.guess == review.secret else outcome
        turns.append(TurnWords(left, luck, "about " * (not turn.exact) + lost, outcome, ignored))
        guess, engine = map(game.alphabet.shown, (turn.guess, turn.engine_guess))
        rows.append([f"{row} {guess}", before, left, luck, lost, _label(turn.exact), engine])
    figures = [("Expected guesses lost", f"{review.guesses_lost:.2f}", _label(review.exact))]
    if review.luck is not None:
        figures.append(("Luck", f"{review.luck:.0f}", "of 100, where 50 is average"))
    table = Figures(["You", "Before", "After", "Luck", "Lost", "", "Engine"], rows, "<>>>><<")
    found = f"{game.alphabet.shown(review.secret)} in {counted(len(review.engine_game), 'guess')}"
    return ReviewWords(figures, turns, table, f"The engine finds {found}")


def _label(exact: bool) -> str:
    return "exact" if exact else "estimated"


def judgement(review: Review) -> Judgement:
    game, moves = review.position.game, review.position.moves
    turns = []
    for row, turn in enumerate(review.turns):
        before = Position(game, moves[:row])
        turns.append(JudgedTurn(turn, fork(before, turn.guess), fork(before, turn.engine_guess)))
    view = view_of(review.position, "won" if review.position.won else "lost", secret=review.secret)
    engine = view_of(Position(game, review.engine_game), "won")
    totals = review.luck, review.guesses_lost, review.exact
    return Judgement(view, engine, turns, *totals, list(review.notices), review_words(review))
