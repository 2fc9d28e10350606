"""The interface of the methods that value guesses, and a helper that several of them share.

A method gives each guess a `Forecast`: the guesses expected to finish, and the chance of winning
within the guess limit. Methods range from counting to an exact search, and only `evaluate` chooses
among them.

Those two numbers are a guess's *figures*. A method tries only the game's *listed* guesses, which in
Nerdle are fewer than the legal ones.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import NamedTuple

from unriddle.model import Codes, Forecast

# Roughly the memory of one guess and its figures.
_BYTES_PER_GUESS = 300


class MethodGaveUp(Exception):
    """A method has no answer, as when its budget ends, so the next method must take over."""


class Comparison(NamedTuple):
    """The guesses that a method compared, with their figures."""

    # Of equally good guesses, the one to prefer comes first.
    forecasts: dict[str, Forecast]
    # Those that had only a quick look. `Method.forecast` gives one of them a better figure.
    provisional: frozenset[str] = frozenset()
    # Whether it is proved that no listed guess beats the best of these.
    settled: bool = False
    # The sampled secrets that the figures rest on, where those that fit are too many to list.
    sample: Codes | None = None
    # From a method that finds the figures of the best play without naming its guess.
    best: Forecast | None = None

    def nbytes(self) -> int:
        """Return roughly the memory that caching this costs."""
        sample_bytes = 0 if self.sample is None else self.sample.nbytes
        return _BYTES_PER_GUESS * len(self.forecasts) + sample_bytes


class Method(ABC):
    """One way to value the guesses of one position."""

    # What `Evaluation.method` reports.
    name: str
    # Whether `compare` does less work, and returns fewer guesses, without `with_runners_up`.
    skips_runners_up = False
    # Whether its claims already allow for legal guesses that are not listed.
    allows_for_unlisted = False

    @abstractmethod
    def compare(self, *, with_runners_up: bool) -> Comparison:
        """Return the best guesses and, if asked, enough others to fill a table of advice."""

    @abstractmethod
    def forecast(self, guess: str) -> Forecast:
        """Return the figures of any guess. They do not depend on what else has been asked."""


def merge_with_estimates(
    thorough: Mapping[str, Forecast],
    quick: Mapping[str, Forecast],
    value_thoroughly: Callable[[str], Forecast],
    leading: int = 1,
) -> tuple[dict[str, Forecast], frozenset[str]]:
    """Return comparable figures for all these guesses, and the guesses whose figures are rough.

    Valuing a guess thoroughly is slow, so most have only a quick estimate. The guesses that have
    both show the estimate's bias at this position, which is then taken out of the others (the
    method of control variates). If those average 3.5 thoroughly and 3.3 quickly, a quick 3.4
    becomes 3.6.

    A guess that this puts among the best `leading` is valued thoroughly too, and the bias is
    measured again.
    """
    thorough = dict(thorough)
    while True:
        corrected = _without_bias(thorough, quick)
        forecasts = thorough | corrected
        provisional = frozenset(guess for guess in corrected if not corrected[guess].exact)
        leaders = sorted(forecasts, key=lambda guess: forecasts[guess].sort_key)[:leading]
        doubtful_leaders = [guess for guess in leaders if guess in provisional]
        if not doubtful_leaders:
            return forecasts, provisional
        thorough[doubtful_leaders[0]] = value_thoroughly(doubtful_leaders[0])


def _without_bias(
    thorough: Mapping[str, Forecast], quick: Mapping[str, Forecast]
) -> dict[str, Forecast]:
    """Return corrected figures for the guesses that have only a quick estimate."""
    in_both = [guess for guess in thorough if guess in quick]

    def means(forecasts: Mapping[str, Forecast]) -> tuple[float, float]:
        guesses = sum(forecasts[guess].expected_guesses for guess in in_both)
        chance = sum(forecasts[guess].win_chance for guess in in_both)
        return guesses / len(in_both), chance / len(in_both)

    thorough_guesses, thorough_chance = means(thorough)
    quick_guesses, quick_chance = means(quick)
    corrected = {}
    for guess, estimate in quick.items():
        if guess in thorough:
            continue
        if estimate.exact:
            corrected[guess] = estimate
            continue
        # The quick estimate can show that a guess is risky, but not that it is safe.
        extra_risk = max(0.0, round(quick_chance - estimate.win_chance, 3))
        chance = max(0.0, thorough_chance - extra_risk)
        expected = max(1.0, estimate.expected_guesses + thorough_guesses - quick_guesses)
        corrected[guess] = Forecast.of(expected, chance, exact=False)
    return corrected
