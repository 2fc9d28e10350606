"""Small rules of text that games and alphametics share."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from unriddle.util.errors import TooLarge

_MOST_MARKS = 30
# Outside the scripts in which each character is one letter, and one column wide.
_INTRICATE = re.compile(
    "[^\n -~\xa0-\xac\xae-\u02ff\u0370-\u0482\u048a-\u052f\u05d0-\u05ea\u0620-\u064a]"
)
# Unseen letters of each direction, which settle the order of the text around them.
LEFT_TO_RIGHT, RIGHT_TO_LEFT = DIRECTION_MARKS = "\u200e", "\u200f"


def is_letter(character: str) -> bool:
    """Combining marks count: many scripts write their vowels so."""
    return unicodedata.category(character)[0] in "LM"


def is_mark(character: str) -> bool:
    return unicodedata.category(character)[0] == "M"


def is_invisible(character: str) -> bool:
    """Variation selectors, joiners and the like, which pasting brings along."""
    return character in "\ufe0e\ufe0f" or unicodedata.category(character) == "Cf"


def lower_case(text: str, *, turkish: bool = False) -> str:
    """Composed lower case. In Turkish, I belongs with ı, and İ with i."""
    text = unicodedata.normalize("NFC", text).replace("İ", "i")
    return unicodedata.normalize("NFC", (text.replace("I", "ı") if turkish else text).lower())


def is_right_to_left(text: str) -> bool:
    return not text.isascii() and any(unicodedata.bidirectional(c) in ("R", "AL") for c in text)


def is_simple(text: str) -> bool:
    """Whether each character is surely one that a reader sees. If not, ask `graphemes`."""
    return text.isascii() or not _INTRICATE.search(text)


def graphemes(text: str) -> Sequence[str]:
    """Each character with its marks."""
    if is_simple(text):
        return text
    from wcwidth import iter_graphemes  # Late: its tables take longer to load than a hint.

    return list(iter_graphemes(text))


def display_width(text: str) -> int:
    """How many columns of a terminal the text takes."""
    if is_simple(text := text.replace(LEFT_TO_RIGHT, "")):
        return len(text)
    from wcwidth import wcswidth

    return max(0, wcswidth(text))


def tidy(text: str) -> str:
    """The text composed, without invisible characters, and with plain spaces and line ends."""
    text = text.replace("\r\n", "\n")
    characters = set("\r\v\f" if text.isascii() else text)
    for character in characters:
        if character in "\r\v\f\x85\u2028\u2029":
            text = text.replace(character, "\n")
        elif is_invisible(character):
            text = text.replace(character, "")
        elif character != " " and unicodedata.category(character) == "Zs":
            text = text.replace(character, " ")
        elif "！" <= character <= "～":  # The full-width forms of ASCII.
            text = text.replace(character, unicodedata.normalize("NFKC", character))
    # Composing sorts each run of accents, in time that grows with the square of its length.
    marks = "".join(filter(is_mark, characters))
    if marks and re.search(f"[{marks}]{{{_MOST_MARKS + 1}}}", text):
        raise TooLarge(f"a letter carries accents over the limit of {_MOST_MARKS}")
    return unicodedata.normalize("NFC", text)


def listed(parts: Iterable[object], word: str = "and") -> str:
    *first, last = map(str, parts)
    return f"{', '.join(first)} {word} {last}" if first else last


def counted(count: int, noun: str) -> str:
    plural = "es" if noun.endswith("s") else "s"
    return f"{count:,} {noun}{plural * (count != 1)}"


def some(codes: Sequence[str], total: int | None) -> str:
    """The codes, and how many of `total` they leave out."""
    if total is None:
        return ", ".join(codes) + " and more"
    return ", ".join(codes) + f" and {total - len(codes):,} more" * (total > len(codes))


def loosely(text: str) -> str:
    """The text without what typing it may change: case, spaces, and brackets or quotes."""
    return re.sub(r"[\s()\[\]'\"]", "", tidy(text)).casefold().rstrip(",")
