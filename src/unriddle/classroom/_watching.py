"""Stops a student's code that runs too long, and says where it was."""

import ctypes
import linecache
import re
import sys
import threading
import time
from collections.abc import Mapping
from types import FrameType

from unriddle.util.scripts import line_in

_TICK_SECONDS = 0.02


class Interruption(BaseException):
    """No `except Exception` in a student's code stops it."""


class Overdue(Interruption): ...


class Prompted(Interruption): ...


class Stopwatch:
    """Raises Overdue in this thread. It counts processor time, so a busy machine fails nobody."""

    def __init__(self, seconds: float, places: Mapping[str, str]) -> None:
        self.seconds, self._places = seconds, places
        self._watched = ctypes.c_ulong(threading.get_ident())
        self._done = threading.Event()
        self._thread = threading.Thread(target=self._watch, daemon=True)
        self.restart()

    def restart(self) -> None:
        self._started, self._line = time.process_time(), ""

    def __enter__(self) -> "Stopwatch":
        self._thread.start()
        return self

    def __exit__(self, *ended: object) -> None:
        self._done.set()
        self._thread.join()

    @property
    def verdict(self) -> str:
        return f"still running after {self.seconds:g} s, perhaps in an endless loop{self._line}"

    def _watch(self) -> None:
        stuck: list[FrameType] = []
        while not self._done.wait(_TICK_SECONDS):
            spent, stack = time.process_time() - self._started, self._stack()
            # The loop is in a call that has lasted, not in a helper that it happens to be in now.
            stuck = stack if spent < self.seconds / 2 else [f for f in stack if f in stuck]
            if spent >= self.seconds:
                if stuck and not self._line:
                    self._line = line_in(self._places, [_loop_around(stuck[-1])])
                ctypes.pythonapi.PyThreadState_SetAsyncExc(self._watched, ctypes.py_object(Overdue))

    def _stack(self) -> list[FrameType]:
        frame, stack = sys._current_frames().get(self._watched.value), []
        while frame:
            if frame.f_code.co_filename in self._places:
                stack.append(frame)
            frame = frame.f_back
        return stack[::-1]


def _loop_around(frame: FrameType) -> tuple[str, int]:
    """The outermost `while`, or else `for`: unlike the present line, it is the same every time."""
    file, first = frame.f_code.co_filename, frame.f_code.co_firstlineno
    loops, indent = {"def": first}, sys.maxsize
    for number in range(frame.f_lineno or first, first - 1, -1):
        line = re.match(r"(\s*)(\w*)", text := linecache.getline(file, number))
        if line and text.strip()[:1] not in ("", "#") and len(line[1]) < indent:
            loops[line[2]], indent = number, len(line[1])
    return file, loops.get("while") or loops.get("for") or first
