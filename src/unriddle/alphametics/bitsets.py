"""Sets of small whole numbers, held as the bits of an int.

Bit n is set if n is in the set, so 0b1010 is {1, 3}. Alphametics keep the digits that a letter may
still take in this form, which the native code reads too. `bits.bit_count()` is the size of a set.
"""

from collections.abc import Iterable
from functools import lru_cache


@lru_cache(maxsize=4096)
def members(bits: int, offset: int = 0) -> tuple[int, ...]:
    """Return the members of a set in rising order, with `offset` added to each."""
    lowest_bit_first = f"{bits:b}"[::-1]
    return tuple([number for number, bit in enumerate(lowest_bit_first, offset) if bit == "1"])


def lowest(bits: int) -> int:
    """Return the smallest member, or -1 if the set is empty."""
    return (bits & -bits).bit_length() - 1


def highest(bits: int) -> int:
    """Return the largest member, or -1 if the set is empty."""
    return bits.bit_length() - 1


def up_to(largest: int) -> int:
    """Return the set of all the numbers from 0 to `largest`, inclusive."""
    return (2 << largest) - 1


def union(sets: Iterable[int]) -> int:
    """Return the set of the numbers that are in any of the sets."""
    combined = 0
    for bits in sets:
        combined |= bits
    return combined
