"""Limits which system calls a process on Linux may make, with seccomp.

Landlock decides which files may be opened. This filter stops the rest: the network, changes to a
file's mode or owner, signals to other processes, and leaving the process group. It names what is
allowed, so a call that a later kernel adds is refused too.

A few calls are *referred*: the process waits while its supervisor decides. That is how the number
of processes is capped, since the kernel's own limit counts all of a user's and ignores root's.
"""

import errno
import fcntl
import os
import socket
import struct
import termios
from typing import Any, NamedTuple

import pyseccomp as seccomp

# These act only on the process itself and on files that it has open, or are governed by Landlock.
_ALLOWED = """
    read readv pread64 preadv preadv2 write writev pwrite64 pwritev pwritev2 lseek close close_range
    dup dup2 dup3 pipe pipe2 ftruncate fsync fdatasync fadvise64 flock sendfile copy_file_range
    creat stat fstat lstat newfstatat statx statfs fstatfs access faccessat faccessat2 readlink
    readlinkat getdents getdents64 getcwd chdir fchdir mkdir mkdirat rmdir unlink unlinkat rename
    renameat renameat2 umask
    brk mmap munmap mremap mprotect madvise msync mincore membarrier get_mempolicy
    execve exit exit_group wait4 waitid set_tid_address set_robust_list rseq arch_prctl
    futex futex_waitv sched_yield sched_getaffinity sched_getparam sched_getscheduler
    sched_get_priority_max sched_get_priority_min getpriority getcpu
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigtimedwait rt_sigpending sigaltstack
    signalfd4 restart_syscall pause alarm setitimer getitimer
    clock_gettime clock_getres clock_nanosleep nanosleep gettimeofday time times
    timerfd_create timerfd_settime timerfd_gettime eventfd eventfd2
    poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait
    epoll_pwait2
    getpid gettid getppid getpgrp getpgid getsid getuid geteuid getgid getegid getresuid getresgid
    getgroups capget getrlimit getrusage sysinfo uname getrandom
    sendto sendmsg recvfrom recvmsg getsockname getsockopt shutdown
""".split()  # noqa: SIM905

STARTS = ("clone", "fork", "vfork")
SIGNALS = ("kill", "tkill", "tgkill")
MODE_CHANGES = ("chmod", "fchmod", "fchmodat")

# Others of these two families could name another process to signal, or type into a terminal.
_FCNTL_COMMANDS = (
    *(fcntl.F_DUPFD, fcntl.F_DUPFD_CLOEXEC, fcntl.F_GETFD, fcntl.F_SETFD),
    *(fcntl.F_GETFL, fcntl.F_SETFL, fcntl.F_GETLK, fcntl.F_SETLK, fcntl.F_SETLKW),
)
_IOCTL_REQUESTS = (
    *(termios.TCGETS, termios.TCSETS, termios.TCSETSW, termios.TCSETSF, termios.TIOCGWINSZ),
    *(termios.FIONREAD, termios.FIONBIO, termios.FIOCLEX, termios.FIONCLEX),
)
# PR_SET_NAME and PR_GET_NAME, with which runtimes label their threads.
_PRCTL_OPTIONS = (15, 16)
# The flags of `clone` that make namespaces, and CLONE_PARENT.
_FORBIDDEN_CLONE_FLAGS = 0x7E02_8000
_SOCKET_TYPE_MASK = 0xF

# From <linux/seccomp.h>. pyseccomp can only answer in the process that loaded the filter.
_REFERRAL = struct.Struct("=QIIiIQ6Q")
_RESPONSE = struct.Struct("=QqiI")
_RECEIVE_REQUEST = 0xC050_2100
_SEND_REQUEST = 0xC018_2101
_CONTINUE_FLAG = 1


class Referral(NamedTuple):
    """A system call that is waiting for the supervisor's decision."""

    id: int
    name: str
    first_argument: int


