"""A clue rule made from a user's function that returns chances, such as {"yes": 0.8, "no": 0.2}.

`FunctionRule` keeps a table of what a function returns. Here each distinct dictionary is written as
a piece of text, and goes into that table as the *true clue*. Its keys are the *shown clues*, which
are all that a player sees. `unriddle.model.chance` explains those terms.
"""

import math
import sys
from collections.abc import Mapping, Sequence
from contextlib import redirect_stdout, suppress
from numbers import Real

import numpy as np

from unriddle.model import Clue, ClueNumbers, Move, Wording
from unriddle.model.chance import Channel, Outcomes
from unriddle.model.clue import WIN, TextClue
from unriddle.model.strings import StringAlphabet
from unriddle.rules.function import ClueFunction, FunctionRule, checked_text, function_error
from unriddle.util.errors import TooLarge, quoted
from unriddle.util.limits import MAX_CLUES
from unriddle.util.seeded_random import random_integers

# How far the sum of a dictionary's chances may be from 1.
_TOLERANCE = 1e-6
# `returns_chances` tries this many guesses, each against two secrets.
_TRIED_GUESSES = 16
# The most dictionaries times the keys of the largest, since they are kept in one array.
_MAX_CELLS = 20 * MAX_CLUES


def returns_chances(function: ClueFunction, secrets: Sequence[str]) -> bool:
    """Return whether the function gives a dictionary for any of a few pairs of these secrets."""
    draws = random_integers(2 * _TRIED_GUESSES, len(secrets), 0).reshape(-1, 2).tolist()
    # Neighbours are tried too, since a function may be unsure only of a near miss.
    pairs = [(one, other) for one, far in draws for other in (far, (one + 1) % len(secrets))]
    with redirect_stdout(sys.stderr):
        for guess, secret in dict.fromkeys(pairs):
            # A fault of the function is reported when the rule meets it, with its codes.
            with suppress(Exception):
                if guess != secret and isinstance(
                    function(secrets[guess], secrets[secret]), Mapping
                ):
                    return True
    return False


class ChanceFunctionRule(FunctionRule):
    """A rule whose function gives the chance of each clue. Any other value is a certain clue."""

    by_chance = True
    modes = ("normal",)

    def __init__(
        self, strings: StringAlphabet, secret_count: int, function: ClueFunction, wording: Wording
    ) -> None:
        super().__init__(strings, secret_count, function, wording)
        self._true_text_by_items: dict[tuple[object, ...], str] = {}
        # For the number of each true clue, the chance of each shown one.
        self._chances: dict[int, dict[Clue, float]] = {self.encode_clue(WIN): {WIN: 1.0}}
        self._shown_by_value: dict[object, Clue] = {}
        self._channel: Channel | None = None

    def score(self, guess: str, secret: str) -> Clue:
        return WIN if guess == secret else super().score(guess, secret)

    def outcomes(self, true_clues: ClueNumbers) -> Outcomes:
        distinct, index_in_distinct = np.unique(true_clues, return_inverse=True)
        rows = [self._chances[number] for number in distinct.tolist()]
        width = max(map(len, rows), default=1)
        if len(rows) * width > _MAX_CELLS:
            raise TooLarge(f"the clue function is over the limit of {_MAX_CELLS:,} chances")
        clues, chances = np.zeros((len(rows), width), np.uint64), np.zeros((len(rows), width))
        for index, row in enumerate(rows):
            clues[index, : len(row)] = np.array(list(map(self.encode_clue, row)), np.uint64)
            chances[index, : len(row)] = list(row.values())
        return Outcomes(clues[index_in_distinct], chances[index_in_distinct])

    def channel(self) -> Channel:
        """Return the outcomes of the true clues seen so far, in the order of their ids."""
        channel = self._channel
        if channel is None or len(channel.outcomes.clues) < len(self._number_by_id):
            clues, chances = self.outcomes(np.array(self._number_by_id.tolist(), np.uint64))
            _, small_numbers = np.unique(clues, return_inverse=True)
            shown = small_numbers.reshape(clues.shape).astype(np.uint32)
            channel = self._channel = Channel.of(Outcomes(shown, chances), win=int(shown[0, 0]))
        return channel

    def clue_choices(self, guess: str) -> list[Clue]:
        """Return the clues that a guess may be shown, sorted by text with the win last."""
        true_clues = super().clue_choices(guess)
        shown = {clue for true in true_clues for clue in self._chances[self.encode_clue(true)]}
        return sorted(shown, key=lambda clue: (clue == WIN, str(clue)))

    def describe(self) -> str:
        return f"{super().describe()} Clues are partly a matter of chance.".strip()

    def explain(self, move: Move) -> list[str]:
        """Return the function's own description, and how many secrets may give this clue."""
        if move.clue == WIN:
            return super().explain(move)
        share = self._share_of_secrets(move)
        said = f"{move.guess} may earn {move.clue}, by chance, from {share}."
        return [*(meaning for _, meaning in self.legend), said]

    def _possible_texts(self, guess: str | None) -> list[str]:
        if guess is None:
            return [str(clue) for clue in self._shown_by_value.values()]
        return super()._possible_texts(guess)

    def _call_function(self, guess: str, secret: str) -> str:
        """Return the function's chances as text. New ones are checked and recorded."""
        value = super()._call_function(guess, secret)
        items = tuple(value.items()) if isinstance(value, Mapping) else ((value, 1),)
        try:
            return self._true_text_by_items[items]
        except (KeyError, TypeError):  # They are new, or unhashable and about to be refused.
            chances = self._checked_chances(items, guess, secret)
        text = repr({str(clue): chance for clue, chance in chances.items()})
        self._chances[self.encode_clue(TextClue(text=text))] = chances
        self._true_text_by_items[items] = text
        return text

    def _checked_chances(
        self, items: Sequence[tuple[object, object]], guess: str, secret: str
    ) -> dict[Clue, float]:
        """Return the possible clues with their chances, in order of text, or raise `BadOption`."""
        chances = {}
        for value, chance in items:
            if not isinstance(chance, Real) or not 0 <= float(chance) <= 1 + _TOLERANCE:
                problem = f"gave the chance {quoted(repr(chance))}, not a number from 0 to 1,"
                raise function_error(problem, guess, secret)
            if chance:
                chances[self._shown_clue(value, guess, secret)] = float(chance)
        total = math.fsum(chances.values())
        if abs(total - 1) > _TOLERANCE:
            raise function_error(f"gave chances that add up to {total:g}, not 1,", guess, secret)
        return {clue: chances[clue] / total for clue in sorted(chances, key=str)}

    def _shown_clue(self, value: object, guess: str, secret: str) -> Clue:
        """Return the clue for a dictionary's key. A new one is checked and recorded."""
        clue = TextClue(text=checked_text(value, guess, secret))
        if value not in self._shown_by_value:
            self._record_clue(clue, value, guess, secret)
            self._shown_by_value[value] = clue
        return self._shown_by_value[value]
