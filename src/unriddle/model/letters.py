"""Decide what one letter of a word is, in any language.

Reading, scoring, keyboards and drawing all ask here. A word is first cut into *tiles*, which are
the squares that a player sees. Each tile then counts as a *letter*, which is what is scored.

- LÁPIZ has the tiles l á p i z. Where accents are *folded*, or ignored, they count as l a p i z.
- A *digraph* is two characters on one tile, such as the Welsh ch.
- A *ligature* is the reverse: the French œ may be written out as two tiles, o e.
- A *final form* is the shape of a letter at the end of a word. The Greek ς counts as σ.
"""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from unriddle.util import hangul
from unriddle.util.text import graphemes, lower_case

# From the usual form of a Greek or Hebrew letter to its final form, and back.
_FINAL_FORMS = dict(zip("σכמנצפ", "ςךםןץף", strict=True))
_TO_USUAL_FORMS = str.maketrans({final: usual for usual, final in _FINAL_FORMS.items()})
# Hebrew ends borrowed words in the usual form of this letter, to tell the sound p from f.
_HEBREW_PE = "פ"
# An accent that folding removes from decomposed text. The vowel signs of Indian scripts are not
# accents, and nor are the marks that make the Cyrillic letters й, ї, ў, ѓ and ќ.
_ACCENT = re.compile(
    "(?![\u0306\u0308](?<=и\u0306|у\u0306|і\u0308)|\u0301(?<=[гк]\u0301))"
    "[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0670]"
)
# Letters that folding changes although Unicode does not decompose them.
_TO_PLAIN_LETTERS = str.maketrans("øłđħı", "oldhi")
_LIGATURES = {"œ": "oe", "æ": "ae", "ß": "ss", "ĳ": "ij"}
# From a look-alike to the Romanian or Persian letter that it stands in for. Older code pages, and
# Turkish and Arabic keyboards, have only the look-alikes.
_STAND_INS = {"ş": "ș", "ţ": "ț", "ي": "ی", "ك": "ک"}


@dataclass(frozen=True)
class Letters:
    """The rules by which one language cuts words into tiles, and counts tiles as letters.

    The `repr` is part of a game's stored identity, so the fields must keep their names and order.
    """

    # Whether accents are ignored and ligatures written out.
    fold: bool = False
    # Each of these is one letter, however many characters it has, and is never folded: "ñ", "ch".
    whole: tuple[str, ...] = ()
    # By default a tile is a character with its marks. "jamo" cuts Korean syllables into the keys
    # that type them. With "characters", each mark is a tile, and each final form is its own letter.
    tiles: str | None = None
    # Whether I is the capital of ı, and İ of i, as in Turkish.
    turkish: bool = False
    # The keys of `_LIGATURES` and `_STAND_INS` that are replaced even where accents are kept.
    # German has "ß" here, so that it is always read as "ss".
    written_out: str = ""

    @cached_property
    def replacements(self) -> dict[str, str]:
        """The replacements that are made before a word is cut, such as {"œ": "oe"}."""
        replaced = [*_LIGATURES, *self.written_out] if self.fold else list(self.written_out)
        known = _LIGATURES | _STAND_INS
        replacements = {c: known[c] for c in replaced if c not in self.whole}
        if self.tiles == "jamo":
            replacements |= hangul.keys_by_jamo()
        return replacements

    @cached_property
    def digraphs(self) -> list[str]:
        """The letters of several characters, longest first: the order to search a word in."""
        digraphs = {letter for letter in map(self._replace_parts, self.whole) if len(letter) > 1}
        return sorted(digraphs, key=lambda digraph: (-len(digraph), digraph))

    def lower(self, text: str) -> str:
        """Return the text in this language's lower case."""
        return lower_case(text, turkish=self.turkish)

    def capitals(self, text: str) -> str:
        """Return the text in capitals, unless those would read as other letters, as SS for ß."""
        upper = (text.replace("i", "İ") if self.turkish else text).upper()
        reads_the_same = self._usual_forms(self.lower(upper)) == self._usual_forms(text)
        return upper if reads_the_same else text

    def split_tiles(self, text: str) -> Sequence[str]:
        """Return the tiles of a lower-case word.

        To cut many words at once, put each on its own line. Each line end is then a tile.
        """
        text = self._replace_parts(text)
        if not self.digraphs:
            return self._cut_without_digraphs(text)
        # Characters are not a digraph if the last of them carries an accent.
        pieces = re.split(f"({'|'.join(self.digraphs)})(?![\u0300-\u036f])", text)
        tiles: list[str] = []
        for index, piece in enumerate(pieces):
            if index % 2:  # `re.split` puts what it matched at the odd indices.
                tiles.append(piece)
            else:
                tiles.extend(self._cut_without_digraphs(piece))
        return tiles

    def letter(self, tile: str) -> str:
        """Return the letter that a tile counts as, such as "a" for "á" if accents are folded."""
        if tile.isascii():
            return tile
        letter = self._usual_forms(tile)
        if self.fold and tile not in self.whole:
            return _without_accents(letter)
        return letter

    def write_word(self, letters: str) -> str:
        """Return a word's letters as they are written: in Korean syllables, or with a final form.

        Accents that were folded away cannot be restored here. `spellings` keeps those.
        """
        if self.tiles == "jamo":
            return hangul.compose_syllables(letters)
        if self.tiles == "characters" or len(letters) < 2:
            return letters
        return letters[:-1] + _FINAL_FORMS.get(letters[-1], letters[-1])

    def spellings(self, words: Sequence[str]) -> dict[str, str]:
        """Return a map from words' letters back to their spellings, such as {"lapiz": "lápiz"}.

        A word is left out if it is the same as its letters, so that `write_word` can restore it.
        """
        # The whole list is cut as one text, which is far quicker than a word at a time.
        text = "\n".join(words)
        tiles = self.split_tiles(text)
        letter_for = {tile: self.letter(tile) for tile in set(tiles)}
        plain_text = "".join(map(letter_for.__getitem__, tiles))
        if plain_text == text and (self.tiles == "characters" or _HEBREW_PE not in text):
            return {}
        spellings = {}
        for plain, word in zip(plain_text.split("\n"), words, strict=False):
            if word[-1] == _HEBREW_PE:
                spellings[plain] = word  # `write_word` would give it the final form.
            elif plain != word:
                spellings[plain] = word if self.tiles == "jamo" else self.write_word(word)
        return spellings

    def _usual_forms(self, text: str) -> str:
        """Return the text with usual forms for final ones, unless those count as other letters."""
        return text if self.tiles == "characters" else text.translate(_TO_USUAL_FORMS)

    def _cut_without_digraphs(self, text: str) -> Sequence[str]:
        return text if self.tiles == "characters" else graphemes(text)

    def _replace_parts(self, text: str) -> str:
        """Return the text after making each replacement in `replacements`."""
        if text.isascii() or not self.replacements:
            return text
        if self.tiles == "jamo":
            text = unicodedata.normalize("NFD", text)  # This breaks syllables into jamo.
        for character, replacement in self.replacements.items():
            text = text.replace(character, replacement)
        return unicodedata.normalize("NFC", text)


@lru_cache(maxsize=4096)
def _without_accents(tile: str) -> str:
    """Return a tile without its accents. A tile that is only an accent stays as it is."""
    bare = _ACCENT.sub("", unicodedata.normalize("NFD", tile)).translate(_TO_PLAIN_LETTERS)
    return unicodedata.normalize("NFC", bare) or tile
