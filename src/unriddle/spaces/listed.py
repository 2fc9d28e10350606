"""A set of codes held as a list."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from unriddle.model import Alphabet, Codes, CodeSpace, Count, Listing, Move, Rule, Weights
from unriddle.model.space import COARSE_STEPS, Rounding, sort_keys
from unriddle.util.draws import draw

# Small enough that the exact search's sums, and its estimates in 256ths of a guess, fit 64 bits.
HEAVIEST = 1 << 31
_Given = Sequence[float] | None
_Reals = NDArray[np.float64]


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
        whole = () if weights is None else whole_weights(np.array(weights, float)[kept])
        return cls(Listing(alphabet, rows[kept], *whole))

    def __contains__(self, code: str) -> bool:
        return self.listing.index(code) is not None

    def __iter__(self) -> Iterator[str]:
        return iter(self.listing)

    def narrow(self, rule: Rule, move: Move) -> "ListedSpace":
        chances = rule.chances(move, self.listing.codes)
        possible = np.flatnonzero(chances)
        left = self.listing.take(possible)
        if chances.dtype == np.bool_:
            return ListedSpace(left)
        # Bayes' rule.
        weights = chances[possible].astype(float) * (1 if left.weights is None else left.weights)
        return ListedSpace(Listing(self.alphabet, left.codes, *whole_weights(weights)))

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
        rounding = self.listing.rounding
        weights = rounding.coarse if rounding else self.listing.weights
        tail = b"" if weights is None else weights.astype("<u4").tobytes()
        return b"listed %d " % len(self.listing) + self.listing.codes.tobytes() + tail

    def nbytes(self) -> int:
        return self.listing.codes.nbytes + (8 if self.listing.rounding else 4) * len(self.listing)


def whole_weights(weights: _Reals) -> tuple[Weights | None, Rounding | None]:
    """Whole numbers, so that rankings repeat exactly, and at least 1, so that no code is lost."""
    if not len(weights) or weights.min() == weights.max():
        return None, None
    coarse, exact = _within(weights, COARSE_STEPS)
    if exact:
        return coarse, None
    fine, exact = _within(weights, HEAVIEST)
    return fine, Rounding(coarse, 0 if exact else HEAVIEST)


def _within(weights: _Reals, heaviest: int) -> tuple[Weights, bool]:
    """Also whether their ratios are kept."""
    if weights.max() > heaviest or (weights != weights.round()).any() or weights.min() < 1:
        weights = weights / weights.max() * heaviest
    whole = np.maximum(weights.round(), 1)
    return whole.astype(np.uint32), bool((whole == weights).all())
