"""Clues, which are what a guess is told about the secret, and moves: guesses with their clues.

A symbol of the guess is *exact* if the secret has it in the same position, *misplaced* if the
secret has it elsewhere, and otherwise *absent*. Wordle marks each symbol with a coloured tile:
CRANE against TABLE earns `--Y-G`. Mastermind gives only the two counts, which would be `1,1`.
"""

from dataclasses import dataclass
from typing import NamedTuple

# How tiles are written, after Wordle's colours yellow and green.
ABSENT, MISPLACED, EXACT = "-", "Y", "G"
# The index of a mark here is its digit in the numeric form of a clue.
MARKS = ABSENT + MISPLACED + EXACT
# Separates the clues that one guess earns on several boards, as in `GY--G/--Y--`.
CLUE_SEPARATOR = "/"


@dataclass(frozen=True, slots=True)
class Clue:
    """How many symbols of a guess are exact and misplaced and, in a game with tiles, which ones.

    As a string it is the tiles, such as "GY--G", or else the two counts, such as "2,1".
    """

    exact: int
    misplaced: int
    tiles: str | None = None

    def __str__(self) -> str:
        return f"{self.exact},{self.misplaced}" if self.tiles is None else self.tiles


@dataclass(frozen=True, slots=True, repr=False)
class TextClue(Clue):
    """A clue that is neither tiles nor a pair of counts, such as the result of a user's function.

    Its counts are unused. Its text need not show that the guess was the secret, so `won` does.
    """

    exact: int = 0
    misplaced: int = 0
    text: str = ""
    won: bool = False

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        if self.won:
            return f"TextClue({self.text!r}, won=True)"
        return f"TextClue({self.text!r})"


# The winning clue, under rules whose ordinary clues cannot show a win.
WIN = TextClue(text="win", won=True)


class Move(NamedTuple):
    """A guess, and the clue that it earned."""

    guess: str
    clue: Clue

    @property
    def clues(self) -> tuple[Clue | None, ...]:
        """The clue on each board, for code that handles a `BoardsMove` too."""
        return (self.clue,)

    @property
    def written(self) -> str:
        """The clue as text."""
        return str(self.clue)

    def as_dict(self) -> dict[str, str]:
        """Return the move as it appears in JSON."""
        return {"guess": self.guess, "clue": self.written}


class BoardsMove(NamedTuple):
    """A move in a game such as Quordle, where a guess earns a clue on each of several boards.

    It has the same attributes as a `Move`.
    """

    guess: str
    # The clue on each board, or None for a board that was won by an earlier move.
    clue: tuple[Clue | None, ...]

    @property
    def clues(self) -> tuple[Clue | None, ...]:
        """The clue on each board."""
        return self.clue

    @property
    def written(self) -> str:
        """The clues as text, such as `GY--G//--Y--` if the second of three boards was won."""
        return CLUE_SEPARATOR.join("" if clue is None else str(clue) for clue in self.clue)

    def as_dict(self) -> dict[str, str]:
        """Return the move as it appears in JSON."""
        return {"guess": self.guess, "clue": self.written}


def clue_text(value: object) -> str:
    """Return a clue's Python value as a person would type it: "2,1" for (2, 1), "3" for 3.0."""
    if isinstance(value, tuple | list):
        return ",".join(map(clue_text, value))
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value)
