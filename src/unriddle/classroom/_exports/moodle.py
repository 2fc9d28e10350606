"""Finds the students and the columns to fill in a Moodle assignment's grading worksheet.

    Identifier,Full name,Status,Grade,Maximum grade,...,Last modified (grade),Feedback comments
    Participant 101,Ann Lee,Submitted for grading,,4.00,...,-,

Moodle writes the headers, and the word before each ID, in the teacher's language. The order of the
columns is the same in all, so a worksheet that is not in English is read by that order.
"""

import html
import re
from typing import NamedTuple

from unriddle.classroom._exports.layout import Layout, Student
from unriddle.classroom._exports.table import Table, plain, read_number
from unriddle.util.errors import BadFile, BadOption, quoted
from unriddle.util.option_names import option_name
from unriddle.util.terminal import escape_controls

# Moodle refuses a worksheet that lacks one of these.
_NEEDED_HEADERS = ("Identifier", "Grade", "Last modified (grade)")
_COMMENT_HEADER = "Feedback comments"
_LOGIN_HEADERS = ("Email address", "Username", "ID number")
# "Participant 101" or "Teilnehmer/in101".
_IDENTIFIER = re.compile(r"[^\d,;|]+(?P<id>\d+)")
# The translations of "Last modified (grade)" keep its brackets.
_BRACKETS = re.compile(r"[(（][^(（]+[)）]")
# The columns before the grade include at least the identifier and the status.
_FIRST_GRADE_COLUMN = 2
# A spreadsheet that splits rows at semicolons would run what starts like this as a formula.
_FORMULA_START = re.compile(r"(?<=;)[ =+@-]+")


class _Columns(NamedTuple):
    """The indexes of a worksheet's columns. One that it lacks is None."""

    identifier: int
    name: int | None
    grade: int
    maximum: int | None
    can_change: int | None
    comment: int | None


def is_header(cells: list[str], next_cells: list[str]) -> bool:
    """Return whether a row is the header of a grading worksheet, in any language."""
    if "identifier" in cells and len(cells) > 1:
        return True
    is_above_student = bool(next_cells and _IDENTIFIER.fullmatch(next_cells[0]))
    has_dates = any(map(_BRACKETS.search, cells[_FIRST_GRADE_COLUMN + 1 :]))
    return is_above_student and has_dates


def read_layout(table: Table, column: str | None) -> Layout:
    """Return the layout of a worksheet. It has one column for marks, which `column` may name."""
    is_english = table.find("Identifier") is not None
    columns = _columns_by_name(table) if is_english else _columns_by_order(table)
    grade_header = table.header[columns.grade]
    if column and plain(column) != plain(grade_header):
        raise BadOption(
            f"a Moodle worksheet takes marks only in {quoted(grade_header)}; "
            f"leave out {option_name('column')}"
        )
    students = _students(table, columns)
    maximum = None
    if columns.maximum is not None:
        numbers = (read_number(cells[columns.maximum]) for _, cells in table.rows)
        maximum = next(filter(None, numbers), None)
    notices = []
    if not is_english:
        notice = f"the scores are in the column {quoted(grade_header)}"
        if columns.comment is not None:
            notice += f", and the feedback in {quoted(table.header[columns.comment])}"
        notices.append(notice)
    # Commas between cells are what Moodle expects, and it reads a decimal point in any language.
    return Layout(students, columns.grade, maximum, notices, comment_column=columns.comment)


def as_comment(text: str) -> str:
    """Return plain text as one line of HTML, no part of which a spreadsheet would run."""
    escaped = html.escape(escape_controls(text.rstrip()), quote=False)
    # PHP's reader of CSV loses its place at a quotation mark that follows a backslash.
    escaped = escaped.replace('"', "&quot;").replace("\n", "<br>")
    escaped = _FORMULA_START.sub(_as_references, escaped)
    return f"<pre>{escaped}</pre>"


def _as_references(match: re.Match[str]) -> str:
    """Return the matched text as HTML's character references, unless it is only spaces."""
    if match[0].isspace():
        return match[0]
    return "".join(f"&#{ord(character)};" for character in match[0])


def _columns_by_name(table: Table) -> _Columns:
    table.respell(*_NEEDED_HEADERS, _COMMENT_HEADER)
    for name in _NEEDED_HEADERS:
        if name not in table.header:
            raise BadFile(
                f"the gradebook has no column {name!r}, which Moodle needs; "
                "download the assignment's grading worksheet again"
            )
    if table.find("Scale") is not None:
        raise BadFile(
            "the gradebook's assignment is marked on a scale, which takes no scores; "
            "in Moodle, set its grade type to Point"
        )
    return _Columns(
        identifier=table.header.index("Identifier"),
        name=table.find("Full name"),
        grade=table.header.index("Grade"),
        maximum=table.find("Maximum grade"),
        can_change=table.find("Grade can be changed"),
        comment=table.find(_COMMENT_HEADER),
    )


def _columns_by_order(table: Table) -> _Columns:
    """Find the columns without knowing their headers, or raise `BadFile` if they are in doubt."""
    rows = [cells for _, cells in table.rows if _IDENTIFIER.fullmatch(cells[0].strip())]
    dates = [index for index, name in enumerate(table.header) if _BRACKETS.search(name)]
    last_date = dates[-1]
    grades = [
        index for index in range(_FIRST_GRADE_COLUMN, last_date - 2) if _is_grade(rows, index)
    ]
    if len(grades) != 1:
        raise BadFile(
            "cannot tell which column of the gradebook takes the marks; if it is from Moodle, "
            "set the grade type to Point, and download and upload the worksheet in English"
        )
    [grade] = grades
    return _Columns(
        identifier=0,
        # With anonymous marking there are no names, and the status comes second.
        name=1 if grade > _FIRST_GRADE_COLUMN else None,
        grade=grade,
        maximum=grade + 1,
        can_change=None,
        comment=last_date + 1 if last_date + 1 < len(table.header) else None,
    )


def _is_grade(rows: list[list[str]], index: int) -> bool:
    """Return whether a column has only marks, and is followed by one maximum and then by words."""
    maximums = {read_number(cells[index + 1]) for cells in rows}
    if len(maximums) != 1 or None in maximums:
        return False
    marks = [cells[index] for cells in rows if cells[index].strip()]
    has_words_after = all(cells[index + 2].strip()[:1].isalpha() for cells in rows)
    return has_words_after and all(read_number(mark) is not None for mark in marks)


def _students(table: Table, columns: _Columns) -> list[Student]:
    login_columns = [index for index in map(table.find, _LOGIN_HEADERS) if index is not None]
    students = []
    for index, (_, cells) in enumerate(table.rows):
        identifier = _IDENTIFIER.fullmatch(cells[columns.identifier].strip())
        if identifier is None:
            continue
        name = "" if columns.name is None else cells[columns.name].strip()
        logins = [cells[column] for column in login_columns]
        is_locked = columns.can_change is not None and plain(cells[columns.can_change]) == "no"
        closed = "locked in Moodle" if is_locked else None
        students.append(Student(index, identifier["id"], name, logins, closed))
    return students
