"""What a player knows of the secret without any moves: a pattern, and letters in or out."""

import re
from collections import Counter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from unriddle.model import Alphabet, Listing, Option
from unriddle.model.alphabet import typed_symbols
from unriddle.util.errors import BadOption, quoted
from unriddle.util.limits import MAX_LETTERS
from unriddle.util.text import counted, is_letter, lower_case

FILTERS = (
    Option("pattern", "text", "Letters in known places, as in .ra.e, or s* for 'starts with S'."),
    Option("has", "text", "Letters that the secret has; ee for two Es."),
    Option("lacks", "text", "Letters that it does not have."),
)
_BLANK, _RUN = ".", "*"
# Phones turn three dots into one character, and two hyphens into a dash.
_BLANKS = str.maketrans({**dict.fromkeys("?_-", _BLANK), "…": _BLANK * 3, "—": _BLANK * 2})


class Filter(NamedTuple):
    pattern: str
    has: str
    lacks: str

    @classmethod
    def read(cls, **given: object) -> "Filter":
        return cls(**{name: _typed(name, text) for name, text in given.items()})

    @property
    def length(self) -> int | None:
        return None if _RUN in self.pattern else len(self.pattern) or None

    def passes(self, words: Listing) -> NDArray[np.bool_]:
        alphabet, codes = words.alphabet, words.codes
        pattern, has, lacks = (_lower(alphabet, text) for text in self)
        for letter in sorted(set(lacks) & set(pattern + has)):
            raise BadOption(f"{quoted(letter)} is both wanted and among the letters that it lacks")
        fit = ~np.isin(codes, alphabet.encode(lacks))
        for at, letter in enumerate(_spread(pattern or _RUN, codes.shape[1])):
            fit[:, at] &= letter == _BLANK or codes[:, at] == alphabet.encode(letter)
        passed = np.asarray(fit.all(axis=1))
        for letter, copies in Counter(has).items():
            passed &= (codes == alphabet.encode(letter)).sum(axis=1) >= copies
        return passed


def _typed(name: str, text: object) -> str:
    if not isinstance(text, str | None) or len(text or "") > 4 * MAX_LETTERS:
        raise BadOption(f"{name} must be a short text of letters, not {quoted(text)}")
    letters = "".join(typed_symbols(text or ""))
    if name == "pattern":
        letters = re.sub(r"\*+", _RUN, letters.translate(_BLANKS))
    for letter in letters:
        if not is_letter(letter) and not (name == "pattern" and letter in _BLANK + _RUN):
            blanks = "; a dot stands for any letter" * (name == "pattern")
            raise BadOption(f"{quoted(letter)} in {name} {quoted(text)} is not a letter{blanks}")
    if letters.count(_RUN) > 1:
        raise BadOption(f"the pattern {quoted(text)} may hold one *; give other letters under has")
    return letters


def _lower(alphabet: Alphabet, text: str) -> str:
    return lower_case(text, turkish="ı" in alphabet.symbols)


def _spread(pattern: str, length: int) -> str:
    places = pattern.replace(_RUN, _BLANK * (length - len(pattern) + 1))
    if len(places) != length:
        has = counted(len(places), "place")
        raise BadOption(f"the pattern {quoted(pattern)} has {has}, but the words have {length}")
    return places
