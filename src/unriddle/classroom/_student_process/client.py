"""Starts the process that runs one student's code, sends it requests, and explains its death.

This is the end that the teacher's command holds. `runner` is the program at the other end, and
`protocol` describes the messages. A `multiprocessing` worker would not do instead, because it is
told the command line, and with it the seed that chooses the secrets.

The process runs the student's files one *top-level statement* (one outside any function or class)
at a time. Before each statement or call it writes a line to a *trace* file, so that its death can
be blamed on that step.
"""

import contextlib
import os
import pickle
import re
import signal
import subprocess
import sys
import tempfile
import threading
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

from unriddle.classroom._student_process.protocol import STEP_MARKER, GameRecipe, Setup
from unriddle.classroom._submissions.model import Submission
from unriddle.model import Game
from unriddle.util.errors import BadOption, check_number
from unriddle.util.limits import MAX_MOVES
from unriddle.util.user_scripts import line_label

# Unbuffered, without warnings or bytecode files, and with no imports from the current folder.
_COMMAND = (sys.executable, "-uBP", "-Wignore", "-m", "unriddle.classroom._student_process.runner")
_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",  # Sets then have the same order in every run.
    "OPENBLAS_NUM_THREADS": "1",
    "PYTHONIOENCODING": "utf-8",
    "MPLBACKEND": "Agg",  # A chart must not wait for its window to be closed.
}
# The process keeps its own time limits. In case it fails to, it is killed this much later.
_GRACE_SECONDS = 120
# Loading all the files is expected to take at most this many times the limit on one statement.
_LOAD_TIME_FACTOR = 10
# Loading is given up if the process still dies with this many statements skipped.
_MAX_FATAL_STATEMENTS = 3
_MAX_PRINTED_BYTES = 1000
# One frame of a traceback that faulthandler wrote: the file name and the line number.
_TRACEBACK_FRAME = re.compile(r'^  File "(.*)", line (\d+)', re.MULTILINE)

_MAX_SECONDS = 24 * 60 * 60
_MIN_MEGABYTES = 128
_MAX_MEGABYTES = 2**20


@dataclass(frozen=True)
class Limits:
    """What a student's code is allowed. A value that is out of range raises BadOption."""

    # The time by the clock for one game, or the processor time for one call of a checked function.
    seconds: float = 10
    # The memory of the whole process.
    megabytes: int = 1024
    # The number of guesses in one game.
    turns: int = 100
    # Whether printing loses a game, as does a FoCdle guess with other characters than the game's.
    strict: bool = False

    def __post_init__(self) -> None:
        if not 0 < self.seconds <= _MAX_SECONDS:
            raise BadOption(
                f"the time limit must be over 0 and at most {_MAX_SECONDS:,}, not {self.seconds}"
            )
        check_number("the memory limit", self.megabytes, _MIN_MEGABYTES, _MAX_MEGABYTES)
        check_number("the guess limit", self.turns, 1, MAX_MOVES)


class ProcessDied(Exception):
    """A student's process ended, or was killed, before it answered a request."""

    def __init__(self, reason: str, cause: str, location: str = "") -> None:
        """Describe the death. `location` is empty, or has the form " (line 3)"."""
        super().__init__(cause + location)
        # One of "timed out", "crashed" and "exited".
        self.reason = reason
        self.has_location = bool(location)


