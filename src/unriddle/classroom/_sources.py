"""A student's script or notebook, as cells of text."""

import re
from collections.abc import Iterator
from pathlib import Path
from textwrap import dedent
from typing import Any

from unriddle.classroom._work import Cell, Source
from unriddle.util.decoding import decode
from unriddle.util.errors import BadFile, UnriddleError
from unriddle.util.files import read_bytes
from unriddle.util.limits import MAX_NOTEBOOK_BYTES, MAX_SCRIPT_BYTES

SUFFIXES = (".py", ".ipynb")
# Python's own way for a file to name its encoding. Templates claim UTF-8 whatever is saved.
_DECLARED = re.compile(rb"(?:.*\n)?[ \t]*#.*?coding[:=][ \t]*(?!utf|UTF)([-\w.]+)")
_CELL_MAGIC = re.compile(r"\A(\s*)%%(\w+).*")
_MAGICS_OVER_PYTHON = ("time", "capture", "prun", "writefile", "file")
_IMPORT = re.compile(r"^[ \t]*(?:from +\.?(\w+)|import +([\w, ]+))", re.MULTILINE)


def read_source(path: Path, name: str, *, alone: bool) -> Source:
    """Messages name the file unless it is the student's only one."""
    place = "" if alone else f"{name}, "
    try:
        if path.suffix.lower() != ".ipynb":
            data = read_bytes(path, MAX_SCRIPT_BYTES, "file")
            declared = _DECLARED.match(data[:500])
            text, _, _ = decode(data, "file", declared and declared[1].decode())
            return Source(path, name, (Cell(str(path), place, _with_newlines(text)),))
        text, _, _ = decode(read_bytes(path, MAX_NOTEBOOK_BYTES, "notebook"), "notebook")
        cells = (
            Cell(f"{path}#{number}", f"{place}cell {number}, ", _with_newlines(code))
            for number, code in _code_cells(text)
        )
        return Source(path, name, tuple(cells))
    except UnriddleError as error:
        # The path may be in a scratch folder, and the advice is for word lists.
        cause = re.sub(r" '/.*?'(?=[ :])|; .*", "", str(error))
        return Source(path, name, (), f"{name}: {cause}")


def imported_by(source: Source) -> set[str]:
    found = (match for cell in source.cells for match in _IMPORT.findall(cell.text))
    return {name for module, several in found for name in re.findall(r"\w+", module + several)}


def _with_newlines(text: str) -> str:
    return re.sub(r"\r\n?", "\n", text.lstrip("\ufeff"))


def _code_cells(text: str) -> Iterator[tuple[int, str]]:
    """Cells are numbered as the student sees them, with the cells of text."""
    import nbformat  # Late: it is slow to load.

    library: Any = nbformat
    try:
        # Not `nbformat.reads`, which complains of details that Jupyter forgives.
        cells = library.convert(library.reader.reads(text), 4).cells
        numbered = [(n, str(c.source)) for n, c in enumerate(cells, 1) if c.cell_type == "code"]
    except Exception:
        raise BadFile("this is not a notebook, or it is damaged") from None
    for number, code in numbered:
        if not (magic := _CELL_MAGIC.match(code)) or magic[2] in _MAGICS_OVER_PYTHON:
            yield number, dedent(_CELL_MAGIC.sub(r"\1", code))
