"""Caches with a bound on their memory."""

import threading
from collections.abc import Callable, Hashable
from typing import TypeVar

from cachetools import LRUCache, cached

T = TypeVar("T")
# Takes a key, and a way to make its value if that is not remembered.
Memory = Callable[[Hashable, Callable[[], T]], T]

# What an entry's key and Python objects cost, beside its arrays.
_ENTRY_BYTES = 4096
_CLEARERS: list[Callable[[], None]] = []


def remembered(limit: int, nbytes: Callable[[T], int]) -> Memory[T]:
    """Drops the least recently used values past `limit` bytes. Threads may share it."""
    entries: LRUCache[Hashable, T] = LRUCache(limit, lambda value: _ENTRY_BYTES + nbytes(value))
    memory = cached(entries, lambda key, make: key, threading.Lock())(lambda key, make: make())
    _CLEARERS.append(memory.cache_clear)
    return memory


def forget_everything() -> None:
    """Empty every cache, so that a test or a benchmark starts as a new process would."""
    for clear in _CLEARERS:
        clear()
