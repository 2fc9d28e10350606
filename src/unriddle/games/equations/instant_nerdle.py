"""Instant Nerdle: find a Nerdle equation in one guess, from one row that the game gives.

The row has the secret's own tiles, shuffled so that one is in its place (green) and the rest are
misplaced. It need not be an equation: *473=-91 with its 3 green means 19-3*4=7. Each of Nerdle's
secrets has a row that no other secret fits, which a test checks for them all.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Self

from unriddle.games.equations.arithmetic_game import EquationGame
from unriddle.games.game_type import GameType
from unriddle.model import Clue, Move, TypedClue
from unriddle.spaces.equation_grammar import Grammar
from unriddle.util.errors import BadOption, IllegalGuess, quoted
from unriddle.util.seeded_random import random_integers, stable_hash

# A row is looked for among random shuffles. About one in ten will do, and seldom under one in 100.
_SHUFFLES_PER_BATCH = 32
_MAX_BATCHES = 10_000

_GIVEN_ROW_TEXT = (
    "The first row is given. It has the secret's own symbols, shuffled, and need not be an "
    "equation."
)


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
        """Return a random shuffle of the secret that has one green tile, and leaves no doubt.

        No secret may fit its clue but those that this one wins for. As no tile is grey, only one
        with the same symbols could fit, and it does if it has the same green tile and no other.
        """
        code = self.alphabet.encode(secret)
        winners = self.rule.secrets_won_by(secret)
        rivals = [other for other in self._anagrams[_sorted(secret)] if other not in winners]
        rival_codes = self.alphabet.encode_all(rivals, self.length)
        for batch in range(_MAX_BATCHES):
            batch_seed = stable_hash("row", secret, seed, batch)
            random_keys = random_integers(_SHUFFLES_PER_BATCH * self.length, 2**62, batch_seed)
            rows = code[random_keys.reshape(-1, self.length).argsort(axis=1)]
            rows = rows[(rows == code).sum(axis=1) == 1]
            # The axes are the rival, the row and the position.
            same_colour = (rival_codes[:, None] == rows) == (rows == code)
            rows = rows[~same_colour.all(axis=2).any(axis=0)]
            if len(rows):
                return self.alphabet.decode(rows[0])
        raise BadOption(f"no row was found that gives {quoted(secret)} away")

    @cached_property
    def _anagrams(self) -> dict[str, list[str]]:
        """The secrets, grouped by the symbols that they have."""
        groups: dict[str, list[str]] = {}
        for secret in self.secrets:
            groups.setdefault(_sorted(secret), []).append(secret)
        return groups

    def missing_input(self, moves: Sequence[Move]) -> str | None:
        if moves:
            return None
        return f"{self.name} needs its given row with the colours, such as *473=-91:YYYGYYYY"

    def blank_clue(self, typed_guess: str) -> Clue:
        """Return a clue with every tile misplaced, as all but one of the given row's are."""
        return self.read_clue("Y" * self.length)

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


def _sorted(code: str) -> str:
    return "".join(sorted(code))
