"""The limits on a confined process, and the messages between the command and a supervisor."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

# Processes and threads together. A Java program, with the compiler that it starts, has about 40.
MAX_TASKS = 128
MAX_OPEN_FILES = 256
# What a process may add to its scratch folder. It gets less if the disk is nearly full.
MAX_DISK_BYTES = 32 * 2**20
MAX_NEW_FILES = 2000

# The descriptors of the standard streams.
STDIN, STDOUT, STDERR = 0, 1, 2


class Entry(NamedTuple):
    """The Python code that confined processes run, unless their job has a command.

    The module's `prepare(*arguments)` is called once in each supervisor, before any fork. It
    returns the function that each confined process then calls. The module is given by name, since
    a supervisor should hold nothing but what that module imports.
    """

    module: str
    arguments: tuple[object, ...] = ()


class Access(NamedTuple):
    """What a confined process may reach, apart from its own scratch folder."""

    # Files and folders that may be read and run.
    readable: tuple[Path, ...]
    # Folders in which only the names may be seen.
    listable: tuple[Path, ...]


class Settings(NamedTuple):
    """What a supervisor is told as it starts."""

    entry: Entry
    # None means that the processes are not to be confined, but only limited and watched.
    access: Access | None
    # The folder that holds all the scratch folders. It is deleted if the command dies.
    root: Path


class Job(NamedTuple):
    """One process for a supervisor to start."""

    # The only folder that the process may change, and the one inside it where it starts.
    folder: Path
    working_folder: Path
    environment: Mapping[str, str]
    # A shell command, or None to run the entry.
    command: str | None
    megabytes: int
    # The most that the scratch folder may hold, which includes the files that it began with.
    disk_bytes: int
    files: int


class Ending(NamedTuple):
    """How a process ended."""

    # Its exit status, or minus the number of the signal that ended it.
    status: int
    # The limit that it was killed for passing: "memory", "disk" or "processes". Otherwise "".
    limit_passed: str = ""


class Refusal(NamedTuple):
    """Why a supervisor cannot get ready, or cannot start a process."""

    cause: str
    # Whether it was confining that failed.
    is_about_confining: bool
