"""Says what a path among students' work is, and whose, without reading the file."""

import re
import sys
from importlib.machinery import PathFinder
from pathlib import Path
from typing import NamedTuple

from unriddle.classroom._submissions.reading import CODE_SUFFIXES

# Folders that tools leave behind, and that hold none of a student's own code.
_CLUTTER = ("__MACOSX", "__pycache__", "venv", "site-packages", "node_modules")

# Course sites that put the whole class in one folder write the student in front of each file's
# name. Each pattern matches the part that is the same for all of one student's files.
_STUDENT_PREFIXES = (
    # Moodle: "Ann Lee_12_assignsubmission_file_hw.py"
    r".+?_\d+_assignsubmission_file",
    # Canvas: "leeann_LATE_12_345_hw.py", where 12 stands for the student and 345 for the file
    r"[^_]+(?:_(?i:late))?_\d+(?=_\d+_)",
    # Blackboard: "HW_alee_attempt_2026-01-02-03-04-05_hw.py"
    r".+?_attempt_\d{4}(?:-\d\d){5}",
    # Brightspace: "12-34 - Ann Lee - Jan 2 - hw.py"
    r"\d+-\d+ - .+? - .+?(?= - )",
)
_PREFIXED_NAME = re.compile(rf"({'|'.join(_STUDENT_PREFIXES)})(?:_\d+_|_| - )(.+)")


class SplitName(NamedTuple):
    """The two parts of a name that a course site gave to a student's file."""

    student: str
    # What the student called the file.
    original_name: str


def split_name(path: Path) -> SplitName:
    """Return whose file this is, and what they called it.

    For a folder, or a file that no course site renamed, both parts are the whole name.
    """
    match = None if path.is_dir() else _PREFIXED_NAME.fullmatch(path.name)
    if match:
        return SplitName(match[1], match[2])
    return SplitName(path.name, path.name)


def list_folder(folder: Path) -> list[Path]:
    """Return a folder's contents, sorted, without hidden files, clutter or virtual environments."""
    return [path for path in sorted(folder.iterdir()) if not _is_clutter(path)]


def is_code(path: Path) -> bool:
    """Return whether the path is a Python script or a notebook."""
    return path.suffix.lower() in CODE_SUFFIXES and path.is_file()


def is_container(path: Path) -> bool:
    """Return whether the path is a folder or a zip."""
    return path.is_dir() or (path.suffix.lower() == ".zip" and path.is_file())


def may_hold_code(path: Path) -> bool:
    """Return whether the path is a script, a notebook, a folder or a zip."""
    return is_container(path) or is_code(path)


def shadows_library(path: Path) -> bool:
    """Return whether a standard or installed module has this file's name, as with random.py."""
    spec = PathFinder.find_spec(path.stem)
    installed_elsewhere = spec is not None and spec.origin != str(path)
    return path.stem in sys.stdlib_module_names or installed_elsewhere


def _is_clutter(path: Path) -> bool:
    is_virtual_environment = path.is_dir() and (path / "pyvenv.cfg").exists()
    return path.name.startswith(".") or path.name in _CLUTTER or is_virtual_environment
