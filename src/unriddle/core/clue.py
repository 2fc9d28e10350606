"""The two kinds of clue. These plain rules are the definition that every fast path must match."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

ABSENT, MISPLACED, EXACT = MARKS = "-YG"


@dataclass(frozen=True, slots=True)
class Clue:
    """How many symbols are exact and misplaced and, in tile games, which: "GY--G" or "2,1"."""

    exact: int
    misplaced: int
    tiles: str | None = None

    def __str__(self) -> str:
        return f"{self.exact},{self.misplaced}" if self.tiles is None else self.tiles


class Move(NamedTuple):
    guess: str
    clue: Clue


def tile_clue(tiles: str) -> Clue:
    return Clue(tiles.count(EXACT), tiles.count(MISPLACED), tiles)


def score(guess: Sequence[Hashable], secret: Sequence[Hashable], *, tiles: bool) -> Clue:
    """Exact matches come first; then each unmatched copy in the secret serves one tile."""
    unmatched = Counter(s for g, s in zip(guess, secret, strict=True) if g != s)
    marks = ""
    for g, s in zip(guess, secret, strict=True):
        if g == s:
            marks += EXACT
        elif unmatched[g]:
            unmatched[g] -= 1
            marks += MISPLACED
        else:
            marks += ABSENT
    return Clue(marks.count(EXACT), marks.count(MISPLACED), marks if tiles else None)


def clue_number(clue: Clue, length: int) -> int:
    """The clue as the kernels write it."""
    if clue.tiles is None:
        return clue.exact * (length + 1) + clue.misplaced
    return int("".join(str(MARKS.index(mark)) for mark in reversed(clue.tiles)), 3)


def numbered_clue(number: int, length: int, *, tiles: bool) -> Clue:
    if not tiles:
        return Clue(*divmod(number, length + 1))
    return tile_clue("".join(MARKS[number // 3**place % 3] for place in range(length)))
