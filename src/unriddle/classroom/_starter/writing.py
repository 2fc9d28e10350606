"""Writes a handout and its autograders, for `unriddle starter` and `unriddle.classroom.starter`."""

from collections.abc import Callable, Mapping
from pathlib import Path

from unriddle.classroom._exercises.points import check_points
from unriddle.classroom._exercises.registry import load_exercise
from unriddle.classroom._starter.autograders import WORKFLOW_FILE, github_workflow, gradescope_zip
from unriddle.classroom._starter.handout import handout_files
from unriddle.util.errors import BadFile, quoted
from unriddle.util.files import FilePath, make_folder, write_atomically
from unriddle.util.work import warn

HANDOUT_FOLDER = "handout"
GRADESCOPE_FILE = "gradescope-autograder.zip"


def starter(
    exercise: FilePath,
    folder: FilePath,
    *,
    points: Mapping[str, float] | None = None,
    no_sandbox: bool = False,
) -> list[Path]:
    """Write a handout and its autograders as `unriddle starter` does, and return the files."""
    return write_starter(exercise, Path(folder), points or {}, no_sandbox, warn)


def write_starter(
    exercise_name: FilePath,
    folder: Path,
    points: Mapping[str, float],
    no_sandbox: bool,
    notify: Callable[[str], None],
) -> list[Path]:
    """Write the files, and return them. Raise BadFile, and write none, if one would be replaced."""
    exercise = load_exercise(exercise_name)
    points = check_points(exercise, points)
    handout = handout_files(exercise) | {WORKFLOW_FILE: github_workflow(exercise, points)}
    contents = {folder / HANDOUT_FOLDER / name: content for name, content in handout.items()}
    try:
        contents[folder / GRADESCOPE_FILE] = gradescope_zip(exercise, points, no_sandbox)
    except BadFile as error:
        notify(f"there is no autograder for Gradescope, as {error}")

    for path, content in contents.items():
        if (path.exists() or path.is_symlink()) and not _holds(path, content):
            raise BadFile(
                f"{quoted(path, 200)} is there already, and differs; choose another folder"
            )
    for path, content in contents.items():
        make_folder(path.parent)
        write_atomically(path, content)
    return list(contents)


def _holds(path: Path, content: bytes) -> bool:
    """Return whether a path is a file with exactly this content."""
    try:
        return path.stat().st_size == len(content) and path.read_bytes() == content
    except OSError:
        return False
