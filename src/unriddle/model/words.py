"""The alphabet of a word game, in which a word may be typed in several ways and is shown in one."""

import hashlib
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from unriddle.model.alphabet import Alphabet, Codes, typed_symbols
from unriddle.model.letters import Letters
from unriddle.util.errors import Malformed, quoted
from unriddle.util.text import is_letter, is_right_to_left


@dataclass(frozen=True)
class Words(Alphabet):
    """Any letter is well formed, whether or not the list happens to use it."""

    letters: Letters = field(default_factory=Letters)
    # For a listed word's letters: its spelling, unless they are just written so.
    spellings: Mapping[str, str] = field(default_factory=dict, compare=False)
    keys: Sequence[Sequence[str]] = ()

    words = True
    named = False

    @cached_property
    def right_to_left(self) -> bool:
        return 2 * sum(map(is_right_to_left, self.symbols)) > len(self.symbols)

    @cached_property
    def token(self) -> str:
        if self.letters == Letters() and not self.spellings:
            return ""
        spelled = "\n".join(self.spellings.values()).encode()
        return f"{self.letters} {hashlib.sha256(spelled).hexdigest()}"

    def tiles(self, code: str) -> Sequence[str]:
        return self.letters.cut(code)

    def split(self, code: str) -> Sequence[str]:
        tiles = self.letters.cut(code)
        return tiles if code.isascii() else list(map(self.letters.letter, tiles))

    def join(self, symbols: Sequence[str]) -> str:
        plain = "".join(symbols)
        return self.spellings.get(plain) or self.letters.written(plain)

    def shown(self, code: str) -> str:
        return self.letters.capitals(code)

    def encode_all(self, codes: Sequence[str], length: int) -> Codes:
        return np.array([self.encode(code) for code in codes], np.uint8).reshape(-1, length)

    def _read(self, text: str, noun: str) -> tuple[str, int]:
        plain = text.isascii() and text.isalpha()
        characters = (
            text if plain else (self._character(c, text, noun) for c in typed_symbols(text))
        )
        typed = self.letters.lower("".join(characters))
        symbols = list(self.split(typed))
        code = self.join(symbols)
        # Without its accents, a word might hold a digraph that it did not have.
        return code if list(self.split(code)) == symbols else typed, len(symbols)

    def _counted_as(self, text: str, code: str, length: int) -> str:
        tiles = self.tiles(code)
        if (
            len(tiles) == len(typed_symbols(text))
            and len(Letters(tiles="jamo").cut(code)) != length
        ):
            return ""
        ways = [
            way for way in ("jamo", "characters") if len(Letters(tiles=way).cut(code)) == length
        ]
        other = f", or {length} with --tiles {ways[-1]}" if ways else ""
        return f"; it counts as {' '.join(tiles[: 2 * length])}{other}"

    def _character(self, typed: str, code: str, noun: str) -> str:
        """A full-width or otherwise styled letter stands for the list's own."""
        plain = unicodedata.normalize("NFKC", typed)
        if typed not in self._numbers and self.letters.lower(plain) in self._numbers:
            return plain
        if len(typed) > 1 or not is_letter(typed):
            raise Malformed(f"{quoted(typed)} in {quoted(code)} is not a {noun}")
        return typed
