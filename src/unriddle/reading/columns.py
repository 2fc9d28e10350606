"""Decide which column of a word list's table has the words, and which has their weights.

    rank,word,count
    1,about,900
    2,crane,12

Here the headers settle it. Without headers, the kind of text in each column does. If that leaves
any doubt, the file is refused with the option that settles it, because a wrong column would
silently give wrong advice. A weight says how likely a word is to be the secret.

Columns are indexed from 0 in the code, and numbered from 1 for users.
"""

import re
from collections.abc import Sequence
from itertools import pairwise, zip_longest
from typing import Literal, NamedTuple

from unriddle.reading.weights import read_weights
from unriddle.util.errors import BadFile, BadOption, quoted
from unriddle.util.option_names import option_name
from unriddle.util.text import join_words

# A row's number in its file, and its cells.
TableRow = tuple[int, list[str]]
# What a column mostly holds. "word" is single words, and "text" is phrases and the like.
ColumnKind = Literal["number", "word", "text", "empty"]

# The whole header of a column of words: "Word", "answers", "word_list", "English word", "Wort".
WORD_HEADING = re.compile(
    r"""
    (?: \w+ [ _] )?
    (?: word|answer|guess|solution|secret|term|lemma|wort|wörter|mot|palabra|palavra|parola|woord
      | ord|sana|kelime|słowo|slovo|слово|λέξη|szó|cuvânt|מילה|كلمة|단어
    )
    (?: s|es )?
    (?: [ _]? list )?
    """,
    re.IGNORECASE | re.VERBOSE,
)
# Part of the header of a column of weights: "Frequency", "word_count", "Häufigkeit". The short
# ones at the end, such as "n", must be the whole header.
_WEIGHT_HEADING = re.compile(
    r"(?i)weight|freq|count|prob|prior|occur|score|gewicht|häufig|anzahl|fréq|poids|frec|peso"
    r"|vorkommen|ocurr|frek|часто|value|zipf|^(?:n|f|w|wt|uses|hits|total)$"
)
# The whole header of a column of numbers that are not weights: "#", "No.", "id", "freq_rank".
_RANK_HEADING = re.compile(
    r"(?i)#|n[or]\.?|id|index|number|row|day|date|year|length|unnamed.*|platz|posi\w+"
    r"|(?:.*[ _])?ran[kg]\w*|.*(?:rank|rang|klasse)"
)
# Anything that looks like a number, in any country: "12", "-.5", "1 250,5", "3e-6", "25 %".
NUMBER = re.compile(r"[-+−]?[.,]?\d[\d.,'’_ ]*+(?:[eE][-+]?\d+)? ?%?")
# A space, digit or slash, which no single word has.
_NOT_IN_A_WORD = re.compile(r"[\s\d/]")

# As the column of words, this says that every entry is a word.
ALL_COLUMNS = "all"
# As the column of weights, this says that there is none.
NO_COLUMN = "none"

# The kinds of the columns are judged from at most this many rows, and this many cells of each.
_SAMPLE_SIZE = 200
# In fewer rows than this, weights could look like ranks by chance.
_MANY_ROWS = 10
# No rank or row number has more digits than this.
_MAX_DIGITS = 9
# Stands for a cell that is not such a whole number.
_NOT_WHOLE = -1


class Columns(NamedTuple):
    """The columns that the user named, each by its header or its number from 1."""

    # None has the column inferred. See also `ALL_COLUMNS` and `NO_COLUMN`.
    word: str | None = None
    weight: str | None = None


class Entries(NamedTuple):
    """What was found in a word list, before anything checks that the entries are words."""

    words: list[str]
    # One for each word, with None where its weight is missing. None if the list has no weights.
    weights: Sequence[float | None] | None = None
    # Where they were found, as the end of a sentence: " from column 2".
    origin: str = ""
    # What the user should be told of how the list was read.
    notes: Sequence[str] = ()


