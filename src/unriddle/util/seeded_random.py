"""Seeded random numbers that are the same on every machine and in every version of NumPy.

NumPy does not promise that its generators keep their output between versions. A seed here must
always give the same secret and the same advice, so this module has its own generator, SplitMix64.
It keeps no state: each result depends only on the arguments.
"""

import hashlib

import numpy as np
from numpy.typing import NDArray

# SplitMix64 adds this constant to its state for each number, and then mixes the state's bits.
_INCREMENT = 0x9E3779B97F4A7C15
# The (shift, multiplier) of each round of that mixing.
_MIXING_ROUNDS = (30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1)


def stable_hash(*parts: object) -> int:
    """Return a 64-bit hash of the arguments' `repr`. Unlike `hash`, it is the same in every run."""
    digest = hashlib.sha256(repr(parts).encode()).digest()
    return int.from_bytes(digest[:8], "little")


def random_integers(count: int, below: int, seed: int) -> NDArray[np.int64]:
    """Return `count` independent random integers, each from 0 to `below - 1`."""
    offsets = np.arange(1, count + 1, dtype=np.uint64) * np.uint64(_INCREMENT)
    states = offsets + np.uint64(stable_hash(seed))
    return (mix_bits(states) % np.uint64(below)).astype(np.int64)


def mix_bits(state: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """Return each number with its bits mixed, by the output function of SplitMix64."""
    for shift, multiplier in _MIXING_ROUNDS:
        state = (state ^ (state >> np.uint64(shift))) * np.uint64(multiplier)
    return state


def random_permutation(count: int, seed: int) -> NDArray[np.intp]:
    """Return the numbers from 0 to `count - 1`, in random order."""
    random_keys = random_integers(count, 2**62, seed)
    return random_keys.argsort(kind="stable")
