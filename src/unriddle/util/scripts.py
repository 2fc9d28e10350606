"""Running a user's Python file."""

import runpy
import sys
from pathlib import Path
from typing import Any

from unriddle.util.errors import UnriddleError


def run_file(path: Path, name: str) -> dict[str, Any]:
    """What the file defines, as the module `name`. It can import the files beside it."""
    # Last, so that a neighbour's random.py does not hide the standard one.
    sys.path.append(str(path.parent))
    return runpy.run_path(str(path), run_name=name)


def failure_in(path: Path, error: BaseException) -> str:
    """An error in a few words, with the last line of this file that it passed through."""
    import traceback

    frames = traceback.extract_tb(error.__traceback__)
    lines = [f" (line {frame.lineno})" for frame in frames if frame.filename == str(path)]
    said = f"{type(error).__name__}: {str(error)[:200]}".rstrip(": ")
    if isinstance(error, MemoryError | SystemExit):
        said = "called exit" if isinstance(error, SystemExit) else "passed the memory limit"
    return (str(error) if isinstance(error, UnriddleError) else said) + "".join(lines[-1:])
