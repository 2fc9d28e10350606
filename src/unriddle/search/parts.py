"""How a guess splits the candidates."""

from dataclasses import dataclass
from math import log2
from operator import mul
from typing import NamedTuple

import numpy as np

from unriddle.core.alphabet import Codes
from unriddle.core.clue import Clue, numbered_clue
from unriddle.core.position import Position
from unriddle.core.space import Weights
from unriddle.kernels.scoring import clue_numbers

SAMPLE = 2000


class Part(NamedTuple):
    clue: Clue
    size: int
    chance: float


@dataclass(frozen=True)
class Split:
    # Largest first. Empty if no candidate is known.
    parts: tuple[Part, ...]
    # Whether the sizes are estimates, scaled up from a sample.
    sampled: bool


class Figures(NamedTuple):
    expected_left: float
    worst: int
    bits: float
    could_win: bool


@dataclass(frozen=True)
class Evidence:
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
        game = self.position.game
        numbers, sizes, chances = self._parts(guess)
        parts = [
            Part(numbered_clue(number, game.length, tiles=game.tiles), size, chance)
            for number, size, chance in zip(numbers, sizes, chances, strict=True)
        ]
        return Split(tuple(sorted(parts, key=lambda part: -part.size)), self.sampled)

    def figures(self, guess: str) -> Figures:
        """The winning clue is a part like any other."""
        numbers, sizes, chances = self._parts(guess)
        game = self.position.game
        if self.sampled or not numbers:
            could_win = guess in self.position.candidates
        else:  # The winning clue has the highest number.
            could_win = game.wins(numbered_clue(numbers[-1], game.length, tiles=game.tiles))
        bits = abs(sum(map(mul, chances, map(log2, chances))))
        return Figures(sum(map(mul, sizes, chances)), max(sizes, default=0), bits, could_win)

    def _parts(self, guess: str) -> tuple[list[int], list[int], list[float]]:
        """The number, size and chance of each clue."""
        if not len(self.codes):
            return [], [], []
        game = self.position.game
        clues = clue_numbers(game.alphabet.encode(guess), self.codes, tiles=game.tiles)
        numbers, counts = np.unique(clues, return_counts=True)
        weights = self.weights
        mass = counts if weights is None else np.bincount(numbers.searchsorted(clues), weights)
        sizes = counts.tolist()
        if self.sampled:
            whole = self.position.candidates.census().size
            sizes = [max(1, size * whole // len(clues)) for size in sizes]
        return numbers.tolist(), sizes, (mass / mass.sum()).tolist()


def split(position: Position, guess: str) -> Split:
    return Evidence.at(position).split(guess)
