"""How commands print: JSON, CSV, notices and progress bars.

Results go to standard output, so that they can be piped. Notices, errors and progress go to
standard error. Text may come from a user's file, so it passes through `escape_controls`, which
spells out control characters. Libraries are imported where they are used, to keep start-up fast.
"""

import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING

from unriddle.cli.option_groups import OTHER
from unriddle.util.errors import BadOption
from unriddle.util.terminal import escape_controls as escape_controls
from unriddle.util.terminal import print_error as print_error
from unriddle.util.terminal import print_line as print_line
from unriddle.util.work import Progress

if TYPE_CHECKING:
    from rich.console import Console

# How many pieces of JSON a `JsonStream` holds back before it writes them.
_JSON_BATCH_SIZE = 1000
# A pipe has no edge to wrap at, so Rich is told that it is this many columns wide.
_PIPE_WIDTH = 200
# A spreadsheet runs a cell as a formula if it starts with one of these.
_FORMULA_STARTS = ("=", "+", "-", "@")

json_option = OTHER.option(
    "--json", "as_json", is_flag=True, help="Print the result as JSON, for another program."
)


def as_one_line(text: str) -> str:
    """Return the text with its line breaks and other control characters spelled out."""
    return escape_controls(text).replace("\n", "\\n")


def print_notice(*texts: str) -> None:
    """Print each text on standard error, on a line that starts with "Note:"."""
    sys.stderr.writelines(escape_controls(f"Note: {text}\n") for text in texts)


def check_not_both_json_and_csv(as_json: bool, as_csv: bool) -> None:
    """Raise `BadOption` if both --json and --csv were given."""
    if as_json and as_csv:
        raise BadOption("give either --json or --csv")


def print_json(data: Mapping[str, object]) -> None:
    """Print the data as one line of JSON."""
    import json

    print(json.dumps(data))


class JsonStream:
    """Prints one JSON object piece by piece, since its lists may be too long to hold in memory.

    For example, these calls print `{"items": [1, 2], "count": 2}`:

        stream.begin_list("items")
        stream.add(1)
        stream.add(2)
        stream.put(count=2)
        stream.close()

    It writes in batches, so that an early error does not leave half an object on the output.
    """

    def __init__(self) -> None:
        from json import dumps

        self._dumps = dumps
        self._unwritten = ["{"]
        # Whether the next piece is the first in the object, or in the list that is open.
        self._at_start = True
        self._in_list = False

    def put(self, **values: object) -> None:
        """End any open list, and add these keys and values to the object."""
        self._end_list()
        without_braces = self._dumps(values)[1:-1]
        self._append(without_braces)

    def begin_list(self, key: str) -> None:
        """End any open list, and open a new one under `key`."""
        self._end_list()
        self._append(f'"{key}": [')
        self._at_start = True
        self._in_list = True

    def add(self, item: object) -> None:
        """Add an item to the open list."""
        self._append(self._dumps(item))

    def close(self) -> None:
        """End the object, and print all that has not been printed yet."""
        self._end_list()
        print("".join(self._unwritten) + "}")

    def _end_list(self) -> None:
        """Add the closing bracket, if a list is open."""
        if self._in_list:
            self._unwritten.append("]")
            self._at_start = False
            self._in_list = False

    def _append(self, text: str) -> None:
        """Add a piece, after a comma if it needs one, and write the batch if it is full."""
        self._unwritten.append(text if self._at_start else f", {text}")
        self._at_start = False
        if len(self._unwritten) > _JSON_BATCH_SIZE:
            # Empty the batch first, so that Ctrl-C during the write cannot make it print twice.
            batch, self._unwritten = self._unwritten, []
            sys.stdout.write("".join(batch))


def print_csv(rows: Iterable[Iterable[object]], *, for_excel: bool = False) -> None:
    """Print the rows as CSV that is safe to open in a spreadsheet.

    With `for_excel`, a file or a pipe in UTF-8 starts with a byte order mark, unless it is all
    ASCII. Without that mark, Excel reads the file in the system's code page, and garbles accents.
    """
    import codecs
    import csv

    is_utf8 = codecs.lookup(sys.stdout.encoding or "ascii").name == "utf-8"
    if for_excel and is_utf8 and not sys.stdout.isatty():
        rows = [list(row) for row in rows]
        if not all(str(cell).isascii() for row in rows for cell in row):
            sys.stdout.write("\N{BYTE ORDER MARK}")
    writer = csv.writer(sys.stdout, lineterminator="\n")
    for row in rows:
        writer.writerow([_escape_formulas(cell) if isinstance(cell, str) else cell for cell in row])


def _escape_formulas(cell: str) -> str:
    """Return the cell with an apostrophe before anything that a spreadsheet would run.

    Some spreadsheets split rows at semicolons, so the text after each of those is escaped too.
    """
    escaped = []
    for part in as_one_line(cell).split(";"):
        is_formula = part.lstrip(' "').startswith(_FORMULA_STARTS)
        escaped.append(f"'{part}" if is_formula else part)
    return ";".join(escaped)


def rich_console(*, stderr: bool = False) -> "Console":
    """Return a Rich console that prints text as it is, without reading markup or emoji codes."""
    from rich.console import Console

    class RaisingConsole(Console):
        """A console that leaves a closed pipe to us. Rich would exit with status 1, our "no"."""

        def on_broken_pipe(self) -> None:
            raise BrokenPipeError

    stream = sys.stderr if stderr else sys.stdout
    width = None if stream.isatty() else _PIPE_WIDTH
    return RaisingConsole(stderr=stderr, width=width, markup=False, emoji=False, highlight=False)


@contextmanager
def progress_bar(label: str) -> Iterator[Progress | None]:
    """Draw a progress bar while the block runs, and erase it afterwards.

    Yield a callback `(done, total)` that moves the bar, or None if standard error is no terminal.
    """
    if not sys.stderr.isatty():
        yield None
        return
    from rich import progress

    columns = (
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeElapsedColumn(),
    )
    with progress.Progress(
        *columns, console=rich_console(stderr=True), transient=True, redirect_stdout=False
    ) as bar:
        task = bar.add_task(escape_controls(label), total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
