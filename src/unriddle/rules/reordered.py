"""The clue rule of commutative Nerdle: Wordle's tiles, but a reordered equation also wins.

The guess 2+1=3 wins when the secret is 1+2=3. Secrets that win for each other in this way form a
*class*. Any other guess gets ordinary tiles, and a guess that is no secret is in no class.

A *code* is a guess or a secret, and `Codes` holds each as a row of symbol numbers. Its *key* is
those numbers read as the digits of one integer. The *kernels* are the C++ loops that score many
codes at once. `unriddle.model.Rule` says what each method is for.
"""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from unriddle.model import Clue, Codes, KernelRule, Listing, Move, Wording
from unriddle.rules.tiles import Tiles
from unriddle.util.limits import MAX_LISTED

Keys = NDArray[np.int64]

# The base of a key, which must be that of `class_of` in native/shared/rule.hpp.
_KEY_BASE = 32
_NO_CLASS = 0
# The most secrets whose classes are kept as strings.
_MAX_REMEMBERED = 100_000


def place_values(length: int) -> Keys:
    """Return what a symbol number is multiplied by in a key, for each position."""
    return _KEY_BASE ** np.arange(length, dtype=np.int64)[::-1]


def keys_of(codes: Codes) -> Keys:
    """Return the key of each code. Keys sort as their codes do."""
    return np.einsum("ij,j->i", codes, place_values(codes.shape[1]))  # type: ignore[no-any-return]


class Classes(Protocol):
    """Says which secrets are reorderings of each other."""

    def members(self, code: str) -> Collection[str]:
        """Return all the members of a secret's class."""

    def least_keys(self, secrets: Codes) -> Keys:
        """Return, for each secret, the least key in its class."""


class _ClassTable(NamedTuple):
    """Some secrets by their ascending keys, and the number of each one's class, from 1 up."""

    keys: Keys
    numbers: NDArray[np.uint32]
    # The same, as the kernels take it: the keys' high halves, their low halves, and the numbers.
    rows: NDArray[np.uint32]


class Reordered(Tiles):
    """Tiles, where a guess wins for every secret in its class.

    A code may have at most 10 symbols, of at most 32 kinds.
    """

    signature = "reordered"

    def __init__(self, secrets: Listing, classes: Classes, wording: Wording) -> None:
        super().__init__(secrets.alphabet, secrets.codes.shape[1], wording)
        self._secrets, self._classes = secrets, classes
        # The members of each secret's class, for the secrets that have been asked about.
        self._members: dict[str, list[str]] = {}

    def secrets_won_by(self, code: str) -> Sequence[str]:
        """Return the members of the code's class, or only the code itself if it has none."""
        if (members := self._members.get(code)) is not None:
            return members
        if self._secrets.index(code) is None:
            return (code,)
        members = sorted(self._classes.members(code), key=self._symbol_numbers)
        if len(self._members) >= _MAX_REMEMBERED:
            self._members.clear()
        self._members.update(dict.fromkeys(members, members))
        return members

    def class_numbers(self, codes: Codes) -> NDArray[np.uint32]:
        """Return the number of each code's class, from 1 up, or 0 for a code that is no secret.

        The numbers from two calls cannot be compared.
        """
        table, wanted = self._table_with(codes), keys_of(codes)
        indices = np.minimum(table.keys.searchsorted(wanted), len(table.keys) - 1)
        return np.where(table.keys[indices] == wanted, table.numbers[indices], _NO_CLASS)

    def all_in_one_class(self, secrets: Iterable[str]) -> bool:
        """Return whether all these secrets are in one class. They are iterated over twice."""
        members = self.secrets_won_by(next(iter(secrets)))
        return all(secret in members for secret in secrets)

    def score(self, guess: str, secret: str) -> Clue:
        return self.win if secret in self.secrets_won_by(guess) else super().score(guess, secret)

    def score_many(self, guess: Codes, secrets: Codes) -> NDArray[np.uint32]:
        """Return each secret's numeric clue: its tiles, or the win for the guess's own class."""
        clues = super().score_many(guess, secrets)
        members = self.secrets_won_by(self.alphabet.decode(guess))
        if len(members) > 1:
            rows = self.alphabet.encode_all(members, self.length)
            for row, tiles in zip(rows, super().score_many(guess, rows), strict=True):
                # Only the few secrets that get the same tiles as a member need to be looked at.
                alike = np.flatnonzero(clues == tiles)
                clues[alike[(secrets[alike] == row).all(axis=1)]] = self.encode_clue(self.win)
        return clues

    def for_kernel(self, guesses: Codes, secrets: Codes) -> KernelRule:
        return self.kind, self._table_with(guesses, secrets).rows

    def explain(self, move: Move) -> list[str]:
        """Return why a guess got its clue, allowing that a win may not match tile for tile."""
        if move.clue == self.win and len(self.secrets_won_by(move.guess)) > 1:
            return [f"{move.guess} is the {self.wording.code} or a reordering of it, so it wins."]
        return super().explain(move)

    def _symbol_numbers(self, code: str) -> list[int]:
        return [self.alphabet.symbol_number(symbol) for symbol in code]

    def _table_with(self, *arrays: Codes) -> _ClassTable:
        """Return a table that has at least those of these codes that are secrets."""
        if len(self._secrets) <= MAX_LISTED:
            return self._whole_table
        # Classifying millions of secrets would take longer than a hint, which needs few of them.
        indices = self._secrets.find(np.concatenate(arrays))
        is_wanted = np.zeros(len(self._secrets), bool)
        is_wanted[indices[indices >= 0]] = True
        is_wanted[0] = True  # A table may not be empty.
        return self._table_of(self._secrets.codes[np.flatnonzero(is_wanted)])

    @cached_property
    def _whole_table(self) -> _ClassTable:
        return self._table_of(self._secrets.codes)

    def _table_of(self, secrets: Codes) -> _ClassTable:
        """Return the table of some distinct secrets, which are in symbol order."""
        keys = keys_of(secrets)
        _, classes = np.unique(self._classes.least_keys(secrets), return_inverse=True)
        rows = np.array([keys >> 32, keys % 2**32, classes + 1]).astype(np.uint32)
        return _ClassTable(keys, rows[2], rows)
