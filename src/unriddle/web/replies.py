"""The plain data that the page and the notebook draw, gathered from the coach and the solver."""

from dataclasses import dataclass

from unriddle.coach.assist import Assist
from unriddle.coach.phrases import shown
from unriddle.coach.repair import Diagnosis
from unriddle.coach.review import Review, Turn
from unriddle.coach.view import Mark, View, row_of, view_of
from unriddle.core.clue import Move
from unriddle.core.position import Position
from unriddle.search.parts import split
from unriddle.search.ranking import Status, Suggestion
from unriddle.search.solver import Solver

# A long code can have a hundred thousand different clues.
_MOST_BRANCHES = 250


@dataclass(frozen=True)
class Candidate:
    code: str
    chance: float


@dataclass(frozen=True)
class Advice:
    """What to play next. `diagnosis` is set when no listed secret fits.

    `provisional` says that `solve` looks further ahead, and may suggest other guesses.
    """

    view: View
    status: Status
    suggestions: list[Suggestion]
    candidates: list[Candidate]
    sampled: bool
    diagnosis: Diagnosis | None
    notices: list[str]
    provisional: bool = False


@dataclass(frozen=True)
class Branch:
    """One clue that a guess can earn, and the secrets that would give it."""

    clue: str
    said: str
    marks: list[Mark] | None
    exact: int
    misplaced: int
    wins: bool
    size: int
    chance: float


@dataclass(frozen=True)
class Fork:
    """How a guess splits the secrets. `branches` holds the largest of its `parts`."""

    guess: str
    label: str
    secrets: int
    parts: int
    branches: list[Branch]
    sampled: bool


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


def advice(assist: Assist, solver: Solver, top: int) -> Advice:
    ranking, view = assist.rank(solver, top), assist.view()
    return Advice(
        view,
        ranking.status,
        list(ranking),
        [Candidate(*pair) for pair in zip(ranking.candidates, ranking.chances, strict=True)],
        ranking.sampled,
        None if view.status == "won" else assist.diagnosis,
        assist.position.notices(),
    )


def fork(position: Position, guess: str) -> Fork:
    game, found = position.game, split(position, guess)
    branches = []
    for clue, size, chance in found.parts[:_MOST_BRANCHES]:
        row = row_of(game, Move(guess, clue))
        counts = clue.exact, clue.misplaced
        branches.append(
            Branch(row.clue, row.said, row.marks, *counts, game.wins(clue), size, chance)
        )
    secrets = position.candidates.census().size
    return Fork(guess, shown(game, guess), secrets, len(found.parts), branches, found.sampled)


def judgement(review: Review) -> Judgement:
    game, moves = review.position.game, review.position.moves
    turns = []
    for row, turn in enumerate(review.turns):
        before = Position(game, moves[:row])
        turns.append(JudgedTurn(turn, fork(before, turn.guess), fork(before, turn.engine_guess)))
    return Judgement(
        view_of(review.position, "won" if review.position.won else "lost", secret=review.secret),
        view_of(Position(game, review.engine_game), "won"),
        turns,
        review.luck,
        review.guesses_lost,
        review.exact,
        list(review.notices),
    )
