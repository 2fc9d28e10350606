"""Shuts the current process in, for good, with what the operating system offers.

Linux has Landlock, through py-landlock, and seccomp, through pyseccomp. macOS has Seatbelt, through
nono-py.
"""

import os
import resource
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from unriddle.classroom._sandbox.settings import MAX_OPEN_FILES, Access, Job

# It confines the calling process, leaving it one folder to change. It returns the descriptor on
# which system calls are referred to the supervisor, or None if none are.
Confiner = Callable[[Path], int | None]


def limit_resources(job: Job) -> None:
    """Set the limits that the kernel keeps for each single process.

    The supervisor caps the totals by killing. These limits come first and raise an error, so that
    the student can be told the line.
    """
    limits = {
        resource.RLIMIT_CORE: 0,
        resource.RLIMIT_NOFILE: MAX_OPEN_FILES,
        resource.RLIMIT_FSIZE: job.disk_bytes // 2,
    }
    # The runtimes of Java and Go claim far more memory than they use.
    if job.command is None:
        limits[resource.RLIMIT_DATA] = job.megabytes * 2**20
    for kind, limit in limits.items():
        # A lower limit may be in force already, and cannot be raised.
        with suppress(ValueError, OSError):
            resource.setrlimit(kind, (limit, limit))


def prepare_confiner(access: Access) -> Confiner:
    """Load the libraries and do the work that all processes share. Raise if that is impossible."""
    if sys.platform == "linux":
        return _prepare_for_linux(access)
    if sys.platform == "darwin":
        return _prepare_for_macos(access)
    raise OSError(f"there is no sandbox for {sys.platform}")


def _prepare_for_linux(access: Access) -> Confiner:
    from py_landlock import AccessFs, Landlock

    from unriddle.classroom._sandbox.system_calls import build_filter, load_filter

    read_file = AccessFs.READ_FILE | AccessFs.EXECUTE
    read_folder = read_file | AccessFs.READ_DIR
    write_file = AccessFs.READ_FILE | AccessFs.WRITE_FILE | AccessFs.TRUNCATE
    # Links, pipes and devices may not be made, so the folder stays safe to measure, copy and
    # delete.
    write_folder = read_folder | write_file | AccessFs.REFER
    write_folder |= AccessFs.MAKE_REG | AccessFs.MAKE_DIR
    write_folder |= AccessFs.REMOVE_FILE | AccessFs.REMOVE_DIR

    # What an older Landlock lacks, the filter of system calls makes up for.
    files = Landlock(strict=False)
    for path in access.readable:
        files.add_path_rule(path, access=read_folder if path.is_dir() else read_file)
    files.add_path_rule(*access.listable, access=AccessFs.READ_DIR)
    files.add_path_rule(os.devnull, access=write_file)
    system_calls = build_filter()

    def confine(folder: Path) -> int:
        files.add_path_rule(folder, access=write_folder).apply()
        return load_filter(system_calls)

    return confine


def _prepare_for_macos(access: Access) -> Confiner:
    import nono_py

    capabilities = nono_py.CapabilitySet()
    for path in access.readable:
        allow = capabilities.allow_path if path.is_dir() else capabilities.allow_file
        allow(str(path), nono_py.AccessMode.READ)
    capabilities.allow_file(os.devnull, nono_py.AccessMode.READ_WRITE)
    capabilities.block_network()

    def confine(folder: Path) -> None:
        capabilities.allow_path(str(folder), nono_py.AccessMode.READ_WRITE)
        nono_py.apply(capabilities)

    return confine
