"""The command's ways to start a process: through a supervisor or, on Windows, directly.

A launcher runs one job at a time. Each `start` is followed by one `finish`.
"""

import os
import pickle
import signal
import socket
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from multiprocessing import reduction
from multiprocessing.connection import Connection
from typing import Protocol

import psutil

from unriddle.classroom._sandbox.settings import Ending, Job, Refusal, Settings
from unriddle.util.errors import UnriddleError
from unriddle.util.option_names import option_name

# Unbuffered, without warnings or bytecode files, and with no imports from the current folder.
_PYTHON = (sys.executable, "-uBP", "-Wignore")
# What Python may need to start, and to find Unriddle and its cached word lists.
_START_UP_VARIABLES = (
    *("HOME", "PATH", "SYSTEMROOT", "APPDATA", "LOCALAPPDATA", "XDG_CACHE_HOME"),
    *("LD_LIBRARY_PATH", "PYTHONHOME", "PYTHONPATH", "PYTHONUSERBASE", "UNRIDDLE_VECTORS"),
)
_RUN_ENTRY = """\
import importlib, pickle, sys
with open(sys.argv[1], "rb") as file:
    module, arguments = pickle.load(file)
importlib.import_module(module).prepare(*arguments)()
"""


class CannotConfine(UnriddleError):
    """This system cannot keep students' code in."""

    def __init__(self, cause: str) -> None:
        super().__init__(
            f"this system cannot confine students' code: {cause}. If you trust the code, or this "
            f"is a container or virtual machine that you can throw away, use "
            f"{option_name('no_sandbox')}"
        )


class LaunchFailed(UnriddleError):
    """A process could not be started or watched, through no fault of a student."""


class Launcher(Protocol):
    """Starts processes and ends them."""

    def start(self, job: Job, streams: Sequence[int]) -> int:
        """Start a job with these three descriptors as its standard streams, and return its ID."""

    def kill(self) -> None:
        """Kill the job's processes. Any thread may call this, between `start` and `finish`."""

    def finish(self) -> Ending:
        """End the job, wait until nothing of it is left, and return how it ended."""

    def close(self) -> None:
        """Free what the launcher holds."""


def _python_environment(hash_seed: int) -> dict[str, str]:
    inherited = {name: os.environ[name] for name in _START_UP_VARIABLES if name in os.environ}
    return inherited | {
        # Sets of strings then have the same order in every run.
        "PYTHONHASHSEED": str(hash_seed),
        "PYTHONUTF8": "1",
        # A process with threads cannot be forked safely.
        "OPENBLAS_NUM_THREADS": "1",
    }


def _raise_if_refusal(answer: object) -> None:
    if isinstance(answer, Refusal):
        if answer.is_about_confining:
            raise CannotConfine(answer.cause)
        raise LaunchFailed(f"cannot start a process for students' code: {answer.cause}")


class SupervisedLauncher:
    """The command's end of one `supervisor`."""

    def __init__(self, settings: Settings, hash_seed: int) -> None:
        """Start a supervisor, without waiting for it to be ready."""
        self._socket, theirs = socket.socketpair()
        self._connection = Connection(os.dup(self._socket.fileno()))
        with theirs:
            self._supervisor = subprocess.Popen(
                [*_PYTHON, "-m", f"{__package__}.supervisor"],
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                env=_python_environment(hash_seed),
                start_new_session=True,  # So that Ctrl-C reaches only the command.
            )
        self._settings = settings
        # The answer is read only when a job is to start. A game's lists may be too long for the
        # socket, and this then waits for the supervisor's Python to start.
        with suppress(OSError):
            self._connection.send(settings)
        self._is_ready = False
        self._pid = 0

    def start(self, job: Job, streams: Sequence[int]) -> int:
        """Start a job with these three descriptors as its standard streams, and return its ID."""
        if not self._is_ready:
            _raise_if_refusal(self._receive())
            self._is_ready = True
        pid = self._ask(job, streams)
        if isinstance(pid, Refusal):
            self.finish()
        _raise_if_refusal(pid)
        assert isinstance(pid, int)
        self._pid = pid
        return pid

    def kill(self) -> None:
        """Kill the job's processes. Any thread may call this, between `start` and `finish`."""
        with suppress(OSError):
            os.killpg(self._pid, signal.SIGKILL)

    def finish(self) -> Ending:
        """End the job, wait until nothing of it is left, and return how it ended."""
        ending = self._ask(None)
        assert isinstance(ending, Ending)
        return ending

    def close(self) -> None:
        """Have the supervisor clean up, and wait for it."""
        self._connection.close()
        self._socket.close()
        self._supervisor.wait()

    def _ask(self, message: object, streams: Sequence[int] = ()) -> object:
        """Send a message, with any descriptors, and return the supervisor's answer."""
        with suppress(OSError):  # If the supervisor has gone, no answer comes either.
            self._connection.send(message)
            if streams:
                reduction.sendfds(self._socket, list(streams))
        return self._receive()

    def _receive(self) -> object:
        try:
            return self._connection.recv()
        except (EOFError, OSError):
            if self._pid:
                self.kill()
            raise LaunchFailed("the process that watches students' code has ended") from None


class DirectLauncher:
    """Starts each process itself, where there is no fork. It confines and limits nothing."""

    def __init__(self, settings: Settings, hash_seed: int) -> None:
        if settings.access:
            raise CannotConfine("only Linux and macOS have a sandbox that Unriddle can use")
        self._entry = settings.entry
        self._hash_seed = hash_seed

    def start(self, job: Job, streams: Sequence[int]) -> int:
        """Start a job with these three descriptors as its standard streams, and return its ID."""
        environment = dict(job.environment)
        command: str | list[str] | None = job.command
        if command is None:
            entry_file = job.folder / "entry"
            entry_file.write_bytes(pickle.dumps(tuple(self._entry)))
            command = [*_PYTHON, "-c", _RUN_ENTRY, str(entry_file)]
            environment = _python_environment(self._hash_seed) | environment
        stdin, stdout, stderr = streams
        self._process = subprocess.Popen(
            command,
            shell=job.command is not None,
            stdin=stdin,
            stdout=stdout,
            stderr=stderr,
            cwd=job.working_folder,
            env=environment,
        )
        return self._process.pid

    def kill(self) -> None:
        """Kill the job's processes. Any thread may call this, between `start` and `finish`."""
        with suppress(psutil.Error):
            for child in psutil.Process(self._process.pid).children(recursive=True):
                child.kill()
        self._process.kill()

    def finish(self) -> Ending:
        """End the job, wait for its first process, and return how that ended."""
        self.kill()
        return Ending(self._process.wait())

    def close(self) -> None:
        """Do nothing, as nothing is held between jobs."""
