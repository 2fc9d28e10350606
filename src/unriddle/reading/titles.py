"""Split a word list's lines into entries, and drop any titles that stand above its words.

    Animals
    camel
    horse

Nothing marks "Animals" as a title. It is taken for one because it differs from the lines below it
in two ways: its case and its length. An entry is anything between separators, and may turn out to
be a word, a number or neither.
"""

import re

from unriddle.reading.columns import NUMBER, WORD_HEADING
from unriddle.util.errors import quoted

# A line's number in its file, and its text. Blank lines are left out, so the numbers can jump.
TextLine = tuple[int, str]

MAX_TITLE_LINES = 6
# What may pad either end of a line, such as the empty cells that a spreadsheet adds.
LINE_PADDING = " \t,;|\"'"

# A run of anything but spaces, separators, quotation marks and brackets: `a` and `b` in ["a", "b"].
_ENTRY = re.compile(r"[^\s,;|\"“”„«»\[\]()、]+")
# These are dropped from the ends of an entry, but kept inside it, as in "don't" and "x-ray".
_ENTRY_PADDING = "'‘’`*•:.-–—="
# What separates the items of a list, and is rare in a title.
_LIST_SEPARATOR = re.compile("[,;\t]")
# How many lines, and how much of each, are looked at to judge the first.
_LINES_COMPARED = 200
_CHARACTERS_COMPARED = 2000
_MAX_WORDS_IN_TITLE = 20


def entries_in(text: str) -> list[str]:
    """Return the entries on a line, without the punctuation around them."""
    entries = (entry.strip(_ENTRY_PADDING) for entry in _ENTRY.findall(text))
    return [entry for entry in entries if entry]


def shared_length(words: list[str]) -> int | None:
    """Return the length that all the words have, or None if they differ or there are none."""
    lengths = set(map(len, words))
    return lengths.pop() if len(lengths) == 1 else None


def drop_titles(lines: list[TextLine], separator: str | None = None) -> list[str]:
    """Remove the titles from the start of `lines`, in place, and return a note about each.

    `separator` is what separates the columns, if the lines are a table.
    """
    notes: list[str] = []
    while len(notes) < MAX_TITLE_LINES and len(lines) > 1:
        if not _FirstLine(lines[:_LINES_COMPARED]).is_title(separator):
            break
        _, title = lines.pop(0)
        notes.append(f"took {quoted(title.strip(LINE_PADDING))} for a title")
    return notes


def _words_in(text: str) -> list[str]:
    """Return a line's entries that are not numbers."""
    entries = entries_in(text[:_CHARACTERS_COMPARED])
    return [entry for entry in entries if not NUMBER.fullmatch(entry)]


class _FirstLine:
    """The first of two or more lines, and the ways in which it differs from those below it."""

    def __init__(self, lines: list[TextLine]) -> None:
        (number, self.raw_text), *later_lines = lines
        self.text = self.raw_text.strip(LINE_PADDING)
        self.words = _words_in(self.raw_text)
        # The words on each later line.
        self.rows = [_words_in(text) for _, text in later_lines]

        # The next few lines may be titles too, so the body of the list starts further down.
        body_start = min(MAX_TITLE_LINES, len(later_lines) // 2)
        self.body = later_lines[body_start:]
        self.body_words = [word for row in self.rows[body_start:] for word in row]
        self.body_word_length = shared_length(self.body_words)

        # The signs of a title. A heading word is one such as "words" or "answers".
        self.has_heading_word = any(map(WORD_HEADING.fullmatch, self.words))
        self.differs_in_case = _differs_in_case(self.text, "".join(self.body_words))
        self.differs_in_length = (
            self.body_word_length is not None
            and len(self.body_words) > 1
            and shared_length(self.words) != self.body_word_length
        )
        blank_line_follows = later_lines[0][0] > number + 1
        body_has_no_blanks = self.body[-1][0] - self.body[0][0] == len(self.body) - 1
        self.stands_apart = blank_line_follows and len(self.body) > 1 and body_has_no_blanks

    def is_title(self, separator: str | None) -> bool:
        """Return whether the line is a title. `separator` is given if the lines are a table."""
        if self.text.endswith(":"):
            return True
        if len(self.words) > _MAX_WORDS_IN_TITLE:
            return False
        if not self.words and not NUMBER.fullmatch(self.text):
            return False
        if self.words and len(self.rows) > 1 and not any(self.rows):
            return True  # Only numbers follow it.
        if separator:
            looks_like_title = len(self.words) > 1 or self.has_heading_word or self.differs_in_case
            return looks_like_title and separator not in self.raw_text
        if len(self.words) == 1:
            return self._is_one_word_title()
        if len(self.body_words) <= 1.25 * len(self.body):
            return self._is_title_over_single_words()
        return self._is_title_over_rows_of_words()

    def _is_one_word_title(self) -> bool:
        """Judge a lone word. It could be a word of the list, so it needs two signs of a title."""
        if self.has_heading_word:
            rows = self.rows
            breaks_sorted_order = len(rows) > 2 and self.words > rows[0] and rows == sorted(rows)
            heads_mixed_lengths = not self.body_word_length and self.words[0].startswith("word")
            if breaks_sorted_order or heads_mixed_lengths:
                return True
        differs_in_shape = self.differs_in_length or self.stands_apart
        return sum([self.has_heading_word, self.differs_in_case, differs_in_shape]) >= 2

    def _is_title_over_single_words(self) -> bool:
        """Judge several words, or a number, above lines that mostly have one word each."""
        if self.differs_in_case or self.has_heading_word or self.stands_apart:
            return True
        return len(self.rows) > 1 and (self.differs_in_length or not self.body_word_length)

    def _is_title_over_rows_of_words(self) -> bool:
        """Judge several words, or a number, above lines that have several words each."""
        if _LIST_SEPARATOR.search(self.text):
            return False
        if all(_LIST_SEPARATOR.search(text) for _, text in self.body):
            return True
        if any(map(str.isdecimal, self.text)):
            return True  # As in "Week 12".
        odd_lengths = sum(len(word) != self.body_word_length for word in self.words)
        mostly_odd_lengths = 2 * odd_lengths >= len(self.words)
        if self.differs_in_length and mostly_odd_lengths and len(self.body_words) > 2:
            return True
        is_short = len(self.words) < len(self.rows[0])
        differs_in_shape = not self.body_word_length and (self.stands_apart or is_short)
        return self.differs_in_case and (self.has_heading_word or differs_in_shape)


def _differs_in_case(line: str, body: str) -> bool:
    """Return whether the body is all in one case, and the line is not all in that case."""
    if body.islower():
        return line != line.lower()
    return body.isupper() and not line.isupper()
