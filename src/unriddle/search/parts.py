"""How a guess splits the candidates."""

from math import log2
from operator import mul
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from unriddle.model import Board, Clue, Codes, Numbers, Weights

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


class Evidence(NamedTuple):
    """The secrets that guesses are judged on: every candidate, or a sample of them."""

    board: Board
    codes: Codes
    weights: Weights | None
    sampled: bool

    @classmethod
    def at(cls, board: Board, sample: Codes | None = None) -> "Evidence":
        if (listing := board.candidates.listed()) is not None:
            return cls(board, listing.codes, listing.weights, sampled=False)
        if sample is None:
            sample = board.candidates.sample(SAMPLE, board.seed)
        return cls(board, sample, None, sampled=True)

    def split(self, guess: str) -> Split:
        numbers, sizes, chances = self._parts(guess)
        parts = map(Part, map(self.board.game.rule.numbered, numbers), sizes, chances)
        return Split(tuple(sorted(parts, key=lambda part: -part.size)), self.sampled)

    def spread(self, guess: str) -> tuple[float, int, float]:
        """The secrets that a guess leaves on average and at worst, and its bits."""
        numbers, sizes, chances = self._parts(guess)
        rule = self.board.game.rule
        if len(rule.equals(guess)) > 1:
            # A win counts as leaving one secret, however many are equal to the guess.
            win = rule.number(rule.win)
            sizes = [1 if n == win else size for n, size in zip(numbers, sizes, strict=True)]
        bits = abs(sum(map(mul, chances, map(log2, chances))))
        left = sum(map(mul, sizes, chances))
        if self.sampled and sizes:
            # A sampled secret is always in its own part, where it stands for one and not for many.
            left = max(1, left + 1 - self.board.candidates.count().size / len(self.codes))
        return left, max(sizes, default=0), bits

    def likeliest(self, count: int) -> list[str]:
        """The heaviest candidates, or some of the sample."""
        space = self.board.candidates
        if (listing := space.listed()) is not None:
            return [listing[index] for index in listing.likeliest(count)]
        return list(dict.fromkeys(map(space.alphabet.decode, self.codes[: 4 * count])))[:count]

    def best_bets(self, count: int) -> list[str]:
        """The candidates that are likeliest to win at once."""
        game = self.board.game
        if (classes := game.rule.classes(self.codes)) is None:
            return self.likeliest(count)
        order = np.argsort(-np.bincount(classes)[classes], kind="stable")
        return list(map(game.alphabet.decode, self.codes[order[:count]]))

    def _parts(self, guess: str) -> tuple[list[int], list[int], list[float]]:
        """The number, size and chance of each clue."""
        if not len(self.codes):
            return [], [], []
        game = self.board.game
        clues = game.rule.numbers(game.alphabet.encode(guess), self.codes)
        numbers, part, counts = grouped(clues)
        weights = self.weights
        mass = counts if weights is None else np.bincount(part, weights)
        sizes = counts.tolist()
        if self.sampled:
            whole = self.board.candidates.count().size
            sizes = [max(1, size * whole // len(clues)) for size in sizes]
        return numbers.tolist(), sizes, (mass / mass.sum()).tolist()


def grouped(clues: Numbers) -> tuple[NDArray[Any], NDArray[np.intp], NDArray[np.intp]]:
    """The distinct numbers, each clue's place among them, and how often each occurs."""
    if clues.max() > 8 * len(clues):
        return np.unique(clues, return_inverse=True, return_counts=True)
    # Counting is several times as fast as sorting.
    counts = np.bincount(clues.astype(np.intp))
    numbers = np.flatnonzero(counts).astype(clues.dtype)
    return numbers, ((counts > 0).cumsum() - 1).take(clues.astype(np.intp)), counts[numbers]


def split(board: Board, guess: str) -> Split:
    return Evidence.at(board).split(guess)
