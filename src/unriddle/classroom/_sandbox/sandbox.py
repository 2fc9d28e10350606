"""Defines `Sandbox`, with which the command makes scratch folders and starts processes in them."""

import errno
import math
import os
import shutil
import sys
import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from unriddle.classroom._sandbox.access import programs_in
from unriddle.classroom._sandbox.launchers import (
    DirectLauncher,
    Launcher,
    SupervisedLauncher,
)
from unriddle.classroom._sandbox.scratch import Files, delete_folder, fill_folder
from unriddle.classroom._sandbox.settings import (
    MAX_DISK_BYTES,
    MAX_NEW_FILES,
    Ending,
    Job,
    Settings,
)
from unriddle.util.work import thread_count

CAN_FORK = hasattr(os, "fork")

# With less room than this, an honest write could fail, and so no mark could be trusted.
_MIN_FREE_BYTES = 2**20
# The processes that run at once may together fill this share of the disk's free space.
_SHARE_OF_FREE_SPACE = 0.5
# Another process may fill the disk in the moment before it is stopped. This is how long to wait.
_PATIENCE_SECONDS = 2
_RETRY_SECONDS = 0.1
_DEADLINE_POLL_SECONDS = 0.05
# A small file takes up a whole block, which is usually of this size.
_BLOCK_BYTES = 4096


class Workspace(NamedTuple):
    """A scratch folder, which is all that a confined process may change."""

    folder: Path
    # The size and the number of the files that it began with.
    size: int
    file_count: int

    @property
    def work(self) -> Path:
        """The folder that holds the files which were copied in."""
        return self.folder / "work"


class ConfinedProcess:
    """A running process, with all that it starts. `finish` must be called at the end."""

    def __init__(self, pid: int, launcher: Launcher, release: Callable[[], None]) -> None:
        """Wrap a process that has been started. `release` hands the launcher back for reuse."""
        self.pid = pid
        self.was_killed = False
        # When the sandbox is to kill it, by `time.monotonic`.
        self.deadline = math.inf
        self._launcher = launcher
        self._release = release
        self._lock = threading.Lock()
        self._ending: Ending | None = None

    def kill(self) -> None:
        """Kill the process, unless it is finished. Any thread may call this."""
        with self._lock:
            if self._ending is None:
                self.was_killed = True
                self._launcher.kill()

    def finish(self) -> Ending:
        """End the process, wait until nothing of it is left, and return how it ended."""
        with self._lock:
            if self._ending is None:
                self._ending = self._launcher.finish()
                self._release()
            return self._ending

    @contextmanager
    def killed_after(self, seconds: float) -> Iterator[None]:
        """Kill the process if the `with` block lasts this long. That ends any wait for it."""
        self.deadline = time.monotonic() + seconds
        try:
            yield
        finally:
            self.deadline = math.inf


