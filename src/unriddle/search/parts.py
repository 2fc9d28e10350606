"""Shows how a guess splits the candidates, which are the secrets that fit the clues so far.

A *part* is the set of candidates that give a guess the same clue, so it is what would remain after
that clue. In Mastermind, RRRR splits the 1,296 secrets into parts of 625, 500, 150, 20 and 1.

Where the candidates are too many to list, a random sample is split, and its sizes are scaled up.

A secret's *weight* is how likely it is, relative to the others. For speed, each clue is handled as
a number, which the game's rule can decode.
"""

from math import log2
from operator import mul
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from unriddle.model import Board, Clue, ClueNumbers, Codes, Weights

# A sample may repeat a secret, so this many times as many are read as are wanted.
_SPARE_FOR_REPEATS = 4
# Clues are counted in an array, not sorted, if it needs at most this many slots for each clue.
_MAX_SLOTS_PER_CLUE = 8


class Part(NamedTuple):
    """A clue that a guess may earn, how many candidates give it, and their share of the weight."""

    clue: Clue
    size: int
    chance: float


class Split(NamedTuple):
    """All the parts of one guess."""

    # Largest first. Empty if no candidate is known.
    parts: tuple[Part, ...]
    # Whether the sizes are estimates, scaled up from a sample.
    sampled: bool


