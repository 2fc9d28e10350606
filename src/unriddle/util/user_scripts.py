"""Run a user's Python file, and describe its errors in one line instead of a traceback.

The file may define a game, or be a student's work. A description looks like
`ZeroDivisionError: division by zero (line 12)`, and cites only the user's own lines.

Functions here learn which files are the user's from `places`. It maps each such file name, as a
traceback gives it, to the text to put before "line", which may be empty. So
`{"/home/ann/a.py": "a.py, "}` gives "(a.py, line 12)".
"""

import re
import sys
from collections.abc import Iterable, Mapping
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

from unriddle.util.errors import BadFile, UnriddleError, quoted

_MAX_MESSAGE_LENGTH = 200


def run_file(file: str, module_name: str) -> dict[str, Any]:
    """Run the file at the path `file` as the module `module_name`, and return its global variables.

    The file can import the files beside it. Raise `BadFile` if it fails or exits.
    """
    import runpy

    path = Path(file).absolute()
    # The folder goes last, so that a random.py in it does not hide the standard one.
    sys.path.append(str(path.parent))
    try:
        # What the file prints must not end up among a command's results.
        with redirect_stdout(sys.stderr):
            return runpy.run_path(str(path), run_name=module_name)
    except (Exception, SystemExit) as error:
        cause = describe_failure({str(path): ""}, error)
        raise BadFile(f"cannot run {quoted(file, 200)}: {cause}") from None


def line_label(places: Mapping[str, str], frames: Iterable[tuple[str, int]]) -> str:
    """Return text such as " (line 12)" for the last frame in a user's file, or "" if none is.

    Each frame is a file name and a line number.
    """
    label = ""
    for file, line in frames:
        if file in places:
            label = f" ({places[file]}line {line})"
    return label


def describe_failure(places: Mapping[str, str], error: BaseException, called: object = None) -> str:
    """Return a short description of an error, with the last of the user's lines in its traceback.

    `called` is the user's function that was called, if any. Its first line is cited when the
    traceback has none of the user's lines, as happens after a call with the wrong arguments.
    """
    frames = []
    if code := getattr(called, "__code__", None):
        frames.append((code.co_filename, code.co_firstlineno))
    traceback = error.__traceback__
    while traceback:
        frames.append((traceback.tb_frame.f_code.co_filename, traceback.tb_lineno))
        traceback = traceback.tb_next
    return _summarize(error) + line_label(places, frames)


def _summarize(error: BaseException) -> str:
    """Return what went wrong in a few words, which are the same in every run."""
    if isinstance(error, UnriddleError):
        return str(error)
    if isinstance(error, SystemExit):
        return "called exit"
    if isinstance(error, MemoryError):
        return "passed the memory limit"
    # An object's address differs from run to run.
    message = re.sub(r" at 0x[0-9a-fA-F]+", "", str(error)[:_MAX_MESSAGE_LENGTH])
    return f"{type(error).__name__}: {message}".rstrip(": ")
