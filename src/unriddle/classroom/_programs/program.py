"""Builds a student's program, starts it in a scratch folder, and explains how it ended."""

import os
import re
import shutil
import sys
from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from unriddle.classroom._sandbox.access import words_in
from unriddle.classroom._sandbox.sandbox import ConfinedProcess, Sandbox, Workspace
from unriddle.classroom._student_process.limits import Limits, ProcessDied, explain_ending
from unriddle.classroom._submissions.model import Submission
from unriddle.util.errors import BadOption, quoted
from unriddle.util.option_names import option_name

# The time by the clock for a program to be built, and for it to start, which may include compiling.
BUILD_SECONDS = 120
START_SECONDS = 30

# The words that may begin a shell command without being a program.
_SHELL_WORDS = ("cd", "exec", "export", "for", "if", "set", "source", "ulimit", "while", ".", "{")
_PYTHON_COMMAND = re.compile(r"python|\.py\b")
_MAX_ERROR_BYTES = 4000
_MAX_ERROR_LINES, _MAX_ERROR_LENGTH = 3, 300
# Java says this of the options that keep it within the limits.
_JAVA_REMARK = "Picked up JAVA_TOOL_OPTIONS"


@dataclass(frozen=True)
class Commands:
    """The shell commands for students' programs. One that names no program raises BadOption."""

    run: str
    # It is run once for each student, beforehand.
    build: str | None = None

    def __post_init__(self) -> None:
        for command in self.all:
            if not command.strip():
                raise BadOption("the command for the students' programs is empty")
            # Otherwise every student would get an error for what this computer lacks.
            program, *_ = words_in([command]) or [command]
            is_own_file = "/" in program and not Path(program).is_absolute()
            is_for_shell = program in _SHELL_WORDS or command.lstrip().startswith(f"{program}=")
            if not (
                is_own_file or is_for_shell or sys.platform == "win32" or shutil.which(program)
            ):
                raise BadOption(f"there is no program {quoted(program, 200)} on this computer")

    @property
    def all(self) -> list[str]:
        """The commands that there are."""
        return [command for command in (self.run, self.build) if command is not None]

    def apply_to(self, submission: Submission) -> bool:
        """Return whether a student's work is run by the commands, and not loaded as Python."""
        is_python = bool(submission.sources) and not submission.foreign_code
        return not is_python or bool(_PYTHON_COMMAND.search(self.run))


def commands_from(run: str | None, build: str | None, run_option: str) -> Commands | None:
    """Return the commands, if there are any. `run_option` is the keyword that gave `run`."""
    if run is None and build is not None:
        raise BadOption(f"{option_name('build')} needs {option_name(run_option)}")
    return None if run is None else Commands(run, build)


class Program:
    """One student's program. Each start has a new copy of its files. Call `close` at the end."""

    def __init__(
        self,
        sandbox: Sandbox,
        submission: Submission,
        commands: Commands,
        limits: Limits,
        supplied: Mapping[str, bytes],
    ) -> None:
        """Store the settings, without running anything. `supplied` has data files, by name."""
        self.limits = limits
        self.process: ConfinedProcess | None = None
        self._sandbox = sandbox
        self._commands = commands
        self._files: dict[str, Path | bytes] = {**dict(submission.files), **supplied}
        # What lasts for one run, and what lasts until `close`.
        self._run = ExitStack()
        self._built = ExitStack()

    def build(self) -> None:
        """Run the build command, if there is one. Raise ProcessDied if it fails."""
        if self._commands.build is None:
            return
        workspace = self._built.enter_context(self._sandbox.workspace(self._files))
        with ExitStack() as resources:
            errors = self._open_error_file(workspace, resources)
            # Some compilers report errors on standard output, so that goes to the same file.
            # The shell waits to exit by itself, which keeps the pipe open until the build is done.
            command = f"( {self._commands.build} ) 1>&2 && exit"
            process, stdin, stdout = self._sandbox.start_with_pipes(
                resources, workspace, errors, self.limits.megabytes, command=command
            )
            stdin.close()
            with process.killed_after(BUILD_SECONDS):
                while stdout.read(_MAX_ERROR_BYTES):
                    pass
            if process.finish() != (0, ""):
                death = self._explain(process, Limits(BUILD_SECONDS))
                raise ProcessDied(death.reason, f"it cannot be built: {death}")
        built = (path for path in workspace.work.rglob("*") if path.is_file())
        self._files = {path.relative_to(workspace.work).as_posix(): path for path in built}

    def start(self, stdin: int, stdout: int) -> ConfinedProcess:
        """End any run, and start another with these descriptors as its input and output."""
        self.stop()
        workspace = self._run.enter_context(self._sandbox.workspace(self._files))
        streams = (stdin, stdout, self._open_error_file(workspace, self._run))
        command = self._commands.run
        self.process = self._sandbox.start(
            workspace, streams, self.limits.megabytes, command=command
        )
        self._run.callback(self.process.finish)
        return self.process

    def ending(self) -> ProcessDied | None:
        """End the run, and return what went wrong with it, or None if it ended well by itself."""
        assert self.process is not None
        ended_well = self.process.finish() == (0, "")
        death = None if ended_well else self._explain(self.process, self.limits)
        self.stop()
        return death

    def stop(self) -> None:
        """End any run, and delete its scratch folder."""
        self.process = None
        self._run.close()

    def close(self) -> None:
        """End any run, and delete all the scratch folders."""
        self.stop()
        self._built.close()

    def _open_error_file(self, workspace: Workspace, resources: ExitStack) -> int:
        """Make the file that standard error goes to, and return its descriptor."""
        file = resources.enter_context((workspace.folder / "errors").open("a+b", buffering=0))
        self._error_file = file
        self._folder = workspace.work
        return file.fileno()

    def _explain(self, process: ConfinedProcess, limits: Limits) -> ProcessDied:
        """Return the error for a process that has ended badly, with what it said."""
        death = explain_ending(process.finish(), process.was_killed, limits, "")
        size = os.fstat(self._error_file.fileno()).st_size
        self._error_file.seek(max(size - _MAX_ERROR_BYTES, 0))
        text = self._error_file.read(_MAX_ERROR_BYTES).decode(errors="replace")
        text = text.replace(f"{self._folder}{os.sep}", "")
        lines = [" ".join(line.split()) for line in text.splitlines() if _JAVA_REMARK not in line]
        said = " / ".join([line for line in lines if line][:_MAX_ERROR_LINES])[:_MAX_ERROR_LENGTH]
        if said and death.reason in ("exited", "crashed"):
            return ProcessDied(death.reason, f"{death}: {said}")
        return death