class CandidateSample(NamedTuple):
    """The secrets that guesses are judged on: every candidate of a board, or a sample of them."""

    board: Board
    # One row of symbol numbers for each secret.
    codes: Codes
    # How likely each is relative to the others, or None if they are equally likely.
    weights: Weights | None
    sampled: bool

    @classmethod
    def at(cls, board: Board, sample: Codes | None = None) -> "CandidateSample":
        """Return all the candidates if they can be listed, or else `sample` or a new sample."""
        listing = board.candidates.to_listing()
        if listing is not None:
            return cls(board, listing.codes, listing.weights, sampled=False)
        if sample is None:
            sample = board.candidates.sample(board.candidates.sample_size, board.seed)
        return cls(board, sample, None, sampled=True)

    def split(self, guess: str) -> Split:
        """Return the parts into which a guess splits these secrets."""
        clue_numbers, sizes, chances = self._count_clues(guess)
        clues = map(self.board.game.rule.decode_clue, clue_numbers)
        parts = sorted(map(Part, clues, sizes, chances), key=lambda part: -part.size)
        return Split(tuple(parts), self.sampled)

    def split_statistics(self, guess: str) -> tuple[float, int, float]:
        """Return how many secrets a guess leaves on average and at worst, and its clue's entropy.

        The entropy is in bits. Where clues are by chance, only the part of it that tells something
        about the secret is counted, which is the mutual information.
        """
        clue_numbers, sizes, chances = self._count_clues(guess)
        rule = self.board.game.rule
        if len(rule.secrets_won_by(guess)) > 1:
            # A guess may win for several secrets, as 1+2=3 does for 2+1=3 in commutative Nerdle.
            # A win counts as leaving one secret all the same.
            win = rule.encode_clue(rule.win)
            sizes = [
                1 if number == win else size
                for number, size in zip(clue_numbers, sizes, strict=True)
            ]
        bits = abs(sum(map(mul, chances, map(log2, chances))))
        if rule.by_chance and sizes:
            bits = max(0.0, bits - self._bits_of_noise(guess))
        expected_left = sum(map(mul, sizes, chances))
        if self.sampled and sizes:
            scale = self.board.candidates.count().size / len(self.codes)
            # A sampled secret is always in its own part, where it was scaled up like the others.
            # But it stands only for itself, so count it as 1 and not as `scale`.
            expected_left = max(1, expected_left + 1 - scale)
        return expected_left, max(sizes, default=0), bits

    def likeliest(self, count: int) -> list[str]:
        """Return the `count` heaviest candidates, or up to `count` distinct sampled ones."""
        candidates = self.board.candidates
        listing = candidates.to_listing()
        if listing is not None:
            return [listing[index] for index in listing.likeliest(count)]
        drawn = map(candidates.alphabet.decode, self.codes[: _SPARE_FOR_REPEATS * count])
        return list(dict.fromkeys(drawn))[:count]

    def likeliest_winners(self, count: int) -> list[str]:
        """Return the candidates that are likeliest to win at once.

        Where one guess wins for a whole class of equal secrets, the largest classes come first.
        """
        game = self.board.game
        # In commutative Nerdle, 1+2=3 and 2+1=3 share a class. Most games give None.
        classes = game.rule.class_numbers(self.codes)
        if classes is None:
            return self.likeliest(count)
        class_sizes = np.bincount(classes)[classes]
        order = np.argsort(-class_sizes, kind="stable")
        return list(map(game.alphabet.decode, self.codes[order[:count]]))

    def _count_clues(self, guess: str) -> tuple[list[int], list[int], list[float]]:
        """Return three lists with an item for each part: its clue's number, size and chance."""
        if not len(self.codes):
            return [], [], []
        game = self.board.game
        clues = game.rule.score_many(game.alphabet.encode(guess), self.codes)
        if game.rule.by_chance:
            return self._count_shown_clues(clues)
        clue_numbers, part_of_secret, counts = group_by_clue(clues)
        part_weights = counts if self.weights is None else np.bincount(part_of_secret, self.weights)
        sizes = counts.tolist()
        if self.sampled:
            candidate_count = self.board.candidates.count().size
            sizes = [max(1, size * candidate_count // len(clues)) for size in sizes]
        return clue_numbers.tolist(), sizes, (part_weights / part_weights.sum()).tolist()

    def _count_shown_clues(
        self, true_clues: ClueNumbers
    ) -> tuple[list[int], list[int], list[float]]:
        """Return what `_count_clues` does where clues are by chance, so that parts overlap."""
        distinct, group_of_secret, counts = group_by_clue(true_clues)
        group_weights = np.bincount(group_of_secret, self.weights)
        shown, chances = self.board.game.rule.outcomes(distinct)
        groups, _ = possible = np.nonzero(chances)
        clue_numbers, part_of_outcome, _ = group_by_clue(shown[possible])
        sizes = np.bincount(part_of_outcome, counts[groups]).astype(int)
        part_weights = np.bincount(part_of_outcome, group_weights[groups] * chances[possible])
        return clue_numbers.tolist(), sizes.tolist(), (part_weights / part_weights.sum()).tolist()

    def _bits_of_noise(self, guess: str) -> float:
        """Return the entropy that a guess's clue would still have if the secret were known."""
        game = self.board.game
        true_clues = game.rule.score_many(game.alphabet.encode(guess), self.codes)
        distinct, group_of_secret, _ = group_by_clue(true_clues)
        chances = game.rule.outcomes(distinct).chances
        entropies = -(chances * np.log2(np.where(chances > 0, chances, 1))).sum(axis=1)
        return float(np.average(entropies[group_of_secret], weights=self.weights))


def group_by_clue(clues: ClueNumbers) -> tuple[NDArray[Any], NDArray[np.intp], NDArray[np.intp]]:
    """Return the distinct clue numbers, each clue's index among them, and the count of each.

    So [7, 2, 7] gives [2, 7], [1, 0, 1] and [1, 2], as `np.unique` does. For small numbers this
    counts instead of sorting, which is several times as fast.
    """
    if clues.max() > _MAX_SLOTS_PER_CLUE * len(clues):
        return np.unique(clues, return_inverse=True, return_counts=True)
    slots = clues.astype(np.intp)
    counts = np.bincount(slots)
    distinct = np.flatnonzero(counts).astype(clues.dtype)
    index_of_slot = (counts > 0).cumsum() - 1
    return distinct, index_of_slot.take(slots), counts[distinct]


def split(board: Board, guess: str) -> Split:
    """Return the parts into which a guess splits the board's candidates."""
    return CandidateSample.at(board).split(guess)
