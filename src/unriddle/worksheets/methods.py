"""The three ways to solve a deduction puzzle. Each gives its argument, and from that its grade."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import and_
from typing import NamedTuple

import numpy as np

from unriddle.model import Game, Listing, Move
from unriddle.util.draws import draw, seed_of
from unriddle.worksheets.choosing import GRADES
from unriddle.worksheets.facts import Fact, marked
from unriddle.worksheets.logic import ClueRow, Inference, Logic, as_set
from unriddle.worksheets.vocabulary import everyday_guesses, familiar

_FEW, _SHORT = 200, 6
_WHOLE_BANK, _BANK = 40, 12
# With more codes than this, short arguments are too rare to find.
_MOST_REASONED = 100_000


class Clued(NamedTuple):
    """Rows that leave one secret, with the set of codes that fit each."""

    secret: str
    moves: list[Move]
    rows: list[int]


@dataclass(frozen=True)
class Riddle:
    secret: str
    moves: Sequence[Move]
    grade: str
    steps: Sequence[Inference] = ()
    # The symbols of the secret that the steps leave for the pupil to think of.
    unseen: Sequence[str] = ()
    # The codes to choose among, if the pupil is given any.
    bank: Sequence[str] = ()
    # The grade bounds it.
    effort = 0

    @property
    def answer(self) -> str:
        return self.secret

    @property
    def words(self) -> list[str]:
        return [self.secret, *(move.guess for move in self.moves)]

    def as_dict(self) -> dict[str, object]:
        moves = [move.as_dict() for move in self.moves]
        bank = {"bank": self.bank} if self.bank else {}
        return {"moves": moves, "secret": self.secret, "grade": self.grade, **bank}


class PuzzleMethod(ABC):
    # How many sets of codes it has compared.
    work = 0

    def __init__(self, game: Game, codes: Listing, usable: Listing) -> None:
        """Only one of the `codes` may fit a puzzle. The `usable` ones may be printed."""
        self.game, self.codes, self.usable, self.guesses = game, codes, usable, usable
        # Two rows are all that a short list, or a long word, usually needs.
        self.fewest_rows = 2 if len(codes) < _FEW or game.length > _SHORT else 3

    @abstractmethod
    def solved(self, puzzle: Clued, seed: int) -> Riddle | None:
        """None if a pupil could not be expected to solve it."""


def methods_for(game: Game, secrets: Listing) -> Iterator[PuzzleMethod]:
    """The best first."""
    if game.family.symmetric:
        yield (ByLogic if len(secrets) <= _MOST_REASONED else ByBank)(game, secrets, secrets)
        return
    usable = (game.hosted and game.hosted.listed()) or secrets
    if game.open_ended:
        # Filters may leave no common word, and the others may be coarse.
        usable = usable.take(
            ((game.favoured or game.guesses).listed() or usable).find(usable.codes) >= 0
        )
        # A pupil does not know which words our list, or its filters, would keep from being secrets.
        secrets, usable = game.guesses.listed() or secrets, familiar(usable)
    unknowable = game.own_lists and not game.open_ended
    by_tiles = game.rule.marks(game.rule.win) and not unknowable
    yield (ByTiles if by_tiles else ByBank)(game, secrets, usable)
    # In a short list, one of its own words usually tells all the others apart.
    if len(secrets) <= _WHOLE_BANK and (guesses := everyday_guesses(game, secrets)):
        method = ByBank(game, secrets, usable)
        method.guesses = guesses
        yield method


class ByLogic(PuzzleMethod):
    """Any code may be the secret. The grade counts the suppositions that the argument needs."""

    def __init__(self, game: Game, codes: Listing, usable: Listing) -> None:
        super().__init__(game, codes, usable)
        self._logic = Logic(codes)

    def solved(self, puzzle: Clued, seed: int) -> Riddle | None:
        split = self.game.alphabet.split
        rows = map(ClueRow, (split(move.guess) for move in puzzle.moves), puzzle.rows)
        steps = self._logic.argument(list(rows), split(puzzle.secret))
        self.work = self._logic.work
        if steps is None:
            return None
        trials = sum(bool(step.trial) for step in steps)
        return Riddle(puzzle.secret, puzzle.moves, GRADES[min(trials, 2)], steps)


class ByTiles(PuzzleMethod):
    """A pupil knows the words, or can do the sums. The grade counts what no tile shows."""

    def solved(self, puzzle: Clued, seed: int) -> Riddle | None:
        game, known, steps = self.game, list[Fact](), []
        for row, (guess, clue) in enumerate(puzzle.moves):
            shown = marked(game.alphabet.split(guess), game.rule.marks(clue) or ())
            steps.append(Inference(row, [f for f in dict.fromkeys(shown) if f not in known]))
            known += steps[-1].facts
        secret = game.alphabet.split(puzzle.secret)
        unseen = [
            symbol
            for at, symbol in enumerate(secret)
            if Fact("least", symbol, secret[: at + 1].count(symbol)) not in known
        ]
        if len(unseen) >= len(GRADES) or sum(f.relation == "at" for f in known) == len(secret):
            return None
        return Riddle(puzzle.secret, puzzle.moves, GRADES[len(unseen)], steps, unseen)


class ByBank(PuzzleMethod):
    """A pupil crosses out the codes of a bank. The grade counts the rows to check them against."""

    def __init__(self, game: Game, codes: Listing, usable: Listing) -> None:
        super().__init__(game, codes, usable)
        self._usable = as_set(usable.find(codes.codes) >= 0)

    def solved(self, puzzle: Clued, seed: int) -> Riddle | None:
        bank = list(self.usable) if len(self.codes) <= _WHOLE_BANK else []
        # A row that rules out only a guess is no better than a spare one.
        guesses = np.array([self.game.alphabet.encode(move.guess) for move in puzzle.moves])
        places = self.codes.find(guesses).tolist()
        unguessed = self._usable & ~sum(1 << place for place in places if place >= 0)
        for row in range(len(puzzle.rows)):
            # A code that only this row rules out, so that within the bank too no row is spare.
            rest = [*puzzle.rows[:row], ~puzzle.rows[row], *puzzle.rows[row + 1 :]]
            if not (rivals := reduce(and_, rest, unguessed)):
                return None
            bank.append(self.codes[rivals.bit_length() - 1])
        named = {puzzle.secret, *bank, *(move.guess for move in puzzle.moves)}
        drawn = (self.usable[at] for at in draw(4 * _BANK, len(self.usable), seed_of(seed)))
        bank = [*dict.fromkeys([puzzle.secret, *bank])]
        bank += [c for c in dict.fromkeys(drawn) if c not in named][: max(0, _BANK - len(bank))]
        # A row of tiles tells far more than a count, so fewer are ever needed.
        easy = 2 if self.game.rule.marks(self.game.rule.win) else 3
        grade = GRADES[min(max(0, len(puzzle.moves) - easy), len(GRADES) - 1)]
        return Riddle(puzzle.secret, puzzle.moves, grade, bank=sorted(bank))
