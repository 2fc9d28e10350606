"""The alphabet of a game whose codes are arbitrary strings, such as the names of countries.

It serves games whose clues come from a user's function. A *code* is a guess or a secret. The C++
searches need each code as a row of small numbers, but here they only look clues up in a table. So
a code's row spells out its index in the list of codes, in four digits of base 32:

    index 70 = 2 * 32 + 6  ->  [0, 0, 2, 6]
"""

import threading
from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from unriddle.model.alphabet import Alphabet, Codes
from unriddle.util.errors import Malformed, TooLarge, quoted
from unriddle.util.limits import MAX_LENGTH
from unriddle.util.text import join_words, loose_form

# Where each five-bit digit lies in an index. `Rule::number` in native/shared/rule.hpp must agree.
_DIGIT_SHIFTS = np.array([15, 10, 5, 0])
_DIGIT_MASK = 31
_MAX_CODES = 32**4  # As many as four digits can number.
# The most codes that the error for an ambiguous one suggests.
_MAX_SUGGESTIONS = 5
# Guards the list of codes, which `encode` may extend.
_LOCK = threading.Lock()


class StringAlphabet(Alphabet):
    """An alphabet that encodes each code as its index in a list.

    If the codes are short, of one length and without spaces, their symbols are their characters.
    Otherwise each whole code counts as one symbol, and `has_long_symbols` is true.
    """

    def __init__(self, codes: Sequence[str]) -> None:
        self.codes = list(codes)
        self._index_of = {code: index for index, code in enumerate(codes)}
        lengths = set(map(len, codes))
        characters = set("".join(codes))
        has_one_short_length = len(lengths) == 1 and max(lengths) <= MAX_LENGTH
        self.has_long_symbols = not has_one_short_length or any(map(str.isspace, characters))
        if self.has_long_symbols:
            self.separator = "\n"
            self.length = 1
            super().__init__(tuple(codes))
        else:
            self.separator = ""
            self.length = max(lengths)
            super().__init__(tuple(sorted(characters)))

    def split(self, code: str) -> Sequence[str]:
        """Return a code's symbols: the whole code, or its characters."""
        return [code] if self.has_long_symbols else code

    def read(self, text: str, length: int, noun: str = "symbol") -> str:
        """Return the code that was typed, allowing for differences in case, spaces and quotes.

        If the symbols are characters, any string of them with the right length is accepted too.
        """
        if isinstance(text, str):
            if text in self._index_of:
                return text
            matches = self._codes_by_loose_form.get(loose_form(text), [])
            if len(matches) == 1:
                return matches[0]
            if matches:
                suggestions = join_words(map(quoted, matches[:_MAX_SUGGESTIONS]), "or")
                raise Malformed(f"{quoted(text)} may mean {suggestions}")
        if self.has_long_symbols:
            raise Malformed(f"{quoted(text)} is not one of this game's codes")
        return super().read(text, length, noun)

    def encode(self, code: str) -> Codes:
        """Return a code's row, first adding the code to the list if it is new."""
        with _LOCK:
            # A guess played elsewhere may be spelled like the codes without being one of them.
            if code not in self._index_of:
                if len(self.codes) == _MAX_CODES:
                    raise TooLarge(f"a game is limited to {_MAX_CODES:,} codes")
                self.codes.append(code)
                self._index_of[code] = len(self._index_of)
        return self.rows_for(self._index_of[code])

    def encode_all(self, codes: Sequence[str], length: int) -> Codes:
        """Return a row for each code. They must all be in the list."""
        return self.rows_for([self._index_of[code] for code in codes])

    def decode(self, row: Codes) -> str:
        """Return the code that a row stands for."""
        return self.codes[int(self.indices_of(row))]

    @staticmethod
    def rows_for(index_or_list: int | list[int]) -> Codes:
        """Return the row of four digits for an index, or a row for each of several."""
        indices = np.array(index_or_list, int)[..., None]
        return np.asarray((indices >> _DIGIT_SHIFTS) & _DIGIT_MASK, np.uint8)

    @staticmethod
    def indices_of(rows: Codes) -> NDArray[np.intp]:
        """Return the index that each row of digits spells."""
        return np.asarray(rows @ (1 << _DIGIT_SHIFTS))

    @cached_property
    def _codes_by_loose_form(self) -> dict[str, list[str]]:
        """The codes, grouped by what is left of them without case, spaces and quotes."""
        groups: dict[str, list[str]] = {}
        for code in self.codes:
            groups.setdefault(loose_form(code), []).append(code)
        return groups
