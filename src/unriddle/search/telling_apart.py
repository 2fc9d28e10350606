"""Quickly rules out the guesses that cannot give each of some secrets a clue of its own.

A guess *confuses* two secrets if it gives both the same clue. Most guesses confuse a pair as alike
as BATCH and HATCH, so a few dozen such pairs rule out nearly every guess. `AlikePairs` works out
once which guesses confuse each of a position's most alike pairs, as a row of bits. Any subset of
the position's secrets is then screened by joining the rows of the pairs that lie within it.

Secrets and guesses are rows of symbol numbers.
"""

import numpy as np
from numpy.typing import NDArray

from unriddle.model import Codes, Rule

# How alike two secrets are is judged by how many of about this many guesses confuse them.
_SAMPLE_GUESSES = 96
_PAIRS_PER_SECRET = 12
_MAX_PAIRS = 6000
# Rows after this many rule out too few guesses to repay joining them.
_MAX_PAIRS_JOINED = 160


class AlikePairs:
    """The most alike pairs among some secrets, with the guesses that confuse each pair."""

    def __init__(self, rule: Rule, guesses: Codes, secrets: Codes) -> None:
        self._guess_count = len(guesses)
        clues = _clue_table(rule, guesses, secrets)
        self._first, self._second = _most_alike_pairs(clues)
        pairs = zip(self._first.tolist(), self._second.tolist(), strict=True)
        self._confused = np.array([np.packbits(clues[one] == clues[other]) for one, other in pairs])

    def guesses_left(self, subset: NDArray[np.bool_]) -> NDArray[np.intp]:
        """Return the indices of the guesses that may tell apart the secrets that a mask picks.

        Every other guess is certain to confuse two of them.
        """
        pairs = np.flatnonzero(subset[self._first] & subset[self._second])[:_MAX_PAIRS_JOINED]
        confused = np.bitwise_or.reduce(self._confused[pairs], axis=0)
        return np.flatnonzero(np.unpackbits(~confused, count=self._guess_count).view(np.bool_))


def _clue_table(rule: Rule, guesses: Codes, secrets: Codes) -> NDArray[np.unsignedinteger]:
    """Return the clue numbers in the narrowest type, with a row for each secret."""
    rows = []
    for secret in secrets:
        row = rule.score_pairs(guesses, np.tile(secret, (len(guesses), 1)))
        rows.append(row.astype(np.min_scalar_type(row.max())))
    return np.array(rows)


def _most_alike_pairs(clues: NDArray[np.unsignedinteger]) -> tuple[NDArray[np.intp], ...]:
    """Return two arrays with the rows of the table that agree most often, the most alike first."""
    secret_count, guess_count = clues.shape
    sample = clues[:, :: 1 + guess_count // _SAMPLE_GUESSES]
    agreements = np.zeros((secret_count, secret_count), np.uint8)
    for column in np.ascontiguousarray(sample.T):
        agreements += column[:, None] == column
    first, second = np.triu_indices(secret_count, 1)
    order = np.argsort(~agreements[first, second], kind="stable")
    kept = order[: min(_MAX_PAIRS, _PAIRS_PER_SECRET * secret_count)]
    return first[kept], second[kept]
