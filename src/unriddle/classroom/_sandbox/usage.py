"""Measures what a confined process and all its descendants use. This runs in the supervisor.

A supervisor has one job at a time, and adopts orphans. So all its descendants belong to that job.
"""

import os
import stat
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import psutil

from unriddle.classroom._sandbox.settings import MAX_TASKS, Job

# `st_blocks` counts in units of this many bytes.
_BLOCK_BYTES = 512


def descendants() -> list[psutil.Process]:
    """Return every process of the present job."""
    return psutil.Process().children(recursive=True)


def count_tasks(processes: Sequence[psutil.Process]) -> int:
    """Return the number of threads in these processes."""
    tasks = 0
    for process in processes:
        with suppress(psutil.Error):
            tasks += process.num_threads()
    return tasks


def limit_passed(job: Job, processes: Sequence[psutil.Process]) -> str:
    """Return the limit that these processes together have passed, as `Ending` names it, or ""."""
    memory = 0
    for process in processes:
        with suppress(psutil.Error):
            memory += process.memory_info().rss
    if memory > job.megabytes * 2**20:
        return "memory"
    if count_tasks(processes) > MAX_TASKS:
        return "processes"
    if _uses_too_much_disk(job, processes):
        return "disk"
    return ""


def files_under(folder: Path) -> Iterator[os.DirEntry[str]]:
    """Yield every file and folder under a folder, without following links."""
    unsearched = [str(folder)]
    while unsearched:
        # The process may delete a folder at any moment.
        with suppress(FileNotFoundError, NotADirectoryError), os.scandir(unsearched.pop()) as scan:
            for entry in scan:
                if entry.is_dir(follow_symlinks=False):
                    unsearched.append(entry.path)
                yield entry


def _uses_too_much_disk(job: Job, processes: Sequence[psutil.Process]) -> bool:
    total = sum(map(_bytes_in_deleted_files, processes))
    try:
        for count, entry in enumerate(files_under(job.folder), 1):
            with suppress(FileNotFoundError):
                total += entry.stat(follow_symlinks=False).st_blocks * _BLOCK_BYTES
            if count > job.files or total > job.disk_bytes:
                return True
    except OSError:  # A folder that is locked, or nested too deep to name, could hold anything.
        return True
    return total > job.disk_bytes


def _bytes_in_deleted_files(process: psutil.Process) -> int:
    """Return the size of the files that a process holds open and that have no name, on Linux.

    `tempfile.TemporaryFile` makes such files.
    """
    total = 0
    with suppress(OSError), os.scandir(f"/proc/{process.pid}/fd") as descriptors:
        for descriptor in descriptors:
            with suppress(OSError):
                status = descriptor.stat()
                if stat.S_ISREG(status.st_mode) and status.st_nlink == 0:
                    total += status.st_blocks * _BLOCK_BYTES
    return total
