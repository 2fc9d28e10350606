"""Clues and moves."""

from dataclasses import dataclass
from typing import NamedTuple

ABSENT, MISPLACED, EXACT = MARKS = "-YG"
# Between the clues of one move on several boards.
BETWEEN_CLUES = "/"


@dataclass(frozen=True, slots=True)
class Clue:
    """How many symbols are exact and misplaced and, in tile games, which: "GY--G" or "2,1"."""

    exact: int
    misplaced: int
    tiles: str | None = None

    def __str__(self) -> str:
        return f"{self.exact},{self.misplaced}" if self.tiles is None else self.tiles


@dataclass(frozen=True, slots=True, repr=False)
class TextClue(Clue):
    """Any other clue. Its text need not show that the guess was the secret, so `won` does."""

    exact: int = 0
    misplaced: int = 0
    text: str = ""
    won: bool = False

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"TextClue({self.text!r}{', won=True' * self.won})"


WIN = TextClue(text="win", won=True)


class Move(NamedTuple):
    guess: str
    clue: Clue

    @property
    def clues(self) -> tuple[Clue | None, ...]:
        return (self.clue,)

    @property
    def written(self) -> str:
        return str(self.clue)

    def as_dict(self) -> dict[str, str]:
        return {"guess": self.guess, "clue": self.written}


class BoardsMove(NamedTuple):
    """A move on several boards, with the same attributes as a `Move`."""

    guess: str
    # None for a board that was won before.
    clue: tuple[Clue | None, ...]

    @property
    def clues(self) -> tuple[Clue | None, ...]:
        return self.clue

    @property
    def written(self) -> str:
        return BETWEEN_CLUES.join("" if clue is None else str(clue) for clue in self.clue)

    def as_dict(self) -> dict[str, str]:
        return {"guess": self.guess, "clue": self.written}


def clue_text(value: object) -> str:
    """A string, a number or a tuple of them as people type it: "2,1" for (2, 1), "3" for 3.0."""
    if isinstance(value, tuple | list):
        return ",".join(map(clue_text, value))
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
