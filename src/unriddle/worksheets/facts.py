"""What a pupil can note down about a secret."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from unriddle.model import Mark

Relation = Literal["at", "least", "most", "not at"]


class Fact(NamedTuple):
    """A symbol is at a place or not, or the secret has at least or at most so many of it."""

    relation: Relation
    symbol: str
    # A place, from 0, or a number of copies.
    number: int

    def holds(self, code: Sequence[str]) -> bool:
        if self.relation == "at":
            return code[self.number] == self.symbol
        if self.relation == "least":
            return code.count(self.symbol) >= self.number
        return not self.opposite.holds(code)

    @property
    def opposite(self) -> "Fact":
        relation, change = _OPPOSITES[self.relation]
        return Fact(relation, self.symbol, self.number + change)


_OPPOSITES: dict[Relation, tuple[Relation, int]] = {
    "at": ("not at", 0),
    "not at": ("at", 0),
    "least": ("most", -1),
    "most": ("least", 1),
}


def marked(symbols: Sequence[str], marks: Sequence[Mark]) -> Iterator[Fact]:
    """All that a row of tiles shows."""
    row = list(zip(symbols, marks, strict=True))
    copies = Counter(symbol for symbol, mark in row if mark != "absent")
    for place, (symbol, mark) in enumerate(row):
        if copies[symbol]:
            yield Fact("at" if mark == "exact" else "not at", symbol, place)
            yield from (Fact("least", symbol, n + 1) for n in range(copies[symbol]))
        if mark == "absent":
            yield Fact("most", symbol, copies[symbol])
