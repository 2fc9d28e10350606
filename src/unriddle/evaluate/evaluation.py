"""The result of `evaluate`: the figures of some guesses at one position.

A guess's figures are a `Forecast`: the guesses expected to finish, this one included, and the
chance of winning within the guess limit. Both suppose the best play afterwards. A higher chance is
better, and of equal chances, fewer guesses.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from unriddle.model import Codes, Forecast

# Differences are rounded to this many places, to drop floating-point noise.
_DECIMALS = 10


class Loss(NamedTuple):
    """How far a guess falls short of the best one. Neither difference is ever negative."""

    # The extra guesses that it is expected to take, which is its *regret*.
    guesses: float
    # The chance of winning that it gives up.
    chance: float
    # Whether both are proved; otherwise they are estimates.
    exact: bool


@dataclass(frozen=True)
class Evaluation:
    """The figures of some guesses at one position, and how they were reached."""

    # The figures of each guess that was valued. A caller may have asked about an illegal one.
    forecasts: Mapping[str, Forecast]
    # Those of the guesses that the game and its options allow here, best first.
    ranked: tuple[str, ...]
    # The figures of the best play that was found.
    best: Forecast
    # Whether it is proved that no legal guess does better than that.
    settled: bool
    # The method that gave the figures: "counting" (a position too simple to need a search), "book"
    # (computed ahead of time), "search", "search of each part" (of the position after each clue),
    # "estimate" (mostly a formula), "playouts" (simulated games on several boards) or "shortest
    # win" (against an adversary).
    method: str
    # The sampled secrets that the figures rest on, where those that fit are too many to list.
    sample: Codes | None = None
    # The guesses that had only a quick look. Naming one to `evaluate` gives it a better figure.
    provisional: frozenset[str] = frozenset()

    def loss(self, guess: str) -> Loss:
        """Return what it costs to play a guess that was valued, instead of the best."""
        return self.loss_of(self.forecasts[guess])

    def loss_of(self, outcome: Forecast) -> Loss:
        """Return how far any outcome, such as giving up, falls short of the best play."""
        # A gamble can be quicker on average than the best play, which plays to win. It counts as 0.
        guesses = max(0.0, round(outcome.expected_guesses - self.best.expected_guesses, _DECIMALS))
        chance = max(0.0, round(self.best.win_chance - outcome.win_chance, _DECIMALS))
        # An inexact figure from a search is that of real play, which better play might improve on.
        # If it already equals the best, and that is proved, no improvement is left: the loss is
        # exactly 0.
        matches_the_best = outcome.sort_key == self.best.sort_key and self.best.exact
        return Loss(guesses, chance, exact=self.settled and (outcome.exact or matches_the_best))
