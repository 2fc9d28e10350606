"""How a guess splits the candidates."""

from math import log2
from operator import mul
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from unriddle.model import Clue, Codes, Forecast, Numbers, Position, Weights

SAMPLE = 2000
# Late guesses can settle more than their bits suggest, because a win needs no further guess.
_PACE = 1.25
# Games vary in length by about this times the square root of their mean.
_SPREAD = 0.4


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

    def spread(self, guess: str) -> tuple[float, int, float]:
        """The secrets that a guess leaves on average and at worst, and its bits."""
        numbers, sizes, chances = self._parts(guess)
        rule = self.position.game.rule
        if len(rule.equals(guess)) > 1:
            # A win counts as leaving one secret, however many are equal to the guess.
            win = rule.number(rule.win)
            sizes = [1 if n == win else size for n, size in zip(numbers, sizes, strict=True)]
        bits = abs(sum(map(mul, chances, map(log2, chances))))
        return sum(map(mul, sizes, chances)), max(sizes, default=0), bits

    def likeliest(self, count: int) -> list[str]:
        """The heaviest candidates, or some of the sample."""
        space = self.position.candidates
        if (listing := space.listed()) is not None:
            return [listing[index] for index in listing.likeliest(count)]
        return list(dict.fromkeys(map(space.alphabet.decode, self.codes[: 4 * count])))[:count]

    def best_bets(self, count: int) -> list[str]:
        """The candidates that are likeliest to win at once."""
        game = self.position.game
        if (classes := game.rule.classes(self.codes)) is None:
            return self.likeliest(count)
        order = np.argsort(-np.bincount(classes)[classes], kind="stable")
        return list(map(game.alphabet.decode, self.codes[order[:count]]))

    def pace(self, good_guess: str) -> float:
        """The bits that each later guess should settle."""
        return min(_PACE * max(1.0, self.spread(good_guess)[2]), self.position.game.family.pace)

    def estimate(self, guess: str, pace: float) -> Forecast:
        """From the parts alone. docs/methods.md gives the formula."""
        position, game = self.position, self.position.game
        left = None if position.won else position.guesses_left
        if not len(self.codes):
            return Forecast(1.0 + (left == 1), float(left is None), exact=False)
        clues = game.rule.numbers(game.alphabet.encode(guess), self.codes)
        weights = np.ones(len(clues)) if self.weights is None else self.weights.astype(float)
        if (classes := game.rule.classes(self.codes)) is not None:
            # Equal secrets in one part are won together, like one heavier secret.
            pairs = clues.astype(np.int64) << 32 | classes
            _, firsts, merged = np.unique(pairs, return_index=True, return_inverse=True)
            clues, weights = clues[firsts], np.bincount(merged, weights).astype(float)
        numbers, part, sizes = _grouped(clues)
        if self.sampled:
            weights *= max(1, position.candidates.count().size / len(clues))
        mass, heaviest = np.bincount(part, weights), np.zeros(len(numbers))
        # What a sampled secret weighs is the number of secrets that it stands for.
        each = np.ones(len(clues)) if self.sampled else weights
        np.maximum.at(heaviest, part, each)
        bits = np.log2(mass) - np.bincount(part, weights * np.log2(each)) / mass
        more = 2 - heaviest / mass + np.maximum(0, bits - 1) / pace * (left != 2)
        found = np.full(len(more), float(left is None))
        if left:
            curve = (1 + np.tanh((left - 0.5 - more) / (_SPREAD * np.sqrt(more)))) / 2
            more = np.minimum(more, left)
            found = np.where(
                (left <= 2) | (sizes < left) & (not self.sampled), np.minimum(1, left - more), curve
            )
        won = numbers == game.rule.number(game.rule.win)
        more[won], found[won] = 0, left != 0
        # Rounded, so that equal guesses tie on every machine.
        expected, chance = (round(float(x @ mass / mass.sum()), 10) for x in (1 + more, found))
        exact = not self.sampled and (left in (1, 2) or int(sizes.max()) <= 2)
        chance = chance if exact or left in (1, 2) else round(chance, 3)
        if self.sampled and left and guess in position.candidates:
            chance = max(chance, 1 / max(1, position.candidates.count().size))
        return Forecast(expected, chance, exact)

    def _parts(self, guess: str) -> tuple[list[int], list[int], list[float]]:
        """The number, size and chance of each clue."""
        if not len(self.codes):
            return [], [], []
        game = self.position.game
        clues = game.rule.numbers(game.alphabet.encode(guess), self.codes)
        numbers, part, counts = _grouped(clues)
        weights = self.weights
        mass = counts if weights is None else np.bincount(part, weights)
        sizes = counts.tolist()
        if self.sampled:
            whole = self.position.candidates.count().size
            sizes = [max(1, size * whole // len(clues)) for size in sizes]
        return numbers.tolist(), sizes, (mass / mass.sum()).tolist()


def _grouped(clues: Numbers) -> tuple[NDArray[Any], NDArray[np.intp], NDArray[np.intp]]:
    """The distinct numbers, each clue's place among them, and how often each occurs."""
    if clues.max() > 8 * len(clues):
        return np.unique(clues, return_inverse=True, return_counts=True)
    # Counting is several times as fast as sorting.
    counts = np.bincount(clues.astype(np.intp))
    numbers = np.flatnonzero(counts).astype(clues.dtype)
    return numbers, ((counts > 0).cumsum() - 1).take(clues.astype(np.intp)), counts[numbers]


def split(position: Position, guess: str) -> Split:
    return Evidence.at(position).split(guess)
