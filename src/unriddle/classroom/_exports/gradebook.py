"""Fills the scores into a teacher's own export from Canvas or Moodle, for the site to import.

`table` reads the file, `canvas` or `moodle` finds its `layout`, and `joining` finds each report's
row. The marks that the site has are *kept* unless a score replaces them.
"""

import csv
import io
from collections.abc import Sequence
from dataclasses import dataclass

from unriddle.classroom._exports import canvas, moodle
from unriddle.classroom._exports.joining import Pair, join
from unriddle.classroom._exports.layout import Layout, Student
from unriddle.classroom._exports.table import (
    MAX_GRADEBOOK_BYTES,
    Table,
    find_table,
    read_number,
    write_number,
)
from unriddle.util.decoding import decode
from unriddle.util.errors import BadFile, quoted
from unriddle.util.files import FilePath, read_bytes
from unriddle.util.option_names import option_name
from unriddle.util.text import examples_and_more, pluralize
from unriddle.views.marking import Report

# How many students a notice names, when it is about many rows.
_STUDENTS_SHOWN = 3


@dataclass(frozen=True)
class Gradebook:
    """An export that has been read and checked, and is ready for the scores."""

    table: Table
    layout: Layout
    reading_notices: list[str]

    def filled(self, reports: Sequence[Report]) -> tuple[str, list[str]]:
        """Return the whole export as CSV with the reports' scores in it, and notices about it."""
        layout = self.layout
        rows = [list(row.cells) for row in self.table.rows]
        pairs, join_notices = join(reports, layout.students)
        notices = [*self.reading_notices, *layout.notices, *join_notices]

        marked: list[Pair] = []
        for pair in pairs:
            if cause := self._cause_to_keep(pair):
                notices.append(
                    f"{pair.student.label} scored {pair.report.score}, "
                    f"which is not in the gradebook: {cause}"
                )
            else:
                self._fill_row(rows[pair.student.row], pair.report)
                marked.append(pair)
        notices += self._summary(marked)

        if reports and layout.maximum_row is not None:
            out_of = write_number(reports[0].out_of, layout.decimal_mark)
            rows[layout.maximum_row][layout.score_column] = out_of
        if reports and layout.maximum is not None and layout.maximum != reports[0].out_of:
            notices.append(_points_notice(reports[0], layout.maximum))

        output = io.StringIO()
        writer = csv.writer(output, delimiter=layout.separator, lineterminator="\n")
        writer.writerows([self.table.header, *rows])
        return output.getvalue(), notices

    def _old_mark(self, student: Student) -> str:
        return self.table.rows[student.row].cells[self.layout.score_column].strip()

    def _changes_mark(self, pair: Pair) -> bool:
        """Return whether the student has a mark already, which is not the report's score."""
        old_mark = self._old_mark(pair.student)
        return bool(old_mark) and read_number(old_mark) != pair.report.score

    def _cause_to_keep(self, pair: Pair) -> str | None:
        """Return why the student's row must stay as it is, or None if it may take the score."""
        if pair.student.closed:
            return f"the row is {pair.student.closed}"
        if self._changes_mark(pair) and not self.layout.may_replace:
            return (
                f"the mark {quoted(self._old_mark(pair.student))} may be another assignment's; "
                f"to replace it, give {option_name('column')}"
            )
        return None

    def _fill_row(self, cells: list[str], report: Report) -> None:
        layout = self.layout
        cells[layout.score_column] = write_number(report.score, layout.decimal_mark)
        if layout.comment_column is not None and not cells[layout.comment_column].strip():
            cells[layout.comment_column] = moodle.as_comment(report.feedback())

    def _summary(self, marked: Sequence[Pair]) -> list[str]:
        """Return notices that count the marks that were replaced, and the rows that got none."""
        notices = []
        if changed := [pair.student for pair in marked if self._changes_mark(pair)]:
            notices.append(f"replaced {pluralize(len(changed), 'earlier mark')}: {_some(changed)}")
        marked_rows = {pair.student.row for pair in marked}
        if others := [each for each in self.layout.students if each.row not in marked_rows]:
            count = pluralize(len(others), "row")
            notices.append(f"{count} got no mark, and stayed the same: {_some(others)}")
        return notices


def read_gradebook(path: FilePath, column: str | None = None, exercise: str = "") -> Gradebook:
    """Read a Canvas gradebook or a Moodle grading worksheet, and choose the column to fill.

    `column` names a Canvas assignment. Without it, `exercise`, which is a name or a file's path,
    helps to choose one. Raise `BadFile`, `BadOption` or `TooLarge` if the export cannot be filled.
    """
    text, notices = _read_text(path)
    if table := find_table(text, canvas.is_header):
        layout = canvas.read_layout(table, column, exercise)
    elif table := find_table(text, moodle.is_header):
        layout = moodle.read_layout(table, column)
    else:
        raise BadFile(
            f"{quoted(path, 200)} is neither a Canvas gradebook, whose header starts with "
            "'Student' and 'ID', nor a Moodle assignment's grading worksheet, with 'Identifier'; "
            "export it again, and keep its columns in their order"
        )
    _check_students(table, layout.students)
    return Gradebook(table, layout, notices)


def _read_text(path: FilePath) -> tuple[str, list[str]]:
    """Return the text of an export, and a notice if its encoding is a guess."""
    data = read_bytes(path, MAX_GRADEBOOK_BYTES, "gradebook")
    text, encoding, doubts = decode(data, "gradebook")
    # The notice from `decode` points to an option for the encoding, which marking does not have.
    notice = f"read the gradebook as {encoding}; if its accents are wrong, save it as CSV in UTF-8"
    return text, [notice] if doubts else []


def _check_students(table: Table, students: Sequence[Student]) -> None:
    """Raise `BadFile` if there is no student, or if two rows have the same ID."""
    if not students:
        raise BadFile("the gradebook has no row for any student; export it again, with no filter")
    first_lines: dict[str, int] = {}
    for student in students:
        line = table.rows[student.row].line
        first_line = first_lines.setdefault(student.id, line)
        if student.id and first_line != line:
            raise BadFile(
                f"lines {first_line} and {line} of the gradebook have the same ID, {student.id}"
            )


def _some(students: Sequence[Student]) -> str:
    labels = [student.label for student in students[:_STUDENTS_SHOWN]]
    return examples_and_more(labels, len(students))


def _points_notice(report: Report, maximum: float) -> str:
    """Return a notice that the scores are out of another total than the site's, with the fix."""
    notice = (
        f"the scores are out of {report.out_of}, but the gradebook's assignment is out of "
        f"{write_number(maximum)}; to make them agree, give {option_name('points')} for each "
        "function, so that they add up to that"
    )
    if maximum <= 0 or not report.out_of:
        return notice
    # Rounding the running total, and not each share, makes the shares add up exactly.
    shares = []
    running_total = given = 0.0
    for verdict in report.verdicts:
        running_total += report.worth(verdict) * maximum / report.out_of
        share = round(running_total, 2) - given
        given += share
        shares.append(f"{verdict.function}={write_number(abs(share))}")
    return f"{notice}, such as {', '.join(shares)}"
