"""Helpers for text: classifying Unicode characters, cleaning up input, and wording lists.

A *mark* is a combining character, such as an accent that is stored apart from its letter. Text is
*composed* when it is in Unicode's form NFC, which joins letters to their marks where it can.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from unriddle.util.errors import TooLarge

# Invisible characters of each direction, which settle the order of the text around them.
LEFT_TO_RIGHT = "\u200e"
RIGHT_TO_LEFT = "\u200f"
DIRECTION_MARKS = LEFT_TO_RIGHT, RIGHT_TO_LEFT

# Far more than any language needs. A longer run of marks would be slow to compose.
_MAX_MARKS_ON_A_LETTER = 30
_LINE_BREAKS = "\r\v\f\x85\u2028\u2029"
_VARIATION_SELECTORS = "\ufe0e\ufe0f"
# Matches any character outside the Latin, Greek, Cyrillic, Hebrew and Arabic ranges in which each
# character stands alone and is one column wide.
_COMPLEX_CHARACTER = re.compile(
    "[^\n -~\xa0-\xac\xae-\u02ff\u0370-\u0482\u048a-\u052f\u05d0-\u05ea\u0620-\u064a]"
)


def is_letter(character: str) -> bool:
    """Return whether a character is a letter or a mark. Many scripts write vowels as marks."""
    return unicodedata.category(character)[0] in "LM"


def is_mark(character: str) -> bool:
    """Return whether a character combines with the one before it, as an accent does."""
    return unicodedata.category(character)[0] == "M"


def is_invisible(character: str) -> bool:
    """Return whether a character only affects formatting, as a joiner does. Pastes bring these."""
    return character in _VARIATION_SELECTORS or unicodedata.category(character) == "Cf"


def lower_case(text: str, *, turkish: bool = False) -> str:
    """Return the text composed and in lower case. In Turkish, I becomes the dotless ı."""
    # `str.lower` would turn İ into an i followed by a second dot.
    text = unicodedata.normalize("NFC", text).replace("İ", "i")
    if turkish:
        text = text.replace("I", "ı")
    return unicodedata.normalize("NFC", text.lower())


def is_right_to_left(text: str) -> bool:
    """Return whether the text has a letter of a right-to-left script, such as Hebrew."""
    return not text.isascii() and any(unicodedata.bidirectional(c) in ("R", "AL") for c in text)


def is_simple(text: str) -> bool:
    """Return whether each character is sure to be a whole grapheme, one column wide.

    This is a quick test. False means only that `graphemes` must look more closely.
    """
    return text.isascii() or not _COMPLEX_CHARACTER.search(text)


def graphemes(text: str) -> Sequence[str]:
    """Split text into the characters that a reader sees: each base character with its marks."""
    if is_simple(text):
        return text
    # This import is late, because loading its tables takes longer than suggesting a guess does.
    from wcwidth import iter_graphemes

    return list(iter_graphemes(text))


def display_width(text: str) -> int:
    """Return how many columns of a terminal the text takes. It should have no control codes."""
    text = text.replace(LEFT_TO_RIGHT, "")
    if is_simple(text):
        return len(text)
    from wcwidth import wcswidth

    return max(0, wcswidth(text))


def normalize_text(text: str) -> str:
    """Return typed or pasted text in a standard form.

    The result is composed, and has no invisible characters. Unusual spaces, line breaks and
    full-width characters are replaced by their ASCII forms. Raise `TooLarge` if one letter has
    over `_MAX_MARKS_ON_A_LETTER` marks.
    """
    text = text.replace("\r\n", "\n")
    # Only three ASCII characters need replacing, which spares a long file the making of a set.
    characters = set("\r\v\f" if text.isascii() else text)
    for character in characters:
        if character in _LINE_BREAKS:
            text = text.replace(character, "\n")
        elif is_invisible(character):
            text = text.replace(character, "")
        elif character != " " and unicodedata.category(character) == "Zs":  # Any other space.
            text = text.replace(character, " ")
        elif "！" <= character <= "～":  # The full-width forms of ASCII.
            text = text.replace(character, unicodedata.normalize("NFKC", character))
    # Composing sorts each run of marks, in time that grows with the square of the run's length.
    marks = "".join(filter(is_mark, characters))
    if marks and re.search(f"[{marks}]{{{_MAX_MARKS_ON_A_LETTER + 1}}}", text):
        raise TooLarge(f"a letter carries accents over the limit of {_MAX_MARKS_ON_A_LETTER}")
    return unicodedata.normalize("NFC", text)


def loose_form(text: str) -> str:
    """Return a key for comparing texts that ignores what may differ when one is retyped.

    That is case, spaces, brackets, quotes and a final comma: `('A', 1)` and `a,1` compare equal.
    """
    return re.sub(r"[\s()\[\]'\"]", "", normalize_text(text)).casefold().rstrip(",")


def join_words(parts: Iterable[object], conjunction: str = "and") -> str:
    """Return one or more items as a phrase, such as "a, b and c" or "a or b".

    `conjunction` comes before the last item.
    """
    *others, last = map(str, parts)
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def pluralize(count: int, noun: str) -> str:
    """Return a number with its noun, such as "1 word" or "2,000 guesses".

    The plural adds "es" after a final s, and otherwise "s". Irregular nouns are not handled.
    """
    if count != 1:
        noun += "es" if noun.endswith("s") else "s"
    return f"{count:,} {noun}"


def examples_and_more(codes: Sequence[str], total: int | None) -> str:
    """Return a few examples and the number left out, such as "crane, crate and 12 more".

    `total` counts the examples too, and is None if it is not known.
    """
    examples = ", ".join(codes)
    if total is None:
        return f"{examples} and more"
    if total > len(codes):
        return f"{examples} and {total - len(codes):,} more"
    return examples
