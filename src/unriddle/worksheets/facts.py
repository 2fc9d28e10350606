"""What a pupil can note down about the secret of a deduction puzzle.

A *symbol* is one letter, digit or colour of the secret. There are four kinds of fact:

    Fact("at", "E", 4)        E is in the fifth place.
    Fact("not at", "E", 0)    E is not in the first place.
    Fact("least", "E", 2)     The secret has at least two Es.
    Fact("most", "E", 0)      The secret has no E.

A *deduction puzzle* is a few guesses from a game such as Wordle, with their feedback, which only
one secret fits.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from unriddle.model import Mark

FactKind = Literal["at", "least", "most", "not at"]

# For each kind: the kind of its negation, and what that adds to the number. For example, "not at
# least 2" is "at most 1".
_NEGATIONS: dict[FactKind, tuple[FactKind, int]] = {
    "at": ("not at", 0),
    "not at": ("at", 0),
    "least": ("most", -1),
    "most": ("least", 1),
}


class Fact(NamedTuple):
    """A symbol is at a place or not, or the secret has at least or at most so many of it."""

    kind: FactKind
    symbol: str
    number: int  # A place, from 0, or a number of copies.

    def holds(self, code: Sequence[str]) -> bool:
        """Return whether this is true of a code, which is given as its symbols."""
        if self.kind == "at":
            return code[self.number] == self.symbol
        if self.kind == "least":
            return code.count(self.symbol) >= self.number
        return not self.negation.holds(code)

    @property
    def negation(self) -> "Fact":
        """The fact that is true exactly when this one is false."""
        kind, change = _NEGATIONS[self.kind]
        return Fact(kind, self.symbol, self.number + change)


def facts_from_tiles(guess: Sequence[str], marks: Sequence[Mark]) -> Iterator[Fact]:
    """Yield all that a guess's tiles show, as in Wordle. Some facts may come more than once.

    Each mark is "exact" (green), "misplaced" (yellow) or "absent" (grey).
    """
    tiles = list(zip(guess, marks, strict=True))
    copies_found = Counter(symbol for symbol, mark in tiles if mark != "absent")
    for place, (symbol, mark) in enumerate(tiles):
        copies = copies_found[symbol]
        # For a symbol that the secret lacks altogether, its place is not worth noting.
        if copies:
            yield Fact("at" if mark == "exact" else "not at", symbol, place)
            for number in range(1, copies + 1):
                yield Fact("least", symbol, number)
        if mark == "absent":
            yield Fact("most", symbol, copies)
