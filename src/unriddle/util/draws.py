"""Seeded choices that are the same on every machine and in every version of NumPy."""

import hashlib

import numpy as np
from numpy.typing import NDArray


def seed_of(*parts: object) -> int:
    """A 64-bit seed from the text of its parts."""
    return int.from_bytes(hashlib.sha256(repr(parts).encode()).digest()[:8], "little")


def draw(count: int, below: int, seed: int) -> NDArray[np.int64]:
    """`count` independent whole numbers from 0 to below - 1, by SplitMix64."""
    state = np.arange(1, count + 1, dtype=np.uint64) * np.uint64(0x9E3779B97F4A7C15)
    return (scrambled(state + np.uint64(seed_of(seed))) % np.uint64(below)).astype(np.int64)


def scrambled(state: NDArray[np.uint64]) -> NDArray[np.uint64]:
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1)):
        state = (state ^ (state >> np.uint64(shift))) * np.uint64(factor)
    return state


def shuffled(count: int, seed: int) -> NDArray[np.intp]:
    """The numbers below `count`, in random order."""
    return draw(count, 2**62, seed).argsort(kind="stable")
