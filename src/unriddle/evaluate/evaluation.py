"""The evaluator's answer."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from unriddle.model import Codes, Forecast


class Loss(NamedTuple):
    """How far a guess falls short of the best. The guesses are its *regret*."""

    guesses: float
    chance: float
    # Whether both are proved; otherwise they are estimates.
    exact: bool


@dataclass(frozen=True)
class Evaluation:
    """The figures of some guesses at one position."""

    # For each guess that was valued.
    forecasts: Mapping[str, Forecast]
    # Those of them that the game and its options allow here, best first.
    ranked: tuple[str, ...]
    # Of the best play that was found.
    best: Forecast
    # Whether it is proved that no legal guess does better than that.
    settled: bool
    # The name of the method that gave the figures.
    method: str
    # The secrets that they rest on, where the candidates cannot be listed.
    sample: Codes | None = None
    # The guesses that had only a passing look. Asking about one gives it a better figure.
    provisional: frozenset[str] = frozenset()

    def loss(self, guess: str) -> Loss:
        """Return what it costs to play a guess that was valued, instead of the best."""
        return self.loss_of(self.forecasts[guess])

    def loss_of(self, own: Forecast) -> Loss:
        """Return the same for any outcome, such as giving up."""
        # A gamble can be quicker on average than the best play, which plays to win.
        guesses = max(0.0, round(own.expected_guesses - self.best.expected_guesses, 10))
        chance = max(0.0, round(self.best.win_chance - own.win_chance, 10))
        as_good = own.order == self.best.order and self.best.exact
        return Loss(guesses, chance, self.settled and (own.exact or as_good))
