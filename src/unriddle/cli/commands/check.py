"""The `unriddle check` command, which marks the functions that students wrote for an exercise.

`unriddle.classroom` finds, runs and judges the work. This module reads the options, prints the
marks, and writes a feedback file for each student.
"""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import click

from unriddle.classroom._exercises.registry import load_tasks
from unriddle.classroom._marking.whole_class import mark_class
from unriddle.classroom._student_process.client import Limits
from unriddle.classroom._student_process.watchdog import CALL_SECONDS
from unriddle.classroom._submissions.finding import find_submissions
from unriddle.cli.drawing.layout import draw_table, print_lines, wrap_text
from unriddle.cli.output import (
    check_not_both_json_and_csv,
    escape_controls,
    json_option,
    print_csv,
    print_json,
    print_notice,
    progress_bar,
)
from unriddle.util.decoding import decode
from unriddle.util.errors import BadFile, quoted
from unriddle.util.files import check_writable, make_folder, read_bytes, write_atomically
from unriddle.util.limits import MAX_NOTEBOOK_BYTES
from unriddle.util.text import pluralize
from unriddle.util.work import throttled_log
from unriddle.views.marking import FEEDBACK_HEADING, Report, class_mistakes, class_table, gradebook

# A feedback file is named after at most this many characters of the student's name.
_MAX_NAME_LENGTH = 60
# What Windows forbids in a file's name, and the ~ that is kept for numbering names that clash.
_RESERVED_CHARACTERS = re.compile(r'[<>:"/\\|?*~]')


@click.command()
@click.argument("exercise")
@click.argument(
    "paths", nargs=-1, required=True, type=click.Path(readable=False), metavar="PATH..."
)
@click.option(
    "-o",
    "--output",
    "feedback_folder",
    type=click.Path(readable=False, path_type=Path),
    metavar="FOLDER",
    help="Save each student's feedback in this folder, as a text file to hand back.",
)
@click.option("--csv", "as_csv", is_flag=True, help="Print the marks as CSV, for your gradebook.")
@click.option(
    "--time-limit",
    "seconds",
    type=float,
    default=CALL_SECONDS,
    metavar="SECONDS",
    help=f"Stop a student's function if one call computes for longer than this (default: "
    f"{CALL_SECONDS}). Raise it if correct work is being stopped.",
)
@json_option
def command(
    exercise: str,
    paths: tuple[str, ...],
    feedback_folder: Path | None,
    seconds: float,
    as_csv: bool,
    as_json: bool,
) -> int:
    """Mark students' functions, and explain their mistakes.

    Each function is tried on many inputs. You get a table of who passed what, and a list of the
    mistakes, with the commonest first.

    EXERCISE is the assignment that you set: focdle, mastermind, wordmath, or a FILE.py in which you
    describe your own.

    PATH is the work that was handed in. Give the zip from your course site as it is, a folder with
    a file or a subfolder for each student, or one student's .py file or notebook.

    Marking runs the students' code on your computer, where it can do anything that you can. This is
    not a sandbox, so use a container or a virtual machine for code that you do not trust.

    \b
    Examples:
      unriddle check mastermind homework/
      unriddle check focdle class.zip -o feedback --csv > marks.csv
    """
    check_not_both_json_and_csv(as_json, as_csv)
    tasks = load_tasks(exercise)
    limits = Limits(seconds)
    log = throttled_log()

    def log_progress(done: int, total: int) -> None:
        log(f"Checked {done:,} of {total:,}")

    with find_submissions(paths, list(tasks)) as (submissions, notices):
        print_notice(*notices)
        feedback_files = []
        if feedback_folder:
            # This comes before the marking, so that a bad folder does not waste a long run.
            students = [submission.name for submission in submissions]
            feedback_files = _choose_feedback_files(feedback_folder, students, paths)
        with progress_bar("Checking") as bar:
            # There is no bar unless standard error is a terminal.
            results = mark_class(tasks, submissions, limits, bar or log_progress)

    reports = [marks.report for marks in results]
    if as_json:
        print_json({"results": [report.as_dict() for report in reports]})
    elif as_csv:
        print_csv(gradebook(reports))
    else:
        _draw_reports(reports)
    if any(marks.ran_out_of_time for marks in results):
        print_notice(
            "some code passed the time limit; if it is only slow, give a longer --time-limit"
        )
    if feedback_folder:
        for file, report in zip(feedback_files, reports, strict=True):
            write_atomically(file, escape_controls(report.feedback()).encode())
        print_notice(
            f"wrote {pluralize(len(reports), 'feedback file')} to {quoted(feedback_folder, 200)}"
        )

    # The exit status is 1 if any function is wrong. One that is only missing does not count.
    statuses = {verdict.status for report in reports for verdict in report.verdicts}
    return 1 if statuses & {"fail", "error"} else 0


def _draw_reports(reports: Sequence[Report]) -> None:
    """Print the table of marks, and then a class's mistakes or one student's feedback."""
    lines = draw_table(class_table(reports))
    if len(reports) == 1:  # Perhaps a student is checking their own work.
        report = reports[0]
        # A verdict's `repr` is its full text for the student, with the mistake and an example.
        details = [repr(verdict) for verdict in report.verdicts if verdict.cause or verdict.example]
        details += [f"Note: {note}" for note in report.notes]
        for detail in details:
            lines += ["", *escape_controls(detail).split("\n")]
    else:
        for heading, mistake in class_mistakes(reports):
            lines += ["", *wrap_text(heading, hang="    ", bold=True), *wrap_text(mistake, "  ")]
    print_lines(lines)


def _choose_feedback_files(
    folder: Path, students: Sequence[str], work_paths: Sequence[str]
) -> list[Path]:
    """Make the folder, and return a path in it for each student's feedback.

    Raise BadFile if one of them cannot be written, or would replace something that was handed in.
    """
    make_folder(folder)
    is_among_work = any(
        folder.resolve().is_relative_to(Path(path).resolve()) for path in work_paths
    )
    files = [folder / f"{name}.txt" for name in _safe_file_names(students)]
    for file in files:
        protected: list[str | Path] = list(work_paths)
        # Feedback from an earlier run may be replaced, but not a student's own text file.
        if is_among_work and file.is_file() and not _is_feedback(file):
            protected.append(file)
        check_writable(file, protected)
    return files


def _safe_file_names(students: Sequence[str]) -> list[str]:
    """Return a distinct file name for each student, without a suffix.

    Some file systems ignore case, so "Ann" and "ann" become "Ann" and "ann~2".
    """
    names = []
    times_used: Counter[str] = Counter()
    for student in students:
        name = _RESERVED_CHARACTERS.sub("_", escape_controls(student))
        name = name.lstrip(".")[:_MAX_NAME_LENGTH]  # A leading dot would hide the file.
        times_used[name.casefold()] += 1
        count = times_used[name.casefold()]
        names.append(name if count == 1 else f"{name}~{count}")
    return names


def _is_feedback(file: Path) -> bool:
    """Return whether a file has the heading of this command's feedback, in whatever encoding."""
    data = read_bytes(file, MAX_NOTEBOOK_BYTES, "file")
    try:
        text, _, _ = decode(data, "file")
    except BadFile:  # It is not text, so this command did not write it.
        return False
    return bool(FEEDBACK_HEADING.match(text))
