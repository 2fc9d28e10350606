"""Recognise a word list that is a table, and read its words and their weights.

    My words
    word;count
    about;900
    crane;12

This has a title, a header, and the separator ";". A weight says how likely a word is to be the
secret. Reading takes four steps:

1. Infer the separator from a sample of the lines, and split them into cells (`table_cells`).
2. Find each column's *kind*, which is what it mostly holds: "number", "word", "text" (phrases) or
   "empty".
3. Find the header, if there is one (`table_headers`). Whatever is above it is a title.
4. Pick the columns of words and of weights (`columns`).

A `TextLine` is (line number, text).
"""

import re

from unriddle.reading.columns import (
    NO_COLUMN,
    ColumnKind,
    Columns,
    Entries,
    WordTable,
    column_kinds,
)
from unriddle.reading.table_cells import body_rows, sample_row, usual_separator
from unriddle.reading.table_headers import TableBody, find_header
from unriddle.reading.titles import MAX_TITLE_LINES, TextLine, drop_titles

# A layout is judged from at most this many lines, spread evenly over the file.
SAMPLE_SIZE = 200
# The label of a closing row that adds up the others.
TOTAL = re.compile(r"(?i)totals?|sum|summe|gesamt")


def read_table(lines: list[TextLine], what: str, chosen: Columns) -> Entries | None:
    """Return the table's words and weights, or None if nothing shows that the lines are a table.

    A header shows it, as does a column of numbers or phrases beside the words. So does a column
    that the user named: `chosen.word` and `chosen.weight` are each a header, a column's number or
    None, and the weight may be NO_COLUMN. Messages call the list `what`.
    """
    # Any of the first lines may be titles, so the sample starts below them, or halfway down.
    sample_start = min(MAX_TITLE_LINES, len(lines) // 2)
    sample = lines[sample_start :: len(lines) // SAMPLE_SIZE + 1]
    separator = usual_separator(sample) or usual_separator(lines[:sample_start]) or " "
    kinds = column_kinds([sample_row(line, separator) for line in sample])

    top_rows = [sample_row(line, separator)[1] for line in _possible_headers(lines, sample_start)]
    first_column = "".join(text.partition(separator)[0] for _, text in sample)
    header_index = find_header(top_rows, TableBody(kinds, first_column.islower()), chosen)

    headers: list[str] = []
    notes: list[str] = []
    if header_index is not None:
        headers, body = top_rows[header_index], lines[header_index + 1 :]
    elif _has_columns(kinds, separator, chosen):
        body = list(lines)
        notes = drop_titles(body, separator)  # This removes them from `body`.
    else:
        return None

    rows = body_rows(body, separator, headers, len(headers) or _used_width(kinds), what)
    table = WordTable(headers, rows, what, unit="line")
    # Spreadsheets that write decimal commas separate cells by semicolons or tabs. With any other
    # separator, a comma in a number is more likely to mark thousands, as it does in CSV.
    entries = table.read(chosen, comma_separated=separator not in ";\t")
    if entries.weights and _ends_with_total(entries):
        entries = entries._replace(words=entries.words[:-1], weights=entries.weights[:-1])
        notes.append("took the last line for a total")
    return entries._replace(notes=notes)


def _possible_headers(lines: list[TextLine], sample_start: int) -> list[TextLine]:
    """Return the first few lines, among which any header must be.

    A first line with a digit is likely to be data. In a short list, a line in the second half that
    looks like a header is then more likely a damaged row, so that half is left out.
    """
    top = lines[:MAX_TITLE_LINES]
    if top and any(map(str.isdecimal, top[0][1])):
        return top[: sample_start + 1]
    return top


def _has_columns(kinds: list[ColumnKind], separator: str, chosen: Columns) -> bool:
    """Return whether lines without a header are a table, and not just several words each."""
    if chosen.weight not in (None, NO_COLUMN) or (chosen.word and len(kinds) > 1):
        return True
    kinds_differ = len(set(kinds) - {"empty"}) > 1
    return kinds_differ and ("number" in kinds or separator != " ")


def _used_width(kinds: list[ColumnKind]) -> int:
    """Return the number of columns, not counting empty ones at the end."""
    return max((number for number, kind in enumerate(kinds, 1) if kind != "empty"), default=0)


def _ends_with_total(entries: Entries) -> bool:
    """Return whether the last word is like "Total", and weighs as much as the rest, to 1%."""
    weights = [weight or 0 for weight in entries.weights or ()]
    if len(weights) < 3 or not TOTAL.fullmatch(entries.words[-1]):
        return False
    return abs(sum(weights[:-1]) - weights[-1]) <= weights[-1] / 100
