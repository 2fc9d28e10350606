"""The program that starts, watches and ends confined processes, one at a time.

It talks to the command over a socket, which is its standard input:

    the command sends                       the supervisor answers
    Settings                                None, or a Refusal
    a Job, and its three standard streams   the process's ID, or a Refusal
    None, to end that job                   the Ending

The socket closes when the command ends, however it ends. The supervisor then kills what is running
and deletes the scratch folders.

A fork inherits the supervisor's memory. So no student's code or answer ever passes through here.
"""

import ctypes
import gc
import importlib
import os
import select
import signal
import socket
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.reduction import recvfds
from typing import NoReturn

import psutil

from unriddle.classroom._sandbox import usage
from unriddle.classroom._sandbox.confinement import Confiner, limit_resources, prepare_confiner
from unriddle.classroom._sandbox.scratch import delete_folder
from unriddle.classroom._sandbox.settings import (
    STDERR,
    STDIN,
    STDOUT,
    Ending,
    Job,
    Refusal,
    Settings,
)

# How often the use of memory and disk is measured.
_POLL_SECONDS = 0.025
# Looking for descendants reads the whole process table, so it is done on only some of the polls.
_POLLS_PER_SEARCH = 4
_READY = b"ready"
_MAX_REPORT_BYTES = 1000
# From <linux/prctl.h>. Orphans are then given to this process, and not to init.
_PR_SET_CHILD_SUBREAPER = 36
# Signals that may be meant for the command. The supervisor must outlive it, to clean up.
_IGNORED_SIGNALS = (signal.SIGTERM, signal.SIGHUP)


def main() -> None:
    """Serve the command until it closes the socket, and then clean up."""
    for number in _IGNORED_SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    command = Connection(STDIN)
    settings: Settings = command.recv()
    try:
        _serve(command, settings)
    except (EOFError, ConnectionError):
        pass
    finally:
        _kill_descendants()
        delete_folder(settings.root)
    os._exit(0)


def _serve(command: Connection, settings: Settings) -> None:
    """Get ready, and then run one job after another."""
    confine, is_confining = None, False
    try:
        entry = importlib.import_module(settings.entry.module).prepare(*settings.entry.arguments)
        if settings.access:
            is_confining = True
            confine = prepare_confiner(settings.access)
    except Exception as error:
        command.send(Refusal(str(error), is_confining))
        command.recv()  # The scratch folders may go only when the command has done with them.
        return
    command.send(None)
    gc.freeze()  # Otherwise a fork's first collection would copy most of the memory that it shares.

    with socket.socket(fileno=os.dup(STDIN)) as command_socket:
        while True:
            job: Job = command.recv()
            streams = recvfds(command_socket, 3)
            pid, report, listeners = _fork(job, streams, confine, entry)
            refusal = Refusal(report.decode(errors="replace"), confine is not None)
            command.send(pid if report == _READY else refusal)
            limit_passed = _watch(job, pid, command, listeners)
            with suppress(OSError):
                os.killpg(pid, signal.SIGKILL)
            if not listeners:  # A process may then have left the group, and hold the pipes open.
                _signal_descendants()
            # Until the process is waited for, its ID stays its own, so the command may still kill
            # it.
            command.recv()
            _, status = os.waitpid(pid, 0)
            _kill_descendants()
            for listener in listeners:
                os.close(listener)
            command.send(Ending(os.waitstatus_to_exitcode(status), limit_passed))


def _fork(
    job: Job, streams: Sequence[int], confine: Confiner | None, entry: Callable[[], object]
) -> tuple[int, bytes, list[int]]:
    """Start the job's process, and wait until it has shut itself in.

    Return its ID, its report, and a list of the descriptor for its referred calls, if it has one.
    """
    ours, theirs = socket.socketpair()
    pid = os.fork()
    if pid == 0:
        _become_confined(job, streams, confine, entry, theirs)
    theirs.close()
    for stream in streams:
        os.close(stream)
    with ours:
        report, listeners, _, _ = socket.recv_fds(ours, _MAX_REPORT_BYTES, 1)
    return pid, report or b"the process died as it started", listeners


def _become_confined(
    job: Job,
    streams: Sequence[int],
    confine: Confiner | None,
    entry: Callable[[], object],
    supervisor: socket.socket,
) -> NoReturn:
    """Shut this new process in, report to the supervisor, and run the job."""
    try:
        try:
            os.setsid()
            for number in _IGNORED_SIGNALS:
                signal.signal(number, signal.SIG_DFL)
            for stream, target in zip(streams, (STDIN, STDOUT, STDERR), strict=True):
                os.dup2(stream, target)
            os.closerange(STDERR + 1, supervisor.fileno())
            os.chdir(job.working_folder)
            os.environ.clear()
            os.environ.update(job.environment)
            limit_resources(job)
            listener = confine(job.folder) if confine else None
        except Exception as error:
            supervisor.sendall(str(error).encode(errors="replace"))
            return  # type: ignore[misc]
        if listener is None:
            supervisor.sendall(_READY)
        else:
            socket.send_fds(supervisor, [_READY], [listener])
            os.close(listener)  # With this, the process could answer its own referrals.
        supervisor.close()

        if job.command is None:
            entry()
        else:
            # Python ignores these two, and a program would inherit that.
            signal.signal(signal.SIGPIPE, signal.SIG_DFL)
            signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
            os.execv("/bin/sh", ["sh", "-c", job.command])
    finally:
        os._exit(1)


def _watch(job: Job, pid: int, command: Connection, listeners: list[int]) -> str:
    """Wait until the process ends, passes a limit, or is not wanted. Return any limit passed."""
    events = select.poll()
    events.register(command.fileno(), select.POLLIN)
    gatekeeper = None
    for listener in listeners:
        from unriddle.classroom._sandbox.referrals import Gatekeeper  # It exists only on Linux.

        gatekeeper = Gatekeeper(listener, pid, job.folder)
        events.register(listener, select.POLLIN)

    leader = psutil.Process(pid)
    processes = [leader]
    polls = 0
    next_poll = time.monotonic() + _POLL_SECONDS
    while True:
        for descriptor, event in events.poll(_POLL_SECONDS * 1000):
            # A listener hangs up once every process has ended.
            if descriptor == command.fileno() or not event & select.POLLIN or not gatekeeper:
                return ""
            gatekeeper.answer_next()
        if time.monotonic() < next_poll:
            continue
        if leader.status() == psutil.STATUS_ZOMBIE:
            return ""
        polls += 1
        if polls % _POLLS_PER_SEARCH == 0 and (not gatekeeper or gatekeeper.has_forked):
            processes = usage.descendants()
        if limit := usage.limit_passed(job, processes):
            return limit
        next_poll = time.monotonic() + _POLL_SECONDS


def _kill_descendants() -> None:
    """Kill every process that a job has left, and wait until all are gone."""
    with suppress(ChildProcessError):  # There is none left.
        while True:
            pid, _ = os.waitpid(-1, os.WNOHANG)
            if pid == 0:
                _signal_descendants()


def _signal_descendants() -> None:
    """Send SIGKILL to every process of the job, without waiting for any."""
    for process in usage.descendants():
        with suppress(psutil.Error):
            process.kill()


if __name__ == "__main__":
    main()
