"""Finds the students and the assignment's column in the export of a Canvas gradebook.

    Student,ID,SIS Login ID,Section,Notes,FoCdle (501),Current Score
    ,,,,,Manual Posting,
        Points Possible,,,,,4.00,(read only)
    "Lee, Ann",101,alee,A,,,0.00

The columns up to Section say who the student is. Then come any columns of the teacher's own, the
assignments, and totals. An assignment's header is its *title* and then its number in brackets.
"""

import re
from pathlib import PurePath

from unriddle.classroom._exports.layout import Layout, Student
from unriddle.classroom._exports.table import Row, Table, plain, read_number
from unriddle.util.errors import BadFile, BadOption, quoted
from unriddle.util.option_names import option_name
from unriddle.util.text import join_words

# The headers before ID. An export has either one column for the name, or two.
_NAME_HEADERS = (["Student"], ["LastName", "FirstName"])
_LOGIN_HEADERS = ("SIS User ID", "SIS Login ID", "Integration ID")
_POINTS_LABEL = "Points Possible"
_ASSIGNMENT_NUMBER = re.compile(r"\(\d+\)\s*$")
# Canvas imports no assignment from a column that has these words in its header.
_TOTAL = re.compile(r"(?i)(current|final|override) (score|points|grade)")
# The cells that a score must not replace, and what they mean.
_CLOSED = {"ex": "excused", "n/a": "not assigned, or still anonymous"}
# The title of a column that is added for an exercise with no name.
_DEFAULT_TITLE = "Unriddle"


def is_header(cells: list[str], _next_cells: list[str]) -> bool:
    """Return whether a row starts as the header of a Canvas gradebook does."""
    starts = ([*map(plain, names), "id"] for names in _NAME_HEADERS)
    return any(cells[: len(start)] == start for start in starts)


def read_layout(table: Table, column: str | None, exercise: str) -> Layout:
    """Return the layout of a gradebook, after adding a column to it if it has no assignment."""
    table.respell("Student", "LastName", "FirstName", "ID", "Section", "Root Account")
    table.respell(*_LOGIN_HEADERS)
    if "Section" not in table.header:
        raise BadFile("the gradebook has no column 'Section', which Canvas needs; export it again")
    points_row = _find_points_row(table)
    points = [""] * len(table.header) if points_row is None else table.rows[points_row].cells
    writable = _writable_columns(table, points)
    assignments = [
        index
        for index in writable
        if _ASSIGNMENT_NUMBER.search(table.header[index]) or points[index].strip()
    ]
    exercise = PurePath(exercise).stem

    if not assignments and not _columns_named(table, writable, column or exercise):
        title = column or exercise or _DEFAULT_TITLE
        chosen, is_sure = _add_column(table, title), True
        notices = [f"the gradebook has no assignment, so the column {quoted(title)} was added"]
        maximum, maximum_row = None, points_row
    else:
        if column or not assignments:
            chosen, is_sure = _named_column(table, writable, column or exercise), True
        else:
            chosen, is_sure = _likeliest_column(table, assignments, exercise)
        notices = [] if column else [_choice_notice(table.header[chosen])]
        maximum, maximum_row = read_number(points[chosen]), None

    has_decimal_commas = any(re.search(r"\d,\d\d?$", cell) for cell in points)
    # Canvas reads no tabs, and itself writes semicolons where numbers have commas.
    has_semicolons = table.separator == ";" or (table.separator != "," and has_decimal_commas)
    return Layout(
        students=_students(table, chosen),
        score_column=chosen,
        maximum=maximum,
        notices=notices,
        may_replace=is_sure,
        maximum_row=maximum_row,
        separator=";" if has_semicolons else ",",
        decimal_mark="," if has_decimal_commas else ".",
    )


def _find_points_row(table: Table) -> int | None:
    """Return the index of the row of points possible, and spell its label as Canvas needs."""
    for index, (_, cells) in enumerate(table.rows):
        if plain(cells[0]) == plain(_POINTS_LABEL):
            if _POINTS_LABEL not in cells[0]:
                cells[0] = _POINTS_LABEL
            return index
    return None


