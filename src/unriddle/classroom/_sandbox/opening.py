"""Opens a `Sandbox`, checks that it holds, and sees that nothing of it is left afterwards."""

import errno
import os
import shlex
import signal
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NoReturn

from unriddle.classroom._sandbox.access import choose_access
from unriddle.classroom._sandbox.launchers import (
    CannotConfine,
    LaunchFailed,
)
from unriddle.classroom._sandbox.sandbox import Sandbox
from unriddle.classroom._sandbox.scratch import delete_folder
from unriddle.classroom._sandbox.settings import (
    Entry,
    Settings,
)

_TRIAL_MEGABYTES = 1024


@contextmanager
def open_sandbox(
    entry: Entry,
    *,
    confined: bool,
    commands: Sequence[str] = (),
    private: Iterable[Path] = (),
    public: Iterable[Path] = (),
    meanwhile: Callable[[], object] = lambda: None,
) -> Iterator[Sandbox]:
    """Yield a sandbox. When the `with` block ends, none of its processes or files is left.

    `commands` are the shell commands that it will be asked to run. `private` paths stay unreadable
    even if they are among the system's files, and `public` ones are made readable. Unless
    `confined`, a process gets its scratch folder, environment and limits, but can reach anything.
    `meanwhile` is called while the first supervisor gets ready, which takes a moment.

    An OSError in the block, such as a full disk, is raised as LaunchFailed.
    """
    try:
        with _exiting_on_sigterm(), _scratch_root() as root:
            private = [*private, root.parent, Path.cwd()]
            access = choose_access(commands, private, public) if confined else None
            sandbox = Sandbox(Settings(entry, access, root), commands)
            try:
                meanwhile()
                if confined:
                    _run_trial(sandbox)
                yield sandbox
            finally:
                sandbox.close()
    except BrokenPipeError:
        raise
    except OSError as error:
        where = f" ({error.filename})" if error.filename and error.errno != errno.ENOSPC else ""
        raise LaunchFailed(
            f"cannot run the students' code in the temporary folder: {error.strerror or error}"
            f"{where}. No marks were given"
        ) from None


def _run_trial(sandbox: Sandbox) -> None:
    """Raise CannotConfine unless a confined process starts, and is kept from a file outside.

    This guards against a system that accepts the rules and then does not enforce them.
    """
    outside = sandbox.root / "outside"
    outside.write_bytes(b"\n")
    path = shlex.quote(str(outside))
    # The shell has all of these built in. Each should fail.
    attempts = f"(read line <{path}) || (echo >>{path}) || kill -0 {os.getpid()}"
    with ExitStack() as resources:
        workspace = resources.enter_context(sandbox.workspace({}))
        nowhere = resources.enter_context(Path(os.devnull).open("wb")).fileno()
        _, _, output = sandbox.start_with_pipes(
            resources, workspace, nowhere, _TRIAL_MEGABYTES, command=f"{attempts} || echo held"
        )
        said = output.read()
    if said != b"held\n":
        raise CannotConfine("a trial process did not start, or was not kept in")


@contextmanager
def _scratch_root() -> Iterator[Path]:
    """Yield a new folder in the temporary folder, and delete it afterwards."""
    # `tempfile` would pass over a temporary folder that is full, and settle on the current one.
    parent = tempfile.tempdir or os.environ.get("TMPDIR")
    if not parent or not Path(parent).is_dir():
        parent = tempfile.gettempdir() if sys.platform == "win32" else "/tmp"
    root = Path(tempfile.mkdtemp(prefix="unriddle-", dir=parent)).resolve()
    try:
        yield root
    finally:
        delete_folder(root)


@contextmanager
def _exiting_on_sigterm() -> Iterator[None]:
    """Make SIGTERM unwind the stack in the `with` block, so that all is cleaned up before the exit.

    The supervisors would clean up in any case, but only a moment after the command has gone.
    """

    def exit_now(number: int, frame: object) -> NoReturn:
        raise SystemExit(128 + number)

    is_ours = False
    if signal.getsignal(signal.SIGTERM) is signal.SIG_DFL:
        with suppress(ValueError):  # Only the main thread may handle signals.
            signal.signal(signal.SIGTERM, exit_now)
            is_ours = True
    try:
        yield
    finally:
        if is_ours:
            signal.signal(signal.SIGTERM, signal.SIG_DFL)
