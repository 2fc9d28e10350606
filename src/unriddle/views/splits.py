"""How a guess splits the secrets."""

from dataclasses import dataclass

from unriddle.model import Board, Clue, Mark
from unriddle.search.parts import split

# A long code can have a hundred thousand different clues.
USUAL_BRANCHES = 250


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


def fork(board: Board, guess: str, skip: int = 0, take: int = USUAL_BRANCHES) -> Fork:
    game, found = board.game, split(board, guess)

    def branch(clue: Clue, size: int, chance: float) -> Branch:
        shown = str(clue), game.rule.say(clue), game.rule.marks(clue), clue.exact, clue.misplaced
        return Branch(*shown, game.wins(clue), size, chance)

    branches = [branch(*part) for part in found.parts[skip : skip + take]]
    label, secrets = game.alphabet.shown(guess), board.candidates.count().size
    return Fork(guess, label, secrets, len(found.parts), branches, found.sampled)
