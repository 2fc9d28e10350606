import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import click

from unriddle.classroom._marking import mark_class
from unriddle.classroom._process import Limits
from unriddle.classroom._submissions import submissions
from unriddle.classroom._tasks import tasks_of
from unriddle.classroom._work import CALL_SECONDS
from unriddle.cli.drawing.paint import prose, show, table
from unriddle.cli.output import (
    check_one_format,
    json_option,
    notice,
    print_csv,
    print_json,
    printable,
    progress_bar,
)
from unriddle.util.errors import quoted
from unriddle.util.files import check_writable, make_folder, read_bytes, write_atomically
from unriddle.util.limits import MAX_NOTEBOOK_BYTES
from unriddle.util.text import counted
from unriddle.util.work import slow_log
from unriddle.views.marks import FEEDBACK_HEADING, Report, class_mistakes, class_table, gradebook

_LONGEST_NAME = 60


@click.command()
@click.argument("exercise")
@click.argument(
    "paths", nargs=-1, required=True, type=click.Path(readable=False), metavar="PATH..."
)
@click.option(
    "-o",
    "--output",
    "folder",
    type=click.Path(readable=False, path_type=Path),
    metavar="FOLDER",
    help="Write a feedback file for each student here.",
)
@click.option(
    "--time-limit",
    "seconds",
    type=float,
    default=CALL_SECONDS,
    metavar="SECONDS",
    help=f"Processor time for one call: {CALL_SECONDS} s unless given.",
)
@click.option("--csv", "as_csv", is_flag=True, help="Print the table as CSV, for a gradebook.")
@json_option
def command(
    exercise: str,
    paths: tuple[str, ...],
    folder: Path | None,
    seconds: float,
    as_csv: bool,
    as_json: bool,
) -> int:
    """Mark students' functions, and explain their mistakes.

    EXERCISE is focdle, mastermind, wordmath, or a FILE.py of your own. A PATH is a .py file, a
    notebook, a folder of those, a folder with a folder a student, or a zip of any of these.

    The students' code runs with your rights. This is not a sandbox.

    \b
    Examples:
      unriddle check mastermind homework/
      unriddle check focdle class.zip -o feedback --csv > marks.csv
    """
    check_one_format(as_json, as_csv)
    tasks, limits, log = tasks_of(exercise), Limits(seconds), slow_log()
    with submissions(paths, list(tasks)) as (works, notices):
        notice(*notices)
        files = _feedback_files(folder, [work.name for work in works], paths) if folder else []
        with progress_bar("Checking") as bar:
            progress = bar or (lambda done, total: log(f"Checked {done:,} of {total:,}"))
            reports = mark_class(tasks, works, limits, progress)
    if as_json:
        print_json({"results": [report.as_dict() for report in reports]})
    elif as_csv:
        print_csv(gradebook(reports))
    else:
        _draw(reports)
    if any("still running" in report.feedback() for report in reports):
        notice("some code passed the time limit; if it is only slow, give a longer --time-limit")
    if folder:
        for file, report in zip(files, reports, strict=True):
            write_atomically(file, printable(report.feedback()).encode())
        notice(f"wrote {counted(len(reports), 'feedback file')} to {quoted(folder, 200)}")
    return any(
        verdict.status in ("fail", "error") for report in reports for verdict in report.verdicts
    )


def _draw(reports: Sequence[Report]) -> None:
    lines = table(class_table(reports))
    if len(reports) == 1:  # Perhaps a student's own work.
        details = [
            repr(verdict) for verdict in reports[0].verdicts if verdict.cause or verdict.example
        ]
        for detail in (*details, *(f"Note: {note}" for note in reports[0].notes)):
            lines += ["", *printable(detail).split("\n")]
    else:
        for makers, mistake in class_mistakes(reports):
            lines += ["", *prose(makers, hang="    ", bold=True), *prose(mistake, "  ")]
    show(lines)


def _feedback_files(folder: Path, students: Sequence[str], paths: Sequence[str]) -> list[Path]:
    """A file for each student, once it is known that all may be written."""
    make_folder(folder)
    among_work = any(folder.resolve().is_relative_to(Path(path).resolve()) for path in paths)
    files = []
    used: Counter[str] = Counter()
    for student in students:
        name = re.sub(r'[<>:"/\\|?*~]', "_", printable(student)).lstrip(".")[:_LONGEST_NAME]
        used[name.casefold()] += 1
        name += f"~{used[name.casefold()]}" * (used[name.casefold()] > 1)
        files.append(file := folder / f"{name}.txt")
        handed_in = among_work and file.is_file() and not _is_feedback(file)
        check_writable(file, [*paths, *[file] * handed_in])
    return files


def _is_feedback(file: Path) -> bool:
    text = read_bytes(file, MAX_NOTEBOOK_BYTES, "file").decode(errors="replace")
    return bool(FEEDBACK_HEADING.match(text))
