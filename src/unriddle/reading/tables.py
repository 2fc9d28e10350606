r"""Recognise a word list that is a table, and split it into a header and rows of cells.

    My words, 2024
    word;count
    about;900
    crane;12

This has a title, a header, and the separator ";". People also type tables by hand, as in
"crane - 12", so the separator and the header are inferred from a sample of the lines.
`reading.columns` then picks the columns of words and of weights, which say how likely each word is
to be the secret. A `TextLine` is (line number, text), and a `TableRow` is (line number, cells). A
column's kind is what it mostly holds: "number", "word", "text" (phrases) or "empty".

In the patterns, `[^\W\d_]` is a letter of any script, and `++` is a repeat that never backtracks.
"""

import csv
import re
from collections import Counter
from collections.abc import Iterator

from unriddle.reading.columns import (
    NO_COLUMN,
    NUMBER,
    WORD_HEADING,
    ColumnKind,
    Columns,
    Entries,
    TableRow,
    WordTable,
    column_kinds,
)
from unriddle.reading.titles import MAX_TITLE_LINES, TextLine, drop_titles, shared_length
from unriddle.util.errors import BadFile

# A layout is judged from at most this many lines, spread evenly over the file.
SAMPLE_SIZE = 200
# What may separate two cells, other than a plain space.
SEPARATOR = re.compile(
    r"""
    [\t;|]
    | (?<!\d) [,:=] | [,:=] (?!\d)      # Not between two digits, as in "2,5".
    | (?<=[ ]) [-–—] (?=[ ])            # "crane - 12", but not "x-ray".
    """,
    re.VERBOSE,
)
# The label of a closing row that adds up the others.
TOTAL = re.compile(r"(?i)totals?|sum|summe|gesamt")

# A word and then a number, with any separator: "crane 12", "crane: 0,5".
_WORD_AND_WEIGHT = re.compile(rf"^\s*([^\W\d_]++)[\s,;|:=]++({NUMBER.pattern})$")
# A cell in double quotes, which may hold anything.
_QUOTED_CELL = re.compile('"[^"]*"')
# Text that starts with a letter, unless it is how programs write a missing number: "NaN", "n/a".
_HEADER_TEXT = re.compile(r"(?i)(?!(nan?|inf|null|n/a)$)[^\W\d]")


