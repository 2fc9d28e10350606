"""What long jobs share: threads and progress."""

import os
from collections.abc import Callable

from unriddle.core.limits import MAX_THREADS
from unriddle.core.options import check_number

# Called now and then with the work done and the work in all.
Progress = Callable[[int, int], None]


def thread_count(threads: int | None) -> int:
    """The number asked for, or one for each core that this process may use."""
    if threads is None:
        affinity = getattr(os, "sched_getaffinity", None)
        return min(MAX_THREADS, len(affinity(0)) if affinity else os.cpu_count() or 1)
    return check_number("threads", threads, 1, MAX_THREADS)
