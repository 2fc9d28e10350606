"""Runs a student's console program in a pseudo-terminal, and types to it as a person would.

A terminal is needed because most languages hold back what they print to a pipe.

The hard part is to know when the program has finished its turn. On Linux, it can be seen to be
waiting for input. Otherwise its turn is over once it has been idle for a while.
"""

import os
import platform
import re
import select
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

from unriddle.classroom._programs.program import START_SECONDS, Program
from unriddle.classroom._student_process.error_kinds import ErrorKind
from unriddle.classroom._student_process.protocol import Turn
from unriddle.classroom._student_process.watchdog import WALL_CLOCK_FACTOR
from unriddle.util.errors import BadOption

_POLL_SECONDS = 0.002
# A turn is over after this long without output or work: before the first guess, if nothing has been
# printed, and otherwise. The first allows for a program that pauses for effect.
_IDLE_SECONDS_AT_START, _IDLE_SECONDS_IF_SILENT, _IDLE_SECONDS = 1.5, 0.3, 0.05
# A program that is reading and has printed nothing may not have been woken by our line yet.
_SILENT_READING_SECONDS = 0.1
_MAX_PRINTED_BYTES = 200_000
# How /proc shows a thread that is inside `read` on descriptor 0, which has another number on Arm.
_READING_INPUT = "63 0x0 " if platform.machine() == "aarch64" else "0 0x0 "
# How it shows one that is in `epoll_wait` or `epoll_pwait` with no time-out, as Node is for input.
_IN_EVENT_LOOP = re.compile(r"(232|281|22) \w+ \w+ \w+ 0xf{8,16} ")
_SECONDS_BETWEEN_SEARCHES = 0.03


def require_terminal() -> None:
    """Raise BadOption if this system has no pseudo-terminals."""
    if sys.platform == "win32":
        raise BadOption("on Windows, only console programs in Python can be marked; use WSL")


class TerminalProgram:
    """A student's console program. This is a `Console`, as judging needs."""

    starts_fast = False

    def __init__(self, program: Program) -> None:
        self._program = program
        self._terminal: int | None = None
        # Whether the program has ever been seen to wait for input. That can then be relied on.
        self._shows_reading = False
        self._has_started_before = False
        self._processes: list[psutil.Process] = []
        self._searched_at = 0.0

    def start(self, seed: int) -> Turn:
        """Abandon any run, begin a new one, and return what it does before it needs input."""
        import termios

        self._stop()
        self._terminal, program_end = os.openpty()
        try:
            settings = termios.tcgetattr(program_end)
            settings[3] &= ~termios.ECHO  # These are the local modes.
            termios.tcsetattr(program_end, termios.TCSANOW, settings)
            self._program.start(program_end, program_end)
        finally:
            os.close(program_end)
        idle_seconds = (
            _IDLE_SECONDS_IF_SILENT if self._has_started_before else _IDLE_SECONDS_AT_START
        )
        self._has_started_before = True
        return self._read_turn(START_SECONDS, idle_seconds)

    def type(self, line: str) -> Turn:
        """Type a line to a program that is waiting, and return what it does next."""
        assert self._terminal is not None
        with suppress(OSError):
            os.write(self._terminal, f"{line}\n".encode())
        return self._read_turn(self._program.limits.seconds * WALL_CLOCK_FACTOR, _IDLE_SECONDS)

    def close(self) -> None:
        """End any run, and delete the scratch folders."""
        self._stop()
        self._program.close()

    def _stop(self) -> None:
        self._program.stop()
        if self._terminal is not None:
            os.close(self._terminal)
            self._terminal = None

    def _read_turn(self, seconds: float, idle_seconds: float) -> Turn:
        """Collect the program's output until it waits for input, ends, or has had `seconds`."""
        process = self._program.process
        assert process is not None
        printed = b""
        started = last_active = self._searched_at = time.monotonic()
        while True:
            if time.monotonic() > started + seconds:
                process.kill()
                return self._last_turn(printed)
            # This is asked before the output is looked at, so that none can come in between.
            is_reading, is_working = self._activity(process.pid)
            output = self._read_output()
            if output == b"":
                return self._last_turn(printed)
            quiet_seconds = time.monotonic() - last_active
            patience = idle_seconds if printed else max(idle_seconds, _IDLE_SECONDS_IF_SILENT)
            if output:
                printed = (printed + output)[:_MAX_PRINTED_BYTES]
            if output or is_working:
                last_active = time.monotonic()
            elif is_reading:
                self._shows_reading = True
                if printed or quiet_seconds > _SILENT_READING_SECONDS:
                    break
            elif not self._shows_reading and quiet_seconds > patience:
                break
        return Turn(printed.decode(errors="replace"), ended=False)

    def _read_output(self) -> bytes | None:
        """Return more output, or None if there is none yet, or b"" if the program has ended."""
        assert self._terminal is not None
        if not select.select([self._terminal], [], [], _POLL_SECONDS)[0]:
            return None
        try:
            return os.read(self._terminal, _MAX_PRINTED_BYTES)
        except OSError:  # This is how Linux reports that the other end has closed.
            return b""

    def _activity(self, pid: int) -> tuple[bool, bool]:
        """Return whether a thread of the program waits for input, and whether one is working."""
        # Finding the processes takes far longer than a turn, so it is done only when one drags on.
        if time.monotonic() > self._searched_at + _SECONDS_BETWEEN_SEARCHES:
            with suppress(psutil.Error):
                leader = psutil.Process(pid)
                self._processes = [leader, *leader.children(recursive=True)]
            self._searched_at = time.monotonic()
        threads = [_thread_states(process) for process in self._processes]
        states = [state for each in threads for state in each]
        if any(state.startswith(_READING_INPUT) for state in states):
            return True, False
        if psutil.STATUS_RUNNING in states:
            return False, True
        return any(_IN_EVENT_LOOP.match(each[0]) for each in threads if each), False

    def _last_turn(self, printed: bytes) -> Turn:
        death = self._program.ending()
        self._stop()
        kind = ErrorKind.OUT_OF_TIME if death and death.reason == "timed out" else ErrorKind.OTHER
        return Turn(printed.decode(errors="replace"), True, str(death or ""), kind)


def _thread_states(process: psutil.Process) -> list[str]:
    """Return "running", or the system call that it waits in, for each of a process's threads.

    The main thread comes first. Where the system does not tell this, return the status of the whole
    process.
    """
    states = []
    # Any process or thread may end while it is being looked at.
    with suppress(OSError):
        for thread in Path(f"/proc/{process.pid}/task").iterdir():
            with suppress(OSError):
                states.append((thread / "syscall").read_text().strip())
    if not states:
        with suppress(psutil.Error):
            states.append(process.status())
    return states
