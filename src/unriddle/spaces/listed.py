"""A set of codes held as a list."""

from collections.abc import Iterator, Sequence

import numpy as np

from unriddle.model import Alphabet, Codes, CodeSpace, Count, Listing, Move, Rule, Weights
from unriddle.model.space import sort_keys
from unriddle.util.draws import draw

# Small enough that the weight of a million codes, times 200 guesses, fits 64 bits with room.
HEAVIEST = 1 << 20
_Given = Sequence[float] | None


class ListedSpace(CodeSpace):
    def __init__(self, listing: Listing) -> None:
        self.listing = listing
        self.alphabet = listing.alphabet

    @classmethod
    def of(
        cls, alphabet: Alphabet, length: int, codes: Sequence[str], weights: _Given = None
    ) -> "ListedSpace":
        """From codes in their standard spelling, in any order. Of duplicates, the first counts."""
        rows = alphabet.encode_all(codes, length)
        kept = np.unique(sort_keys(rows), return_index=True)[1]
        whole = None if weights is None else whole_weights(np.array(weights, float)[kept])
        return cls(Listing(alphabet, rows[kept], whole))

    def __contains__(self, code: str) -> bool:
        return self.listing.index(code) is not None

    def __iter__(self) -> Iterator[str]:
        return iter(self.listing)

    def narrow(self, rule: Rule, move: Move) -> "ListedSpace":
        clues = rule.numbers(self.alphabet.encode(move.guess), self.listing.codes)
        return ListedSpace(self.listing.take(np.flatnonzero(clues == rule.number(move.clue))))

    def narrow_hard(self, rule: Rule, move: Move) -> "ListedSpace":
        allowed = np.ones(len(self.listing), bool)
        for demand in rule.demands(move):
            allowed &= demand.met_by(self.listing.codes, self.alphabet.number(demand.symbol))
        return ListedSpace(self.listing.take(allowed))

    def including(self, other: CodeSpace) -> "ListedSpace":
        others = other.listed()
        return self if others is None else ListedSpace(self.listing.union(others))

    def count(self) -> Count:
        return Count(len(self.listing))

    def sample(self, count: int, seed: int) -> Codes:
        codes = self.listing.codes
        return codes[draw(count, len(codes), seed)] if len(codes) else codes

    def listed(self) -> Listing:
        return self.listing

    def signature(self) -> bytes:
        weights = self.listing.weights
        tail = b"" if weights is None else weights.astype("<u4").tobytes()
        return b"listed %d " % len(self.listing) + self.listing.codes.tobytes() + tail

    def nbytes(self) -> int:
        return self.listing.codes.nbytes + 4 * len(self.listing)


def whole_weights(weights: "np.typing.NDArray[np.float64]") -> Weights | None:
    """Whole numbers, so that rankings repeat exactly, and at least 1, so that no code is lost."""
    if not len(weights) or weights.min() == weights.max():
        return None
    if weights.max() > HEAVIEST or (weights != weights.round()).any() or weights.min() < 1:
        weights = weights / weights.max() * HEAVIEST
    return np.maximum(weights.round(), 1).astype(np.uint32)