class StudentProcess:
    """The handle on one student's process, which can be started again after it dies.

    Call `start` first, then `request` for as long as it is `alive`, and `close` at the end.
    """

    def __init__(
        self,
        submission: Submission,
        limits: Limits,
        statement_seconds: float,
        game: Game | GameRecipe | None = None,
    ) -> None:
        """Store the settings, without starting anything.

        `statement_seconds` is the limit on each top-level statement of the student's files. `game`
        is what their solver is to play, or None if their functions are to be checked.
        """
        self.limits = limits
        self.alive = False
        # A message for each top-level statement that ended a process, by its label: " (line 3)".
        self.fatal_statements: dict[str, str] = {}
        # What the last process to die had begun: a statement's label, an input's index, or "".
        self.last_step = ""
        self._submission = submission
        self._statement_seconds = statement_seconds
        self._game = game
        self._cancelled = False
        # The present process, and its scratch folder and files.
        self._resources = contextlib.ExitStack()
        self._output_file: BinaryIO | None = None

    def start(self, method: str, *arguments: object) -> Any:
        """Start a new process with a request that runs the student's files, and return the reply.

        If a top-level statement ends the process, try again without that statement. Raise
        ProcessDied if that does not help. Whatever the files print is ignored.
        """
        seconds = self._statement_seconds * _LOAD_TIME_FACTOR
        while True:
            self._spawn()
            try:
                return self.request(method, *arguments, seconds=seconds)
            except ProcessDied as death:
                if not self.last_step or len(self.fatal_statements) == _MAX_FATAL_STATEMENTS:
                    raise
                message = str(death) if death.has_location else f"{death}{self.last_step}"
                self.fatal_statements[self.last_step] = message

    def request(self, method: str, *arguments: object, seconds: float) -> Any:
        """Call a method of the `Runner` in the process, and return its result.

        `seconds` is the longest that it should take. Raise ProcessDied if no reply comes.
        """
        return self._exchange((method, *arguments), seconds)

    def printed(self) -> str:
        """Return the start of what the last request printed. Only strict limits record that."""
        if not self._output_file:
            return ""
        self._output_file.seek(0)
        return self._output_file.read(_MAX_PRINTED_BYTES).decode(errors="replace")

    def close(self) -> None:
        """Kill the process, and delete its scratch folder."""
        self.kill()
        with contextlib.suppress(OSError):
            self._resources.close()

    def kill(self) -> None:
        """Kill the process and, except on Windows, its children. Any thread may call this."""
        if self.alive:
            self.alive = False
            if sys.platform != "win32":
                with contextlib.suppress(OSError):
                    os.killpg(self._process.pid, signal.SIGKILL)
            self._process.kill()

    def cancel(self) -> None:
        """Kill the process for good: a later `start` raises KeyboardInterrupt."""
        self._cancelled = True
        self.kill()

    def _spawn(self) -> None:
        """Replace any present process with a new one, and wait until that is ready."""
        self.close()
        if self._cancelled:
            raise KeyboardInterrupt
        scratch = Path(self._resources.enter_context(tempfile.TemporaryDirectory()))
        self._trace_file = scratch / "trace"
        self._trace_file.touch()
        self._timeout_file = scratch / "timeout"
        self._timeout_file.touch()
        if self.limits.strict:
            output_file = (scratch / "printed").open("a+b", buffering=0)
            self._output_file = self._resources.enter_context(output_file)
        self._process: Any = self._resources.enter_context(
            subprocess.Popen(
                _COMMAND,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                # The runner sends all that the student's code prints to standard error.
                stderr=self._output_file or subprocess.DEVNULL,
                env=os.environ | _ENVIRONMENT,
                start_new_session=True,  # So that `kill` can end its whole process group.
            )
        )
        self.alive = True
        setup = Setup(
            submission=self._submission,
            seconds=self._statement_seconds,
            megabytes=self.limits.megabytes,
            skip=list(self.fatal_statements),
            game=self._game,
            trace_file=self._trace_file,
            timeout_file=self._timeout_file,
        )
        self._exchange(setup, seconds=0)

    def _exchange(self, message: object, seconds: float) -> Any:
        """Send a message and return the reply. Kill the process if that is long overdue."""
        timer = threading.Timer(seconds + _GRACE_SECONDS, self.kill)
        timer.start()
        try:
            if self._output_file:
                self._output_file.truncate(0)
            self._process.stdin.write(pickle.dumps(message))
            self._process.stdin.flush()
            return pickle.load(self._process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            raise self._diagnose_death() from None
        finally:
            timer.cancel()

    def _diagnose_death(self) -> ProcessDied:
        """Clean up after a process that has died, set `last_step`, and say what happened."""
        killed_from_here = not self.alive
        self.kill()
        status = self._process.wait()
        trace = self._trace_file.read_text("utf-8", "replace")
        timeout_traceback = self._timeout_file.read_text("utf-8", "replace")
        self.close()

        # The trace ends with the last step that was announced, and then any crash's traceback.
        _, _, last_entry = f"\n{trace}".rpartition(f"\n{STEP_MARKER}")
        self.last_step, _, crash_traceback = last_entry.partition("\n")
        location = self._location_in(timeout_traceback or crash_traceback)
        if killed_from_here or timeout_traceback:
            cause = f"passed the time limit of {self.limits.seconds:g} s"
            return ProcessDied("timed out", cause, location)
        if status < 0:
            return ProcessDied("crashed", f"its process was ended by signal {-status}", location)
        return ProcessDied("exited", f"its process ended with status {status}")

    def _location_in(self, traceback: str) -> str:
        """Return the student's innermost line in a faulthandler traceback, as " (line 3)" or ""."""
        # faulthandler writes the innermost call first, and escapes file names to ASCII.
        frames = [(file, int(line)) for file, line in reversed(_TRACEBACK_FRAME.findall(traceback))]
        # `places` maps each of the student's file names to how a message names that file.
        escaped_places = {
            file.encode("ascii", "backslashreplace").decode(): place
            for file, place in self._submission.places.items()
        }
        return line_label(escaped_places, frames)
