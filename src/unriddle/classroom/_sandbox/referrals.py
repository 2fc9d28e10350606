"""Decides the system calls that a confined process on Linux must ask its supervisor about."""

import errno
import os
import stat
from contextlib import suppress
from pathlib import Path

from unriddle.classroom._sandbox import system_calls, usage
from unriddle.classroom._sandbox.settings import MAX_TASKS
from unriddle.classroom._sandbox.system_calls import Referral

# The flag of `clone` that makes a thread, and not a process.
_CLONE_THREAD = 0x10000


class Gatekeeper:
    """Answers the referred calls of one job, all of whose processes are in one process group."""

    def __init__(self, listener: int, group: int, folder: Path) -> None:
        self._listener = listener
        self._group = group
        self._folder = folder
        # There are at most this many threads. Counting them is slow, so it is done only at the cap.
        self._tasks = 1
        self.has_forked = False

    def answer_next(self) -> None:
        """Decide the call that is waiting."""
        # The caller may be interrupted or killed while it waits.
        with suppress(FileNotFoundError):
            referral = system_calls.receive_referral(self._listener)
            if referral.name in system_calls.MODE_CHANGES:
                self._make_files_executable()
                system_calls.answer(self._listener, referral, 0)
            elif error_number := self._objection(referral):
                system_calls.answer(self._listener, referral, error_number)
            else:
                system_calls.let_through(self._listener, referral)

    def _objection(self, referral: Referral) -> int:
        """Return the error with which to refuse a new task or a signal, or 0 to allow it."""
        if referral.name in system_calls.SIGNALS:
            return 0 if self._is_own(referral.first_argument) else errno.EPERM
        if self._tasks >= MAX_TASKS:
            self._tasks = usage.count_tasks(usage.descendants())
        if self._tasks >= MAX_TASKS:
            return errno.EAGAIN
        self._tasks += 1
        self.has_forked |= referral.name != "clone" or not referral.first_argument & _CLONE_THREAD
        return 0

    def _is_own(self, target: int) -> bool:
        """Return whether the first argument of `kill` means only processes of this job."""
        if target <= 0:
            return target in (0, -self._group)
        try:
            return os.getpgid(target) == self._group
        except OSError:
            return False

    def _make_files_executable(self) -> None:
        """Stand in for `chmod`, which a linker needs so that its program can be run.

        The call's own path cannot be trusted, as the process could change it after it was checked.
        So it is not looked at, and only the files in the scratch folder are changed.
        """
        with suppress(OSError):
            for entry in usage.files_under(self._folder):
                if entry.is_file(follow_symlinks=False):
                    Path(entry.path).chmod(stat.S_IRWXU)
