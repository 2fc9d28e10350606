"""Fibble's clue rule: Wordle's tiles, of which exactly one is a lie.

The guess is coloured as usual, and then one tile takes one of the two other colours. Each of those
lies is equally likely. CRANE against TABLE is truly `--Y-G`, and may be shown as `G-Y-G` or
`--Y--`, but never as `--Y-G`.

Five greens can be a lie, so a win is a separate clue, written "win". `unriddle.model.chance`
explains true and shown clues, and `unriddle.model.Rule` says what each method is for.
"""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from unriddle.model import Alphabet, Clue, ClueNumbers, Codes, Mark, Move, Rule, Wording
from unriddle.model.chance import Channel, Outcomes
from unriddle.model.clue import EXACT, WIN
from unriddle.rules.tiles import Tiles, tile_clue

_COLOURS = 3


class Lying(Tiles):
    """Tiles with one lie in every row that does not win.

    Clues are numbered as those of `Tiles` are. But the number of all greens stands for the win,
    since the kernels give it to the secret itself. A row that only shows all greens has the next.
    """

    signature = "lying"
    by_chance = True
    lies_in_one_tile = True
    modes = ("normal",)
    help = f"{Tiles.help}; win if the guess won, since all greens can be a lie"

    def __init__(self, alphabet: Alphabet, length: int, wording: Wording) -> None:
        super().__init__(alphabet, length, wording)
        self.win = WIN
        self._all_green = tile_clue(EXACT * length)
        self._win_number: int = _COLOURS**length - 1
        self._place_values = _COLOURS ** np.arange(length)

    def describe(self) -> str:
        """Return what a clue means, for a player who has never seen one."""
        return (
            f"{super().describe()} But then exactly one mark, chosen at random, is changed to one "
            f'of the other two. Only the secret itself gets the clue "{WIN}".'
        )

    def outcomes(self, true_clues: ClueNumbers) -> Outcomes:
        """Return the lies of each true clue: for each tile in turn, its two other colours."""
        numbers = true_clues.astype(np.intp)[:, None]
        place_values = self._place_values.repeat(_COLOURS - 1)
        steps = np.tile(np.arange(1, _COLOURS), self.length)
        colours = numbers // place_values % _COLOURS
        shown = numbers + ((colours + steps) % _COLOURS - colours) * place_values
        shown[shown == self._win_number] = self._win_number + 1
        chances = np.full(shown.shape, 1 / shown.shape[1])
        wins = true_clues == self._win_number
        shown[wins] = self._win_number
        chances[wins] = np.arange(shown.shape[1]) == 0
        return Outcomes(shown.astype(np.uint32), chances)

    def channel(self) -> Channel:
        return self._channel

    @cached_property
    def _channel(self) -> Channel:
        every_true_clue = np.arange(self._win_number + 1, dtype=np.uint32)
        return Channel.of(self.outcomes(every_true_clue), self._win_number)

    def lying_places(self, move: Move, secrets: Codes) -> NDArray[np.intp]:
        """Return the place of the tile that lies, for each of some secrets that fit the move."""
        true_clues = self.score_many(self.alphabet.encode(move.guess), secrets).astype(np.intp)
        shown = super().encode_clue(move.clue)
        true_colours = true_clues[:, None] // self._place_values % _COLOURS
        return np.asarray((true_colours != shown // self._place_values % _COLOURS).argmax(axis=1))

    def encode_clue(self, clue: Clue) -> int:
        if clue == WIN:
            return self._win_number
        if clue == self._all_green:
            return self._win_number + 1
        return super().encode_clue(clue)

    def decode_clue(self, number: int) -> Clue:
        if number == self._win_number:
            return WIN
        return super().decode_clue(min(number, self._win_number))

    def format_for_sharing(self, clue: Clue) -> str:
        return super().format_for_sharing(self._tiles_of(clue))

    def marks(self, clue: Clue) -> list[Mark]:
        return super().marks(self._tiles_of(clue))

    def count_slips(self, typed: Clue, true: Clue) -> int:
        """Return the number of wrong tiles, taking a win to be all greens."""
        return super().count_slips(self._tiles_of(typed), self._tiles_of(true))

    def broken_facts(self, guess: str, move: Move) -> list[str]:
        """Return only that the guess does not fit, since no single tile is a fact."""
        return Rule.broken_facts(self, guess, move)

    def describe_unlisted_secret(self, moves: Sequence[Move]) -> str | None:
        """Return None, since no search is made for an unlisted word among the lies."""
        return None

    def explain(self, move: Move) -> list[str]:
        """Return what each tile claims, after a warning that one of the claims is false."""
        if move.clue == WIN:
            return [f"{self.alphabet.display(move.guess)} is the {self.wording.code}."]
        marks = zip(self.alphabet.split(move.guess), self.marks(move.clue), strict=True)
        claims = [
            f"{self.alphabet.display(symbol)} in position {place} is shown as {mark}."
            for place, (symbol, mark) in enumerate(marks, 1)
        ]
        return ["Exactly one of these tiles is a lie, and the others are true.", *claims]

    def _tiles_of(self, clue: Clue) -> Clue:
        return self._all_green if clue == WIN else clue
