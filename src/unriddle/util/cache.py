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


def remembered(limit: int, nbytes: Callable[[T], int]) -> Memory[T]:
    """Drops the least recently used values past `limit` bytes. Threads may share it."""
    entries: LRUCache[Hashable, T] = LRUCache(limit, lambda value: _ENTRY_BYTES + nbytes(value))
    return cached(entries, lambda key, make: key, threading.Lock())(lambda key, make: make())
