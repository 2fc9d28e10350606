"""How a guess splits the candidates."""

from dataclasses import dataclass
from math import log2
from operator import mul
from typing import NamedTuple

import numpy as np

from unriddle.model import Clue, Codes, Position, Weights

SAMPLE = 2000


class Part(NamedTuple):
    clue: Clue
    size: int
    chance: float


class Split(NamedTuple):
    # Largest first. Empty if no candidate is known.
    parts: tuple[Part, ...]
    # Whether the sizes are estimates, scaled up from a sample.
    sampled: bool


@dataclass(frozen=True)
class Suggestion:
    guess: str
    expected_left: float
    worst: int
    bits: float
    could_win: bool


class Evidence(NamedTuple):
    """The secrets that guesses are judged on: every candidate, or a sample of them."""

    position: Position
    codes: Codes
    weights: Weights | None
    sampled: bool

    @classmethod
    def at(cls, position: Position, sample: Codes | None = None) -> "Evidence":
        if (listing := position.candidates.listed()) is not None:
            return cls(position, listing.codes, listing.weights, sampled=False)
        if sample is None:
            sample = position.candidates.sample(SAMPLE, position.seed)
        return cls(position, sample, None, sampled=True)

    def split(self, guess: str) -> Split:
        numbers, sizes, chances = self._parts(guess)
        parts = map(Part, map(self.position.game.rule.numbered, numbers), sizes, chances)
        return Split(tuple(sorted(parts, key=lambda part: -part.size)), self.sampled)

    def suggestion(self, guess: str) -> Suggestion:
        """The win is a part like any other."""
        _, sizes, chances = self._parts(guess)
        left, bits = sum(map(mul, sizes, chances)), abs(sum(map(mul, chances, map(log2, chances))))
        could_win = guess in self.position.candidates
        return Suggestion(guess, left, max(sizes, default=0), bits, could_win)

    def _parts(self, guess: str) -> tuple[list[int], list[int], list[float]]:
        """The number, size and chance of each clue."""
        if not len(self.codes):
            return [], [], []
        game = self.position.game
        clues = game.rule.numbers(game.alphabet.encode(guess), self.codes)
        numbers, counts = np.unique(clues, return_counts=True)
        weights = self.weights
        mass = counts if weights is None else np.bincount(numbers.searchsorted(clues), weights)
        sizes = counts.tolist()
        if self.sampled:
            whole = self.position.candidates.count().size
            sizes = [max(1, size * whole // len(clues)) for size in sizes]
        return numbers.tolist(), sizes, (mass / mass.sum()).tolist()


def split(position: Position, guess: str) -> Split:
    return Evidence.at(position).split(guess)
