"""Reads a course site's CSV export as a table, however a spreadsheet has saved it since.

Cells keep their text, since they are to be written out again. What no site can import is left out:
lines above the header, repeats of the header, and empty rows and columns.
"""

import csv
import io
import re
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from unriddle.util.errors import BadFile, TooLarge

MAX_GRADEBOOK_BYTES = 20_000_000
MAX_GRADEBOOK_CELLS = 5_000_000

_SEPARATORS = ",;\t|"
# The header is looked for among this many rows, not counting empty ones.
_MAX_TITLE_ROWS = 20
# The last mark in a number is its decimal mark, since both sites always write the decimals.
_NUMBER = re.compile(r"(?P<whole>-?\d[\d.,\s]*?)(?:[.,](?P<decimals>\d+))?")
_MAX_NUMBER_LENGTH = 30

# Says whether a row is a header, given its cells and those of the next row. It gets only the cells
# that are not empty, each in its `plain` form.
HeaderTest = Callable[[list[str], list[str]], bool]


class Row(NamedTuple):
    """A row's cells, and the line of the file on which it starts."""

    line: int
    cells: list[str]


class Table(NamedTuple):
    """A header and the rows below it, which all have as many cells as it has."""

    header: list[str]
    rows: list[Row]
    separator: str

    def find(self, name: str) -> int | None:
        """Return the index of the column with this header, in any letter case, or None."""
        found = [index for index, cell in enumerate(self.header) if plain(cell) == plain(name)]
        if len(found) > 1:
            raise BadFile(f"the gradebook has more than one column {name!r}; export it again")
        return found[0] if found else None

    def respell(self, *names: str) -> None:
        """Give these headers the site's own spelling back, since it imports no other."""
        for name in names:
            if (index := self.find(name)) is not None:
                self.header[index] = name


def plain(cell: str) -> str:
    """Return a cell in a form for comparing, which ignores letter case and extra spaces."""
    return " ".join(cell.split()).casefold()


def read_number(cell: str) -> float | None:
    """Return the value of a cell such as "4.00" or "1.000,50", or None if it holds no number."""
    match = _NUMBER.fullmatch(cell.strip()) if len(cell) <= _MAX_NUMBER_LENGTH else None
    if match is None:
        return None
    whole = re.sub(r"[.,\s]", "", match["whole"])
    return float(f"{whole}.{match['decimals'] or 0}")


def write_number(value: float, decimal_mark: str = ".") -> str:
    """Return a number such as "3" or "2.5", never with an exponent."""
    return f"{value:f}".rstrip("0").rstrip(".").replace(".", decimal_mark)


def find_table(text: str, is_header: HeaderTest) -> Table | None:
    """Return the table under the first header that passes the test, or None if there is none.

    Raise `BadFile` if its rows are damaged.
    """
    for separator in _SEPARATORS:
        top = _split_rows(text, separator, first=_MAX_TITLE_ROWS)
        filled = [[plain(cell) for cell in row.cells if cell.strip()] for row in top]
        for index, (cells, next_cells) in enumerate(pairwise([*filled, []])):
            if is_header(cells, next_cells):
                header, *rows = _split_rows(text, separator)[index:]
                return _tidy_table(header.cells, rows, separator)
    return None


def _split_rows(text: str, separator: str, first: int | None = None) -> list[Row]:
    """Return the rows that are not empty, or only the `first` few.

    A few are read leniently, because the separator is then only a guess.
    """
    lines = io.StringIO(text, newline=None)
    reader = csv.reader(lines, delimiter=separator, strict=first is None)
    rows: list[Row] = []
    line = 1
    # A cell of Moodle's holds all that a student typed, and may pass the usual limit.
    usual_limit = csv.field_size_limit(MAX_GRADEBOOK_BYTES)
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells):
                rows.append(Row(line, cells))
            if len(rows) == first:
                break
            line = reader.line_num + 1
    except csv.Error:
        raise BadFile(
            f"line {line} of the gradebook: a quotation mark is out of place or not closed"
        ) from None
    finally:
        csv.field_size_limit(usual_limit)
    return rows


def _tidy_table(header: list[str], rows: list[Row], separator: str) -> Table:
    """Return the table with short rows filled out, and without empty columns."""
    width = len(header)
    if width * len(rows) > MAX_GRADEBOOK_CELLS:
        raise TooLarge(f"the gradebook is over the limit of {MAX_GRADEBOOK_CELLS:,} cells")
    rows = [row for row in rows if row.cells != header]
    for line, cells in rows:
        if any(cell.strip() for cell in cells[width:]):
            raise BadFile(f"line {line} of the gradebook has more cells than its header")
        cells.extend([""] * (width - len(cells)))
    used = [
        index
        for index in range(width)
        if header[index].strip() or any(row.cells[index].strip() for row in rows)
    ]
    rows = [Row(line, [cells[index] for index in used]) for line, cells in rows]
    return Table([header[index] for index in used], rows, separator)
