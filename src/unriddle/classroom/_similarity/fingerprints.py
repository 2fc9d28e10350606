"""Turns a submission into a document that can be compared by its fingerprints.

A fingerprint is the hash of a k-gram: `K` consecutive tokens. Every one is kept. Winnowing would
choose among them by value, and the values come from `hash`, which differs from run to run.
"""

import sys
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from unriddle.classroom._similarity.model import CodeFile
from unriddle.classroom._similarity.tokens import tokenize

K = 10

Integers = NDArray[np.int64]
Mask = NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class Document:
    """The tokens of all of a submission's files, one file after another."""

    files: Sequence[CodeFile]
    # One character for each token.
    symbols: str
    # For each token, the index of its file and the number of its line.
    file_indexes: Integers
    lines: Integers
    # For each token but the last `K - 1`, the fingerprint that starts there.
    fingerprints: Integers

    def covered_by(self, chosen: Mask) -> Mask:
        """Return which tokens lie in the fingerprints that are marked in `chosen`."""
        if len(chosen) == 0:
            return np.zeros(len(self.symbols), dtype=np.bool_)
        return np.convolve(chosen, np.ones(K, dtype=np.int64)) > 0

    def fingerprints_within(self, tokens: Mask) -> list[int]:
        """Return the different fingerprints whose middle token is marked, in order of position."""
        middles = tokens[K // 2 :][: len(self.fingerprints)]
        return list(dict.fromkeys(self.fingerprints[middles].tolist()))

    def amount(self, tokens: Mask) -> int:
        """Return how many tokens are marked, counting those with the same neighbours only once.

        A table, or a row of `print` calls, thus counts for little however long it is.
        """
        middles = self.fingerprints[tokens[K // 2 :][: len(self.fingerprints)]]
        repeats = len(middles) - len(set(middles.tolist()))
        return int(np.count_nonzero(tokens)) - repeats


class Fingerprinter:
    """Makes documents that can be compared, because they spell each token with the same symbol."""

    def __init__(self) -> None:
        self._symbols: dict[str, str] = {}

    def document(self, files: Sequence[CodeFile]) -> Document:
        """Return the document for one submission's files."""
        symbols: list[str] = []
        file_indexes: list[int] = []
        lines: list[int] = []
        for index, tokens in enumerate(tokenize(files)):
            symbols += [self._symbols.get(word) or self._add(word) for word in tokens.words]
            file_indexes += [index] * len(tokens.words)
            lines += tokens.lines
        text = "".join(symbols)
        return Document(
            files,
            text,
            np.array(file_indexes, dtype=np.int64),
            np.array(lines, dtype=np.int64),
            _fingerprints(text),
        )

    def _add(self, word: str) -> str:
        # Only huge tables of numbers could use up Unicode. The rest of them then share a symbol.
        symbol = chr(min(len(self._symbols), sys.maxunicode))
        self._symbols[word] = symbol
        return symbol


def _fingerprints(text: str) -> Integers:
    """Return the hash of each k-gram of a text."""
    hashes = [hash(text[start : start + K]) for start in range(len(text) - K + 1)]
    return np.array(hashes, dtype=np.int64)
