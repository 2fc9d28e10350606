"""Find the header of a word list's table, which is the row that names its columns.

Nothing marks a header, and a wrong choice either loses the first word or adds a false one. So each
of the first rows is compared with the *kinds* of the columns below it. A column's kind is what it
mostly holds: "number", "word", "text" (phrases) or "empty". There are three cases:

    Columns below     This is a header      This is not
    with numbers      term,uses             crane,n/a
    with phrases      Term,Meaning          crane,a large bird
    with only words   word,translation      guess,crane

A *word heading* is a name that is often given to a column of words, such as "word" or "answers".
"""

import re
from typing import NamedTuple

from unriddle.reading.columns import NUMBER, WORD_HEADING, ColumnKind, Columns
from unriddle.reading.titles import shared_length

# Text that starts with a letter, unless it is how programs write a missing number: "NaN", "n/a".
_HEADER_TEXT = re.compile(r"(?i)(?!(nan?|inf|null|n/a)$)[^\W\d]")
# A header may also name this many columns that are nearly empty, such as "notes".
_MAX_EMPTY_COLUMNS = 3
# A row with more single words than this is taken for a line of a plain list.
_MAX_COLUMNS_OF_WORDS = 4


class TableBody(NamedTuple):
    """What a sample of the lines below the top shows about a table."""

    kinds: list[ColumnKind]
    # Whether the first column is all in lower case, so that a header's capitals would stand out.
    is_lower_case: bool


def find_header(rows: list[list[str]], body: TableBody, chosen: Columns) -> int | None:
    """Return the index of the header among a table's first rows, or None if there is none.

    `chosen` has the names, if any, by which the user asked for the columns of words and weights.
    """
    indexes = [index for index, cells in enumerate(rows) if _is_header(cells, body, chosen)]
    # A title may look like a header too, so prefer a row that has a word heading.
    for index in indexes:
        if _has_word_heading(rows[index]):
            return index
    return indexes[0] if indexes else None


def _is_header(cells: list[str], body: TableBody, chosen: Columns) -> bool:
    """Return whether a row may be the header of this table."""
    names = [cell for cell in cells if cell]
    filled_columns = len(body.kinds) - body.kinds.count("empty")
    if not 2 <= len(names) <= filled_columns + _MAX_EMPTY_COLUMNS:
        return False
    if any(map(NUMBER.fullmatch, names)):
        return False
    chosen_names = {name.casefold() for name in chosen if name}
    if any(name.casefold() in chosen_names for name in names):
        return True

    if "number" in body.kinds:
        return _is_header_over_numbers(cells, body.kinds)
    capitals_stand_out = body.is_lower_case and all(name[0].isupper() for name in names)
    # Phrases show that this is a table, as does the user's choice of a column. One sign will do.
    if "text" in body.kinds or chosen.word:
        return _has_word_heading(names) or capitals_stand_out
    return _is_header_over_words(names, len(body.kinds), capitals_stand_out)


def _is_header_over_numbers(cells: list[str], kinds: list[ColumnKind]) -> bool:
    """Judge a row of a table with numbers. It needs a word heading, or a name above the numbers."""
    # A title of several words has too many cells. One spare is allowed, as a name may have a space.
    if len(cells) > len(kinds) + 1:
        return False
    above_numbers = [cell for cell, kind in zip(cells, kinds, strict=False) if kind == "number"]
    return _has_word_heading(cells) or any(map(_HEADER_TEXT.match, above_numbers))


def _is_header_over_words(names: list[str], column_count: int, capitals_stand_out: bool) -> bool:
    """Judge a row where every column holds single words. It needs a word heading and one more sign.

    This may be no table, but a plain list with several words on each line, one of which happens to
    be "words" or "guess".
    """
    if column_count <= 1 or len(names) > _MAX_COLUMNS_OF_WORDS:
        return False
    # A game's words all have one length, and the names of columns seldom do.
    lengths_differ = shared_length(names) is None
    if WORD_HEADING.fullmatch(names[0]) and lengths_differ:
        return True
    return _has_word_heading(names) and capitals_stand_out


def _has_word_heading(cells: list[str]) -> bool:
    return any(map(WORD_HEADING.fullmatch, cells))
