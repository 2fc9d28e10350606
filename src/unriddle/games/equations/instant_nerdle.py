"""Instant Nerdle: find a Nerdle equation in one guess, from one row that the game gives.

The row has the secret's own tiles, shuffled so that one is in its place (green) and the rest are
misplaced. It need not be an equation: *473=-91 with its 3 green means 19-3*4=7. Each of Nerdle's
secrets has a row that no other secret fits, which a test checks for them all.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import permutations
from typing import Self

import numpy as np
from numpy.typing import NDArray

from unriddle.games.equations.arithmetic_game import EquationGame
from unriddle.games.equations.family import equation_game_type
from unriddle.games.game_type import GameType
from unriddle.model import Codes, Move, TypedClue
from unriddle.spaces.equation_grammar import Grammar
from unriddle.util.errors import IllegalGuess, quoted
from unriddle.util.seeded_random import random_integers, stable_hash

_GIVEN_ROW_TEXT = (
    "The first row is given. It has the secret's own symbols, shuffled, and need not be an "
    "equation."
)


@dataclass(frozen=True, eq=False, repr=False)
class InstantNerdle(EquationGame):
    """Nerdle with a given first row, which may be any string of the game's symbols."""

    @classmethod
    def build(
        cls, game_type: GameType, grammar: Grammar, commutative: bool, target: int | None
    ) -> Self:
        game = super().build(game_type, grammar, commutative, target)
        description = f"{_GIVEN_ROW_TEXT} {game.code_description}"
        return replace(game, given_rows=1, code_description=description)

    def given_guess(self, secret: str, row: int, seed: int) -> str:
        """Return a shuffle of the secret that has one green tile, and that leaves no doubt."""
        rows = self.rows_for(secret, _all_orders(self.length))
        [index] = random_integers(1, len(rows), stable_hash("row", secret, seed))
        return self.alphabet.decode(rows[index])

    def rows_for(self, secret: str, orders: NDArray[np.uint8]) -> Codes:
        """Return the rows that could be given for a secret, among these orders of its positions.

        A row must have one green tile, and its clue must fit no secret but those that this one
        wins for. As no tile is grey, only a secret with the same symbols could fit, and it does if
        it would make the same tile green and no other.
        """
        code = self.alphabet.encode(secret)
        rows: Codes = code[orders]
        rows = rows[(rows == code).sum(axis=1) == 1]
        winners = self.rule.secrets_won_by(secret)
        for rival in self._anagrams[_symbols_in_order(secret)]:
            if rival not in winners:
                differs = (rows == self.alphabet.encode(rival)) != (rows == code)
                rows = rows[differs.any(axis=1)]
        return rows

    @cached_property
    def _anagrams(self) -> dict[str, list[str]]:
        """The secrets, grouped by the symbols that they have."""
        groups: dict[str, list[str]] = {}
        for secret in self.secrets:
            groups.setdefault(_symbols_in_order(secret), []).append(secret)
        return groups

    def missing_input(self, moves: Sequence[Move]) -> str | None:
        if moves:
            return None
        return f"{self.name} needs its given row with the colours, such as *473=-91:YYYGYYYY"

    def read_guess(self, text: str) -> str:
        """Return a typed row. It may be the given one, so it need not be an equation."""
        return self.read_code(text)

    def read_move(self, guess: str, clue: TypedClue, earlier: Sequence[Move]) -> Move:
        """Return the move for a row, which must be a true equation unless it is the first."""
        if earlier and (fault := self.fault(guess)):
            raise IllegalGuess(f"{quoted(guess)} {fault}")
        return super().read_move(guess, clue, earlier)

    def objection(self, guess: str, moves: Sequence[Move]) -> str | None:
        """Return why a row may not follow these moves. Any row may be the first."""
        if not moves:
            return None
        if fault := self.fault(guess):
            return f"{quoted(guess)} {fault}"
        return super().objection(guess, moves)


def _symbols_in_order(code: str) -> str:
    return "".join(sorted(code))


@cache
def _all_orders(length: int) -> NDArray[np.uint8]:
    """Return every permutation of this many positions, in dictionary order."""
    return np.array(list(permutations(range(length))), np.uint8)


INSTANT_NERDLE = replace(
    equation_game_type(
        "Instant Nerdle",
        "Unscramble one row of Nerdle's tiles, in a single guess.",
        [Grammar(8)],
        max_guesses=2,  # The given row is one of them.
        game_class=InstantNerdle,
    ),
    fixed={"boards": 1},
)
