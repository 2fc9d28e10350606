"""Running a user's Python file."""

import re
import sys
from collections.abc import Iterable, Mapping
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

from unriddle.util.errors import BadFile, UnriddleError, quoted


def run_file(given: str, name: str) -> dict[str, Any]:
    """What the file defines, as the module `name`. It can import the files beside it."""
    import runpy

    path = Path(given).absolute()
    # Last, so that a neighbour's random.py does not hide the standard one.
    sys.path.append(str(path.parent))
    try:
        # What the file prints must not end up among a command's results.
        with redirect_stdout(sys.stderr):
            return runpy.run_path(str(path), run_name=name)
    except (Exception, SystemExit) as error:
        cause = failure_in({str(path): ""}, error)
        raise BadFile(f"cannot run {quoted(given, 200)}: {cause}") from None


def line_in(places: Mapping[str, str], frames: Iterable[tuple[str, int]]) -> str:
    """The last of these (file, line) that is the user's. `places` says how to name their files."""
    lines = [f" ({places[file]}line {line})" for file, line in frames if file in places]
    return "".join(lines[-1:])


def failure_in(places: Mapping[str, str], error: BaseException, called: object = None) -> str:
    """An error in a few words, with the last line of the user's that it passed through.

    If it passed through none, as with wrong arguments, the line is the first of `called`.
    """
    code, step = getattr(called, "__code__", None), error.__traceback__
    frames = [(code.co_filename, code.co_firstlineno)] if code else []
    while step:
        frames.append((step.tb_frame.f_code.co_filename, step.tb_lineno))
        step = step.tb_next
    # An address differs from run to run.
    text = re.sub(r" at 0x[0-9a-fA-F]+", "", str(error)[:200])
    said = f"{type(error).__name__}: {text}".rstrip(": ")
    if isinstance(error, MemoryError | SystemExit):
        said = "called exit" if isinstance(error, SystemExit) else "passed the memory limit"
    return (str(error) if isinstance(error, UnriddleError) else said) + line_in(places, frames)
