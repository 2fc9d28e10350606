"""A sum as columns with carries, and what one column allows.

Unknowns are numbered: the letters, the blanks, and then the carry into each column and out of the
last. The values left for an unknown are a bit set. Carries can be negative, so theirs start at
`floor`. A borrow is the carry of the same sum read as an addition.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from math import prod
from operator import mul
from typing import NamedTuple

from unriddle.alphametics.puzzle import Puzzle, Term, name_of
from unriddle.kernels.alphametics import workable

# As much as a person will go through; past it they argue from largest and smallest values.
MOST_WAYS = 6
_MOST_TRIALS = 1000
_MOST_CARRIES = 12
_LARGEST_MULTIPLE = 100


class Equation(NamedTuple):
    """sum(weight * place in its set) + constant = 0, for one column."""

    column: int  # From 0, the units.
    unknowns: tuple[int, ...]  # Rising, so the last two are the carries in and out.
    weights: tuple[int, ...]
    constant: int
    # Another column, which tied two of this one's digits together so that they cancelled.
    link: "Equation | None" = None

    def pick(self, left: Sequence[int]) -> tuple[int, ...]:
        return tuple([left[unknown] for unknown in self.unknowns])


class Addition:
    def __init__(self, puzzle: Puzzle, terms: list[Term]) -> None:
        self.puzzle = puzzle
        self.letters, self.digits = len(puzzle.letters), len(puzzle.unknowns)
        # A = B + C and A - B = C are both read as B + C = A.
        self.sign = -1 if sum(m for m, _ in terms) < 0 else 1
        self.width = max(len(word) for _, word in terms)
        stacks: list[list[Term]] = [[] for _ in range(self.width)]
        for multiple, word in terms:
            for stack, symbol in zip(stacks, word[::-1], strict=False):
                stack.append((multiple * self.sign, symbol))
        self.floor = [0] * (self.digits + 1)
        self.start = [*puzzle.allowed(), 1]
        self.columns = [self._column(*each) for each in enumerate(stacks)]

    def _column(self, column: int, stack: list[Term]) -> Equation:
        """Also sets the range of the carry out of it, as one would before cancelling anything."""
        base, number = self.puzzle.base, self.puzzle.unknowns.index
        constant = self.floor[-1] + sum([int(c) * m for m, c in stack if c <= "9"])
        low, high = constant, constant + self.start[-1].bit_length() - 1
        tally: dict[int, int] = {}
        for multiple, unknown in [(m, number(c)) for m, c in stack if c > "9"]:
            tally[unknown] = tally.get(unknown, 0) + multiple
            most = multiple * (self.puzzle.max_digit if unknown < self.letters else base - 1)
            low, high = (low, high + most) if most > 0 else (low + most, high)
        low, high = (0, 0) if column == self.width - 1 else (-(-low // base), high // base)
        self.floor.append(low)
        self.start.append((2 << max(0, high - low)) - 1)
        weights = {unknown: weight for unknown, weight in sorted(tally.items()) if weight}
        weights |= {self.digits + column: 1, self.digits + column + 1: -base}
        return Equation(column, tuple(weights), tuple(weights.values()), constant - base * low)

    def name(self, unknown: int) -> str:
        """For programs: c1 is the carry out of the units column, c2 the next, and so on."""
        if unknown < self.digits:
            return name_of(self.puzzle.unknowns[unknown])
        return f"c{unknown - self.digits}"

    def values(self, unknown: int, left: int) -> tuple[int, ...]:
        return members(left, self.floor[unknown])

    def adds_up(self, left: Sequence[int]) -> bool:
        """Whether the digits, which are all known, work with the carries that are left."""
        carry = 0
        for _, unknowns, weights, constant, _ in self.columns:
            digits = [left[unknown].bit_length() - 1 for unknown in unknowns[:-2]]
            carry, rest = divmod(sum(map(mul, weights, digits)) + constant + carry, -weights[-1])
            if rest or carry < 0 or not left[unknowns[-1]] >> carry & 1:
                return False
        return True

    def ways(self, equation: Equation, sets: Sequence[int]) -> Iterator[tuple[int, ...]]:
        """Every choice from the sets that satisfies the equation, equal letters included."""
        _, _, weights, constant, _ = equation
        for way in product(*map(members, sets[:-1])):
            carry, rest = divmod(sum(map(mul, weights, way)) + constant, -weights[-1])
            if not rest and carry >= 0 and sets[-1] >> carry & 1:
                yield (*way, carry)

    def letters_in(self, equation: Equation) -> int:
        """How many of its first unknowns must differ."""
        return sum([unknown < self.letters for unknown in equation.unknowns])

    def by_trial(self, equation: Equation, sets: Sequence[int]) -> list[int]:
        """The values that some way uses, if there are two open digits, or three and few ways."""
        *sizes, carries, _ = map(int.bit_count, sets)
        unknown = len(sizes) - sizes.count(1)
        few = unknown < 3 or (unknown == 3 and prod(sizes) <= _MOST_TRIALS)
        if not few or carries > _MOST_CARRIES or (sets[-2] | sets[-1]) >> 64:
            return list(sets)
        most = MOST_WAYS if unknown == 3 else 0
        return workable(equation.weights, equation.constant, sets, self.letters_in(equation), most)

    def by_bounds(self, equation: Equation, sets: Sequence[int]) -> list[int]:
        """The values that the others' largest and smallest values can balance."""
        return [
            left & (2 << high) - 1 & -1 << max(0, low) if high >= 0 else 0
            for left, (low, high) in zip(sets, balancing(equation, sets), strict=True)
        ]

    def by_parity(self, equation: Equation, sets: Sequence[int]) -> list[int]:
        """Where all open unknowns but one are doubled, whether that one is odd or even."""
        kept, total, odd = list(sets), equation.constant, []
        for place, (weight, left) in enumerate(zip(equation.weights, sets, strict=True)):
            if left.bit_count() == 1:
                total += weight * (left.bit_length() - 1)
            elif weight % 2:
                odd.append(place)
        if len(odd) == 1:
            evens = 4 ** sets[odd[0]].bit_length() // 3
            kept[odd[0]] &= evens << total % 2
        return [0] * len(sets) if total % 2 and not odd else kept

    def linked(self, left: Sequence[int]) -> Iterator[Equation]:
        """Each column without two digits that another ties together, as N = E + 1 does."""
        for link in self.columns:
            pair = [n for n in link.unknowns if left[n].bit_count() > 1]
            if len(pair) != 2 or pair[1] >= self.digits:
                continue
            tied = dict(zip(link.unknowns, link.weights, strict=True))
            first, second = tied.pop(pair[0]), tied.pop(pair[1])
            known = link.constant + sum(w * (left[n].bit_length() - 1) for n, w in tied.items())
            for column in self.columns:
                rest = dict(zip(column.unknowns, column.weights, strict=True))
                times, odd = divmod(rest.pop(pair[0], 0), first)
                if times and not odd and rest.pop(pair[1], 0) == times * second and column != link:
                    constant = column.constant - times * known
                    yield Equation(column.column, tuple(rest), tuple(rest.values()), constant, link)


def balancing(equation: Equation, sets: Sequence[int]) -> list[tuple[int, int]]:
    """For each unknown, the least and most that the others' extremes can balance."""
    spans = []
    least = most = equation.constant
    for weight, left in zip(equation.weights, sets, strict=True):
        ends = weight * ((left & -left).bit_length() - 1), weight * (left.bit_length() - 1)
        low, high = ends if weight > 0 else ends[::-1]
        least, most = least + low, most + high
        spans.append((weight, low, high))
    return [
        (-((most - high) // weight), (low - least) // weight)
        if weight > 0
        else (-((low - least) // -weight), (most - high) // -weight)
        for weight, low, high in spans
    ]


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
