"""The clue rule of black-peg Mastermind: only how many symbols of the guess are exact.

A symbol is *exact* if the secret has it in the same position. The guess RRGB against the secret
RGYB earns 2. This is Mastermind's rule without its white keys, so it takes that rule's notations
and each game's own word for the count. `unriddle.model.Rule` says what each method is for.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from unriddle.model import Alphabet, Clue, Move, Wording
from unriddle.rules.clue_text import clean_clue_text
from unriddle.rules.consistency import CountedGuess, some_string_fits
from unriddle.rules.counts import Counts, some_of_your
from unriddle.util.errors import Malformed, quoted
from unriddle.util.text import pluralize

_NUMBER = re.compile("[0-9]{1,3}")


@dataclass(frozen=True, slots=True)
class ExactCount(Clue):
    """A clue that says nothing of misplaced symbols. As a string it is one number."""

    misplaced: int = 0

    def __str__(self) -> str:
        return str(self.exact)


class Exact(Counts):
    """The rule whose clue is the number of exact symbols, which is also its numeric form."""

    signature = "exact"
    kind = 4  # The number of the C++ version of this rule, which `NativeRule` calls.
    help = "how many symbols are in the right place"
    example = "1"

    def __init__(self, alphabet: Alphabet, length: int, wording: Wording) -> None:
        super().__init__(alphabet, length, wording)
        self.win = ExactCount(length)
        self.legend = [("exact", f"{self._dialect.exact}: right place")]

    def describe(self) -> str:
        """Return what a clue means, for a player who has never seen one."""
        return (
            f"It counts the {self.wording.symbol}s of your guess that are in the right place "
            f"({self._dialect.exact}), but does not say which. It says nothing of the others."
        )

    def score(self, guess: str, secret: str) -> Clue:
        pairs = zip(self.alphabet.split(guess), self.alphabet.split(secret), strict=True)
        return ExactCount(sum(guessed == hidden for guessed, hidden in pairs))

    def read(self, text: str, guess: str | None = None) -> Clue:
        """Return the clue for text such as "2", "2 black", "BB" or "2,0"."""
        plain = clean_clue_text(text).strip("()[]'\" ")
        remedy = (
            f"give the number of {self.wording.symbol}s in the right place, from 0 to {self.length}"
        )
        try:
            counts = Clue(int(plain), 0) if _NUMBER.fullmatch(plain) else super().read(text, guess)
        except Malformed:
            counts = None
        if counts is None or counts.exact > self.length:
            raise Malformed(f"cannot read the clue {quoted(text)}; {remedy}")
        if counts.misplaced:
            raise Malformed(
                f"these clues count nothing misplaced, as {quoted(text)} does; {remedy}"
            )
        return ExactCount(counts.exact)

    def encode_clue(self, clue: Clue) -> int:
        return clue.exact

    def decode_clue(self, number: int) -> Clue:
        return ExactCount(number)

    def format_clue(self, clue: Clue) -> str:
        """Return a clue in the game's own words, such as "2 black" or "2 bulls"."""
        if self.style == "bulls":
            return pluralize(clue.exact, "bull")
        return f"{clue.exact} {self._dialect.exact}"

    def format_compact(self, clue: Clue) -> str:
        """Return a clue as black keys, such as "2B"."""
        return f"{clue.exact}B"

    def count_slips(self, typed: Clue, true: Clue) -> int:
        """Return how far the typed count is from the true one."""
        return abs(typed.exact - true.exact)

    def nearby_clues(self, clue: Clue) -> Iterable[Clue]:
        """Return every clue. They are so few that there is no need to pick out the near ones."""
        return map(ExactCount, range(self.length + 1))

    def describe_unlisted_secret(self, moves: Sequence[Move]) -> str | None:
        """Return "" if some string gives all these clues, and None if none is found."""
        rows = [
            CountedGuess(list(self.alphabet.split(guess)), shared=None, exact=clue.exact)
            for guess, clue in moves
        ]
        return "" if some_string_fits(rows, self.length) else None

    def explain(self, move: Move) -> list[str]:
        """Return sentences that say what the move's clue does and does not show."""
        noun, exact = self.wording.symbol, move.clue.exact
        keys = self._count_of_keys(exact, self._dialect.exact)
        lines = [f"{keys}: {some_of_your(exact, noun)} in the right place."]
        if 0 < exact < self.length:
            lines.append(f"The clue does not say which {noun}s.")
        if exact < self.length:
            lines.append(f"A {noun} that belongs in another place earns nothing.")
        return lines
