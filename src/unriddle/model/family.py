"""What kind of game a game is, so that no caller has to infer it."""

from typing import NamedTuple

from unriddle.model.alphabet import Codes


class Forecast(NamedTuple):
    """What a guess comes to, with the best play that was found after it."""

    # This guess included. A game that is lost counts one guess more than the limit.
    expected_guesses: float
    win_chance: float
    # Whether it is proved that no later play does better, with any legal guesses.
    exact: bool

    @classmethod
    def of(cls, expected_guesses: float, win_chance: float, exact: bool) -> "Forecast":
        """Return a forecast without the digits that depend on the order of floating-point sums."""
        return cls(round(float(expected_guesses), 10), round(float(win_chance), 10), bool(exact))

    @property
    def order(self) -> tuple[float, float]:
        """Lower is better: win if you can, and only then be quick."""
        return -self.win_chance, self.expected_guesses


class Shortlist(NamedTuple):
    """The guesses that a search found."""

    # Distinct and legal, best first. The first must not depend on the number of threads.
    guesses: list[str]
    # Candidates drawn to judge them, where the candidates cannot be listed.
    sample: Codes | None = None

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
    # Whether the game overrides `Game.own_search`.
    has_own_search: bool = False
