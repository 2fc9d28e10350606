"""What a student handed in, as the process that runs it is told. It imports nothing slow."""

import re
from pathlib import Path
from typing import NamedTuple

PLAYER_NAMES = ("player", "create_better_guess", "create_guess")
# The usual limit on one call of a function that is checked.
CALL_SECONDS = 2
# Code that waits uses no processor time, so it is ended after this many times its limit.
PATIENCE = 4


class Cell(NamedTuple):
    """A script, or one code cell of a notebook."""

    # What tracebacks call it, and what comes before "line 3" when a message points into it.
    file: str
    place: str
    text: str


class Source(NamedTuple):
    path: Path
    # The file's name as the student gave it, which a course site may have changed.
    name: str
    cells: tuple[Cell, ...]
    # Why it cannot be read.
    fault: str = ""

    @property
    def module(self) -> str:
        """Without the number that sites add to a file that is handed in again."""
        return re.sub(r"(-\d+| ?\(\d+\))$", "", Path(self.name).stem)

    def defines(self, function: str) -> bool:
        """By the text alone, so that it holds of code that cannot run."""
        pattern = re.compile(rf"^(?:[ \t]*def +{function}\b|{function} *=)", re.MULTILINE)
        return any(pattern.search(cell.text) for cell in self.cells)


class Submission(NamedTuple):
    name: str
    # Where the functions are looked for, likeliest first, and what those files may import.
    sources: tuple[Source, ...]
    modules: dict[str, Source]
    # The student's own folder, where the code runs.
    folder: Path | None = None
    notes: tuple[str, ...] = ()

    @property
    def cells(self) -> list[Cell]:
        return [cell for source in (*self.sources, *self.modules.values()) for cell in source.cells]

    @property
    def places(self) -> dict[str, str]:
        return {cell.file: cell.place for cell in self.cells}