def read_table(lines: list[TextLine], what: str, chosen: Columns) -> Entries | None:
    """Return the table's words and weights, or None if nothing shows that the lines are a table.

    A header shows it, as does a column that the user has `chosen`, or a column of numbers or
    phrases beside the words. Messages call the list `what`.
    """
    # Any of the first lines may be titles, so the sample starts below them.
    body_start = min(MAX_TITLE_LINES, len(lines) // 2)
    sample = lines[body_start :: len(lines) // SAMPLE_SIZE + 1]
    separator = _usual_separator(sample) or _usual_separator(lines[:body_start]) or " "
    kinds = column_kinds([row for line in sample for row in _split_rows([line], separator)])

    top_rows = [
        cells for line in lines[:MAX_TITLE_LINES] for _, cells in _split_rows([line], separator)
    ]
    first_column = "".join(text.partition(separator)[0] for _, text in sample)
    header_indexes = [
        index
        for index, cells in enumerate(top_rows)
        if _is_header(cells, kinds, chosen, first_column)
        # A first line with a digit in it is likely data, so no header can come well below.
        and (index <= body_start or not any(map(str.isdecimal, lines[0][1])))
    ]

    headers: list[str] = []
    notes: list[str] = []
    if header_indexes:
        # Take the first that names a column of words, or else the first of all.
        index = max(header_indexes, key=lambda i: any(map(WORD_HEADING.fullmatch, top_rows[i])))
        headers, body = top_rows[index], lines[index + 1 :]
    elif _has_columns(kinds, separator, chosen):
        body = list(lines)
        notes = drop_titles(body, separator)
    else:
        return None

    table = WordTable(headers, _body_rows(body, separator, headers, kinds, what), what, "line")
    # Files that use decimal commas separate cells by semicolons or tabs. Treat any other as CSV.
    entries = table.read(chosen, comma_separated=separator not in ";\t")
    if entries.weights and _ends_with_total(entries):
        entries = entries._replace(words=entries.words[:-1], weights=entries.weights[:-1])
        notes.append("took the last line for a total")
    return entries._replace(notes=notes)


def _usual_separator(lines: list[TextLine]) -> str | None:
    """Return the commonest separator after a line's first cell, or None if no line has one."""
    counts: Counter[str] = Counter()
    for _, text in lines:
        text = text.strip(" ")
        separator = SEPARATOR.search(_QUOTED_CELL.sub("x", text))
        if separator:
            counts[separator[0]] += 1
        elif " " in text:
            counts[" "] += 1
    return counts.most_common(1)[0][0] if counts else None


def _has_columns(kinds: list[ColumnKind], separator: str, chosen: Columns) -> bool:
    """Return whether lines without a header are a table, and not just several words each."""
    if chosen.weight not in (None, NO_COLUMN) or (chosen.word and len(kinds) > 1):
        return True
    kinds_differ = len(set(kinds) - {"empty"}) > 1
    return kinds_differ and ("number" in kinds or separator != " ")


def _is_header(
    cells: list[str], kinds: list[ColumnKind], chosen: Columns, first_column: str
) -> bool:
    """Return whether a row is the header of columns of these kinds.

    `first_column` is a sample of that column's cells, joined together to show their case.
    """
    names = [cell for cell in cells if cell]
    # A header may also name a few columns that are nearly empty.
    max_names = len(kinds) - kinds.count("empty") + 3
    if not 2 <= len(names) <= max_names or any(map(NUMBER.fullmatch, names)):
        return False
    chosen_names = {name.casefold() for name in chosen if name}
    if any(name.casefold() in chosen_names for name in names):
        return True

    has_word_heading = any(map(WORD_HEADING.fullmatch, names))
    if "number" in kinds:
        # Text above numbers is a header, but a word whose weight is damaged is not.
        above_numbers = [cell for cell, kind in zip(cells, kinds, strict=False) if kind == "number"]
        names_the_numbers = any(map(_HEADER_TEXT.match, above_numbers))
        return len(cells) <= len(kinds) + 1 and (has_word_heading or names_the_numbers)
    capitals_stand_out = first_column.islower() and all(name[0].isupper() for name in names)
    if "text" in kinds or chosen.word:
        return has_word_heading or capitals_stand_out

    # Every column holds single words. This may be a plain list with many words on each line, one
    # of which happens to be "word" or "guess", so it takes more to show a header.
    if len(names) >= 5 or len(kinds) <= 1:
        return False
    if WORD_HEADING.fullmatch(names[0]) and not shared_length(names):
        return True
    return has_word_heading and capitals_stand_out


def _body_rows(
    lines: list[TextLine], separator: str, headers: list[str], kinds: list[ColumnKind], what: str
) -> list[TableRow]:
    """Return the rows below the header, with common slips mended and repeated headers dropped."""
    # Where weights are typed by hand, the separator may change from line to line.
    mended_line = rf'\1{separator}"\2"'
    lines = [
        (number, text if separator in text else _WORD_AND_WEIGHT.sub(mended_line, text))
        for number, text in lines
    ]
    rows = [row for row in _split_rows(lines, separator, what) if row[1] != headers]

    filled_columns = (number for number, kind in enumerate(kinds, 1) if kind != "empty")
    width = len(headers) or max(filled_columns, default=0)
    for _, cells in rows:
        if separator == " " and len(cells) > width:
            # This is a phrase or a footer. As one cell it is not a word, so it will be skipped.
            cells[:] = [" ".join(cells)]
        elif headers and any(cells[width:]) and NUMBER.fullmatch(cells[width - 1]):
            # A decimal comma without quotes has split the last column in two.
            cells[width - 1 :] = [separator.join(cells[width - 1 :])]
    return rows


def _split_rows(lines: list[TextLine], separator: str, what: str = "") -> Iterator[TableRow]:
    """Yield the rows of the lines, read as CSV. A quoted cell may run over several lines.

    If `what` names the list, a damaged line raises an error. Otherwise it gives a last, empty row.
    """
    texts = (text.strip(" ") + "\n" for _, text in lines)
    if separator in "-–—":
        # A dash separates cells only between spaces, and `csv` needs a single character.
        spaced_dash, separator = f" {separator} ", "\t"
        texts = (text.replace(spaced_dash, separator) for text in texts)
    # Frequency lists count a lone quotation mark as a word, as in `",1520`. It opens no quote.
    escaped = re.escape(separator)
    quote_as_cell = re.compile(f'(?<![^{escaped}])"(?![^{escaped}\n])')
    texts = (quote_as_cell.sub("?", text) if text.count('"') == 1 else text for text in texts)

    reader = csv.reader(texts, delimiter=separator, skipinitialspace=True)
    row_start = 0  # The index in `lines` of the row that is being read.
    try:
        for cells in reader:
            # A quote that is never closed would swallow the rest of the list.
            spans_lines = reader.line_num > row_start + 1
            if spans_lines and (separator in cells[0] or cells[-1].endswith("\n")):
                raise csv.Error("a quotation mark is not closed")
            yield lines[row_start][0], [cell.strip(" \t\n'*`").rstrip(":,;") for cell in cells]
            row_start = reader.line_num
    except csv.Error as error:
        line_number = lines[row_start][0]
        if what:
            raise BadFile(f"line {line_number} of the {what}: {error}") from None
        yield line_number, []


def _ends_with_total(entries: Entries) -> bool:
    """Return whether the last word is like "Total", and weighs as much as the rest, to 1%."""
    weights = [weight or 0 for weight in entries.weights or ()]
    if len(weights) < 3 or not TOTAL.fullmatch(entries.words[-1]):
        return False
    return abs(sum(weights[:-1]) - weights[-1]) <= weights[-1] / 100
