"""Interrupts a student's code when it runs too long, and says which loop it was stuck in.

A background thread watches the thread that runs the code, and raises an exception inside it. That
needs no signals, so it also works on Windows and in a notebook. It cannot stop code that is waiting
or is inside a C function; `runner` ends the whole process for that.
"""

import ctypes
import linecache
import re
import sys
import threading
import time
from collections.abc import Mapping
from types import FrameType

from unriddle.util.user_scripts import line_label

# The default limit, in seconds of processor time, on one call of a function that is checked.
CALL_SECONDS = 2
# Code that waits uses no processor time, so it is ended after this many times its limit.
WALL_CLOCK_FACTOR = 4

_POLL_SECONDS = 0.02
_INDENT_AND_FIRST_WORD = re.compile(r"(\s*)(\w*)")


class Interruption(BaseException):
    """Stops a student's code from outside. Their `except Exception` does not catch it."""


class TimeLimitExceeded(Interruption):
    """The student's code has used up its processor time."""


class InputRequested(Interruption):
    """The student's code asked for input or began a game, with nobody there to take part."""


class Borrowed(Interruption):
    """The student's code called a function that it may not use. The argument says why not."""


class Watchdog:
    """A context manager that raises TimeLimitExceeded in its `with` block after `seconds`.

    It counts processor time, so that a busy machine fails nobody. It raises again and again until
    it is restarted or the block ends, in case the student's code catches the exception.
    """

    def __init__(self, seconds: float, places: Mapping[str, str]) -> None:
        """Prepare to watch the current thread.

        `places` maps each of the student's file names to what a message puts before "line 3".
        """
        self.seconds = seconds
        self._places = places
        self._watched_thread_id = ctypes.c_ulong(threading.get_ident())
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._watch, daemon=True)
        self.restart()

    def restart(self) -> float:
        """Allow the full time again, for the next call or statement. Return the processor time."""
        self._started = time.process_time()
        # Where the code was stuck, in the form " (line 3)".
        self._location = ""
        return self._started

    def __enter__(self) -> "Watchdog":
        self._thread.start()
        return self

    def __exit__(self, *exception_info: object) -> None:
        self._stopped.set()
        self._thread.join()

    @property
    def message(self) -> str:
        """What to tell the student once the time has run out."""
        return f"still running after {self.seconds:g} s, perhaps in an endless loop{self._location}"

    def _watch(self) -> None:
        """Poll the watched thread until stopped, and interrupt it whenever it is out of time."""
        # An endless loop is in a call that has lasted, not in a helper that it happens to be in at
        # the end. So keep the frames that stay on the stack for the whole second half of the time.
        lasting_frames: list[FrameType] = []
        while not self._stopped.wait(_POLL_SECONDS):
            elapsed = time.process_time() - self._started
            frames = self._student_frames()
            if elapsed < self.seconds / 2:
                lasting_frames = frames
            else:
                lasting_frames = [frame for frame in frames if frame in lasting_frames]
            if elapsed >= self.seconds:
                if lasting_frames and not self._location:
                    self._location = line_label(self._places, [_enclosing_loop(lasting_frames[-1])])
                ctypes.pythonapi.PyThreadState_SetAsyncExc(
                    self._watched_thread_id, ctypes.py_object(TimeLimitExceeded)
                )

    def _student_frames(self) -> list[FrameType]:
        """Return the watched thread's frames that are in the student's code, outermost first."""
        frames = []
        frame = sys._current_frames().get(self._watched_thread_id.value)
        while frame:
            if frame.f_code.co_filename in self._places:
                frames.append(frame)
            frame = frame.f_back
        return frames[::-1]


def _enclosing_loop(frame: FrameType) -> tuple[str, int]:
    """Return the file and line of the loop that a frame is running.

    That is the outermost `while` around the current line, or else the outermost `for`, or else the
    start of the function. Unlike the current line, it is the same in every run.
    """
    filename = frame.f_code.co_filename
    first_line = frame.f_code.co_firstlineno
    # Going upwards, each line that is indented less than all before it opens an enclosing block.
    line_of_keyword = {}
    least_indent = sys.maxsize
    for number in range(frame.f_lineno or first_line, first_line - 1, -1):
        text = linecache.getline(filename, number)
        is_blank_or_comment = text.strip()[:1] in ("", "#")
        start = _INDENT_AND_FIRST_WORD.match(text)
        if start and not is_blank_or_comment and len(start[1]) < least_indent:
            least_indent = len(start[1])
            line_of_keyword[start[2]] = number
    return filename, line_of_keyword.get("while") or line_of_keyword.get("for") or first_line
