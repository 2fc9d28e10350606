"""Results go to standard output; notices, errors and progress to standard error."""

import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING

from unriddle.cli.option_groups import OTHER
from unriddle.util.errors import BadOption
from unriddle.util.terminal import complain as complain
from unriddle.util.terminal import printable as printable
from unriddle.util.terminal import say as say
from unriddle.util.work import Progress

if TYPE_CHECKING:
    from rich.console import Console

_JSON_BATCH = 1000

json_option = OTHER.option("--json", "as_json", is_flag=True, help="Print one JSON object.")


def one_line(text: str) -> str:
    return printable(text).replace("\n", "\\n")


def console(*, stderr: bool = False) -> "Console":
    """A Rich console that reads no text as markup. It honours NO_COLOR and is plain in a pipe."""
    from rich.console import Console

    class Quiet(Console):
        def on_broken_pipe(self) -> None:
            raise BrokenPipeError

    # A pipe has no edge to wrap at.
    width = None if (sys.stderr if stderr else sys.stdout).isatty() else 200
    return Quiet(stderr=stderr, width=width, markup=False, emoji=False, highlight=False)


def notice(*texts: str) -> None:
    sys.stderr.writelines(printable(f"Note: {text}\n") for text in texts)


def check_one_format(as_json: bool, as_csv: bool) -> None:
    if as_json and as_csv:
        raise BadOption("give either --json or --csv")


def print_json(data: Mapping[str, object]) -> None:
    import json

    print(json.dumps(data))


class JsonStream:
    """Prints one JSON object, whose lists may be too long to hold.

    It writes in batches, so that an early error leaves no half of an object.
    """

    def __init__(self) -> None:
        from json import dumps

        self._dumps, self._parts = dumps, ["{"]
        self._comma = self._closing = ""

    def put(self, **values: object) -> None:
        self._write(self._dumps(values)[1:-1], self._closing)
        self._closing = ""

    def begin_list(self, key: str) -> None:
        self._write(f'"{key}": [', self._closing)
        self._comma, self._closing = "", "]"

    def add(self, item: object) -> None:
        self._write(self._dumps(item))

    def close(self) -> None:
        print("".join(self._parts) + self._closing + "}")

    def _write(self, text: str, closing: str = "") -> None:
        self._parts.append((f"{closing}, " if closing else self._comma) + text)
        self._comma = ", "
        if len(self._parts) > _JSON_BATCH:
            batch, self._parts = self._parts, []
            sys.stdout.write("".join(batch))


def print_csv(rows: Iterable[Iterable[object]]) -> None:
    import csv

    cells = ([_as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    csv.writer(sys.stdout, lineterminator="\n").writerows(cells)


def _as_text(text: str) -> str:
    """A cell that no spreadsheet runs as a formula, even one that splits rows at semicolons."""
    parts = one_line(text).split(";")
    return ";".join("'" * part.lstrip(' "').startswith(tuple("=+-@")) + part for part in parts)


@contextmanager
def progress_bar(label: str) -> Iterator[Progress | None]:
    """A callback that draws a bar while the block runs, or None where nobody is watching."""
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
        *columns, console=console(stderr=True), transient=True, redirect_stdout=False
    ) as bar:
        task = bar.add_task(printable(label), total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
