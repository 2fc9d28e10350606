"""Small rules of text that games and alphametics share."""

import unicodedata
from collections.abc import Iterable


def is_letter(character: str) -> bool:
    """Combining marks count: many scripts write their vowels so."""
    return unicodedata.category(character)[0] in "LM"


def is_invisible(character: str) -> bool:
    """Variation selectors, joiners and the like, which pasting brings along."""
    return character in "\ufe0e\ufe0f" or unicodedata.category(character) == "Cf"


def lower_case(text: str, *, turkish: bool = False) -> str:
    """Composed lower case. In Turkish, I belongs with ı, and İ with i."""
    text = unicodedata.normalize("NFC", text).replace("İ", "i")
    return unicodedata.normalize("NFC", (text.replace("I", "ı") if turkish else text).lower())


def display_width(text: str) -> int:
    """How many columns of a terminal the text takes."""
    visible = [c for c in text if unicodedata.category(c) not in ("Mn", "Me")]
    return len(visible) + sum(unicodedata.east_asian_width(c) in "WF" for c in visible)


def listed(parts: Iterable[object], word: str = "and") -> str:
    *first, last = map(str, parts)
    return f"{', '.join(first)} {word} {last}" if first else last


def counted(count: int, noun: str) -> str:
    plural = "es" if noun.endswith("s") else "s"
    return f"{count:,} {noun}{plural * (count != 1)}"
