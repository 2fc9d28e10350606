"""The clue rule of commutative Nerdle: Wordle's tiles, but a reordered equation also wins.

The guess 2+1=3 wins when the secret is 1+2=3. Secrets that win for each other in this way form a
*class*. Any other guess gets ordinary tiles, and a guess that is no secret is in no class.

A *code* is a guess or a secret, and `Codes` holds each as a row of symbol numbers. The *kernels*
are the C++ loops that score many codes at once. `unriddle.model.Rule` says what each method is for.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from unriddle.model import Clue, Codes, KernelRule, Listing, Move, Wording
from unriddle.rules.tiles import Tiles

# The kernels look a code up by reading its symbol numbers as the digits of one 32-bit integer.
_KEY_BASE = 16
_NO_CLASS = 0


class Reordered(Tiles):
    """Tiles, where a guess wins for every secret in its class."""

    signature = "reordered"

    def __init__(self, secrets: Listing, form: Callable[[str], Hashable], wording: Wording) -> None:
        """Group the secrets into classes, by the canonical form that `form` gives each of them.

        Two secrets have the same form exactly if one is a reordering of the other.

        So that a code's key fits in 32 bits, it may have at most 8 symbols, of at most 16 kinds.
        """
        super().__init__(secrets.alphabet, secrets.codes.shape[1], wording)
        # For each secret, the members of its class. They all share one list.
        self._members: dict[str, list[str]] = {}
        classes_by_form: dict[Hashable, tuple[int, list[str]]] = {}
        class_numbers = []
        for secret in secrets:
            new_class: tuple[int, list[str]] = len(classes_by_form) + 1, []
            number, members = classes_by_form.setdefault(form(secret), new_class)
            members.append(secret)
            self._members[secret] = members
            class_numbers.append(number)
        # The form that the kernels take: a row of ascending keys, and a row of their classes.
        self._class_table = np.array([self._keys(secrets.codes), class_numbers], np.uint32)

    def secrets_won_by(self, code: str) -> Sequence[str]:
        """Return the members of the code's class, or only the code itself if it has none."""
        return self._members.get(code, (code,))

    def class_numbers(self, codes: Codes) -> NDArray[np.uint32]:
        """Return the number of each code's class, from 1 up, or 0 for a code that is no secret."""
        keys, class_numbers = self._class_table
        wanted = self._keys(codes)
        indices = np.minimum(keys.searchsorted(wanted), len(keys) - 1)
        return np.where(keys[indices] == wanted, class_numbers[indices], _NO_CLASS)

    def all_in_one_class(self, secrets: Iterable[str]) -> bool:
        """Return whether all these secrets are in one class. They are iterated over twice."""
        members = self.secrets_won_by(next(iter(secrets)))
        return all(secret in members for secret in secrets)

    def score(self, guess: str, secret: str) -> Clue:
        return self.win if secret in self.secrets_won_by(guess) else super().score(guess, secret)

    def score_many(self, guess: Codes, secrets: Codes) -> NDArray[np.uint32]:
        """Return each secret's numeric clue: its tiles, or the win for the guess's own class."""
        clues = super().score_many(guess, secrets)
        secret_keys = self._keys(secrets)
        for member in self.secrets_won_by(self.alphabet.decode(guess)):
            clues[secret_keys == self._keys(self.alphabet.encode(member))] = self.encode_clue(
                self.win
            )
        return clues

    def for_kernel(self, guesses: Codes, secrets: Codes) -> KernelRule:
        return self.kind, self._class_table

    def explain(self, move: Move) -> list[str]:
        """Return why a guess got its clue, allowing that a win may not match tile for tile."""
        if move.clue == self.win and len(self.secrets_won_by(move.guess)) > 1:
            return [f"{move.guess} is the {self.wording.code} or a reordering of it, so it wins."]
        return super().explain(move)

    def _keys(self, codes: Codes) -> NDArray[np.uint32]:
        """Return each code as one integer, by reading its symbol numbers as digits in base 16."""
        place_values = _KEY_BASE ** np.arange(self.length, dtype=np.uint32)[::-1]
        return codes @ place_values
