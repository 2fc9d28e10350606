"""How a guess splits the secrets."""

from dataclasses import dataclass

from unriddle.model.clue import Move
from unriddle.model.position import Position
from unriddle.model.rule import Mark
from unriddle.search.parts import split
from unriddle.views.board import row_of

# A long code can have a hundred thousand different clues.
_MOST_BRANCHES = 250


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


def fork(position: Position, guess: str) -> Fork:
    game, found = position.game, split(position, guess)
    branches = []
    for clue, size, chance in found.parts[:_MOST_BRANCHES]:
        row = row_of(game, Move(guess, clue))
        counts = clue.exact, clue.misplaced
        branches.append(
            Branch(row.clue, row.said, row.marks, *counts, game.wins(clue), size, chance)
        )
    secrets = position.candidates.count().size
    return Fork(
        guess, game.alphabet.shown(guess), secrets, len(found.parts), branches, found.sampled
    )
