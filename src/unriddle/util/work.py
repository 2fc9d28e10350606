"""What long jobs share: threads and progress."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from unriddle.util.errors import check_number

MAX_THREADS = 256
_FIRST_LOG_SECONDS, _LOG_SECONDS = 3, 10

# Called now and then with the work done and the work in all.
Progress = Callable[[int, int], None]


def thread_count(threads: int | None) -> int:
    """The number asked for, or one for each core that this process may use."""
    if threads is None:
        if sys.platform == "emscripten":  # A browser counts its cores, but Python can use only one.
            return 1
        affinity = getattr(os, "sched_getaffinity", None)
        return min(MAX_THREADS, len(affinity(0)) if affinity else os.cpu_count() or 1)
    return check_number("threads", threads, 1, MAX_THREADS)


@contextmanager
def workers(threads: int) -> Iterator[Callable[..., Iterator[Any]]]:
    """A `map` over this many threads. Leaving the block drops the jobs that wait."""
    if threads == 1:
        yield map
        return
    from concurrent.futures import ThreadPoolExecutor

    pool = ThreadPoolExecutor(threads)
    try:
        yield pool.map
    finally:
        pool.shutdown(cancel_futures=True)


def warn(text: str) -> None:
    """For trouble that a job outlives. It goes to standard error, unless a program logs it."""
    import logging

    logging.getLogger("unriddle").warning("Note: %s", text)


def slow_log() -> Callable[[str], None]:
    """Prints some of the lines that it is given to standard error, once a job has become long."""
    due = time.monotonic() + _FIRST_LOG_SECONDS

    def log(text: str) -> None:
        nonlocal due
        if time.monotonic() >= due:
            print(text, file=sys.stderr)
            due = time.monotonic() + _LOG_SECONDS

    return log
