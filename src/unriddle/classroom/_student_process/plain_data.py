"""Copies whatever a student's function returned into built-in types, of a limited size.

An answer may be an object of the student's own class, or a list that contains itself. Its plain
copy is safe to send, compare and show in the teacher's process, and is the same in every run.
"""

import math
from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import islice
from numbers import Integral
from typing import Any, NamedTuple

# A copy keeps at most this many items of collections in all, and this many characters of a string.
MAX_ITEMS = 100_000
# Collections that are nested deeper than this are copied as empty.
_MAX_DEPTH = 20
# Python refuses to print a very long integer, so one of this size or more is replaced.
_HUGE_INTEGER = 10**1000
# The types of number that are compared by how they are written. A float here is infinite or NaN.
_OTHER_NUMBERS = ("float", "complex", "Fraction", "Decimal")
_MAX_NUMBER_LENGTH = 1000


class Placeholder(NamedTuple):
    """Stands for a value that is not an ordinary number, text, or a collection of those."""

    # The value's type, as in "<object>". Its own repr may hold an address, which varies by run.
    text: str
    # What `bool` gave for the value, which matters where the answer is yes or no.
    is_true: bool

    @property
    def tells_value(self) -> bool:
        """Whether the text gives the value itself, as it does for a fraction or an infinity."""
        return not self.text.startswith("<")

    def __repr__(self) -> str:
        return self.text

    def __bool__(self) -> bool:
        return self.is_true


def to_plain(value: Any) -> Any:
    """Return a copy of the value in built-in types and placeholders, cut short if it is huge."""
    copy, _ = to_plain_with_size(value)
    return copy


def to_plain_with_size(value: Any) -> tuple[Any, int]:
    """Return the result of `to_plain`, and the number of items in all of its collections."""
    if _needs_no_copy(value):
        return value, 0
    items_left = MAX_ITEMS

    def convert_items(items: Iterable[Any], depth: int) -> list[Any]:
        nonlocal items_left
        if depth >= _MAX_DEPTH:
            return []
        taken = list(islice(items, max(items_left, 0)))
        items_left -= len(taken)
        return [item if _needs_no_copy(item) else convert(item, depth + 1) for item in taken]

    def convert(value: Any, depth: int) -> Any:
        if isinstance(value, tuple):
            return tuple(convert_items(value, depth))
        if isinstance(value, str):
            # This gives a true `str`, even for a subclass that has its own slicing.
            return str.__getitem__(value, slice(MAX_ITEMS))
        if isinstance(value, int | Integral) and abs(int(value)) < _HUGE_INTEGER:
            return int(value)
        if isinstance(value, float) and math.isfinite(value):
            return float(value)
        if isinstance(value, list | range | Sequence):
            return convert_items(value, depth)
        if isinstance(value, Mapping):
            return dict(convert_items(value.items(), depth))
        if isinstance(value, Set):
            return set(convert_items(value, depth))
        if type(value).__module__ == "numpy":  # Known by name, so that NumPy need not be imported.
            plain = value.tolist()
            return plain if _needs_no_copy(plain) else convert(plain, depth)
        if type(value).__name__ in _OTHER_NUMBERS:
            return Placeholder(repr(value)[:_MAX_NUMBER_LENGTH], bool(value))
        return Placeholder(f"<{type(value).__name__}>", bool(value))

    try:
        copy = convert(value, 0)
    except Exception:  # The methods of a student's own class can raise anything.
        return Placeholder(f"<{type(value).__name__}>", is_true=True), 0
    return copy, MAX_ITEMS - items_left


def _needs_no_copy(value: Any) -> bool:
    """Return whether a value is plain already, and cannot be changed."""
    kind = type(value)
    if kind is str:
        return len(value) <= MAX_ITEMS
    return value is None or kind is bool or (kind is int and -_HUGE_INTEGER < value < _HUGE_INTEGER)
