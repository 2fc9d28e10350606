"""Reads a student's script or Jupyter notebook into a `Source`, which holds its code as text.

A file that cannot be read raises nothing. Its `Source` says why instead, so that the rest of the
class is still marked.
"""

import re
import tokenize
from pathlib import Path
from textwrap import dedent
from typing import Any

from unriddle.classroom._submissions.model import Cell, Source
from unriddle.util.decoding import decode
from unriddle.util.errors import BadFile, TooLarge, UnriddleError, quoted
from unriddle.util.limits import MAX_NOTEBOOK_BYTES, MAX_SCRIPT_BYTES

# Renaming a notebook to .py leaves it a notebook.
_NOTEBOOK_START = re.compile(r'\s*\{\s*"(cells|nbformat|metadata)"\s*:')
_KNOWN_CELL_TYPES = ("code", "markdown", "raw")
# A cell magic is a first line such as "%%time". The groups are the space before it, and its name.
_CELL_MAGIC = re.compile(r"\A(\s*)%%(\w+).*")
# Under these magics the rest of the cell is Python. Under others, such as %%html, it is not.
_PYTHON_CELL_MAGICS = ("time", "capture", "prun", "writefile", "file")
# The first group is the "a" of "from a import b", and the second the "a, b" of "import a, b".
_IMPORT = re.compile(
    r"(?:^|[;:])[ \t]*(?:from +\.?(\w+)[\w.]* +import\b|(?:from +\. +)?import +([\w., ]+))",
    re.MULTILINE,
)


def read_source(path: Path, name: str, *, only_file: bool) -> Source:
    """Return the code of the script or notebook at `path`, which the student called `name`.

    If this is the student's `only_file`, messages that point to a line leave out its name.
    """
    # What messages put before "line 3".
    place = "" if only_file else f"{name}, "
    try:
        if path.suffix.lower() == ".ipynb":
            return _read_notebook(path, name, place)
        script = _read_script(path, name, place)
        if _NOTEBOOK_START.match(script.text):
            return _read_notebook(path, name, place)
        is_empty = only_file and not script.text.strip()
        return Source(path, name, (script,), notes=(f"{name} is empty",) if is_empty else ())
    except UnriddleError as error:
        return Source(path, name, (), read_error=f"{name}: {error}")


def imported_names(source: Source) -> set[str]:
    """Return the names of the top-level modules that a file seems to import.

    Only the text is searched, so this works on code with syntax errors.
    """
    names: set[str] = set()
    for cell in source.cells:
        for after_from, after_import in _IMPORT.findall(cell.text):
            names.update(re.findall(r"(?:^|,) *(\w{1,200})", after_from or after_import))
    return names


def _read_script(path: Path, name: str, place: str) -> Cell:
    """Return a whole .py file as one cell."""
    data = _read_bytes(path, MAX_SCRIPT_BYTES, "file")
    text = _decode(data, "file", _declared_encoding(data))
    return Cell(name, place, _normalize(text))


def _read_notebook(path: Path, name: str, place: str) -> Source:
    """Return the cells of a notebook that hold Python, with a note if any is of an unknown type.

    Cells are numbered from 1 as the student sees them, so the cells of text are counted too.
    """
    data = _read_bytes(path, MAX_NOTEBOOK_BYTES, "notebook")
    cells = []
    skipped = []
    for number, (cell_type, text) in enumerate(_parse_cells(_decode(data, "notebook")), 1):
        if cell_type not in _KNOWN_CELL_TYPES:
            skipped.append(f"cell {number} was skipped, as its type {quoted(cell_type)} is unknown")
        elif cell_type == "code" and (code := _python_in(text)) is not None:
            cells.append(Cell(f"{name}#{number}", f"{place}cell {number}, ", _normalize(code)))

    notes = [place + note for note in skipped[:1]]
    if len(skipped) > 1:
        notes[0] += f" (and {len(skipped) - 1:,} more like it)"
    return Source(path, name, tuple(cells), notes=tuple(notes))


def _read_bytes(path: Path, max_bytes: int, file_kind: str) -> bytes:
    """Return a file's bytes, unless there are more than `max_bytes`.

    Unlike the errors of `util.files.read_bytes`, these do not show the path. The student reads
    them, and the path may be in a scratch folder.
    """
    try:
        with path.open("rb") as file:
            data = file.read(max_bytes + 1)
    except OSError as error:
        raise BadFile(f"cannot read the {file_kind}: {error.strerror}") from None
    if len(data) > max_bytes:
        raise TooLarge(f"the {file_kind} is over the limit of {max_bytes // 10**6} MB")
    return data


def _declared_encoding(script: bytes) -> str | None:
    """Return the encoding that a script's `coding:` line names, or None if it must be detected.

    A claim of UTF-8 is not believed, because templates make it whatever the editor then saves.
    """
    # `detect_encoding` refuses lines that are not UTF-8, such as an author's name in Latin-1.
    lines = (line.decode("ascii", "replace").encode() for line in script.splitlines())
    try:
        encoding, _ = tokenize.detect_encoding(lines.__next__)
    except SyntaxError:  # Python knows no encoding of that name.
        return None
    return None if encoding.lower().startswith("utf") else encoding


def _decode(data: bytes, file_kind: str, encoding: str | None = None) -> str:
    """Return a file's text, in the given encoding or else in the one that is detected."""
    try:
        text, _, _ = decode(data, file_kind, encoding)
    except BadFile:
        # The decoder's own message advises the option `encoding`, which `check` does not have.
        if encoding:
            raise BadFile(f"cannot read the {file_kind} as {quoted(encoding)}") from None
        raise BadFile(f"the {file_kind} is not plain text") from None
    return text


def _normalize(text: str) -> str:
    """Return the text with Unix line ends, and without a byte order mark."""
    return re.sub(r"\r\n?", "\n", text.lstrip("\ufeff"))


def _parse_cells(notebook_json: str) -> list[tuple[str, str]]:
    """Return the type and the text of each cell of a notebook."""
    import nbformat  # Imported late because it is slow to load.

    untyped_nbformat: Any = nbformat
    try:
        # `nbformat.reads` would complain of details that Jupyter forgives.
        notebook = untyped_nbformat.reader.reads(notebook_json)
        cells = untyped_nbformat.convert(notebook, to_version=4).cells
        return [(str(cell.cell_type), str(cell.get("source", ""))) for cell in cells]
    except Exception:
        raise BadFile("this is not a notebook, or it is damaged") from None


def _python_in(code: str) -> str | None:
    """Return a code cell's Python without its cell magic, or None if it is another language."""
    magic = _CELL_MAGIC.match(code)
    if magic and magic[2] not in _PYTHON_CELL_MAGICS:
        return None
    # The magic's line is left blank, so that line numbers do not change.
    return dedent(_CELL_MAGIC.sub(r"\1", code))
