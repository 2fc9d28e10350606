"""Starts the process that runs one student's Python, sends it requests, and explains its death.

This is the end that the teacher's command holds. `runner` is the code at the other end, and
`protocol` describes the messages.

The process runs the student's files one *top-level statement* (one outside any function or class)
at a time. Before each statement or call it writes down that step, so that its death can be blamed
on it.
"""

import os
import pickle
import posixpath
import re
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import BinaryIO, TypeVar

import msgspec

from unriddle.classroom._sandbox.launchers import LaunchFailed
from unriddle.classroom._sandbox.sandbox import ConfinedProcess, Sandbox, Workspace
from unriddle.classroom._sandbox.settings import Entry
from unriddle.classroom._student_process.limits import Limits, ProcessDied, explain_ending
from unriddle.classroom._student_process.protocol import (
    CRASH_FILE,
    STEP_FILE,
    TIMEOUT_FILE,
    TRACE_FILE_BYTES,
    Setup,
)
from unriddle.classroom._student_process.wire import read_reply
from unriddle.classroom._submissions.model import Submission
from unriddle.util.user_scripts import line_label

T = TypeVar("T")

# The process keeps its own time limits. In case it fails to, it is killed this much later.
_GRACE_SECONDS = 120
# Loading all the files is expected to take at most this many times the limit on one statement.
_LOAD_TIME_FACTOR = 10
# Loading is given up if the process still dies with this many statements skipped.
_MAX_FATAL_STATEMENTS = 3
_MAX_PRINTED_BYTES = 1000
# One frame of a traceback that faulthandler wrote: the file name and the line number.
_TRACEBACK_FRAME = re.compile(r'^  File "(.*)", line (\d+)', re.MULTILINE)


def runner_entry(game: object = None) -> Entry:
    """Return the entry for a sandbox in which students' Python is to run.

    `game` is the `Game` or `GameRecipe` that their solvers are to play, or None for marking.
    """
    return Entry(f"{__package__}.runner", (game,))


