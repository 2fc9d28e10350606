"""Words that are no fair secret or probe in a language, from lists that are kept for that."""

import re
import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path

from unriddle.model import Letters

FOLDER = Path(__file__).parents[2] / "data" / "languages"
_FOLDED = Letters(fold=True)


def bare(word: str) -> str:
    """Without accents, since people type these words either way."""
    return word if word.isascii() else "".join(map(_FOLDED.letter, _FOLDED.cut(word)))


@cache
def coarse_test(language: str) -> Callable[[str], bool]:
    """For slurs and obscenities. A listed stem that ends in * covers every word that it begins."""
    ours = (FOLDER / "slurs.txt").read_text("utf-8")
    listed = set(map(bare, _entries(ours, language) + _entries(_unpacked("obscene"), language)))
    stems = tuple(entry[:-1] for entry in listed if entry.endswith("*"))
    return lambda word: (plain := bare(word)) in listed or plain.startswith(stems)


def names(language: str) -> set[str]:
    """Of people and places."""
    return set(map(bare, _entries(_unpacked("names"), language)))


def _unpacked(name: str) -> str:
    return zlib.decompress((FOLDER / f"{name}.txt.gz").read_bytes(), wbits=31).decode()


def _entries(text: str, language: str) -> list[str]:
    return " ".join(re.findall(f"^{language}: (.*)", text, re.MULTILINE)).split()
