"""What kind of game a game is, so that no caller has to infer it."""

from collections.abc import Callable, Sequence
from math import inf
from typing import TYPE_CHECKING, NamedTuple

from unriddle.model.alphabet import Codes

if TYPE_CHECKING:
    from unriddle.model.position import Position


class Forecast(NamedTuple):
    """What a guess comes to, with the best play that was found after it."""

    # This guess included. A game that is lost counts one guess more than the limit.
    expected_guesses: float
    win_chance: float
    # Whether it is proved that no later play does better.
    exact: bool

    @property
    def order(self) -> tuple[float, float]:
        """Lower is better: win if you can, and only then be quick."""
        return -self.win_chance, self.expected_guesses


class Shortlist(NamedTuple):
    """What a strategy returns."""

    # Distinct legal guesses, best first; at least one. The first must not depend on how many
    # were asked for, nor on the number of threads.
    guesses: list[str]
    # Candidates drawn to judge them, where the candidates cannot be listed.
    sample: Codes | None = None
    # As in a Tree.
    proof: str = "none"
    # For the first few guesses, where the strategy looked ahead.
    forecasts: Sequence[Forecast] = ()
    # Whether it is proved that no guess that may be suggested beats the first.
    settled: bool = False

    def nbytes(self) -> int:
        return 200 * len(self.guesses) + (0 if self.sample is None else self.sample.nbytes)


class Family(NamedTuple):
    # Whether a guess must be among the game's guesses, as a word must be in the list.
    listed_only: bool = False
    # Whether a game played elsewhere may have a secret that the list lacks.
    incomplete: bool = False
    # Whether the guesses are too many to search, so that strategies keep to the candidates.
    candidates_only: bool = False
    # Whether every permutation of positions, and of symbols, preserves secrets and guesses.
    symmetric: bool = False
    # The most bits that a guess settles, on average over a long game.
    pace: float = inf
    # Its own search for the best few guesses on some threads, where `auto` cannot look ahead.
    search: "Callable[[Position, int, int], Shortlist] | None" = None
    # Where that search plays better than looking ahead would.
    prefers_search: "Callable[[Position], bool] | None" = None
