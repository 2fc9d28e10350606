"""A game's symbols, and the three forms of a code: as typed, as a string, and as numbers."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from unriddle.util.errors import Malformed, quoted
from unriddle.util.text import counted, is_invisible

# One row of symbol numbers for each code, or a single such row.
Codes = NDArray[np.uint8]

# The number of a letter that no listed word has. It never matches a secret.
FOREIGN = 255

_LOOK_ALIKES = str.maketrans("×·÷−‐‑‒–—", "**/------")
_LONGEST_TYPED = 2000


def typed_symbols(text: str, *, named: bool = False) -> list[str]:
    """The symbols of a typed code: its words where they are names, or else its characters."""
    visible = (c for c in unicodedata.normalize("NFC", text) if not is_invisible(c))
    words = "".join(visible).replace(",", " ").split()
    spelled_out = len(words) > 1 and all(len(word) > 2 and word.isalpha() for word in words)
    return words if named or spelled_out else list("".join(words))


@dataclass(frozen=True)
class Alphabet:
    symbols: tuple[str, ...]
    # What each symbol may also be called, such as "red" for R.
    names: tuple[str, ...] = ()

    # Whether it is a `Words`.
    words: ClassVar[bool] = False

    @cached_property
    def right_to_left(self) -> bool:
        return False

    @cached_property
    def token(self) -> str:
        """Tells apart alphabets that have the same symbols, but spell codes differently."""
        return ""

    @cached_property
    def named(self) -> bool:
        return any(len(symbol) > 1 for symbol in self.symbols)

    @cached_property
    def separator(self) -> str:
        return " " * self.named

    def split(self, code: str) -> Sequence[str]:
        return code.split(self.separator) if self.named else code

    def tiles(self, code: str) -> Sequence[str]:
        """Its symbols as they are drawn."""
        return self.split(code)

    def join(self, symbols: Sequence[str]) -> str:
        return self.separator.join(symbols)

    def shown(self, code: str) -> str:
        """A code or symbol within a sentence. Capitals set a word apart."""
        return code

    def read(self, text: str, length: int, noun: str = "symbol") -> str:
        """A typed code in its one standard spelling."""
        if not isinstance(text, str):
            raise Malformed(f"a code must be a string, not {type(text).__name__}")
        if len(text) > _LONGEST_TYPED:
            raise Malformed(f"{quoted(text)} is far too long for {length} {noun}s")
        code, count = self._read(text, noun)
        if count != length:
            has, how = counted(count, noun), self._counted_as(text, code, length)
            raise Malformed(f"{quoted(text)} has {has}, but this game needs {length}{how}")
        return code

    def number(self, symbol: str) -> int:
        return self._numbers.get(symbol, FOREIGN)

    def encode(self, code: str) -> Codes:
        return np.array([self._numbers.get(s, FOREIGN) for s in self.split(code)], np.uint8)

    def encode_all(self, codes: Sequence[str], length: int) -> Codes:
        """Many codes at once. They must use only this alphabet."""
        if self.named:
            return np.array([self.encode(code) for code in codes], np.uint8).reshape(-1, length)
        points = np.frombuffer("".join(codes).encode("utf-32-le"), "<u4")
        numbers = np.zeros(max(map(ord, self.symbols)) + 1, np.uint8)
        numbers[[ord(symbol) for symbol in self.symbols]] = np.arange(len(self.symbols))
        return numbers.take(points).reshape(-1, length)

    def decode(self, row: Codes) -> str:
        return self.join([self.symbols[number] for number in row.tolist()])

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {symbol: number for number, symbol in enumerate(self.symbols)}

    @cached_property
    def _spellings(self) -> dict[str, str]:
        names = dict(zip(self.names, self.symbols, strict=False))
        return names | {symbol.lower(): symbol for symbol in self.symbols}

    def _read(self, text: str, noun: str) -> tuple[str, int]:
        typed = typed_symbols(text, named=self.named)
        return self.join([self._symbol(symbol, text, noun) for symbol in typed]), len(typed)

    def _counted_as(self, text: str, code: str, length: int) -> str:
        """What to add, where a code's length may surprise whoever typed it."""
        return ""

    def _symbol(self, typed: str, code: str, noun: str) -> str:
        if typed in self._numbers:
            return typed
        plain = unicodedata.normalize("NFKC", typed).translate(_LOOK_ALIKES).lower()
        if known := self._spellings.get(typed.lower()) or self._spellings.get(plain):
            return known
        expected = f"one of the {noun}s {self.join(self.symbols)}"
        raise Malformed(f"{quoted(typed)} in {quoted(code)} is not {expected}")
