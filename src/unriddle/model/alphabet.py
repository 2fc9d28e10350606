"""A game's symbols, and conversions between the three forms of a code.

A *code* is a guess or a secret: a row of symbols, such as letters or colours. With the colours
R, G and B, one code has these forms:

    "red red blue"    as typed, in any of several ways
    "RRB"             as a string in its standard spelling, which `read` returns
    [0, 0, 2]         as an array of symbol numbers, which `encode` returns for fast loops
"""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from unriddle.util.errors import Malformed, quoted
from unriddle.util.text import is_invisible, pluralize

# Symbol numbers, with the shape (codes, length) for many codes or (length,) for one.
Codes = NDArray[np.uint8]

# The number for a symbol outside the alphabet, such as a letter that no listed word has. It never
# matches a symbol of a secret.
FOREIGN = 255

# Typographic operators and dashes, as their ASCII forms.
_LOOK_ALIKES = str.maketrans("×·÷−‐‑‒–—", "**/------")
# In characters. Longer text cannot be a code, so it is refused without being parsed.
_MAX_TYPED_LENGTH = 2000


def typed_symbols(text: str, *, has_long_symbols: bool = False) -> list[str]:
    """Split a typed code into its symbols, ignoring spaces, commas and invisible characters.

    Each character is a symbol, as in "R R B". Each word is one instead if `has_long_symbols` is
    true, or if the text looks like a list of names, as "red red blue" does.
    """
    visible = (c for c in unicodedata.normalize("NFC", text) if not is_invisible(c))
    words = "".join(visible).replace(",", " ").split()
    looks_like_names = len(words) > 1 and all(len(word) > 2 and word.isalpha() for word in words)
    if has_long_symbols or looks_like_names:
        return words
    return list("".join(words))


@dataclass(frozen=True)
class Alphabet:
    """The symbols that codes are made of. A symbol's number is its index in `symbols`."""

    symbols: tuple[str, ...]
    # What each symbol may also be called, such as "red" for R.
    names: tuple[str, ...] = ()

    # Whether the codes are words of a language. It is true in the subclass `WordAlphabet`.
    is_words: ClassVar[bool] = False

    @cached_property
    def right_to_left(self) -> bool:
        """Whether codes are drawn from right to left."""
        return False

    @cached_property
    def cache_token(self) -> str:
        """Text for cache keys, which differs if equal symbols are spelled differently in words."""
        return ""

    @cached_property
    def has_long_symbols(self) -> bool:
        """Whether some symbol has several characters, so that a code needs separators."""
        return any(len(symbol) > 1 for symbol in self.symbols)

    @cached_property
    def separator(self) -> str:
        """What stands between the symbols in a code's standard spelling."""
        return " " if self.has_long_symbols else ""

    def split(self, code: str) -> Sequence[str]:
        """Return the symbols of a code that is in its standard spelling."""
        return code.split(self.separator) if self.has_long_symbols else code

    def tiles(self, code: str) -> Sequence[str]:
        """Return a code's symbols as they are drawn. `WordAlphabet` keeps their accents here."""
        return self.split(code)

    def join(self, symbols: Sequence[str]) -> str:
        """Return the code that has these symbols, in its standard spelling."""
        return self.separator.join(symbols)

    def display(self, code: str) -> str:
        """Return a code or symbol as a sentence shows it. `WordAlphabet` uses capitals."""
        return code

    def read(self, text: str, length: int, noun: str = "symbol") -> str:
        """Return a typed code in its standard spelling.

        Raise `Malformed` unless it has `length` valid symbols. Messages call a symbol a `noun`.
        """
        if not isinstance(text, str):
            raise Malformed(f"a code must be a string, not {type(text).__name__}")
        if len(text) > _MAX_TYPED_LENGTH:
            raise Malformed(f"{quoted(text)} is far too long for {length} {noun}s")
        code, count = self._parse(text, noun)
        if count != length:
            message = f"{quoted(text)} has {pluralize(count, noun)}, but this game needs {length}"
            raise Malformed(message + self._explain_length(text, code, length))
        return code

    def symbol_number(self, symbol: str) -> int:
        """Return a symbol's number, or `FOREIGN` if it is not in the alphabet."""
        return self._numbers.get(symbol, FOREIGN)

    def encode(self, code: str) -> Codes:
        """Return one code as a row of symbol numbers."""
        return np.array([self._numbers.get(s, FOREIGN) for s in self.split(code)], np.uint8)

    def encode_all(self, codes: Sequence[str], length: int) -> Codes:
        """Return a row of symbol numbers for each code. The codes must use only this alphabet."""
        if self.has_long_symbols:
            return np.array([self.encode(code) for code in codes], np.uint8).reshape(-1, length)
        # Each symbol is one character, so a table indexed by code point converts them all at once.
        code_points = np.frombuffer("".join(codes).encode("utf-32-le"), "<u4")
        table = np.zeros(max(map(ord, self.symbols)) + 1, np.uint8)
        table[[ord(symbol) for symbol in self.symbols]] = np.arange(len(self.symbols))
        return table.take(code_points).reshape(-1, length)

    def decode(self, row: Codes) -> str:
        """Return the code that a row of symbol numbers stands for."""
        return self.join([self.symbols[number] for number in row.tolist()])

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {symbol: number for number, symbol in enumerate(self.symbols)}

    @cached_property
    def _symbols_by_alias(self) -> dict[str, str]:
        """Each symbol, under its name and under its lower-case form."""
        by_name = dict(zip(self.names, self.symbols, strict=False))
        return by_name | {symbol.lower(): symbol for symbol in self.symbols}

    def _parse(self, text: str, noun: str) -> tuple[str, int]:
        """Return a typed code's standard spelling, and the number of its symbols."""
        typed = typed_symbols(text, has_long_symbols=self.has_long_symbols)
        symbols = [self._read_symbol(symbol, text, noun) for symbol in typed]
        return self.join(symbols), len(symbols)

    def _explain_length(self, text: str, code: str, length: int) -> str:
        """Return text to add to the error for a wrong length, if the count may be a surprise."""
        return ""

    def _read_symbol(self, typed: str, code: str, noun: str) -> str:
        """Return the symbol that one typed piece of `code` means, or raise `Malformed`."""
        if typed in self._numbers:
            return typed
        plain = unicodedata.normalize("NFKC", typed).translate(_LOOK_ALIKES)
        for alias in typed.lower(), plain.lower():
            if alias in self._symbols_by_alias:
                return self._symbols_by_alias[alias]
        expected = f"one of the {noun}s {self.join(self.symbols)}"
        raise Malformed(f"{quoted(typed)} in {quoted(code)} is not {expected}")
