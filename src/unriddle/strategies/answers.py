"""The three answers of `solve`, which a user's own player may give too."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from unriddle.model import Game
from unriddle.util.errors import IllegalGuess, quoted


@dataclass(frozen=True)
class StillGuessing:
    """Several secrets fit, or the work budget ended before that was settled."""

    guess: str


@dataclass(frozen=True)
class FoundSolution:
    """Exactly one secret fits."""

    secret: str


@dataclass(frozen=True)
class NoSolution:
    """No secret fits."""


Step = StillGuessing | FoundSolution | NoSolution
# It is given the moves: each a Move or, on several boards, a BoardsMove.
PlayerFunction = Callable[[Game, tuple[Any, ...]], object]


def guess_in(answer: object) -> str:
    match answer:
        case str(guess) | StillGuessing(str(guess)) | FoundSolution(str(guess)):
            return guess
        case NoSolution():
            raise IllegalGuess("said that no secret fits")
    raise IllegalGuess(f"returned {quoted(answer)}, which is not a string")


def step_of(guesses: list[str], solved: bool) -> Step:
    return (FoundSolution if solved else StillGuessing)(guesses[0]) if guesses else NoSolution()
