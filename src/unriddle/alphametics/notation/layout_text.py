"""The typed lines of an alphametic in columns, and how to read a sign or a number from one.

Books write an unknown digit as *, ·, . or x, and most of those also mean "times". Some space their
numbers out, as S E N D. One line cannot tell which is meant, so `LayoutText` looks at the whole
layout first. The readers of sums, long multiplications and long divisions all work through it.
"""

import re
from collections import Counter
from typing import NamedTuple

from unriddle.util.errors import Malformed, quoted
from unriddle.util.text import display_width

# Everything that may mean "times". The last two are Cyrillic.
TIMES_SIGNS = "×*·xXхХ"

# One character of a number: anything but a space, or a sign that can only be a sign.
_SYMBOL = r"[^-+×/%^()=<>!√∛∜|\\\s]"
# A number, perhaps with spaces between its symbols.
_WORD = rf"{_SYMBOL}(?:\s*+{_SYMBOL})*+"
_RULED_LINE = re.compile(r"\s*+(?:[+┌]?[-_ ]{3,}+|[-_]{2}|={3,})\s*+")
# Such as "7 ) 861", "7 ) 861 ( 123" or "7 / 861 \ 123": the divisor, dividend and any quotient.
BRACKETED_DIVISION = re.compile(
    rf"\s*+({_WORD})\s*+(?:[)|]|/(?=.*\\))\s*+({_WORD})(?:\s*+[(\\]\s*+({_WORD}))?\s*+"
)
# Such as "861 / 7 = 123".
_DIVISION_AS_EQUATION = re.compile(rf"\s*+({_WORD})\s*+/\s*+({_WORD})\s*+=\s*+({_WORD})\s*+")


class TypedRow(NamedTuple):
    """One line of a layout, split into its sign and the rest."""

    sign: str  # "" if it has none. Every kind of times sign is "×".
    text: str
    right_edge: int  # The column of the screen at which `text` ends.


def is_ruled_line(line: str) -> bool:
    """Return whether the line is one that a total goes under, such as "-----"."""
    return bool(_RULED_LINE.fullmatch(line))


def starts_division(lines: list[str]) -> bool:
    """Return whether a long division starts at the first of these lines.

    That line is like "7 ) 861", or like "861 / 7 = 123" with a product and a ruled line under it.
    """
    if BRACKETED_DIVISION.fullmatch(lines[0]):
        return True
    if len(lines) < 3 or not is_ruled_line(lines[2]):
        return False
    has_product = re.fullmatch(rf"[-\s]*+{_WORD}\s*+", lines[1])
    return bool(has_product and _DIVISION_AS_EQUATION.fullmatch(lines[0]))


class LayoutText:
    """The lines of one layout, with the habits of whoever typed it.

    Attributes:
        lines: Every line, the ruled ones included.
        text: The lines that are not ruled, joined by line breaks.
        blank_marks: The characters that stand for an unknown digit within a number.
    """

    def __init__(self, lines: list[str]) -> None:
        self.lines = lines
        rows = [line for line in lines if not is_ruled_line(line)]
        self.text = "\n".join(rows)

        # The first and last rows show the spacing best, since they seldom have a sign.
        outer_rows = f"{rows[0]}\n{rows[-1]}"
        self._is_spaced_out = not re.search(_SYMBOL * 2, self.text) and bool(
            re.search(rf"{_SYMBOL}[^\S\n]+{_SYMBOL}", outer_rows)
        )
        space_within_number = 0
        if self._is_spaced_out:
            spaces = re.findall(r"(?<=\S)[^\S\n]+(?=\S)", outer_rows)
            space_within_number = min(map(len, spaces), default=0)
        # A pattern for more space than there is between two symbols of one number.
        self._wide_gap = rf"\s{{{space_within_number + 1}}}"

        self.blank_marks = "*·."
        # Among other small letters, x is a letter too.
        if not any(char.islower() for char in set(self.text) - {"x"}):
            self.blank_marks += "x"

    def detect_capital_x_marks(self) -> None:
        """Take X for an unknown digit if it fills most places, as no one digit would."""
        counts = Counter(char for char in self.text if char.isalpha() or char in "?*·.")
        if 2 * counts["X"] > counts.total():
            self.blank_marks += "X"

    def split_signs(self, lines: list[str]) -> list[TypedRow]:
        """Return a row for each line, with its sign split off where that is surely a sign.

        A character that may be an unknown digit is a sign only if a wide gap sets it apart. Some
        schools write a sign on the right, where it belongs to the next row, or else to the last.
        """
        sign_on_left = rf"[-+×/%^=]|[{TIMES_SIGNS}](?={self._wide_gap})"
        sign_on_right = rf"(?:[-+×/%^]|(?<={self._wide_gap})[{TIMES_SIGNS}])$"
        rows = []
        sign_from_above = ""
        for index, line in enumerate(lines):
            text = line.strip()
            sign, sign_from_above = sign_from_above, ""
            # The first row has nothing above it to be subtracted from or multiplied by.
            if left := re.match(sign_on_left if index else "[=+]", text):
                sign, text = left[0], text[1:].strip()
            if right := re.search(sign_on_right, text):
                sign_from_above, text = right[0], text[:-1].strip()
                if index == len(lines) - 1:
                    sign = right[0]
            if sign and sign in TIMES_SIGNS:
                sign = "×"
            right_edge = display_width(line[: line.rindex(text) + len(text)])
            rows.append(TypedRow(sign, text, right_edge))
        return rows

    def word(self, text: str) -> str | None:
        """Return a row's text as one word, with ? for each unknown digit and no spaces.

        Return None if the text is more than one number, as "2*TWO" is.
        """
        if not re.fullmatch(_WORD if self._is_spaced_out else f"{_SYMBOL}++", text):
            return None
        is_multiple_of_word = re.fullmatch(r"\d++\*[^\W\d]{2,}", text) and "x" not in text
        if is_multiple_of_word:
            return None
        symbols = (char for char in text if not char.isspace())
        return "".join("?" if symbol in self.blank_marks else symbol for symbol in symbols)

    def require_word(self, text: str) -> str:
        """Return a row's text as `word` does, but raise Malformed if it is not one number."""
        if word := self.word(text):
            return word
        raise Malformed(f"each row of this layout must be one number, and {quoted(text)} is not")
