"""The data that describes what one student handed in.

A `Submission` has a `Source` for each file, and a `Source` has a `Cell` for each piece of code: one
for a script, or one for each code cell of a notebook. A submission is pickled and sent to the
process that runs it, so this module imports nothing slow.
"""

import re
from pathlib import Path
from typing import NamedTuple

# What a course site adds to a file that is handed in again, as in "hw-1.py" or "hw (2).py".
_RESUBMISSION_NUMBER = re.compile(r"(-\d+| ?\(\d+\))$")
# The endings of code in languages other than Python.
_FOREIGN_SUFFIXES = (
    *(".java", ".jar", ".scala", ".sc", ".kt", ".kts", ".groovy", ".clj"),
    *(".c", ".h", ".cc", ".cpp", ".cxx", ".hpp", ".cs", ".fs", ".vb", ".rs", ".go", ".swift"),
    *(".js", ".mjs", ".cjs", ".ts", ".dart", ".rb", ".php", ".pl", ".lua", ".r", ".jl", ".sh"),
    *(".hs", ".ml", ".rkt", ".scm", ".lisp", ".erl", ".ex", ".exs"),
    *(".pas", ".adb", ".f90", ".m", ".nim", ".zig"),
)


def is_foreign(name: str) -> bool:
    """Return whether a file of this name is code in a language other than Python."""
    return name.lower().endswith(_FOREIGN_SUFFIXES)


class Cell(NamedTuple):
    """The code of a whole script, or of one code cell of a notebook."""

    # The file name that the code is compiled under, and so the one that tracebacks show. It is the
    # `name` of its source, with "#3" added for the third cell of a notebook.
    filename: str
    # What a message puts before "line 3" to point into this cell, such as "hw.ipynb, cell 2, ".
    place: str
    text: str


class Source(NamedTuple):
    """One script or notebook."""

    path: Path
    # The file's name within the student's folder, such as "src/hw.py". A course site may have
    # changed the name on disk.
    name: str
    cells: tuple[Cell, ...]
    # Why the file cannot be read, in which case it has no cells.
    read_error: str = ""
    # Remarks for the student's feedback on parts of the file that were left out.
    notes: tuple[str, ...] = ()

    @property
    def module_name(self) -> str:
        """The name that the student's other files import this one by: "hw" for "hw-1.py"."""
        return _RESUBMISSION_NUMBER.sub("", Path(self.name).stem)

    def defines(self, function: str) -> bool:
        """Return whether the file has a `def` of this name, or a top-level assignment to it.

        Only the text is searched, so this also works on code that has syntax errors.
        """
        pattern = re.compile(rf"^(?:[ \t]*def +{function}\b|{function} *=)", re.MULTILINE)
        return any(pattern.search(cell.text) for cell in self.cells)


class Submission(NamedTuple):
    """All of one student's code."""

    # The student's name in tables, which comes from the course site, or their file or folder.
    name: str
    # The files in which to look for the student's functions, likeliest first.
    sources: tuple[Source, ...]
    # The files that those may import, by module name.
    modules: dict[str, Source]
    # Remarks for the student's feedback, such as that two files define the same function.
    notes: tuple[str, ...] = ()
    # The course site's ID for the student, or None if the work did not come from such a site.
    id: str | None = None
    # All of the student's own files, data included, each with its name within their folder.
    files: tuple[tuple[str, Path], ...] = ()

    @property
    def foreign_code(self) -> tuple[str, ...]:
        """The names of those `files` that are code in a language other than Python."""
        return tuple(name for name, _ in self.files if is_foreign(name))

    @property
    def cells(self) -> list[Cell]:
        """Every cell that may be run. A file that is both a source and a module comes twice."""
        return [cell for source in (*self.sources, *self.modules.values()) for cell in source.cells]

    @property
    def places(self) -> dict[str, str]:
        """The `place` of each cell, by its `filename`.

        The keys also serve to tell the student's frames in a traceback from all others.
        """
        return {cell.filename: cell.place for cell in self.cells}