class Sandbox:
    """Makes scratch folders and starts processes. Threads may share it. `opening` makes one."""

    def __init__(self, settings: Settings, commands: Sequence[str]) -> None:
        # The folder that holds all scratch folders. The caller may keep its own files here too.
        self.root = settings.root
        self._settings = settings
        # Our own Python comes first. A version manager's stand-in for it could not run confined.
        programs = [Path(sys.executable), *programs_in(commands)]
        folders = [str(program.parent) for program in programs]
        self._search_path = os.pathsep.join(dict.fromkeys([*folders, "/usr/local/bin", os.defpath]))
        share = shutil.disk_usage(self.root).free * _SHARE_OF_FREE_SPACE / thread_count(None)
        self._disk_bytes = min(MAX_DISK_BYTES, int(share))
        self._lock = threading.Lock()
        self._launchers: list[Launcher] = []
        self._idle_by_hash_seed: defaultdict[int, list[Launcher]] = defaultdict(list)
        self._running: set[ConfinedProcess] = set()
        self._is_cancelled = False
        self._is_closed = threading.Event()
        # A timer for each request would cost more than most requests do.
        threading.Thread(target=self._keep_deadlines, daemon=True).start()
        # This supervisor gets ready while the caller does other things.
        self._idle_by_hash_seed[0].append(self._take_launcher(0))

    @contextmanager
    def workspace(self, files: Files) -> Iterator[Workspace]:
        """Yield a new scratch folder with a copy of these files, and delete it afterwards."""
        self.require_room()
        folder = Path(tempfile.mkdtemp(dir=self.root))
        try:
            (folder / "tmp").mkdir()
            size = fill_folder(folder / "work", files) + len(files) * _BLOCK_BYTES
            yield Workspace(folder, size, len(files))
        finally:
            delete_folder(folder)

    def start(
        self,
        workspace: Workspace,
        streams: Sequence[int],
        megabytes: int,
        *,
        command: str | None = None,
        subfolder: str = "",
        hash_seed: int = 0,
    ) -> ConfinedProcess:
        """Start a shell command, or else the sandbox's entry, in a subfolder of the copied files.

        `streams` has the descriptors for its standard input, output and error. `hash_seed` decides
        the order of sets in the entry's Python.
        """
        job = Job(
            folder=workspace.folder,
            working_folder=workspace.work / subfolder,
            environment=self._environment(workspace, command, megabytes),
            command=command,
            megabytes=megabytes,
            disk_bytes=workspace.size + self._disk_bytes,
            files=workspace.file_count + MAX_NEW_FILES,
        )
        launcher = self._take_launcher(hash_seed)

        def release() -> None:
            with self._lock:
                self._running.discard(process)
                self._idle_by_hash_seed[hash_seed].append(launcher)

        process = ConfinedProcess(launcher.start(job, streams), launcher, release)
        with self._lock:
            self._running.add(process)
        if self._is_cancelled:
            process.kill()
        return process

    def start_with_pipes(
        self,
        resources: ExitStack,
        workspace: Workspace,
        errors: int,
        megabytes: int,
        **options: Any,
    ) -> tuple[ConfinedProcess, BinaryIO, BinaryIO]:
        """Start a process as `start` does, and return it with its standard input and output.

        `errors` is the descriptor for its standard error. Closing `resources` ends it all.
        """
        input_end, to_process = os.pipe()
        from_process, output_end = os.pipe()
        stdin = os.fdopen(to_process, "wb")
        resources.callback(_close_quietly, stdin)
        stdout = resources.enter_context(os.fdopen(from_process, "rb"))
        try:
            process = self.start(workspace, (input_end, output_end, errors), megabytes, **options)
        finally:
            os.close(input_end)
            os.close(output_end)
        resources.callback(process.finish)
        return process, stdin, stdout

    def has_room(self) -> bool:
        """Return whether the disk has room for a process to write."""
        return shutil.disk_usage(self.root).free >= _MIN_FREE_BYTES

    def require_room(self) -> None:
        """Raise OSError if the disk is full, and stays so."""
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not self.has_room():
            if time.monotonic() > deadline:
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            time.sleep(_RETRY_SECONDS)

    def cancel(self) -> None:
        """Kill every process. A later `start` raises KeyboardInterrupt, which ends its thread."""
        with self._lock:
            self._is_cancelled = True
            running = list(self._running)
        for process in running:
            process.kill()

    def close(self) -> None:
        """Kill every process, and end the supervisors."""
        self.cancel()
        self._is_closed.set()
        for launcher in self._launchers:
            launcher.close()

    def _keep_deadlines(self) -> None:
        """Kill each process whose deadline has passed, until the sandbox is closed."""
        while not self._is_closed.wait(_DEADLINE_POLL_SECONDS):
            with self._lock:
                overdue = [each for each in self._running if each.deadline < time.monotonic()]
            for process in overdue:
                process.kill()

    def _take_launcher(self, hash_seed: int) -> Launcher:
        """Return a launcher that has no job, starting another if all are busy."""
        with self._lock:
            if self._is_cancelled:
                raise KeyboardInterrupt
            if idle := self._idle_by_hash_seed[hash_seed]:
                return idle.pop()
            launcher_type = SupervisedLauncher if CAN_FORK else DirectLauncher
            self._launchers.append(launcher_type(self._settings, hash_seed))
            return self._launchers[-1]

    def _environment(
        self, workspace: Workspace, command: str | None, megabytes: int
    ) -> dict[str, str]:
        """Return all the environment variables that a process gets."""
        temporary = str(workspace.folder / "tmp")
        environment = dict.fromkeys(("HOME", "TMPDIR"), temporary) | {
            "PATH": self._search_path,
            "LANG": "C.UTF-8",
            "TERM": "dumb",
            "OPENBLAS_NUM_THREADS": "1",
            "MPLBACKEND": "Agg",  # A chart must not wait for its window to be closed.
        }
        if command:
            # Java sizes its heap and its threads by the whole machine, and would pass the limits.
            environment["JAVA_TOOL_OPTIONS"] = (
                f"-Xmx{megabytes // 2}m -XX:+UseSerialGC -XX:ActiveProcessorCount=2 "
                f"-XX:-UsePerfData '-Djava.io.tmpdir={temporary}'"
            )
        if sys.platform == "win32":
            environment |= {name: os.environ[name] for name in ("SYSTEMROOT", "COMSPEC", "PATHEXT")}
            environment["TEMP"] = temporary
        return environment


def _close_quietly(pipe: BinaryIO) -> None:
    """Close a pipe to a process. What was left unwritten when that died is of no use."""
    with suppress(OSError):
        pipe.close()
