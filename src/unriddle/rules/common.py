"""Jotto's clue rule: how many symbols the guess and the secret share, in any positions.

CRANE against TABLE earns 2, for A and E. An anagram of the secret earns the full length and has
still not won, so a win is a separate clue, written "win". `unriddle.model.Rule` says what each
method is for.
"""

import re
from collections import Counter
from collections.abc import Sequence

from unriddle.kernels.scoring import NativeRule
from unriddle.model import Clue, Move
from unriddle.model.clue import WIN, TextClue
from unriddle.rules.clue_text import clean_clue_text
from unriddle.rules.consistency import CountedGuess, some_string_fits
from unriddle.util.errors import Malformed, quoted
from unriddle.util.text import pluralize

# Matches "2", "2 letters", "2 letters in common" or "none". Group 1 is the number, if there is one.
_TYPED_CLUE = re.compile(r"([0-9]{1,3})(?: [a-z]+)?(?: in common)?|none|nothing")


class Common(NativeRule):
    """The rule whose clue is the number of shared symbols.

    A clue's numeric form is that number, and the win's is `length + 1`.
    """

    signature = "common"
    kind = 3  # The number of the C++ version of this rule, which `NativeRule` calls.
    help = "how many symbols are shared, or win"
    example = "1"
    legend = ((None, "in common: shared with the secret, in any place"),)

    def describe(self) -> str:
        """Return what a clue means, for a player who has never seen one."""
        symbol = self.wording.symbol
        return (
            f"It says how many {symbol}s your guess has in common with the secret, in any place. "
            f"Each {symbol} of the secret counts at most once, and an anagram does not win."
        )

    def score(self, guess: str, secret: str) -> Clue:
        """Return the number of shared symbols. It is `Game.clue_for` that recognizes a win."""
        shared = Counter(self.alphabet.split(guess)) & Counter(self.alphabet.split(secret))
        return self.decode_clue(shared.total())

    def read(self, text: str, guess: str | None = None) -> Clue:
        """Return the clue for text such as "2", "2 in common" or "none"."""
        plain = " ".join(clean_clue_text(text).lower().split()).strip("()[]'\" ")
        if match := _TYPED_CLUE.fullmatch(plain):
            shared = int(match[1] or 0)
            if shared <= self.length:
                return self.decode_clue(shared)
        raise Malformed(
            f"cannot read the clue {quoted(text)}; give the number of {self.wording.symbol}s "
            f"in common, from 0 to {self.length}, or win"
        )

    def encode_clue(self, clue: Clue) -> int:
        return self.length + 1 if clue == WIN else int(str(clue))

    def decode_clue(self, number: int) -> Clue:
        return WIN if number > self.length else TextClue(text=str(number))

    def format_clue(self, clue: Clue) -> str:
        return str(clue) if clue == WIN else f"{clue} in common"

    def clue_choices(self, guess: str) -> list[Clue]:
        """Return every clue: the counts from 0 to the length, and then the win."""
        return [self.decode_clue(number) for number in range(self.length + 2)]

    def count_slips(self, typed: Clue, true: Clue) -> int:
        """Return how far the typed count is from the true one."""
        return abs(self.encode_clue(typed) - self.encode_clue(true))

    def describe_unlisted_secret(self, moves: Sequence[Move]) -> str | None:
        """Return "" if some string gives all these clues, and None if none is found."""
        rows = []
        for guess, clue in moves:
            shared = min(self.encode_clue(clue), self.length)  # A win shares every symbol.
            rows.append(CountedGuess(list(self.alphabet.split(guess)), shared, exact=None))
        return "" if some_string_fits(rows, self.length) else None

    def explain(self, move: Move) -> list[str]:
        """Return sentences that say what the move's clue does and does not show."""
        guess = self.alphabet.display(move.guess)
        noun, secret = self.wording.symbol, self.wording.code
        if move.clue == WIN:
            return [f"{guess} is the {secret}."]
        shared = self.encode_clue(move.clue)
        if not shared:
            return [f"{guess} shares no {noun} with the {secret}."]
        lines = [f"{guess} shares {pluralize(shared, noun)} with the {secret}, in any places."]
        has_repeats = len(set(self.alphabet.split(move.guess))) < self.length
        if has_repeats:
            lines.append(f"Each {noun} of the {secret} is matched once at most.")
        if shared == self.length:
            lines.append(f"So the {secret} has the same {noun}s, in another order.")
        else:
            lines.append(f"The clue does not say which {noun}s.")
        return lines
