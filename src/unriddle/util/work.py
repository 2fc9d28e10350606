"""Helpers for long jobs: running on several threads, and reporting progress and trouble."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from unriddle.util.errors import check_number
from unriddle.util.option_names import current_namer

MAX_THREADS = 256
_SECONDS_BEFORE_FIRST_LINE = 3
_SECONDS_BETWEEN_LINES = 10

# A callback that a job calls now and then, with the work done so far and the total work.
Progress = Callable[[int, int], None]


def thread_count(threads: int | None) -> int:
    """Return how many threads to use: the number asked for, or for None one per usable core.

    Raise `BadOption` if the number asked for is not from 1 to `MAX_THREADS`.
    """
    if threads is not None:
        return check_number("threads", threads, 1, MAX_THREADS)
    if sys.platform == "emscripten":  # A browser counts its cores, but Python can use only one.
        return 1
    # Some systems can say which of the cores this process is allowed to use.
    get_affinity = getattr(os, "sched_getaffinity", None)
    cores = len(get_affinity(0)) if get_affinity else os.cpu_count()
    return min(MAX_THREADS, cores or 1)


@contextmanager
def worker_pool(threads: int) -> Iterator[Callable[..., Iterator[Any]]]:
    """Yield a function that works like `map`, but spreads its calls over this many threads.

    Leaving the `with` block cancels the calls that have not started. For one thread, this is the
    built-in `map`, and no thread is started.
    """
    if threads == 1:
        yield map
        return
    from concurrent.futures import ThreadPoolExecutor

    # `current_namer` says how errors spell an option, such as `--length` on the command line. A new
    # thread does not inherit it, so it is passed on.
    pool = ThreadPoolExecutor(
        threads, initializer=current_namer.set, initargs=(current_namer.get(),)
    )
    try:
        yield pool.map
    finally:
        pool.shutdown(cancel_futures=True)


def warn(text: str) -> None:
    """Report trouble that does not stop a job, on standard error unless logging is configured."""
    import logging

    logging.getLogger("unriddle").warning("Note: %s", text)


def throttled_log() -> Callable[[str], None]:
    """Return a function that prints lines of progress on standard error, but drops most of them.

    It is silent for the first few seconds, so a quick job prints nothing. After that it leaves at
    least `_SECONDS_BETWEEN_LINES` between lines.
    """
    next_line_time = time.monotonic() + _SECONDS_BEFORE_FIRST_LINE

    def log(text: str) -> None:
        nonlocal next_line_time
        if time.monotonic() >= next_line_time:
            print(text, file=sys.stderr)
            next_line_time = time.monotonic() + _SECONDS_BETWEEN_LINES

    return log