class StudentProcess:
    """The handle on one student's process, which can be started again after it dies.

    Call `start` first, then `request` for as long as it is `alive`, and `close` at the end. Each
    start has a new copy of the student's files.
    """

    def __init__(
        self,
        sandbox: Sandbox,
        submission: Submission,
        limits: Limits,
        statement_seconds: float,
        supplied: Mapping[str, bytes] | None = None,
    ) -> None:
        """Store the settings, without starting anything.

        `statement_seconds` is the limit on each top-level statement of the student's files.
        `supplied` has data files, by name, to put beside the student's main file.
        """
        self.limits = limits
        # It decides what `random` gives, and the order of sets, from the next start on.
        self.seed = 0
        # A message for each top-level statement that ended a process, by its label: " (line 3)".
        self.fatal_statements: dict[str, str] = {}
        # What the last process to die had begun: a statement's label, an input's index, or "".
        self.last_step = ""
        self._sandbox = sandbox
        self._submission = submission
        self._statement_seconds = statement_seconds
        # The student's code starts in the folder of their main file.
        self._subfolder = ""
        if submission.sources and submission.sources[0].name in dict(submission.files):
            self._subfolder = posixpath.dirname(submission.sources[0].name)
        self._files: dict[str, Path | bytes] = dict(submission.files)
        for name, content in (supplied or {}).items():
            self._files[posixpath.join(self._subfolder, name)] = content
        # The present process, and its scratch folder and files.
        self._process: ConfinedProcess | None = None
        self._resources = ExitStack()

    @property
    def alive(self) -> bool:
        """Whether there is a process to send requests to."""
        return self._process is not None

    def start(self, reply_type: type[T], method: str, *arguments: object) -> T:
        """Start a new process with a request that runs the student's files, and return the reply.

        If a top-level statement ends the process, try again without that statement. Raise
        ProcessDied if that does not help. Whatever the files print is ignored.
        """
        seconds = self._statement_seconds * _LOAD_TIME_FACTOR
        while True:
            self.spawn()
            try:
                return self.request(reply_type, (method, *arguments), seconds)
            except ProcessDied as death:
                if not self.last_step or len(self.fatal_statements) == _MAX_FATAL_STATEMENTS:
                    raise
                message = str(death) if death.has_location else f"{death}{self.last_step}"
                self.fatal_statements[self.last_step] = message

    def spawn(self) -> None:
        """Replace any present process with a new one, and wait until that is ready."""
        self.close()
        workspace = self._resources.enter_context(self._sandbox.workspace(self._files))
        self._trace_files = {
            name: self._open_trace_file(workspace, name)
            for name in (STEP_FILE, CRASH_FILE, TIMEOUT_FILE)
        }
        # The runner sends all that the student's code prints to standard error.
        output = workspace.folder / "printed" if self.limits.strict else Path(os.devnull)
        self._output_file = self._resources.enter_context(output.open("a+b", buffering=0))
        self._process, self._requests, self._replies = self._sandbox.start_with_pipes(
            self._resources,
            workspace,
            self._output_file.fileno(),
            self.limits.megabytes,
            subfolder=self._subfolder,
            hash_seed=self.seed,
        )
        skip = list(self.fatal_statements)
        setup = Setup(self._submission, workspace.work, self._statement_seconds, skip, self.seed)
        try:
            self.request(type(None), setup, seconds=0)
        except ProcessDied as death:
            # None of the student's code has run yet, so this cannot be their fault.
            self._sandbox.require_room()
            raise LaunchFailed(f"cannot start a student's process: {death}") from None

    def request(self, reply_type: type[T], message: object, seconds: float) -> T:
        """Send the process a message, and return its reply.

        `seconds` is the longest that it should take. Raise ProcessDied if no such reply comes.
        """
        assert self._process is not None
        if self.limits.strict:
            self._output_file.truncate(0)
        try:
            with self._process.killed_after(seconds + _GRACE_SECONDS):
                self._requests.write(pickle.dumps(message))
                self._requests.flush()
                return msgspec.convert(read_reply(self._replies), reply_type)
        except (OSError, EOFError):
            raise self._diagnose_death() from None
        except (ValueError, msgspec.ValidationError):
            self.close()
            self.last_step = ""
            raise ProcessDied("crashed", "its answers were too long, or were damaged") from None

    def printed(self) -> str:
        """Return the start of what the last request printed. Only strict limits record that."""
        if not self.limits.strict:
            return ""
        self._output_file.seek(0)
        return self._output_file.read(_MAX_PRINTED_BYTES).decode(errors="replace")

    def close(self) -> None:
        """End the process, and delete its scratch folder."""
        self._process = None
        self._resources.close()

    def _open_trace_file(self, workspace: Workspace, name: str) -> BinaryIO:
        """Make one of the files that explain a death, and return it open.

        It is read through this handle only, since the student's code could put another in its
        place.
        """
        file = self._resources.enter_context((workspace.folder / name).open("w+b", buffering=0))
        file.write(bytes(TRACE_FILE_BYTES))
        return file

    def _read_trace_file(self, name: str) -> str:
        file = self._trace_files[name]
        file.seek(0)
        text, _, _ = file.read(TRACE_FILE_BYTES).partition(b"\0")
        return text.decode(errors="replace")

    def _diagnose_death(self) -> ProcessDied:
        """Clean up after a process that has died, set `last_step`, and say what happened."""
        assert self._process is not None
        was_killed = self._process.was_killed
        ending = self._process.finish()
        self.last_step = self._read_trace_file(STEP_FILE)
        timeout_traceback = self._read_trace_file(TIMEOUT_FILE)
        location = self._location_in(timeout_traceback or self._read_trace_file(CRASH_FILE))
        self.close()
        return explain_ending(ending, was_killed or bool(timeout_traceback), self.limits, location)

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
