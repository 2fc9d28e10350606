"""A cache with a bound on its memory."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

T = TypeVar("T")

# What an entry's key and Python objects cost, beside its arrays.
_ENTRY_BYTES = 4096


class Cache(Generic[T]):
    """Drops the least recently used entries past `limit` bytes. Safe to share between threads."""

    def __init__(self, limit: int, nbytes: Callable[[T], int] = lambda _: 0) -> None:
        self.limit = limit
        self.used = 0
        self._nbytes = nbytes
        self._entries: OrderedDict[Hashable, tuple[T, int]] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Hashable, make: Callable[[], T]) -> T:
        with self._lock:
            if key in self._entries:
                self._entries.move_to_end(key)
                return self._entries[key][0]
        # Made outside the lock: two threads may both do the work, but neither waits.
        value = make()
        cost = _ENTRY_BYTES + self._nbytes(value)
        with self._lock:
            if key not in self._entries and cost <= self.limit:
                self._entries[key] = value, cost
                self.used += cost
            while self.used > self.limit:
                self.used -= self._entries.popitem(last=False)[1][1]
        return value

    def clear(self) -> None:
        with self._lock:
            self._entries.clear()
            self.used = 0
