"""Safe text on the standard streams, for every program that talks to a person."""

import io
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from errno import EINVAL, ENOSPC

from unriddle.util.text import DIRECTION_MARKS

_HARMLESS = "\n", *DIRECTION_MARKS


def printable(text: str) -> str:
    """The text with control characters spelled out, so that it cannot drive the terminal."""
    return "".join(c if c.isprintable() or c in _HARMLESS else ascii(c)[1:-1] for c in text)


def say(text: str = "") -> None:
    print(printable(text), flush=True)


def complain(text: str) -> None:
    print(printable(f"Error: {text}"), file=sys.stderr)


def configure_streams() -> None:
    """Makes redirected output UTF-8, and has each stream replace what its encoding lacks."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would redirect in a code page that lacks most letters.
            chosen = stream is sys.stdin or stream.isatty() or os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding=None if chosen else "utf-8", errors="replace")


def exit_status(program: Callable[[], int]) -> int:
    """Runs the program and returns its status, or 141 for a closed pipe and 2 for a full disk."""
    try:
        return program()
    except OSError as error:
        # Windows has another word for a closed pipe.
        closed = isinstance(error, BrokenPipeError) or (os.name == "nt" and error.errno == EINVAL)
        if not closed and error.errno != ENOSPC:
            raise
        if not closed:
            with suppress(OSError):
                complain(f"cannot write the output: {error.strerror}")
        # Python flushes again as it exits, and would report the failure there.
        for stream in (sys.stdout, sys.stderr):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        return 141 if closed else 2
