"""What a player knows of the secret without any moves: a pattern, and letters in or out."""

import re
from collections import Counter
from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from unriddle.model import Letters, Listing, Option, Words
from unriddle.model.alphabet import typed_symbols
from unriddle.util.errors import BadOption, quoted
from unriddle.util.limits import MAX_LETTERS
from unriddle.util.text import counted, is_letter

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
    def read(cls, letters: Letters, **given: object) -> "Filter":
        return cls(**{name: _typed(name, text, letters) for name, text in given.items()})

    def length(self, letters: Letters) -> int | None:
        return None if _RUN in self.pattern else len(_letters(self.pattern, letters)) or None

    def passes(self, words: Listing) -> NDArray[np.bool_]:
        alphabet, codes = cast(Words, words.alphabet), words.codes
        pattern, has, lacks = (_letters(text, alphabet.letters) for text in self)
        for letter in sorted(set(lacks) & set(pattern + has)):
            raise BadOption(f"{quoted(letter)} is both wanted and among the letters that it lacks")
        fit = ~np.isin(codes, list(map(alphabet.number, lacks)))
        for at, letter in enumerate(_spread(pattern or [_RUN], codes.shape[1])):
            fit[:, at] &= letter == _BLANK or codes[:, at] == alphabet.number(letter)
        passed = np.asarray(fit.all(axis=1))
        for letter, copies in Counter(has).items():
            passed &= (codes == alphabet.number(letter)).sum(axis=1) >= copies
        return passed


def _typed(name: str, text: object, letters: Letters) -> str:
    if not isinstance(text, str | None) or len(text or "") > 4 * MAX_LETTERS:
        raise BadOption(f"{name} must be a short text of letters, not {quoted(text)}")
    # Only a comma tells the letters c and s from the letter cs.
    groups = ["".join(typed_symbols(group)) for group in re.split(r"[\s,]+", text or "")]
    typed = ("," if letters.digraphs else "").join(filter(None, groups))
    if name == "pattern":
        typed = re.sub(r"\*+", _RUN, typed.translate(_BLANKS))
    for letter in typed.replace(",", ""):
        if not is_letter(letter) and not (name == "pattern" and letter in _BLANK + _RUN):
            blanks = "; a dot stands for any letter" * (name == "pattern")
            raise BadOption(f"{quoted(letter)} in {name} {quoted(text)} is not a letter{blanks}")
    if typed.count(_RUN) > 1:
        raise BadOption(f"the pattern {quoted(text)} may hold one *; give other letters under has")
    return typed


def _letters(text: str, letters: Letters) -> list[str]:
    return [letters.letter(tile) for tile in letters.cut(letters.lower(text)) if tile != ","]


def _spread(pattern: list[str], length: int) -> list[str]:
    run = [_BLANK] * (length - len(pattern) + 1)
    places = [place for each in pattern for place in (run if each == _RUN else [each])]
    if len(places) != length:
        has, text = counted(len(places), "place"), quoted("".join(pattern))
        raise BadOption(f"the pattern {text} has {has}, but the words have {length}")
    return places
