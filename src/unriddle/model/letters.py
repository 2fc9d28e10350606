"""What one letter of a word is. Reading, scoring, keyboards and drawing all ask here.

LÁPIZ has the tiles l á p i z. Where accents are folded, they count as the letters l a p i z.
"""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from unriddle.util import hangul
from unriddle.util.text import graphemes, lower_case

_FINAL_FORMS = dict(zip("σכמנצפ", "ςךםןץף", strict=True))
_USUAL_FORMS = str.maketrans({final: usual for usual, final in _FINAL_FORMS.items()})
# Not the vowel signs of Indian scripts, nor the marks that make й, ї, ў, ѓ and ќ.
_ACCENT = re.compile(
    "(?![\u0306\u0308](?<=и\u0306|у\u0306|і\u0308)|\u0301(?<=[гк]\u0301))"
    "[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0670]"
)
_STROKES = str.maketrans("øłđħı", "oldhi")
_LIGATURES = {"œ": "oe", "æ": "ae", "ß": "ss", "ĳ": "ij"}
# Older code pages and neighbours' keyboards have these for Romanian's and Persian's own.
_STAND_INS = {"ş": "ș", "ţ": "ț", "ي": "ی", "ك": "ک"}


@dataclass(frozen=True)
class Letters:
    fold: bool = False
    # Each is one letter, however many characters it has, and is never folded.
    whole: tuple[str, ...] = ()
    # "jamo" takes Hangul apart. With "characters", each mark and final form is a letter too.
    tiles: str | None = None
    # Whether I is the capital of ı, and İ of i.
    turkish: bool = False
    # Ligatures and stand-ins that are rewritten even where accents are kept.
    written_out: str = ""

    @cached_property
    def parts(self) -> dict[str, str]:
        """The characters of decomposed text that are written as others."""
        known, wanted = _LIGATURES | _STAND_INS, [*_LIGATURES] * self.fold + [*self.written_out]
        apart = {each: known[each] for each in wanted if each not in self.whole}
        return apart | (hangul.jamo() if self.tiles == "jamo" else {})

    @cached_property
    def digraphs(self) -> list[str]:
        """Longest first, which is the order in which a word is searched for them."""
        several = {each for each in map(self._apart, self.whole) if len(each) > 1}
        return sorted(several, key=lambda each: (-len(each), each))

    def lower(self, text: str) -> str:
        return lower_case(text, turkish=self.turkish)

    def capitals(self, text: str) -> str:
        """Unchanged where capitals would read as other letters, as ß's do."""
        upper = (text.replace("i", "İ") if self.turkish else text).upper()
        return upper if self._usual(self.lower(upper)) == self._usual(text) else text

    def cut(self, text: str) -> Sequence[str]:
        """The tiles of a lower-case word, or of many with a tile for each line end."""
        text = self._apart(text)
        if not self.digraphs:
            return self._clusters(text)
        pieces = re.split(f"({'|'.join(self.digraphs)})(?![\u0300-\u036f])", text)
        cuts = ([piece] if at % 2 else self._clusters(piece) for at, piece in enumerate(pieces))
        return [tile for cut in cuts for tile in cut]

    def letter(self, tile: str) -> str:
        """What a tile counts as."""
        if tile.isascii():
            return tile
        return _unaccented(self._usual(tile)) if self._folds(tile) else self._usual(tile)

    def written(self, letters: str) -> str:
        """A word's letters as they are written together."""
        if self.tiles == "jamo":
            return hangul.syllables(letters)
        if self.tiles == "characters" or len(letters) < 2:
            return letters
        return letters[:-1] + _FINAL_FORMS.get(letters[-1], letters[-1])

    def spellings(self, words: Sequence[str]) -> dict[str, str]:
        """The way from each word's letters back to it, where `written` is not that."""
        text = "\n".join(words)
        tiles = self.cut(text)
        counts_as = {tile: self.letter(tile) for tile in set(tiles)}
        plains = "".join(map(counts_as.__getitem__, tiles))
        if self.tiles == "characters" and plains == text:
            return {}
        # Hebrew ends borrowed words in פ, to tell p from f.
        pairs = (
            zip(plains.split("\n"), words, strict=False) if plains != text or "פ" in text else ()
        )
        return {
            plain: word if word[-1] == "פ" or self.tiles == "jamo" else self.written(word)
            for plain, word in pairs
            if plain != word or word[-1] == "פ"
        }

    def _folds(self, tile: str) -> bool:
        return self.fold and tile not in self.whole

    def _usual(self, text: str) -> str:
        return text if self.tiles == "characters" else text.translate(_USUAL_FORMS)

    def _clusters(self, text: str) -> Sequence[str]:
        return text if self.tiles == "characters" else graphemes(text)

    def _apart(self, text: str) -> str:
        if text.isascii() or not self.parts:
            return text
        apart = unicodedata.normalize("NFD", text) if self.tiles == "jamo" else text
        for character, parts in self.parts.items():
            apart = apart.replace(character, parts)
        return unicodedata.normalize("NFC", apart)


@lru_cache(maxsize=4096)
def _unaccented(tile: str) -> str:
    bare = _ACCENT.sub("", unicodedata.normalize("NFD", tile)).translate(_STROKES)
    return unicodedata.normalize("NFC", bare) or tile
