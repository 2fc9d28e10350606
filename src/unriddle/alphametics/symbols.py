"""How the digits and blanks of an alphametic are written.

A *blank* is an unknown digit that the user types as ?. Inside a `Puzzle`, each blank is replaced by
a character of its own from Unicode's private use area, so that it can be handled like a letter.
Those characters must never reach a user. The second blank of a puzzle is shown in three ways:

    ?     in the puzzle's own text     `fill_in`
    ?2    as a key, for programs       `public_name`
    ?₂    in a sentence                `name_blanks`
"""

from collections.abc import Mapping

from unriddle.util.limits import MAX_BLANKS

# The character for each digit, in bases up to 36.
DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"

_PRIVATE_USE_AREA = 0xE000
# The characters for the first blank, the second, and so on. They are not letters, so a puzzle that
# is typed with one is refused.
BLANKS = "".join(chr(_PRIVATE_USE_AREA + index) for index in range(MAX_BLANKS))

_BLANK_NAMES = {blank: f"?{number}" for number, blank in enumerate(BLANKS, 1)}
_TO_QUESTION_MARKS = dict.fromkeys(map(ord, BLANKS), "?")
_TO_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_TO_SUBSCRIPTED_NAMES = {
    ord(blank): name.translate(_TO_SUBSCRIPTS) for blank, name in _BLANK_NAMES.items()
}


def digit_table(digits: Mapping[str, int]) -> dict[int, str]:
    """Return a `str.translate` table that writes each letter or blank as its digit."""
    return {ord(symbol): DIGITS[digit] for symbol, digit in digits.items()}


def fill_in(text: str, digits: Mapping[str, int]) -> str:
    """Return the text with the given digits written in, and with ? for every other blank."""
    return text.translate(_TO_QUESTION_MARKS | digit_table(digits))


def as_typed(text: str) -> str:
    """Return the text with ? for every blank."""
    return text.translate(_TO_QUESTION_MARKS)


def public_name(symbol: str) -> str:
    """Return the name that programs use for a symbol: ?1, ?2... for a blank, or else itself."""
    return _BLANK_NAMES.get(symbol, symbol)


def name_blanks(sentence: str) -> str:
    """Return the sentence with its blanks written as ?₁, ?₂ and so on."""
    return sentence.translate(_TO_SUBSCRIPTED_NAMES)
