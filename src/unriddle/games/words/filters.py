"""Narrow a word game's secrets by what a player knows without any moves, as in a crossword.

There are three options. With `pattern` ".ra.e", `has` "c" and `lacks` "g", CRANE passes and GRACE
does not. In a pattern, a dot stands for any one letter, and one * for any number of letters.

`Letters` holds a language's rules for what counts as one letter. A digraph, such as the Hungarian
cs, is one letter of several characters.
"""

import re
from collections import Counter
from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from unriddle.model import Letters, Listing, Option, WordAlphabet
from unriddle.model.alphabet import typed_symbols
from unriddle.util.errors import BadOption, quoted
from unriddle.util.limits import MAX_LETTERS
from unriddle.util.text import is_letter, pluralize

FILTER_OPTIONS = (
    Option(
        "pattern",
        "text",
        "Letters whose places you know, with a dot for each gap, as in .ra.e. "
        "Use s* for a word that starts with S.",
    ),
    Option("has", "text", "Letters that you know are in the word. Type ee for at least two Es."),
    Option("lacks", "text", "Letters that you know are not in the word."),
)
_ANY_LETTER = "."
_ANY_RUN = "*"
# Other ways to type dots. Phones turn three dots into one character, and two hyphens into a dash.
_TO_DOTS = str.maketrans({"?": ".", "_": ".", "-": ".", "…": "...", "—": ".."})
_MAX_TEXT_LENGTH = 4 * MAX_LETTERS


class Filter(NamedTuple):
    """The values of the three options in a standard form. One that was not given is empty."""

    pattern: str
    has: str
    lacks: str

    @classmethod
    def read(cls, letters: Letters, **given: object) -> "Filter":
        """Return the filter for what a user gave as `pattern`, `has` and `lacks`."""
        return cls(**{name: _normalise(name, text, letters) for name, text in given.items()})

    def length(self, letters: Letters) -> int | None:
        """Return the length of word that the pattern implies, or None if it implies none."""
        if _ANY_RUN in self.pattern:
            return None
        return len(_split_letters(self.pattern, letters)) or None

    def passes(self, words: Listing) -> NDArray[np.bool_]:
        """Return, for each word, whether it meets all three conditions.

        Raise `BadOption` if the conditions contradict each other, or the pattern has the wrong
        length.
        """
        alphabet = cast(WordAlphabet, words.alphabet)
        pattern, has, lacks = (_split_letters(text, alphabet.letters) for text in self)
        contradictory = set(lacks) & set(pattern + has)
        if contradictory:
            letter = quoted(min(contradictory))
            raise BadOption(f"{letter} is both wanted and among the letters that it lacks")

        # Both arrays have a row for each word, and a column for each position. `codes` holds each
        # letter's number in the alphabet.
        codes = words.codes
        letter_fits = ~np.isin(codes, [alphabet.symbol_number(letter) for letter in lacks])
        for position, letter in enumerate(_expand(pattern or [_ANY_RUN], codes.shape[1])):
            if letter != _ANY_LETTER:
                letter_fits[:, position] &= codes[:, position] == alphabet.symbol_number(letter)
        passed = np.asarray(letter_fits.all(axis=1))
        for letter, copies in Counter(has).items():
            passed &= (codes == alphabet.symbol_number(letter)).sum(axis=1) >= copies
        return passed


def _normalise(option: str, text: object, letters: Letters) -> str:
    """Return an option's text in a standard form, or raise an error if it is not valid."""
    if not isinstance(text, str | None) or len(text or "") > _MAX_TEXT_LENGTH:
        raise BadOption(f"{option} must be a short text of letters, not {quoted(text)}")
    groups = ["".join(typed_symbols(group)) for group in re.split(r"[\s,]+", text or "")]
    # In a language with digraphs, only a comma tells the letters c and s from the letter cs.
    separator = "," if letters.digraphs else ""
    normal = separator.join(filter(None, groups))

    wildcards, hint = "", ""
    if option == "pattern":
        normal = re.sub(r"\*+", _ANY_RUN, normal.translate(_TO_DOTS))
        wildcards, hint = _ANY_LETTER + _ANY_RUN, "; a dot stands for any letter"
    for character in normal.replace(",", ""):
        if not is_letter(character) and character not in wildcards:
            raise BadOption(f"{quoted(character)} in {option} {quoted(text)} is not a letter{hint}")
    if normal.count(_ANY_RUN) > 1:
        raise BadOption(f"the pattern {quoted(text)} may hold one *; give other letters under has")
    return normal


def _split_letters(text: str, letters: Letters) -> list[str]:
    """Return the letters and wildcards of an option's text, as the game counts them."""
    return [
        letters.letter(tile) for tile in letters.split_tiles(letters.lower(text)) if tile != ","
    ]


def _expand(pattern: list[str], length: int) -> list[str]:
    """Return the pattern with one item for each position: "s*" becomes "s...." for 5 letters."""
    places: list[str] = []
    for item in pattern:
        if item == _ANY_RUN:
            places += [_ANY_LETTER] * (length - len(pattern) + 1)
        else:
            places.append(item)
    if len(places) != length:
        text, count = quoted("".join(pattern)), pluralize(len(places), "place")
        raise BadOption(f"the pattern {text} has {count}, but the words have {length}")
    return places
