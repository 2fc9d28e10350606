"""Every code over some symbols, with or without repeats."""

import math

import numpy as np

from unriddle.core.alphabet import Alphabet, Codes
from unriddle.core.errors import TooLarge
from unriddle.core.limits import MAX_LISTED
from unriddle.core.space import CodeSpace, Listing
from unriddle.spaces.listed import ListedSpace


def peg_space(alphabet: Alphabet, length: int, *, repeats: bool) -> CodeSpace:
    symbols = len(alphabet.symbols)
    size = symbols**length if repeats else math.perm(symbols, length)
    if size > MAX_LISTED:
        raise TooLarge("this game is too large to list")
    return ListedSpace(Listing(alphabet, _every_code(symbols, length, repeats)))


def _every_code(symbols: int, length: int, repeats: bool) -> Codes:
    codes = np.zeros((1, 0), np.uint8)
    for _ in range(length):
        last = np.tile(np.arange(symbols, dtype=np.uint8), len(codes))[:, None]
        start = codes.repeat(symbols, axis=0)
        codes = np.hstack((start, last))
        if not repeats:
            codes = codes[(start != last).all(axis=1)]
    return codes