def _writable_columns(table: Table, points: list[str]) -> list[int]:
    """Return the indexes of the columns after Section that are neither totals nor read-only."""
    writable = []
    for index in range(table.header.index("Section") + 1, len(table.header)):
        # "(read only)" is in the teacher's language, so any words count as that.
        is_read_only = points[index].strip() and read_number(points[index]) is None
        if not is_read_only and not _TOTAL.search(table.header[index]):
            writable.append(index)
    return writable


def _title(header: str) -> str:
    return _ASSIGNMENT_NUMBER.sub("", header)


def _columns_named(table: Table, columns: list[int], name: str) -> list[int]:
    """Return those of the columns that have this name as their header, or else as their title."""
    whole = [index for index in columns if plain(table.header[index]) == plain(name)]
    return whole or [
        index for index in columns if plain(_title(table.header[index])) == plain(name)
    ]


def _named_column(table: Table, writable: list[int], name: str) -> int:
    """Return the index of the one column that has this name, or raise `BadOption`."""
    named = _columns_named(table, writable, name)
    if not named:
        raise _ask_for_column(table, writable, f"has no assignment {quoted(name)}")
    if len(named) > 1:
        raise _ask_for_column(table, named, f"has more than one assignment {quoted(name)}")
    return named[0]


def _likeliest_column(table: Table, assignments: list[int], exercise: str) -> tuple[int, bool]:
    """Return the index of the exercise's column, and whether its title shows it to be that one."""
    titled = [index for index in assignments if _mentions(_title(table.header[index]), exercise)]
    candidates = titled or assignments
    if len(candidates) == 1:
        return candidates[0], bool(titled)
    rows = [row for row in table.rows if _is_student(row)]
    # "N/A" stands for a student who does not have the assignment, so it is no mark.
    empty = [i for i in candidates if {plain(row.cells[i]) for row in rows} - {"n/a"} == {""}]
    if len(empty) == 1:
        return empty[0], False
    raise _ask_for_column(table, assignments, "has several assignments that could be this one")


def _mentions(title: str, exercise: str) -> bool:
    """Return whether a title has the exercise's name: "Lab 3" has "lab3", but "Lab 30" has not."""
    characters = [character for character in exercise.casefold() if character.isalnum()]
    spaced_name = r"[\W_]*".join(characters)
    pattern = rf"(?<![^\W_]){spaced_name}(?![^\W_])"
    return bool(characters) and re.search(pattern, title.casefold()) is not None


def _ask_for_column(table: Table, choices: list[int], problem: str) -> BadOption:
    names = join_words((quoted(table.header[index], 300) for index in choices), "or")
    return BadOption(f"the gradebook {problem}; with {option_name('column')}, name {names}")


def _choice_notice(header: str) -> str:
    return (
        f"the scores are in the column {quoted(header, 300)}; "
        f"{option_name('column')} chooses another"
    )


def _add_column(table: Table, title: str) -> int:
    """Add an empty column, which Canvas will offer to make an assignment. Return its index."""
    if _TOTAL.search(title) or table.find(title) is not None:
        raise BadOption(
            f"Canvas takes no marks in a column {quoted(title)}; "
            f"give another name with {option_name('column')}"
        )
    table.header.append(title)
    for row in table.rows:
        row.cells.append("")
    return len(table.header) - 1


def _is_student(row: Row) -> bool:
    """Return whether a row is a student's. The row on how marks are posted has no name or ID."""
    name, second = row.cells[:2]
    return bool(name.strip() or second.strip()) and _POINTS_LABEL not in name


def _students(table: Table, score_column: int) -> list[Student]:
    id_column = table.header.index("ID")
    login_columns = [index for index, name in enumerate(table.header) if name in _LOGIN_HEADERS]
    students = []
    for index, row in enumerate(table.rows):
        if not _is_student(row):
            continue
        site_id = row.cells[id_column].strip()
        if site_id and not site_id.isdecimal():
            raise BadFile(
                f"line {row.line} of the gradebook: {quoted(site_id)} is no Canvas ID; "
                "export it again"
            )
        name = ", ".join(cell.strip() for cell in row.cells[:id_column])
        logins = [row.cells[column] for column in login_columns]
        closed = _CLOSED.get(plain(row.cells[score_column]))
        students.append(Student(index, site_id, name, logins, closed))
    return students
