"""The alphabet of a word game, in which a word may be typed in several ways and is shown in one.

With accents ignored, a Spanish player may type LAPIZ or lápiz. Both are read as the standard
spelling `lápiz`, drawn as the *tiles* l á p i z, and scored as the *symbols* l a p i z. `Letters`
has the rules of a language for this, and `WordAlphabet` applies them to one word list.
"""

import hashlib
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from unriddle.model.alphabet import Alphabet, Codes, typed_symbols
from unriddle.model.letters import Letters
from unriddle.util.errors import Malformed, quoted
from unriddle.util.option_names import option_name
from unriddle.util.text import is_letter, is_right_to_left


@dataclass(frozen=True)
class WordAlphabet(Alphabet):
    """An alphabet whose codes are words, and whose symbols are the letters that its list uses.

    A typed word may hold any letter, whether or not the list happens to use it.
    """

    letters: Letters = field(default_factory=Letters)
    # From a listed word's symbols to its spelling, where they differ: {"lapiz": "lápiz"}.
    spellings: Mapping[str, str] = field(default_factory=dict, compare=False)
    # The rows of the on-screen keyboard, if the language has a layout.
    keyboard_rows: Sequence[Sequence[str]] = ()

    is_words = True
    # A word has no spaces, even if one of its letters has two characters.
    has_long_symbols = False

    @cached_property
    def right_to_left(self) -> bool:
        """Whether most of the letters belong to a right-to-left script."""
        return 2 * sum(map(is_right_to_left, self.symbols)) > len(self.symbols)

    @cached_property
    def cache_token(self) -> str:
        """Text that identifies the spelling rules and the spellings, or "" if there are none."""
        if self.letters == Letters() and not self.spellings:
            return ""
        spellings = "\n".join(self.spellings.values()).encode()
        return f"{self.letters} {hashlib.sha256(spellings).hexdigest()}"

    def tiles(self, code: str) -> Sequence[str]:
        """Return a word's letters as they are drawn, with their accents."""
        return self.letters.split_tiles(code)

    def split(self, code: str) -> Sequence[str]:
        """Return a word's letters as they are scored."""
        tiles = self.letters.split_tiles(code)
        return tiles if code.isascii() else list(map(self.letters.letter, tiles))

    def join(self, symbols: Sequence[str]) -> str:
        """Return the standard spelling of the word that has these symbols."""
        plain = "".join(symbols)
        return self.spellings.get(plain) or self.letters.write_word(plain)

    def display(self, code: str) -> str:
        """Return a word or letter in capitals, which set it apart within a sentence."""
        return self.letters.capitals(code)

    def encode_all(self, codes: Sequence[str], length: int) -> Codes:
        """Return a row of symbol numbers for each word."""
        return np.array([self.encode(code) for code in codes], np.uint8).reshape(-1, length)

    def _parse(self, text: str, noun: str) -> tuple[str, int]:
        """Return a typed word's standard spelling, and the number of its letters."""
        characters = text
        if not (text.isascii() and text.isalpha()):
            characters = "".join(self._read_character(c, text, noun) for c in typed_symbols(text))
        typed = self.letters.lower(characters)
        symbols = list(self.split(typed))
        standard = self.join(symbols)
        # Losing an accent can make two letters read as one, such as the Welsh ch. The word then
        # stays as typed.
        if list(self.split(standard)) != symbols:
            return typed, len(symbols)
        return standard, len(symbols)

    def _explain_length(self, text: str, code: str, length: int) -> str:
        """Return how a word of the wrong length was cut into tiles, unless that is obvious.

        If another value of the option `tiles` would give the right length, the text names it:
        "jamo" cuts Korean syllables into their letters, and "characters" gives each mark a tile.
        """
        tiles = self.tiles(code)
        fitting_settings = [
            setting
            for setting in ("jamo", "characters")
            if len(Letters(tiles=setting).split_tiles(code)) == length
        ]
        if len(tiles) == len(typed_symbols(text)) and "jamo" not in fitting_settings:
            return ""
        explanation = f"; it counts as {' '.join(tiles[: 2 * length])}"
        if fitting_settings:
            explanation += (
                f", or {length} with {option_name('tiles')} set to {fitting_settings[-1]}"
            )
        return explanation

    def _read_character(self, typed: str, code: str, noun: str) -> str:
        """Return one typed character of `code`, or raise `Malformed` if it is no letter.

        A full-width or otherwise styled letter is replaced by the plain one that the list uses.
        """
        plain = unicodedata.normalize("NFKC", typed)
        if typed not in self._numbers and self.letters.lower(plain) in self._numbers:
            return plain
        if len(typed) > 1 or not is_letter(typed):
            raise Malformed(f"{quoted(typed)} in {quoted(code)} is not a {noun}")
        return typed
