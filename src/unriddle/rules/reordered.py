"""Tiles, where a guess also wins if it only reorders the secret."""

from collections.abc import Callable, Hashable, Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from unriddle.model import Clue, Codes, KernelRule, Listing, Move, Wording
from unriddle.rules.tiles import Tiles


class Reordered(Tiles):
    """A class holds the secrets that are equal. Any other code is equal only to itself."""

    signature = "reordered"

    def __init__(self, secrets: Listing, form: Callable[[str], Hashable], wording: Wording) -> None:
        """Equal secrets have the same `form`. They have at most 8 symbols, of at most 16 kinds."""
        super().__init__(secrets.alphabet, secrets.codes.shape[1], wording)
        self._classes: dict[str, list[str]] = {}
        found: dict[Hashable, tuple[int, list[str]]] = {}
        numbers = []
        for secret in secrets:
            number, self._classes[secret] = found.setdefault(form(secret), (len(found) + 1, []))
            self._classes[secret].append(secret)
            numbers.append(number)
        self._table = np.array([self._keys(secrets.codes), numbers], np.uint32)

    def equals(self, code: str) -> Sequence[str]:
        return self._classes.get(code, (code,))

    def classes(self, codes: Codes) -> NDArray[np.uint32]:
        (keys, numbers), wanted = self._table, self._keys(codes)
        places = np.minimum(keys.searchsorted(wanted), len(keys) - 1)
        return np.where(keys[places] == wanted, numbers[places], 0)

    def one_class(self, secrets: Iterable[str]) -> bool:
        equals = self.equals(next(iter(secrets)))
        return all(secret in equals for secret in secrets)

    def score(self, guess: str, secret: str) -> Clue:
        return self.win if secret in self.equals(guess) else super().score(guess, secret)

    def numbers(self, guess: Codes, secrets: Codes) -> NDArray[np.uint32]:
        clues, keys = super().numbers(guess, secrets), self._keys(secrets)
        for equal in self.equals(self.alphabet.decode(guess)):
            clues[keys == self._keys(self.alphabet.encode(equal))] = self.number(self.win)
        return clues

    def for_kernel(self, guesses: Codes, secrets: Codes) -> KernelRule:
        return self.kind, self._table

    def explain(self, move: Move) -> list[str]:
        if move.clue == self.win and len(self.equals(move.guess)) > 1:
            return [f"{move.guess} is the {self.wording.code} or a reordering of it, so it wins."]
        return super().explain(move)

    def _keys(self, codes: Codes) -> NDArray[np.uint32]:
        """Each code read in base 16, as the kernels do."""
        return codes @ 16 ** np.arange(self.length, dtype=np.uint32)[::-1]
