"""Words that make no fair secret or suggestion in a language: slurs, obscenities and names.

They are listed in data/languages, where scripts/make_languages.py writes all but the slurs. A line
of each file has a language's code and then some of its words, as in "es: madrid maría".
"""

import re
import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path

from unriddle.games.words.english import GZIP_FORMAT
from unriddle.model import Letters

FOLDER = Path(__file__).parents[2] / "data" / "languages"
_WITHOUT_ACCENTS = Letters(fold=True)


def strip_accents(word: str) -> str:
    """Return the word without accents. Words are compared so, since people type them either way."""
    if word.isascii():
        return word
    return "".join(map(_WITHOUT_ACCENTS.letter, _WITHOUT_ACCENTS.split_tiles(word)))


@cache
def coarse_test(language: str) -> Callable[[str], bool]:
    """Return a function that says whether a word is a slur or an obscenity in this language.

    An entry that ends in * is a stem, and covers every word that starts with it.
    """
    slurs = _entries((FOLDER / "slurs.txt").read_text("utf-8"), language)
    obscenities = _entries(_read_gzipped("obscene"), language)
    entries = set(map(strip_accents, slurs + obscenities))
    stems = tuple(entry[:-1] for entry in entries if entry.endswith("*"))

    def is_coarse(word: str) -> bool:
        plain = strip_accents(word)
        return plain in entries or plain.startswith(stems)

    return is_coarse


def proper_names(language: str) -> set[str]:
    """Return the language's names of people and places, in lower case and without accents."""
    return set(map(strip_accents, _entries(_read_gzipped("names"), language)))


def _read_gzipped(name: str) -> str:
    return zlib.decompress((FOLDER / f"{name}.txt.gz").read_bytes(), wbits=GZIP_FORMAT).decode()


def _entries(text: str, language: str) -> list[str]:
    """Return the words on all the lines that start with this language's code."""
    lines = re.findall(f"^{language}: (.*)", text, re.MULTILINE)
    return " ".join(lines).split()
