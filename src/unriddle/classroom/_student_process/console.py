"""Stands in for the screen and the keyboard, while a student's code prints and asks for input."""

import io
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from unriddle.classroom._student_process.watchdog import InputRequested

# What is printed beyond this, between two readings of the screen, is dropped.
_MAX_PRINTED_BYTES = 200_000


class _CappedBytes(io.BytesIO):
    """A buffer that drops what does not fit, and that the student's code cannot close."""

    def write(self, data: Any) -> int:
        if self.tell() < _MAX_PRINTED_BYTES:
            super().write(data[:_MAX_PRINTED_BYTES])
        return len(data)

    def close(self) -> None:
        pass


class Keyboard(io.TextIOBase):
    """A standard input whose lines come from a function, which may raise InputRequested."""

    def __init__(self, next_line: Callable[[], str]) -> None:
        self._next_line = next_line

    def readline(self, size: int | None = -1, /) -> str:  # type: ignore[override]
        return self._next_line() + "\n"


class Screen:
    """Collects what is printed."""

    def __init__(self) -> None:
        self._bytes = _CappedBytes()
        self.stream = io.TextIOWrapper(self._bytes, "utf-8", "replace", "\n", write_through=True)

    def take(self) -> str:
        """Return what has been printed since the last call."""
        text = self._bytes.getvalue().decode(errors="replace")
        self._bytes.seek(0)
        self._bytes.truncate()
        return text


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
    sys.stdout = screen.stream
    if next_line:
        sys.stdin = Keyboard(next_line)
    try:
        yield
    finally:
        sys.stdin, sys.stdout = stdin, stdout
