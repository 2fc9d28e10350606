"""Codes that are any strings, which the kernels know only by number."""

import threading
from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from unriddle.model.alphabet import Alphabet, Codes
from unriddle.util.errors import Malformed, TooLarge, quoted
from unriddle.util.limits import MAX_LENGTH
from unriddle.util.text import listed, loosely

_SHIFTS = np.array([15, 10, 5, 0])
_MOST = 1 << 20
_LOCK = threading.Lock()


class Strings(Alphabet):
    """A code's row is its number in four digits of base 32.

    Short codes of one length are made of characters. Otherwise each code is one symbol.
    """

    def __init__(self, codes: Sequence[str]) -> None:
        self.codes = list(codes)
        self._places = {code: place for place, code in enumerate(codes)}
        lengths, characters = set(map(len, codes)), set("".join(codes))
        spelled = len(lengths) == 1 and max(lengths) <= MAX_LENGTH
        self.named = not spelled or any(map(str.isspace, characters))
        self.separator = "\n" * self.named
        self.length = 1 if self.named else max(lengths)
        super().__init__(tuple(codes if self.named else sorted(characters)))

    def split(self, code: str) -> Sequence[str]:
        return [code] if self.named else code

    def read(self, text: str, length: int, noun: str = "symbol") -> str:
        if isinstance(text, str) and text in self._places:
            return text
        if isinstance(text, str) and (alike := self._alike.get(loosely(text))):
            if len(alike) > 1:
                raise Malformed(f"{quoted(text)} may mean {listed(map(quoted, alike[:5]), 'or')}")
            return alike[0]
        if self.named:
            raise Malformed(f"{quoted(text)} is not one of this game's codes")
        return super().read(text, length, noun)

    def encode(self, code: str) -> Codes:
        with _LOCK:
            # A guess played elsewhere may be spelled like the codes without being one.
            if code not in self._places:
                if len(self.codes) == _MOST:
                    raise TooLarge(f"a game is limited to {_MOST:,} codes")
                self.codes.append(code)
                self._places[code] = len(self._places)
        return self.rows(self._places[code])

    def encode_all(self, codes: Sequence[str], length: int) -> Codes:
        return self.rows([self._places[code] for code in codes])

    def decode(self, row: Codes) -> str:
        return self.codes[int(self.places(row))]

    @staticmethod
    def rows(places: int | list[int]) -> Codes:
        return np.asarray(np.array(places, int)[..., None] >> _SHIFTS & 31, np.uint8)

    @staticmethod
    def places(rows: Codes) -> NDArray[np.intp]:
        return np.asarray(rows @ (1 << _SHIFTS))

    @cached_property
    def _alike(self) -> dict[str, list[str]]:
        groups: dict[str, list[str]] = {}
        for code in self.codes:
            groups.setdefault(loosely(code), []).append(code)
        return groups