def build_filter() -> Any:
    """Return the filter, ready for any process that is forked later to load."""
    # C libraries take "not implemented" as a sign to try an older call, such as clone for clone3.
    rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.ENOSYS))

    def add(action: int, name: str, *conditions: Any) -> None:
        # An older libseccomp does not know every name.
        if seccomp.resolve_syscall(seccomp.Arch.NATIVE, name) != -1:
            rules.add_rule(action, name, *conditions)

    def equal(index: int, value: int) -> Any:
        return seccomp.Arg(index, seccomp.EQ, value)

    def masked(index: int, mask: int, value: int) -> Any:
        return seccomp.Arg(index, seccomp.MASKED_EQ, mask, value)

    for name in _ALLOWED:
        add(seccomp.ALLOW, name)
    for name, flags in ("open", 1), ("openat", 2):
        # Before Linux 6.2, Landlock lets a file be emptied by opening it "for reading" with
        # O_TRUNC.
        add(seccomp.ALLOW, name, masked(flags, os.O_TRUNC, 0))
        add(seccomp.ALLOW, name, masked(flags, os.O_ACCMODE, os.O_WRONLY))
        add(seccomp.ALLOW, name, masked(flags, os.O_ACCMODE, os.O_RDWR))
    for command in _FCNTL_COMMANDS:
        add(seccomp.ALLOW, "fcntl", equal(1, command))
    for request in _IOCTL_REQUESTS:
        add(seccomp.ALLOW, "ioctl", equal(1, request))
    for option in _PRCTL_OPTIONS:
        add(seccomp.ALLOW, "prctl", equal(0, option))
    add(seccomp.ALLOW, "prlimit64", equal(2, 0))  # Limits may be read, but not set.
    # asyncio needs a pair of sockets. Unlike datagram ones, these can reach only each other.
    stream = masked(1, _SOCKET_TYPE_MASK, socket.SOCK_STREAM)
    add(seccomp.ALLOW, "socketpair", equal(0, socket.AF_UNIX), stream)
    add(seccomp.ERRNO(errno.EACCES), "socket")
    # Copying a file also copies its times and attributes. Nothing depends on those, so it goes on.
    add(seccomp.ERRNO(0), "utimensat")
    add(seccomp.ERRNO(errno.ENOTSUP), "listxattr")

    add(seccomp.NOTIFY, "clone", masked(0, _FORBIDDEN_CLONE_FLAGS, 0))
    for name in ("fork", "vfork", *SIGNALS, *MODE_CHANGES):
        add(seccomp.NOTIFY, name)
    return rules


def load_filter(rules: Any) -> int:
    """Apply the filter to this process for good, and return the descriptor for referrals."""
    # pyseccomp does not reveal the descriptor, but a new one always takes the lowest free number.
    listener = os.dup(0)
    os.close(listener)
    rules.load()
    return listener


def receive_referral(listener: int) -> Referral:
    """Return the next referred call. Raise FileNotFoundError if its process has just died."""
    data = bytearray(_REFERRAL.size)
    fcntl.ioctl(listener, _RECEIVE_REQUEST, data)
    referral_id, _, _, number, architecture, _, first_argument, *_ = _REFERRAL.unpack(data)
    name = seccomp.resolve_syscall(architecture, number).decode()
    # Each first argument that matters is a C int, which is the low half of the register.
    (as_int,) = struct.unpack("i", struct.pack("I", first_argument & 0xFFFF_FFFF))
    return Referral(referral_id, name, as_int)


def let_through(listener: int, referral: Referral) -> None:
    """Have the kernel carry out a referred call."""
    fcntl.ioctl(listener, _SEND_REQUEST, _RESPONSE.pack(referral.id, 0, 0, _CONTINUE_FLAG))


def answer(listener: int, referral: Referral, error_number: int) -> None:
    """End a referred call with this error, or with success for 0, without carrying it out."""
    fcntl.ioctl(listener, _SEND_REQUEST, _RESPONSE.pack(referral.id, 0, -error_number, 0))
