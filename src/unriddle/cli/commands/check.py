"""The `unriddle check` command, which marks the code that students wrote for an exercise.

`unriddle.classroom` finds, runs and judges the work. This module reads the options, prints the
marks, and has a feedback file written for each student.
"""

import re
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

import click

from unriddle.classroom._exports.gradebook import Gradebook, read_gradebook
from unriddle.classroom._exports.gradescope import gradescope_results
from unriddle.classroom._exports.junit import junit_xml
from unriddle.classroom._marking.feedback_files import choose_files, write_sealed
from unriddle.classroom._marking.whole_class import ClassMarks, open_class
from unriddle.classroom._similarity import Match, side_by_side, similarity_page
from unriddle.classroom._student_process.watchdog import CALL_SECONDS
from unriddle.cli.classroom_options import NO_SANDBOX_HELP, points_option, read_points
from unriddle.cli.drawing.layout import draw_table, print_lines, wrap_text
from unriddle.cli.option_groups import EVERYDAY, OTHER, GroupedCommand, OptionGroup
from unriddle.cli.output import (
    escape_controls,
    json_option,
    print_csv,
    print_json,
    print_notice,
    progress_bar,
)
from unriddle.util.errors import BadOption, quoted
from unriddle.util.text import examples_and_more, pluralize
from unriddle.util.work import throttled_log
from unriddle.views.marking import Report, class_mistakes, class_table, marks_sheet

_LANGUAGES = OptionGroup(10, "Work in other languages")
# The terminal shows the passages of only this many similar pairs, and names the rest.
_MAX_MATCHES_DRAWN = 3
_MAX_FILES_NAMED = 3
_POINTS = re.compile(r"\w+=[\d.]+,?")


@click.command(cls=GroupedCommand)
@click.argument("exercise")
@click.argument(
    "paths", nargs=-1, required=True, type=click.Path(readable=False), metavar="PATH..."
)
@EVERYDAY.option(
    "-o",
    "--output",
    "feedback_folder",
    type=click.Path(readable=False, path_type=Path),
    metavar="FOLDER",
    help="Save each student's feedback in this folder, as a text file to hand back.",
)
@points_option
@EVERYDAY.option(
    "--gradebook",
    "gradebook_file",
    type=click.Path(readable=False, path_type=Path),
    metavar="EXPORT.csv",
    help="Print this export from Canvas or Moodle again, with the scores filled in.",
)
@EVERYDAY.option("--column", metavar="NAME", help="Which assignment of a Canvas export to fill in.")
@EVERYDAY.option(
    "--format",
    "output_format",
    type=click.Choice(["table", "csv", "gradescope", "junit"], case_sensitive=False),
    help="How to print the marks: as a table, for a spreadsheet, as one student's results.json, or "
    "as JUnit XML.",
)
@EVERYDAY.option("--csv", "as_csv", is_flag=True, help="The same as --format csv.")
@EVERYDAY.option(
    "--similar",
    "similar_file",
    type=click.Path(readable=False, path_type=Path),
    metavar="FILE.html",
    help="Save a page that shows suspiciously similar work side by side. It is for you alone.",
)
@_LANGUAGES.option(
    "--run",
    metavar="COMMAND",
    help="Start each student's program with this shell command, in a copy of their folder. It is "
    "for work that is not in Python.",
)
@_LANGUAGES.option(
    "--build", metavar="COMMAND", help="Run this once for each student, before --run."
)
@OTHER.option(
    "--time-limit",
    "seconds",
    type=float,
    default=CALL_SECONDS,
    metavar="SECONDS",
    help=f"Stop a student's function if one call computes for longer than this (default: "
    f"{CALL_SECONDS}). Raise it if correct work is being stopped.",
)
@OTHER.option("--no-sandbox", is_flag=True, help=NO_SANDBOX_HELP)
@json_option
def command(
    exercise: str,
    paths: tuple[str, ...],
    feedback_folder: Path | None,
    points: tuple[str, ...],
    gradebook_file: Path | None,
    column: str | None,
    output_format: str | None,
    as_csv: bool,
    similar_file: Path | None,
    run: str | None,
    build: str | None,
    seconds: float,
    no_sandbox: bool,
    as_json: bool,
) -> int:
    """Mark students' code, and explain their mistakes.

    Each function is tried on many inputs. You get a table of who passed what, and a list of the
    mistakes, with the commonest first.

    EXERCISE is the assignment that you set: focdle, mastermind, wordmath, bagels, codebreaking, or
    a FILE.py in which you describe your own.

    PATH is the work that was handed in. Give the zip from your course site as it is, a folder with
    a file or a subfolder for each student, or one student's .py file or notebook.

    The students' code runs in a sandbox, which keeps it from your files, each other's work and the
    network.

    \b
    Examples:
      unriddle check mastermind homework/
      unriddle check focdle class.zip -o feedback --csv > marks.csv
      unriddle check focdle class.zip --points set_colors=2 --gradebook export.csv > filled.csv
      unriddle check bagels class.zip --build "javac Bagels.java" --run "java Bagels"
    """
    output_format = _choose_format(output_format, as_csv, as_json, gradebook_file is not None)
    if column is not None and gradebook_file is None:
        raise BadOption("--column needs a --gradebook")
    # `--points a=1 b=2` leaves all but the first among the paths.
    strays = [path for path in paths if _POINTS.fullmatch(path) and not Path(path).exists()]
    paths = tuple(path for path in paths if path not in strays)
    gradebook = read_gradebook(gradebook_file, column, exercise) if gradebook_file else None
    own_files = [path for path in (gradebook_file, similar_file) if path]
    if feedback_folder and not any(_is_within(Path(path), feedback_folder) for path in paths):
        own_files.append(feedback_folder)

    with open_class(
        exercise,
        paths,
        points=read_points([*points, *strays]),
        time_limit=seconds,
        run=run,
        build=build,
        no_sandbox=no_sandbox,
        teachers_files=own_files,
    ) as found:
        print_notice(*found.notices)
        names = [submission.name for submission in found.submissions]
        if output_format == "gradescope" and len(names) > 1:
            raise BadOption(f"--format gradescope is for one student, but there are {len(names):,}")
        # These come before the marking, so that a bad path does not waste a long run.
        feedback_files = _free_files(feedback_folder, names, ".txt") if feedback_folder else []
        pages = (
            _free_files(similar_file.parent, [similar_file.stem], ".html") if similar_file else []
        )
        log = throttled_log()
        with progress_bar("Checking") as bar:
            # There is no bar unless standard error is a terminal.
            marks = found.mark(bar or (lambda done, total: log(f"Checked {done:,} of {total:,}")))

    _print_marks(marks, output_format, gradebook)
    if marks.ran_out_of_time:
        print_notice(
            "some code passed the time limit; if it is only slow, give a longer --time-limit"
        )
    for page in pages:
        write_sealed(page, similarity_page(marks.matches))
        print_notice(
            f"wrote {pluralize(len(marks.matches), 'similar pair')} to {quoted(page, 200)}"
        )
    if marks.matches and not pages and (output_format != "table" or _has_undrawn(marks.matches)):
        pairs = pluralize(len(marks.matches), "pair")
        print_notice(f"found {pairs} of similar submissions; --similar FILE.html shows them all")
    if feedback_folder:
        for file, report in zip(feedback_files, marks.reports, strict=True):
            write_sealed(file, escape_controls(report.feedback()))
        written = pluralize(len(feedback_files), "feedback file")
        print_notice(f"wrote {written} to {quoted(feedback_folder, 200)}")
    return 1 if any(map(_falls_short, marks.reports)) else 0


