"""The `unriddle starter` command, which writes the handout for an exercise."""

from pathlib import Path

import click

from unriddle.classroom._starter.writing import GRADESCOPE_FILE, HANDOUT_FOLDER, write_starter
from unriddle.cli.classroom_options import points_option, read_points
from unriddle.cli.output import json_option, print_json, print_line, print_notice


@click.command()
@click.argument("exercise")
@click.option(
    "-o",
    "--output",
    "folder",
    required=True,
    type=click.Path(readable=False, path_type=Path),
    metavar="FOLDER",
    help="Where to write the files. None that is there already is replaced.",
)
@points_option
@click.option(
    "--no-sandbox",
    is_flag=True,
    help="Have Gradescope's autograder run without a sandbox, if it cannot have one there.",
)
@json_option
def command(
    exercise: str, folder: Path, points: tuple[str, ...], no_sandbox: bool, as_json: bool
) -> None:
    """Write the handout and autograders for an exercise.

    The handout has the functions to fill in, the modules that they may use, and a self-check that
    needs only Python. It holds no solution, and is ready to be a GitHub Classroom template.

    EXERCISE is focdle, mastermind, wordmath, bagels, codebreaking, or a FILE.py in which you
    describe your own.

    \b
    Example:
      unriddle starter mastermind -o week3 --points get_feedback=3
    """
    files = write_starter(exercise, folder, read_points(points), no_sandbox, print_notice)
    if as_json:
        print_json({"files": [str(file) for file in files]})
        return
    handout = folder / HANDOUT_FOLDER
    print_line(f"For the students, in {handout}:")
    for file in files:
        if file.is_relative_to(handout):
            print_line(f"  {file.relative_to(handout).as_posix()}")
    if folder / GRADESCOPE_FILE in files:
        print_line(f"For you alone, as it holds the solutions: {folder / GRADESCOPE_FILE}")
