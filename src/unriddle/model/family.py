"""Small records that pass between a game and the code that searches it for good guesses.

A game states its traits in a `Family`, so that no caller has to infer them. A search returns a
`Shortlist` of guesses, and each guess is valued by a `Forecast`. *Candidates* are the secrets that
fit the clues so far.
"""

from typing import NamedTuple

from unriddle.model.alphabet import Codes

# Beyond this many decimal places, a figure depends on the order of floating-point sums.
_DECIMAL_PLACES = 10
# A rough allowance for the memory that one guess takes as a Python string in a list.
_BYTES_PER_GUESS = 200


class Forecast(NamedTuple):
    """How a game is expected to end after a guess, with the best later play that was found."""

    # The mean number of guesses to finish, including this one. A game that is lost counts as one
    # guess more than the limit.
    expected_guesses: float
    # The chance of winning within the limit on guesses, from 0 to 1.
    win_chance: float
    # Whether it is proved that no later play does better, with any legal guesses.
    exact: bool

    @classmethod
    def of(cls, expected_guesses: float, win_chance: float, exact: bool) -> "Forecast":
        """Return a forecast in plain Python types, rounded so that equal figures compare equal."""
        return cls(
            round(float(expected_guesses), _DECIMAL_PLACES),
            round(float(win_chance), _DECIMAL_PLACES),
            bool(exact),
        )

    @property
    def sort_key(self) -> tuple[float, float]:
        """A sort key that puts the best first: the likeliest to win, and then the quickest."""
        return -self.win_chance, self.expected_guesses


class Shortlist(NamedTuple):
    """The promising guesses that a search found."""

    # Distinct legal guesses, best first. The first must not depend on the number of threads.
    guesses: list[str]
    # The sample of candidates that they were compared on, if the candidates are too many to list.
    # It has a row of symbol numbers for each.
    sample: Codes | None = None

    def nbytes(self) -> int:
        """Return roughly how much memory the shortlist takes, for caches."""
        sample_bytes = 0 if self.sample is None else self.sample.nbytes
        return _BYTES_PER_GUESS * len(self.guesses) + sample_bytes


class Family(NamedTuple):
    """The traits that a kind of game shares, such as all word games or all peg games."""

    # Whether a guess must be among the game's listed guesses, as a word must be in the word list.
    guesses_must_be_listed: bool = False
    # Whether a game played elsewhere may have a secret that the game's list of secrets lacks.
    secrets_may_be_unlisted: bool = False
    # Whether the guesses are too many to search, so that strategies guess only candidates.
    candidates_only: bool = False
    # Whether reordering the positions, or renaming the symbols, leaves the sets of secrets and of
    # guesses as they are. That holds in Mastermind, and lets a search skip equivalent guesses.
    symmetric: bool = False
    # Whether the game finds promising guesses by a method of its own, `Game.own_search`.
    has_own_search: bool = False