def _choose_format(chosen: str | None, as_csv: bool, as_json: bool, has_gradebook: bool) -> str:
    """Return how to print the marks. Raise BadOption if the options ask for two ways."""
    asked = {chosen: f"--format {chosen}"} if chosen else {}
    for name, is_given in ("json", as_json), ("csv", as_csv), ("gradebook", has_gradebook):
        if is_given:
            asked[name] = f"--{name}"
    if has_gradebook:
        asked.pop("csv", None)  # A gradebook is CSV.
    if len(asked) > 1:
        raise BadOption(f"give either {' or '.join(asked.values())}")
    return next(iter(asked), "table")


def _is_within(path: Path, folder: Path) -> bool:
    return path.resolve().is_relative_to(folder.resolve())


def _free_files(folder: Path, names: Sequence[str], suffix: str) -> list[Path]:
    """Return a file to write for each name, with a notice of any that must be left alone."""
    files, kept = choose_files(folder, names, suffix)
    if kept:
        shown = examples_and_more(
            [quoted(file.name) for file in kept[:_MAX_FILES_NAMED]], len(kept)
        )
        print_notice(
            f"kept {shown}, which you or another wrote; the new files end in ~ and a number"
        )
    return files


def _falls_short(report: Report) -> bool:
    """Return whether a function is wrong, or none is right. One that is only missing is excused."""
    statuses = {verdict.status for verdict in report.verdicts}
    return bool(statuses & {"fail", "error"}) or "pass" not in statuses


def _print_marks(marks: ClassMarks, output_format: str, gradebook: Gradebook | None) -> None:
    reports = marks.reports
    if gradebook:
        text, notices = gradebook.filled(reports)
        # The teacher's own cells must come back unchanged.
        sys.stdout.write(escape_controls(text) if sys.stdout.isatty() else text)
        print_notice(*notices)
    elif output_format == "json":
        print_json({"results": [report.as_dict() for report in reports]})
    elif output_format == "csv":
        print_csv(marks_sheet(reports), for_excel=True)
    elif output_format == "gradescope":
        print_json(gradescope_results(reports[0]))
    elif output_format == "junit":
        sys.stdout.write(junit_xml(reports))
    else:
        print_lines([*_report_lines(reports), *_match_lines(marks.matches)])


def _report_lines(reports: Sequence[Report]) -> list[str]:
    """Return the table of marks, and then a class's mistakes or one student's feedback."""
    lines = draw_table(class_table(reports))
    if len(reports) == 1:  # Perhaps a student is checking their own work.
        report = reports[0]
        # A verdict's `repr` is its full text for the student, with each mistake and its example.
        details = [repr(verdict) for verdict in report.verdicts if verdict.faults]
        details += [f"Note: {note}" for note in report.notes]
        for detail in details:
            lines += ["", *escape_controls(detail).split("\n")]
    else:
        for heading, mistake in class_mistakes(reports):
            lines += ["", *wrap_text(heading, hang="    ", bold=True), *wrap_text(mistake, "  ")]
    return lines


def _has_undrawn(matches: Sequence[Match]) -> bool:
    return len(matches) > _MAX_MATCHES_DRAWN


def _match_lines(matches: Sequence[Match]) -> list[str]:
    """Return the most similar pairs side by side, and the names of the others."""
    lines = []
    for match in matches[:_MAX_MATCHES_DRAWN]:
        lines += ["", *side_by_side(match, shutil.get_terminal_size().columns)]
    if _has_undrawn(matches):
        pairs = (f"{match.first} and {match.second}" for match in matches[_MAX_MATCHES_DRAWN:])
        lines += ["", *wrap_text(f"Also similar: {'; '.join(pairs)}", hang="    ")]
    return lines
