"""The three answers that `unriddle.solve` can give: a guess, the secret, or that none fits.

A user's own player function may return these too, or just a string.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from unriddle.model import Game
from unriddle.util.errors import IllegalGuess, quoted


@dataclass(frozen=True)
class StillGuessing:
    """Play this guess: several secrets fit, or the work budget ended before that was settled."""

    guess: str


@dataclass(frozen=True)
class FoundSolution:
    """Exactly one secret fits the clues."""

    secret: str


@dataclass(frozen=True)
class NoSolution:
    """No secret fits the clues."""


Step = StillGuessing | FoundSolution | NoSolution
# A user's strategy. It is given the game and its moves so far, each a `Move` or, on several boards,
# a `BoardsMove`. It should return a guess or a `Step`.
PlayerFunction = Callable[[Game, tuple[Any, ...]], object]


def guess_in(answer: object) -> str:
    """Return the guess in what a player function returned, or raise IllegalGuess if it has none."""
    match answer:
        case str(guess) | StillGuessing(str(guess)) | FoundSolution(str(guess)):
            return guess
        case NoSolution():
            raise IllegalGuess("said that no secret fits")
    raise IllegalGuess(f"returned {quoted(answer)}, which is not a string")


def step_from(guesses: list[str], solved: bool) -> Step:
    """Return the answer for a strategy's best guesses. If `solved`, the first is the secret."""
    if not guesses:
        return NoSolution()
    return FoundSolution(guesses[0]) if solved else StillGuessing(guesses[0])
