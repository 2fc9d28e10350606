"""Describes where a site's export has its students and their marks, in terms common to all."""

from dataclasses import dataclass
from typing import NamedTuple


class Student(NamedTuple):
    """A student's row of an export."""

    # The row's index in the table.
    row: int
    # The site's ID, which is also in the names of the files that it gives out. It may be empty.
    id: str
    name: str
    # Whatever else singles the student out: a login, an email address or a student number.
    logins: list[str]
    # Why the row must keep what it has, such as "excused", or None if it may take a mark.
    closed: str | None = None

    @property
    def label(self) -> str:
        """The student as a notice names them."""
        return f"{self.name} (ID {self.id})".strip() if self.id else self.name


@dataclass(frozen=True)
class Layout:
    """Where the marks go in a table, and how the site needs them written.

    Attributes:
        students: The rows that are students'.
        score_column: The index of the column for the scores.
        maximum: What that column is out of, if the export says.
        notices: What the teacher should know about how the columns were chosen.
        may_replace: False if the column is only a guess, so that the marks in it must stay.
        comment_column: The index of the column for feedback in HTML, if there is one.
        maximum_row: For a column that was added, the index of the row to say what it is out of.
        separator: What to write between cells.
        decimal_mark: What to write in a score such as 2.5.
    """

    students: list[Student]
    score_column: int
    maximum: float | None
    notices: list[str]
    may_replace: bool = True
    comment_column: int | None = None
    maximum_row: int | None = None
    separator: str = ","
    decimal_mark: str = "."
