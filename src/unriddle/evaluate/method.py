"""What every way of valuing guesses can do. Only the evaluator chooses among them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import NamedTuple

from unriddle.model import Codes, Forecast


class OutOfReach(Exception):
    """A method's budget has ended without an answer, so the next method must take over."""


class Comparison(NamedTuple):
    """The guesses that a method compared, with their figures."""

    # Of equal guesses, the one to prefer comes first.
    forecasts: dict[str, Forecast]
    # Those that had only a passing look. Asking about one gives it a better figure.
    provisional: frozenset[str] = frozenset()
    # Whether it is proved that no guess of the pool beats the best of these.
    settled: bool = False
    sample: Codes | None = None
    # From a method that finds the figures of the best play without naming its guess.
    best: Forecast | None = None

    def nbytes(self) -> int:
        return 300 * len(self.forecasts) + (0 if self.sample is None else self.sample.nbytes)


class Method(ABC):
    """One way to value the guesses of one position."""

    name: str
    # Whether a comparison without `table` leaves some out.
    skips_runners_up = False

    @abstractmethod
    def compare(self, *, table: bool) -> Comparison:
        """Return the best guesses and, for a `table`, their runners-up."""

    @abstractmethod
    def forecast(self, guess: str) -> Forecast:
        """Return the figures of any guess. They do not depend on what else has been asked."""


def with_quick_rows(
    close: Mapping[str, Forecast],
    quick: Mapping[str, Forecast],
    look_closely: Callable[[str], Forecast],
    leading: int = 1,
) -> tuple[dict[str, Forecast], frozenset[str]]:
    """Return figures for every guess of `quick`, and the guesses whose figures are provisional.

    Close looks are dear, so only some guesses have had one. Those measure the bias of the quick
    estimate at this position, which is then taken out for the others: a control variate. Any guess
    that this puts among the `leading` rows gets a close look too.
    """
    looked = dict(close)
    while True:
        rest = _without_bias(looked, quick)
        rows = looked | rest
        leaders = sorted(rows, key=lambda guess: rows[guess].order)[:leading]
        unseen = [guess for guess in leaders if guess in rest and not rest[guess].exact]
        if not unseen:
            return rows, frozenset(guess for guess in rest if not rest[guess].exact)
        looked[unseen[0]] = look_closely(unseen[0])


def _without_bias(
    close: Mapping[str, Forecast], quick: Mapping[str, Forecast]
) -> dict[str, Forecast]:
    both = [guess for guess in close if guess in quick]

    def mean(forecasts: Mapping[str, Forecast]) -> tuple[float, float]:
        guesses = sum(forecasts[guess].expected_guesses for guess in both)
        return guesses / len(both), sum(forecasts[guess].win_chance for guess in both) / len(both)

    (close_guesses, close_chance), (quick_guesses, quick_chance) = mean(close), mean(quick)
    rows = {}
    for guess, own in quick.items():
        if guess in close:
            continue
        if not own.exact:
            # The quick estimate can show that a guess is risky, but not that it is safe.
            risk = max(0.0, round(quick_chance - own.win_chance, 3))
            expected = own.expected_guesses + close_guesses - quick_guesses
            own = Forecast.of(max(1.0, expected), max(0.0, close_chance - risk), exact=False)
        rows[guess] = own
    return rows
