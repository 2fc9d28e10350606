"""What every set of codes can do, whether it is a word list or 9^16 codes of pegs."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from unriddle.model.alphabet import Alphabet, Codes
from unriddle.model.clue import Move
from unriddle.model.rule import Rule

Weights = NDArray[np.uint32]
COARSE_STEPS = 1 << 20


class Count(NamedTuple):
    """How many codes a space holds. An inexact size is an estimate, and proves nothing."""

    size: int
    exact: bool = True

    def __str__(self) -> str:
        """With no more digits than are known."""
        if self.exact:
            return f"{self.size:,}"
        if self.size >= 10**12:
            return f"about {self.size:.1e}".replace("e+", "e")
        return f"about {round(self.size, 2 - len(str(self.size))):,}"


def sort_keys(codes: Codes) -> NDArray[np.bytes_]:
    """One value for each code, ordered as the codes are."""
    return np.ascontiguousarray(codes).view(f"S{codes.shape[1]}").ravel()


def all_differ(codes: NDArray[Any]) -> NDArray[np.bool_]:
    """For each code, whether it repeats no symbol."""
    return np.asarray(np.diff(np.sort(codes, axis=1), axis=1).all(axis=1))


def _numbered(codes: Codes) -> NDArray[Any]:
    return sort_keys(codes).astype("S8").view(">u8").astype(np.uint64)


class Rounding(NamedTuple):
    """How weights that are not small whole numbers were rounded."""

    # With the heaviest cut into COARSE_STEPS, which is how fingerprints hold them.
    coarse: Weights
    # Into how many steps the heaviest is cut for play, or 0 where the weights are exact.
    steps: int


@dataclass(frozen=True, eq=False)
class Listing:
    """Distinct codes in symbol order, with their weights if they are not equally likely."""

    alphabet: Alphabet
    codes: Codes
    weights: Weights | None = None
    rounding: Rounding | None = None

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, index: int) -> str:
        return self.alphabet.decode(self.codes[index])

    def __iter__(self) -> Iterator[str]:
        return map(self.alphabet.decode, self.codes)

    def take(self, which: NDArray[Any]) -> "Listing":
        """The codes picked by a mask, or by ascending indices."""
        weights = None if self.weights is None else self.weights[which]
        rounding = self.rounding and Rounding(self.rounding.coarse[which], self.rounding.steps)
        return Listing(self.alphabet, self.codes[which], weights, rounding)

    @property
    def weight(self) -> int:
        """Of them all. NumPy's own `int` may have only 32 bits."""
        return len(self) if self.weights is None else int(self.weights.sum(dtype=np.int64))

    @property
    def has_fine_weights(self) -> bool:
        """Whether its weights have more digits than a fingerprint holds."""
        return self.rounding is not None and self.rounding.steps != COARSE_STEPS

    def find(self, codes: Codes) -> NDArray[np.intp]:
        """The index of each code, or -1."""
        if not len(self):
            return np.full(len(codes), -1)
        # Numbers compare many times faster than strings, which repays making them for many codes.
        many = len(codes) > 100 + len(self) // 16 and codes.shape[1] <= 8
        keys, wanted = map(_numbered if many else sort_keys, (self.codes, codes))
        places = np.minimum(keys.searchsorted(wanted), len(keys) - 1)
        return np.where(keys[places] == wanted, places, -1)

    def index(self, code: str) -> int | None:
        row = self.alphabet.encode(code)
        place = int(self.find(row[None])[0]) if len(row) == self.codes.shape[1] else -1
        return None if place < 0 else place

    def union(self, other: "Listing") -> "Listing":
        """The codes of both, without weights."""
        extra = other.codes[self.find(other.codes) < 0]
        places = sort_keys(self.codes).searchsorted(sort_keys(extra))
        return Listing(self.alphabet, np.insert(self.codes, places, extra, axis=0))

    def spread(self, most: int) -> Codes:
        """Codes at even steps through their total weight, so that heavy ones repeat."""
        if self.weights is None and len(self) <= most:
            return self.codes
        count = min(most, 3 * len(self))
        weights = np.ones(len(self)) if self.weights is None else self.weights
        edges = weights.cumsum(dtype=np.int64)
        # In two parts, since the plain product could pass 64 bits.
        odd = np.arange(1, 2 * count, 2, dtype=np.int64)
        whole, rest = divmod(edges[-1], 2 * count)
        steps = odd * whole + odd * rest // (2 * count)
        spread: Codes = self.codes[edges.searchsorted(steps, side="right")]
        return spread

    def likeliest(self, count: int) -> list[int]:
        """The indices of the heaviest codes, heaviest first."""
        if self.weights is None:
            return list(range(min(count, len(self))))
        return [int(index) for index in np.argsort(~self.weights, kind="stable")[:count]]


class CodeSpace(ABC):
    """An immutable set of codes. Every method but iteration does bounded work."""

    alphabet: Alphabet

    @abstractmethod
    def __contains__(self, code: str) -> bool: ...

    @abstractmethod
    def __iter__(self) -> Iterator[str]:
        """Every member once, lazily."""

    @abstractmethod
    def narrow(self, rule: Rule, move: Move) -> "CodeSpace":
        """The members that could have given this clue, each weighted by the chance of that."""

    @abstractmethod
    def count(self) -> Count: ...

    @abstractmethod
    def sample(self, count: int, seed: int) -> Codes:
        """Members drawn evenly and independently; fewer, even none, if they are hard to find."""

    @abstractmethod
    def listed(self) -> Listing | None:
        """Every member, or None if there are too many or they are too hard to find."""

    @abstractmethod
    def signature(self) -> bytes:
        """Differs between sets that differ. Saved files depend on it, so it must never change."""

    def rough_count(self) -> Count:
        """A count for a small part of the work, so less often exact, to compare many spaces."""
        return self.count()

    def narrow_hard(self, rule: Rule, move: Move) -> "CodeSpace":
        """The members that hard mode allows after this move; the guesses of tile games need it."""
        raise NotImplementedError

    def including(self, other: "CodeSpace") -> "CodeSpace":
        """The members of both; a game's favoured probes need it."""
        raise NotImplementedError

    def nbytes(self) -> int:
        """Roughly the memory that keeping this space alive costs."""
        return 0
