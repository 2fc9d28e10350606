"""Small rules of text that games and alphametics share."""

import unicodedata


def is_letter(character: str) -> bool:
    """Combining marks count: many scripts write their vowels so."""
    return unicodedata.category(character)[0] in "LM"


def counted(count: int, noun: str) -> str:
    plural = "es" if noun.endswith("s") else "s"
    return f"{count:,} {noun}{plural * (count != 1)}"
