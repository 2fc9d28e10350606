"""Clues that are a matter of chance, as in Fibble, where one tile of each row is a lie.

Such a rule works in two steps. First the guess and the secret give a *true clue*, just as they do
in an ordinary game. Then the *shown clue* is drawn, with chances that depend only on the true one.
Information theory calls that second step a *noisy channel*. Winning is never left to chance: the
true clue of a win is always shown as it is, and nothing else is shown as a win.

Clues are in their numeric form here.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from unriddle.util.seeded_random import mix_bits

# A double holds this many bits of a random number exactly.
_FRACTION_BITS = 53


class Outcomes(NamedTuple):
    """What some true clues may be shown as. Each array has a row for each true clue.

    Rows are padded to one width with clues whose chance is 0.
    """

    clues: NDArray[np.unsignedinteger[Any]]
    chances: NDArray[np.float64]

    def chance_of(self, shown: int) -> NDArray[np.float64]:
        """Return, for each true clue, the chance that it is shown as this one."""
        return np.asarray((self.chances * (self.clues == shown)).sum(axis=1))

    def draw(
        self, seeds: NDArray[np.uint64], rows: NDArray[np.integer[Any]]
    ) -> NDArray[np.unsignedinteger[Any]]:
        """Return a shown clue for each true one, given the seed of its game and its row there.

        The throw of the dice depends on nothing else, so taking a guess back does not change it.
        """
        bits = mix_bits(mix_bits(seeds) + rows.astype(np.uint64) + np.uint64(1))
        fractions = (bits >> np.uint64(64 - _FRACTION_BITS)) / 2.0**_FRACTION_BITS
        cumulative = self.chances.cumsum(axis=1)
        # Scaling by the total keeps a rounding error from picking the padding.
        points = fractions * cumulative[:, -1]
        columns = (cumulative > points[:, None]).argmax(axis=1)
        return np.asarray(self.clues[np.arange(len(columns)), columns])


class Channel(NamedTuple):
    """The outcomes of every true clue, numbered from 0 as the C++ loops number clues."""

    outcomes: Outcomes
    # The number of the winning clue.
    win: int
    # The log2 of each chance, or 0 for the padding. Every call of those loops needs them.
    log_chances: NDArray[np.float64]

    @classmethod
    def of(cls, outcomes: Outcomes, win: int) -> "Channel":
        """Return the channel that has these outcomes."""
        chances = outcomes.chances
        return cls(outcomes, win, np.log2(chances, out=np.zeros_like(chances), where=chances > 0))
