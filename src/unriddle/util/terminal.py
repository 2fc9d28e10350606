"""Print safely on the standard streams, in every program that talks to a person.

Text from a user's file may hold escape codes, or letters that the stream cannot encode. The stream
may also be a pipe that closes early, or a file on a full disk. None of those should take over the
terminal or end in a traceback.
"""

import io
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from errno import EINVAL, ENOSPC

from unriddle.util.text import DIRECTION_MARKS

# The unprintable characters that are let through.
_HARMLESS = "\n", *DIRECTION_MARKS
# What a shell reports for a program that a closed pipe has ended: 128 + SIGPIPE.
_CLOSED_PIPE_STATUS = 141
_FULL_DISK_STATUS = 2


def escape_controls(text: str) -> str:
    """Return the text with control characters as escapes, so that it cannot drive the terminal."""
    return "".join(c if c.isprintable() or c in _HARMLESS else ascii(c)[1:-1] for c in text)


def print_line(text: str = "") -> None:
    """Print a line on standard output at once, with its control characters escaped."""
    print(escape_controls(text), flush=True)


def print_error(text: str) -> None:
    """Print an error message on standard error, with its control characters escaped."""
    print(escape_controls(f"Error: {text}"), file=sys.stderr)


def configure_streams() -> None:
    """Make redirected output UTF-8, and have each stream replace what its encoding lacks.

    Windows would otherwise write redirected output in a code page that lacks most letters. An
    encoding that the user has set with PYTHONIOENCODING is kept.
    """
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if not isinstance(stream, io.TextIOWrapper):
            continue
        if stream is sys.stdin or stream.isatty() or os.environ.get("PYTHONIOENCODING"):
            stream.reconfigure(errors="replace")
        else:
            stream.reconfigure(encoding="utf-8", errors="replace")


def run_for_exit_status(program: Callable[[], int]) -> int:
    """Run the program, and return the status that the process should exit with.

    That is the program's own result, or 141 if it wrote to a closed pipe, or 2 if the disk is full.
    """
    try:
        return program()
    except OSError as error:
        if _is_closed_pipe(error):
            status = _CLOSED_PIPE_STATUS
        elif error.errno == ENOSPC:
            status = _FULL_DISK_STATUS
            with suppress(OSError):
                print_error(f"cannot write the output: {error.strerror}")
        else:
            raise
        # Python flushes the streams again as it exits, and would report the same failure there.
        for stream in (sys.stdout, sys.stderr):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        return status


def _is_closed_pipe(error: OSError) -> bool:
    """Return whether the error comes from a closed pipe, which Windows may report as EINVAL."""
    return isinstance(error, BrokenPipeError) or (os.name == "nt" and error.errno == EINVAL)
