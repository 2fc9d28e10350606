"""Every code over some symbols, with or without repeats, and those that fit counted clues."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from unriddle.kernels.pegs import Clues, exhaust
from unriddle.model import Alphabet, Codes, CodeSpace, Count, Listing, Move, Rule
from unriddle.rules.counts import counts_for
from unriddle.spaces.listed import ListedSpace
from unriddle.spaces.peg_counting import FULL, ROUGH, Budget, Counted, count_fitting, in_order
from unriddle.util.cache import remembered
from unriddle.util.draws import draw
from unriddle.util.limits import MAX_LISTED

# Iteration lists this many codes at a time.
_BATCH = 4096
_FIRST_FINDS = Budget(256, 100_000_000, ()), ROUGH

counted_spaces = remembered(32_000_000, Counted.nbytes)


def read_clues(alphabet: Alphabet, length: int, repeats: bool, moves: tuple[Move, ...]) -> Clues:
    """The moves as the kernels take them."""
    distinct = dict.fromkeys(moves)
    guesses = alphabet.encode_all([guess for guess, _ in distinct], length)
    counts = [(clue.exact, clue.exact + clue.misplaced) for _, clue in distinct]
    return Clues(guesses, np.array(counts, np.uint8).reshape(-1, 2), len(alphabet.symbols), repeats)


@dataclass(frozen=True, eq=False)
class PegSpace(CodeSpace):
    """Nothing is listed or searched until it is asked for, and then from the moves alone."""

    alphabet: Alphabet
    length: int
    repeats: bool
    moves: tuple[Move, ...] = ()

    def __contains__(self, code: str) -> bool:
        split = self.alphabet.split
        symbols = split(code)
        return (
            len(symbols) == self.length
            and set(symbols) <= set(self.alphabet.symbols)
            and (self.repeats or len(set(symbols)) == self.length)
            and all(counts_for(split(guess), symbols) == clue for guess, clue in self.moves)
        )

    def __iter__(self) -> Iterator[str]:
        # The easiest finds come first: in a hard position the rest may be a long time coming.
        seen: set[str] = set()
        for budget in (*_FIRST_FINDS, FULL) if self.moves else ():
            found = self._counted if budget is FULL else count_fitting(self._clues, budget)
            for code in map(self.alphabet.decode, found.codes):
                if code not in seen:
                    seen.add(code)
                    yield code
            if found.total.exact:
                return
        yield from (code for code in self._starting(()) if code not in seen)

    def narrow(self, rule: Rule, move: Move) -> CodeSpace:
        if self._whole is not None:
            return ListedSpace(self._whole).narrow(rule, move)
        return replace(self, moves=(*self.moves, move))

    def narrow_hard(self, rule: Rule, move: Move) -> CodeSpace:
        assert self._whole is not None
        return ListedSpace(self._whole).narrow_hard(rule, move)

    def count(self) -> Count:
        return self._counted.total if self.moves else Count(self._size)

    def rough_count(self) -> Count:
        return count_fitting(self._clues, ROUGH).total if self.moves else self.count()

    def sample(self, count: int, seed: int) -> Codes:
        if not self.moves:
            return self._any_codes(count, seed)
        _, codes, shares = self._counted
        if not len(codes):
            return codes
        if shares is None:
            return codes[draw(count, len(codes), seed)]
        return codes[shares.cumsum().searchsorted(draw(count, shares.sum(), seed), side="right")]

    def listed(self) -> Listing | None:
        if not self.moves:
            return self._whole
        return Listing(self.alphabet, self._counted.codes) if self._counted.total.exact else None

    def signature(self) -> bytes:
        moves = "".join(f" {guess}:{clue}" for guess, clue in self.moves)
        repeats = "repeats" if self.repeats else "distinct"
        return f"pegs {self.length}x{len(self.alphabet.symbols)} {repeats}{moves}".encode()

    @property
    def _size(self) -> int:
        symbols = len(self.alphabet.symbols)
        return int(symbols**self.length) if self.repeats else math.perm(symbols, self.length)

    @cached_property
    def _whole(self) -> Listing | None:
        if self._size > MAX_LISTED:
            return None
        symbols = len(self.alphabet.symbols)
        if self.repeats:
            codes = np.empty((self._size, self.length), np.uint8)
            for place in range(self.length):
                by_symbol = codes.reshape(symbols**place, symbols, -1, self.length)
                by_symbol[..., place] = np.arange(symbols)[:, None]
            return Listing(self.alphabet, codes)
        return Listing(self.alphabet, in_order(exhaust(self._clues, MAX_LISTED)[0]))

    @cached_property
    def _clues(self) -> Clues:
        return read_clues(self.alphabet, self.length, self.repeats, self.moves)

    @property
    def _counted(self) -> Counted:
        key = self.alphabet, self.length, self.repeats, self.moves
        return counted_spaces(key, lambda: count_fitting(self._clues, FULL))

    def _starting(self, prefix: tuple[int, ...]) -> Iterator[str]:
        codes, complete = exhaust(self._clues, _BATCH, prefix=prefix)
        if complete:
            yield from map(self.alphabet.decode, in_order(codes))
        else:
            for symbol in range(len(self.alphabet.symbols)):
                yield from self._starting((*prefix, symbol))

    def _any_codes(self, count: int, seed: int) -> Codes:
        symbols = len(self.alphabet.symbols)
        if self.repeats:
            drawn = draw(count * self.length, symbols, seed)
            return drawn.reshape(-1, self.length).astype(np.uint8)
        shuffled = draw(count * symbols, 2**62, seed).reshape(-1, symbols).argsort(kind="stable")
        return shuffled[:, : self.length].astype(np.uint8)
