"""Identifies a user's word list, so that a challenge or a shared result can say which it needs."""

import hashlib
from collections.abc import Iterable
from typing import NamedTuple


class ListDigest(NamedTuple):
    """Identifies a user's word list by its words, however it is ordered, weighted or saved."""

    # The number of words.
    words: int
    # The start of a SHA-256 digest of the sorted words.
    digest: str

    @classmethod
    def of(cls, words: Iterable[str]) -> "ListDigest":
        """Return the identifier of the list that has these words."""
        in_order = sorted(words)
        digest = hashlib.sha256("\n".join(in_order).encode()).hexdigest()
        return cls(len(in_order), digest[:16])
