"""Says what kind of thing a path among students' work is, without reading the file."""

import sys
from importlib.machinery import PathFinder
from pathlib import Path, PurePosixPath

# Modules that a course supplies. A student's own copy may be imported, but is not their work.
_COURSE_MODULES = ("hidden", "markposition", "selfcheck")
# The other files that come with the handout, or that marking writes.
_COURSE_FILES = ("words.txt", "words-notice.txt")
# What tools leave behind, which holds none of a student's own work.
_CLUTTER = (
    *("__MACOSX", "__pycache__", "venv", "site-packages", "node_modules"),
    *("Thumbs.db", "desktop.ini"),
)


def is_python(name: str) -> bool:
    """Return whether a file of this name is a Python script or a notebook."""
    return name.lower().endswith((".py", ".ipynb"))


def is_course_file(name: str) -> bool:
    """Return whether a file of this name is nobody's work, such as a module of the handout."""
    path = PurePosixPath(name)
    return path.name in _COURSE_FILES or (is_python(name) and path.stem in _COURSE_MODULES)


def is_zip(path: Path) -> bool:
    """Return whether the path is a zip."""
    return path.suffix.lower() == ".zip" and path.is_file()


def is_container(path: Path) -> bool:
    """Return whether the path is a folder or a zip."""
    return path.is_dir() or is_zip(path)


def is_clutter(path: Path) -> bool:
    """Return whether the path is hidden, a virtual environment, or left behind by some tool."""
    if path.name.startswith(".") or path.name in _CLUTTER:
        return True
    try:
        return not path.is_symlink() and (path / "pyvenv.cfg").exists()
    except PermissionError:  # Whoever opens the folder reports that, for its student alone.
        return False


def shadows_library(path: Path) -> bool:
    """Return whether a standard or installed module has this file's name, as with random.py."""
    if path.stem in sys.stdlib_module_names:
        return True
    spec = PathFinder.find_spec(path.stem)
    # A plain folder of that name has no origin, and would lose to the file.
    return spec is not None and spec.origin not in (None, str(path))
