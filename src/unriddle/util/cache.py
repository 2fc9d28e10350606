"""Least-recently-used caches that are limited by memory, rather than by a number of entries.

A cache is a function. It takes a key, and a function that computes the value if it is missing:

    arrays = sized_cache(8_000_000, lambda array: array.nbytes)
    zeros = arrays(("zeros", 100), lambda: np.zeros(100))
"""

import threading
from collections.abc import Callable, Hashable
from typing import TypeVar

from cachetools import LRUCache, cached

T = TypeVar("T")
# A cache of values of type T, called as `cache(key, compute)`.
Cache = Callable[[Hashable, Callable[[], T]], T]

# An allowance for an entry's key and Python objects, on top of the size of its arrays.
_ENTRY_OVERHEAD_BYTES = 4096
# For every cache that has been made, the function that empties it.
_clear_functions: list[Callable[[], None]] = []


def sized_cache(max_bytes: int, size_of: Callable[[T], int]) -> Cache[T]:
    """Return a new cache that holds up to `max_bytes` bytes. Threads may share it.

    `size_of` gives the size of a value. When the cache is full, the least recently used values go.
    """
    entries: LRUCache[Hashable, T] = LRUCache(
        max_bytes, getsizeof=lambda value: _ENTRY_OVERHEAD_BYTES + size_of(value)
    )

    @cached(entries, key=lambda key, compute: key, lock=threading.Lock())
    def get_or_compute(key: Hashable, compute: Callable[[], T]) -> T:
        return compute()

    _clear_functions.append(get_or_compute.cache_clear)
    return get_or_compute


def clear_all_caches() -> None:
    """Empty every cache, so that a test or a benchmark starts as a new process would."""
    for clear in _clear_functions:
        clear()
