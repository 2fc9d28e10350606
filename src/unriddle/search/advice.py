"""What a strategy returns."""

from typing import NamedTuple

from unriddle.core.alphabet import Codes


class Advice(NamedTuple):
    # Distinct legal guesses, best first; at least one. The first must not depend on how many
    # were asked for, nor on the number of threads.
    guesses: list[str]
    # Candidates drawn to judge them, where the candidates cannot be listed.
    sample: Codes | None = None
    # As in a Tree.
    proof: str = "none"

    def nbytes(self) -> int:
        return 100 * len(self.guesses) + (0 if self.sample is None else self.sample.nbytes)
