"""The data that goes into a search for similar submissions, and that comes out of it."""

from collections.abc import Sequence
from typing import NamedTuple


class CodeFile(NamedTuple):
    """One file of code, whose name tells its language. The text of an ".ipynb" is Python."""

    name: str
    text: str


class Work(NamedTuple):
    """All the code that one student, or one group, handed in."""

    student: str
    files: Sequence[CodeFile]


class Excerpt(NamedTuple):
    """Consecutive lines of one file. They are numbered from 1, and `last_line` is included."""

    file: str
    first_line: int
    last_line: int
    text: str

    @property
    def place(self) -> str:
        """Where the lines are, such as "hw.py, lines 3-9"."""
        if self.first_line == self.last_line:
            return f"{self.file}, line {self.first_line}"
        return f"{self.file}, lines {self.first_line}-{self.last_line}"


class Passage(NamedTuple):
    """A stretch of the first student's code, and the stretch of the second's that it matches."""

    first: Excerpt
    second: Excerpt


class Match(NamedTuple):
    """Two submissions that are suspiciously alike."""

    first: str
    second: str
    # How much of each student's own code the other has too, from 0 to 1. Starter code is not own.
    first_share: float
    second_share: float
    # The passage with the most code in common comes first.
    passages: tuple[Passage, ...]
