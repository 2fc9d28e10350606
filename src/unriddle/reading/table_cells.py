r"""Split the lines of a word list's table into rows of cells.

Spreadsheets save CSV, which Python's `csv` module reads. People also type tables by hand, as in
"crane - 12", so the separator is inferred, and a few common slips are mended first.

A `TextLine` is (line number, text), and a `TableRow` is (line number, cells). In the patterns,
`[^\W\d_]` is a letter of any script, and `++` is a repeat that never backtracks.
"""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import takewhile

from unriddle.reading.columns import NUMBER, TableRow
from unriddle.reading.titles import TextLine
from unriddle.util.errors import BadFile

# What may separate two cells, other than a plain space.
SEPARATOR = re.compile(
    r"""
    [\t;|]
    | (?<!\d) [,:=] | [,:=] (?!\d)      # Not between two digits, as in "2,5".
    | (?<=[ ]) [-–—] (?=[ ])            # "crane - 12", but not "x-ray".
    """,
    re.VERBOSE,
)
_DASHES = "-–—"

# A word and then a number, with any gap between them: "crane 12", "crane: 0,5".
_WORD_AND_WEIGHT = re.compile(
    rf"\s*(?P<word>[^\W\d_]++)(?P<gap>[\s,;|:=]++)(?P<weight>{NUMBER.pattern})"
)
# A cell in double quotes, which may hold anything.
_QUOTED_CELL = re.compile('"[^"]*"')
# What is taken off both ends of a cell: spaces, single quotes, and Markdown's * and `.
_CELL_PADDING = " \t\n'*`"
# What is taken off its end alone: a second separator, as in "crane: 12" or "crane, 12;".
_TRAILING_PUNCTUATION = ":,;"


class _DamagedRow(Exception):
    """A row cannot be split into cells. The message says why."""

    def __init__(self, line_number: int, cause: str) -> None:
        super().__init__(cause)
        self.line_number = line_number


def usual_separator(lines: list[TextLine]) -> str | None:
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


def sample_row(line: TextLine, separator: str) -> TableRow:
    """Return one line as a row, for judging the layout. If it is damaged, it has no cells."""
    try:
        return next(_split_rows([line], separator))
    except _DamagedRow as damage:
        return damage.line_number, []


def body_rows(
    lines: list[TextLine], separator: str, headers: list[str], width: int, what: str
) -> list[TableRow]:
    """Return the rows below the header, with common slips mended and repeated headers dropped.

    The table has `width` columns, and `headers` is empty if it has no header. A damaged row raises
    BadFile, whose message calls the list `what`.
    """
    lines = [(number, _with_usual_separator(text, separator)) for number, text in lines]
    try:
        rows = [row for row in _split_rows(lines, separator) if row[1] != headers]
    except _DamagedRow as damage:
        raise BadFile(f"line {damage.line_number} of the {what}: {damage}") from None

    for _, cells in rows:
        if len(cells) <= width:
            continue
        if separator == " ":
            # This is a phrase or a footer. As one cell it is not a word, so it will be skipped.
            cells[:] = [" ".join(cells)]
        elif headers:
            # A comma without quotes splits a number in the last column, so "crane,0,5" has the
            # weight "0,5". The pieces are joined again. Any remark after them is ignored.
            pieces = list(takewhile(NUMBER.fullmatch, cells[width - 1 :]))
            if pieces:
                cells[width - 1 :] = [separator.join(pieces)]
    return rows


def _with_usual_separator(text: str, separator: str) -> str:
    """Return a line such as "crane 12" with the table's own separator, and any other as it is.

    Where weights are typed by hand, the separator may change from line to line.
    """
    match = _WORD_AND_WEIGHT.fullmatch(text)
    if not match or separator in match["gap"]:
        return text
    gap = f" {separator} " if separator in _DASHES else separator
    return f'{match["word"]}{gap}"{match["weight"]}"'


def _split_rows(lines: list[TextLine], separator: str) -> Iterator[TableRow]:
    """Yield the rows of the lines, read as CSV. A quoted cell may run over several lines."""
    texts = [text.strip(" ") + "\n" for _, text in lines]
    if separator in _DASHES:
        # A dash separates cells only between spaces, and `csv` needs a single character.
        spaced_dash, separator = f" {separator} ", "\t"
        texts = [text.replace(spaced_dash, separator) for text in texts]

    # Frequency lists count a lone quotation mark as a word, as in `",1520`. It must not open a
    # quote, so it becomes "?", which is later skipped like any other cell that is not a word.
    escaped = re.escape(separator)
    quote_as_cell = re.compile(f'(?<![^{escaped}])"(?![^{escaped}\n])')
    texts = [quote_as_cell.sub("?", text) if text.count('"') == 1 else text for text in texts]

    reader = csv.reader(texts, delimiter=separator, skipinitialspace=True)
    row_start = 0  # The index in `lines` of the row that is being read.
    try:
        for cells in reader:
            line_number, _ = lines[row_start]
            spans_lines = reader.line_num > row_start + 1
            if spans_lines and _has_stray_quote(texts[row_start : reader.line_num], separator):
                raise _DamagedRow(line_number, "a quotation mark is not closed")
            trimmed = [cell.strip(_CELL_PADDING).rstrip(_TRAILING_PUNCTUATION) for cell in cells]
            yield line_number, trimmed
            row_start = reader.line_num
    except csv.Error as error:
        raise _DamagedRow(lines[row_start][0], str(error)) from None


def _has_stray_quote(row_lines: list[str], separator: str) -> bool:
    """Return whether a row runs over these lines only because a quote was left open by mistake.

    Such a quote swallows the rows below it, up to the next quotation mark or the end of the list.
    """
    try:
        # Strict CSV refuses a quote that never closes, or that is closed by another's opening mark.
        cells = next(csv.reader(row_lines, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return True
    # A definition in a later column may have both line breaks and separators, but a word cannot.
    return separator in cells[0]
