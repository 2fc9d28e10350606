"""Stands in for the screen and the keyboard, while a student's code prints and asks for input."""

import io
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from unriddle.classroom._student_process.watchdog import InputRequested

# What is printed beyond this, between two readings of the screen, is dropped.
_MAX_PRINTED_BYTES = 200_000
_STDOUT = 1


class Keyboard(io.TextIOBase):
    """A standard input whose lines come from a function, which may raise InputRequested."""

    def __init__(self, next_line: Callable[[], str]) -> None:
        self._next_line = next_line

    def readline(self, size: int | None = -1, /) -> str:  # type: ignore[override]
        return self._next_line() + "\n"


class Screen:
    """Collects what is printed, and drops what does not fit."""

    def __init__(self) -> None:
        self._bytes = bytearray()

    def add(self, data: bytes) -> None:
        """Put some bytes on the screen."""
        self._bytes += data[: max(_MAX_PRINTED_BYTES - len(self._bytes), 0)]

    def take(self) -> str:
        """Return what has been printed since the last call."""
        text = self._bytes.decode(errors="replace")
        self._bytes.clear()
        return text


class _Outlet(io.BytesIO):
    """Passes bytes on to the screen that is in use, if any. The student's code cannot close it."""

    screen: Screen | None = None

    def write(self, data: Any) -> int:
        if self.screen:
            self.screen.add(data)
        return len(data)

    def close(self) -> None:
        pass

    def fileno(self) -> int:
        return _STDOUT


_outlet = _Outlet()
# It is the standard output from the start, since `from sys import stdout` keeps whatever it finds.
OUTPUT = io.TextIOWrapper(_outlet, "utf-8", "replace", "\n", write_through=True)


def ask(prompt: object = "") -> str:
    """Stand in for `input`. Outside `using_console`, raise InputRequested."""
    if not isinstance(sys.stdin, Keyboard):
        raise InputRequested
    sys.stdout.write(str(prompt))
    return sys.stdin.readline().removesuffix("\n")


@contextmanager
def using_console(screen: Screen, next_line: Callable[[], str] | None) -> Iterator[None]:
    """Send what is printed to the screen and, if `next_line` is given, take input from that."""
    stdin, stdout = sys.stdin, sys.stdout
    sys.stdout, _outlet.screen = OUTPUT, screen
    if next_line:
        sys.stdin = Keyboard(next_line)
    try:
        yield
    finally:
        OUTPUT.flush()
        sys.stdin, sys.stdout, _outlet.screen = stdin, stdout, None