def column_kinds(rows: Sequence[TableRow]) -> list[ColumnKind]:
    """Return the kind of each column, judged from rows that are spread evenly over the table."""
    step = len(rows) // _SAMPLE_SIZE + 1
    sample = [cells[:_SAMPLE_SIZE] for _, cells in rows[::step]]
    return [_column_kind(column) for column in zip_longest(*sample)]


def _column_kind(column: Sequence[str | None]) -> ColumnKind:
    """Return what a column mostly holds. A cell is None where its row is too short."""
    cells = [cell for cell in column if cell]
    numbers = sum(1 for cell in cells if NUMBER.fullmatch(cell))
    phrases = sum(1 for cell in cells if _NOT_IN_A_WORD.search(cell))
    mostly_blank = 2 * len(cells) < len(column)
    # Only some words may have been given weights, so numbers in over a tenth of the rows count.
    few_numbers = 10 * (numbers - 1) < len(column)
    if not cells or (mostly_blank and few_numbers):
        return "empty"
    if 2 * numbers >= len(cells):
        return "number"
    return "text" if 3 * phrases > len(cells) else "word"


class WordTable:
    """A table that has been split into cells, from which words and weights can be read."""

    def __init__(self, headers: list[str], rows: list[TableRow], what: str, unit: str) -> None:
        """`headers` may be empty. Messages call the file `what`, and its rows `unit`."""
        self.rows = rows
        self.what = what
        self.unit = unit
        # Both are padded, so that each has an item for every column.
        self.kinds = column_kinds(rows)
        self.kinds.extend("empty" for _ in range(len(headers) - len(self.kinds)))
        self.headers = headers + [""] * (len(self.kinds) - len(headers))

    def read(self, chosen: Columns, *, comma_separated: bool) -> Entries:
        """Return the words and weights, from the `chosen` columns or else the evident ones.

        Rows without a word are dropped from the table. `comma_separated` says that the file's
        columns are separated by commas, which makes a decimal comma unlikely.
        """
        if chosen.word:
            word_column = self._column_named(chosen.word, "word")
        else:
            word_column = self._find_word_column()
        self.rows = [row for row in self.rows if any(row[1][word_column : word_column + 1])]
        words = self._cells(word_column)
        origin = f" from {self._describe(word_column)}"

        if chosen.weight == NO_COLUMN:
            weight_column = None
        elif chosen.weight:
            weight_column = self._column_named(chosen.weight, "weight")
        else:
            weight_column = self._find_weight_column(comma_separated)
        if weight_column is None:
            return Entries(words, None, f"{origin}, without weights")
        weights = self._read_weights(weight_column, comma_separated)
        origin += f", with weights from {self._describe(weight_column)}"
        return Entries(words, weights, origin)

    def _read_weights(self, column: int, comma_separated: bool) -> list[float | None]:
        """Return the weight of each row, or None where its cell is blank."""
        cells = self._cells(column)
        filled = [(row[0], cell) for row, cell in zip(self.rows, cells, strict=True) if cell]
        numbers = iter(
            read_weights(filled, self.what, comma_separated=comma_separated, unit=self.unit)
        )
        return [next(numbers) if cell else None for cell in cells]

    def _find_word_column(self) -> int:
        """Return the only column with a header such as "word", or else the only one of words."""
        headed = [i for i, header in enumerate(self.headers) if WORD_HEADING.fullmatch(header)]
        possible = headed or self._columns_of_kind("word") or self._columns_of_kind("text")
        if len(possible) > 1:
            doubt = f"the words may be in {self._describe_choices(possible)}"
            raise self._ambiguity_error(doubt, option_name("word_column"))
        if not possible:
            raise BadFile(f"the {self.what} has no words")
        return possible[0]

    def _find_weight_column(self, comma_separated: bool) -> int | None:
        """Return the first column with a header such as "count", or else the only one of numbers.

        Columns that plainly hold ranks or row numbers are passed over. None means no weights.
        """
        usable = [i for i, header in enumerate(self.headers) if not _RANK_HEADING.fullmatch(header)]
        for column in usable:
            if _WEIGHT_HEADING.search(self.headers[column]):
                return column
        possible = [
            column
            for column in self._columns_of_kind("number")
            if column in usable and not self._holds_row_numbers(column)
        ]
        if not possible:
            return None
        remedy = f"{option_name('weight_column')}, or set that to none"
        if len(possible) > 1:
            if comma_separated:
                remedy += "; a decimal comma needs quotes"
            doubt = f"the weights may be in {self._describe_choices(possible)}"
            raise self._ambiguity_error(doubt, remedy)
        if self._may_hold_ranks(possible[0]) or self._may_hold_other_numbers(possible[0]):
            choice = self._describe_choices(possible)
            doubt = f"{choice} may hold weights, or ranks or other numbers"
            raise self._ambiguity_error(doubt, remedy)
        return possible[0]

    def _holds_row_numbers(self, column: int) -> bool:
        """Return whether a column counts up by ones, and is first or beside other numbers."""
        if column > 0 and len(self._columns_of_kind("number")) == 1:
            return False
        numbers = [_whole_number(cell) for cell in self._cells(column)]
        steps = {after - before for before, after in pairwise(numbers)}
        return steps == {1}

    def _may_hold_ranks(self, column: int) -> bool:
        """Return whether a column may hold ranks, which as weights would favour the rarest word."""
        numbers = [_whole_number(cell) for cell in self._cells(column)]
        if len(numbers) < 3 or _NOT_WHOLE in numbers or _never_rises(numbers):
            return False
        one_to_n = list(range(1, len(numbers) + 1))
        rising = numbers == sorted(numbers)
        if len(numbers) >= _MANY_ROWS:
            return rising or sorted(numbers) == one_to_n
        return numbers == one_to_n or (rising and column == 0)

    def _may_hold_other_numbers(self, column: int) -> bool:
        """Return whether a column has an unknown header over whole numbers that sometimes rise.

        They may be lessons or pages. A list of counts mostly runs from the highest down.
        """
        numbers = [_whole_number(cell) for cell in self._cells(column) if cell]
        has_header = bool(self.headers[column])
        return has_header and min(numbers) != _NOT_WHOLE and not _never_rises(numbers)

    def _column_named(self, name: str, role: str) -> int:
        """Return the column that has this header or number. `role` is "word" or "weight"."""
        headers = [header.casefold() for header in self.headers]
        if name.casefold() in headers:
            return headers.index(name.casefold())
        if 1 <= _whole_number(name) <= len(headers):
            return _whole_number(name) - 1
        first_ten = join_words(self._describe(column) for column in range(min(len(headers), 10)))
        raise BadOption(f"the {self.what} has no {role} column {quoted(name)}, only {first_ten}")

    def _columns_of_kind(self, wanted: ColumnKind) -> list[int]:
        return [column for column, kind in enumerate(self.kinds) if kind == wanted]

    def _cells(self, column: int) -> list[str]:
        """Return the column's cell in each row, which is blank where the row is too short."""
        return [cells[column] if column < len(cells) else "" for _, cells in self.rows]

    def _describe(self, column: int) -> str:
        """Return a column's name for messages: "column 2", or "column 2 ('Word')"."""
        if self.headers[column]:
            return f"column {column + 1} ({quoted(self.headers[column], 30)})"
        return f"column {column + 1}"

    def _describe_choices(self, columns: list[int]) -> str:
        """Return text such as "column 1 with 'dog, cat' or column 2 with 'perro, gato'"."""
        choices = []
        for column in columns[:5]:
            first_cells = ", ".join(self._cells(column)[:3])
            choices.append(f"{self._describe(column)} with {quoted(first_cells, 30)}")
        return join_words(choices, "or")

    def _ambiguity_error(self, doubt: str, remedy: str) -> BadFile:
        return BadFile(f"in the {self.what}, {doubt}; name the column with {remedy}")


def _whole_number(text: str) -> int:
    """Return the value of a short string of digits, or `_NOT_WHOLE` for any other text."""
    return int(text) if text.isdecimal() and len(text) <= _MAX_DIGITS else _NOT_WHOLE


def _never_rises(numbers: list[int]) -> bool:
    return numbers == sorted(numbers, reverse=True)
