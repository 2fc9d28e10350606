"""A sum as columns with carries, and what one or two columns allow.

Unknowns are numbered: first the letters, then the carry into each column and out of the last. The
values left for an unknown are a bit set. Carries can be negative, so theirs start at `floor`.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import product
from math import prod
from operator import itemgetter, mul
from typing import NamedTuple

from unriddle.alphametics.puzzle import Puzzle, Term
from unriddle.kernels.alphametics import workable

# As much as a person will go through; past it they argue from largest and smallest values.
_MOST_LETTERS = 3
_MOST_TRIALS = 1000
_MOST_CARRIES = 12
_LARGEST_MULTIPLE = 100


class Equation(NamedTuple):
    """sum(weight * letter) + constant + carry in = scale * carry out, for a run of columns."""

    columns: range  # From 0, the units.
    unknowns: tuple[int, ...]  # The letters, the carry in, the carry out.
    weights: tuple[int, ...]  # One for each unknown.
    constant: int
    pick: Callable[[Sequence[int]], tuple[int, ...]]  # What is left for its unknowns.


class Addition:
    def __init__(self, puzzle: Puzzle, terms: list[Term]) -> None:
        self.puzzle = puzzle
        self.letters = count = len(puzzle.letters)
        # A = B + C and A - B = C are both read as B + C = A.
        flip = sum(m for m, _ in terms) < 0
        self.terms = [(-m if flip else m, word) for m, word in terms]
        self.width = max(len(word) for _, word in terms)
        self._tallies: list[dict[str, int]] = [{} for _ in range(self.width)]
        for multiple, word in self.terms:
            for tally, symbol in zip(self._tallies, word[::-1], strict=False):
                tally[symbol] = tally.get(symbol, 0) + multiple
        self.singles = [self._equation(range(n, n + 1)) for n in range(self.width)]
        self.pairs = [self._equation(range(n, n + 2)) for n in range(self.width - 1)]

        ranges = [(0, 0)]
        for column in self.singles[:-1]:
            low, high = (carry + column.constant for carry in ranges[-1])
            low += puzzle.max_digit * sum(w for w in column.weights[:-2] if w < 0)
            high += puzzle.max_digit * sum(w for w in column.weights[:-2] if w > 0)
            low = -(-low // puzzle.base)
            ranges.append((low, max(low, high // puzzle.base)))
        ranges.append((0, 0))
        self.floor = [0] * count + [low for low, _ in ranges]
        self.start = puzzle.allowed() + [(2 << high - low) - 1 for low, high in ranges]

    def _equation(self, columns: range) -> Equation:
        weight: dict[int, int] = {}
        constant, unit = 0, 1
        for column in columns:
            for symbol, times in self._tallies[column].items():
                if symbol.isdigit():
                    constant += int(symbol) * times * unit
                else:
                    letter = self.puzzle.letters.index(symbol)
                    weight[letter] = weight.get(letter, 0) + times * unit
            unit *= self.puzzle.base
        weight = {letter: times for letter, times in weight.items() if times}
        weight |= {self.letters + columns.start: 1, self.letters + columns.stop: -unit}
        return Equation(
            columns, tuple(weight), tuple(weight.values()), constant, itemgetter(*weight)
        )

    def name(self, unknown: int) -> str:
        """A letter, or c1 for the carry out of the units column, c2 for the next, and so on."""
        letters = self.puzzle.letters
        return letters[unknown] if unknown < self.letters else f"c{unknown - self.letters}"

    def values(self, unknown: int, left: int) -> tuple[int, ...]:
        return members(left, self.floor[unknown])

    def adds_up(self, left: Sequence[int]) -> bool:
        """Whether the digits, which are all known, work with the carries that are left."""
        carry = 0
        for _, unknowns, weights, constant, _ in self.singles:
            digits = [left[letter].bit_length() - 1 for letter in unknowns[:-2]]
            carry, rest = divmod(sum(map(mul, weights, digits)) + constant + carry, -weights[-1])
            if rest or carry not in self.values(unknowns[-1], left[unknowns[-1]]):
                return False
        return True

    def is_small(self, sets: Sequence[int]) -> bool:
        """Whether a person would go through the ways to fill columns with these values left."""
        *sizes, carries, _ = map(int.bit_count, sets)
        few = len(sizes) - sizes.count(1) <= _MOST_LETTERS and prod(sizes) <= _MOST_TRIALS
        return few and carries <= _MOST_CARRIES and sets[-2] | sets[-1] < 2**64

    def ways(self, equation: Equation, sets: Sequence[int]) -> list[tuple[int, ...]]:
        """Every choice of values that satisfies the equation, with different digits."""
        return [
            way
            for way in product(*map(self.values, equation.unknowns, sets))
            if sum(map(mul, equation.weights, way)) + equation.constant == 0
            and len(set(way[:-2])) == len(way) - 2
        ]

    def by_ways(self, equation: Equation, sets: Sequence[int]) -> list[int]:
        """The values that appear in `ways`; all empty if there is none."""
        _, unknowns, weights, constant, _ = equation
        floors = self.floor[unknowns[-2]] + weights[-1] * self.floor[unknowns[-1]]
        return workable(weights, constant + floors, sets)

    def by_bounds(self, equation: Equation, sets: Sequence[int]) -> list[int]:
        """The values that the others' largest and smallest values can balance."""
        floor, spans = self.floor, []
        least = most = equation.constant
        for unknown, weight, left in zip(equation.unknowns, equation.weights, sets, strict=True):
            first, last = (left & -left).bit_length() - 1, left.bit_length() - 1
            reach = abs(weight) * (last - first)
            low = weight * (floor[unknown] + (first if weight > 0 else last))
            least, most = least + low, most + low + reach
            spans.append((weight, first, last, reach))
        if least > 0 or most < 0:
            return [0] * len(sets)
        kept, room = list(sets), min(most, -least)
        for place, (weight, first, last, reach) in enumerate(spans):
            if reach > room:
                up, down = (-least, most) if weight > 0 else (most, -least)
                top, bottom = min(last, first + up // abs(weight)), last - down // abs(weight)
                kept[place] &= (2 << top) - 1 & -1 << max(0, bottom)
        return kept


def addition_of(puzzle: Puzzle) -> Addition | None:
    """The puzzle's columns, if it is one equation of sums and differences."""
    relation, *others = puzzle.relations
    terms = None if others or relation.comparison != "=" else relation.terms(puzzle.base)
    if terms is None or any(abs(multiple) > _LARGEST_MULTIPLE for multiple, _ in terms):
        return None
    return Addition(puzzle, terms)


@lru_cache(maxsize=4096)
def members(bits: int, floor: int = 0) -> tuple[int, ...]:
    return tuple([n for n, bit in enumerate(f"{bits:b}"[::-1], floor) if bit == "1"])
