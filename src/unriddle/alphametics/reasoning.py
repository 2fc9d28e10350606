"""Finds the deduction that a person would see next in a sum.

A deduction that holds with some values left also holds with fewer. So whatever their order, the
deductions end in the same place, and the native grader can take them in any.
"""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import combinations
from operator import itemgetter, or_
from typing import Literal, NamedTuple

from unriddle.alphametics.addition import Addition, Equation, members

Reason = Literal[
    "last digit",  # Other letters took the rest.
    "only letter",  # Every digit is needed, and one letter alone can take this one.
    "shared digits",  # Some letters need all of a few digits between them.
    "bounds",  # The largest and smallest values in a column.
    "parity",
    "trial",  # Going through the ways to fill a column.
    "split",
    "case",
    "last case",  # All the others failed.
    "solution",
]

# How hard each is to see, beside 2 for each further open unknown in a column.
_EFFORT: dict[Reason, int] = {
    "bounds": 0,
    "parity": 0,
    "trial": 1,
    "shared digits": 4,
    "only letter": 6,
}
_LINK_EFFORT = 4
_LARGEST_GROUP = 3

# Costs in the units of the solver's budget.
_MOVE_COST = 3000
_LOOK_COST = 100
_READ_COST = 1500
_MOST_REMEMBERED = 50_000


class Deduction(NamedTuple):
    reason: Reason
    unknown: int
    kept: int  # The values that it leaves for the unknown. None at all is a contradiction.
    equation: Equation | None = None
    group: tuple[int, ...] = ()  # The letters that it rests on, if it reads no column.

    @property
    def about(self) -> tuple[int, ...]:
        if self.equation is None:
            return (*self.group, self.unknown)
        link = self.equation.link
        return self.equation.unknowns + (link.unknowns if link else ())


class Knowledge(NamedTuple):
    left: tuple[int, ...]  # The values left for each unknown.
    placed: frozenset[int]  # The letters whose digits have been stated, and taken from the rest.

    def known(self, addition: Addition) -> dict[int, int]:
        """The unknowns that have one value left. A letter counts once its digit has been stated."""
        return {
            n: addition.values(n, left)[0]
            for n, left in enumerate(self.left)
            if left.bit_count() == 1 and (n >= addition.letters or n in self.placed)
        }


# Contradictions first, then moves that settle something, each by effort and by what it leaves.
_Ranked = tuple[tuple[int, int, float], Deduction]


class Reasoner:
    def __init__(self, addition: Addition) -> None:
        self.addition = addition
        self.work = 0
        given = (addition.puzzle.letters.find(symbol) for symbol in addition.puzzle.fixed)
        self.start = Knowledge(tuple(addition.start), frozenset(given) - {-1})
        self._rules = {
            "bounds": addition.by_bounds,
            "parity": addition.by_parity,
            "trial": addition.by_trial,
        }
        self._seen: dict[tuple[Equation, tuple[int, ...]], _Ranked | None] = {}

    def after(self, so_far: Knowledge, move: Deduction) -> Knowledge:
        self.work += _MOVE_COST + len(so_far.left)
        left, placed = list(so_far.left), so_far.placed
        if move.unknown < self.addition.letters and move.kept.bit_count() == 1:
            placed |= {move.unknown}
            for letter in range(self.addition.letters):
                left[letter] &= ~move.kept
        left[move.unknown] = move.kept
        return Knowledge(tuple(left), placed)

    def next(self, so_far: Knowledge) -> Deduction:
        addition, left = self.addition, so_far.left
        letters = [letter for letter in range(addition.letters) if letter not in so_far.placed]
        if forced := [letter for letter in letters if left[letter].bit_count() <= 1]:
            letter = min(forced, key=left.__getitem__)
            return Deduction("last digit", letter, left[letter])
        if all(each.bit_count() == 1 for each in left[: addition.digits]) and addition.adds_up(
            left
        ):
            return Deduction("solution", -1, 1)
        found = self._by_columns(addition.columns, left)
        # Harder kinds of reasoning are tried only while nothing is settled.
        if all(rank[0] > 1 for rank, _ in found):
            found += self._by_columns(list(addition.linked(left)), left)
            found += [_ranked(move, left, 0) for move in _by_digits(left, letters)]
        if found:
            return min(found, key=itemgetter(0))[1]
        unknown = self._to_split(left)
        return Deduction("split", unknown, left[unknown])

    def again(self, move: Deduction, left: Sequence[int]) -> int:
        """What the same reasoning leaves for its unknown, from other values."""
        self.work += _READ_COST
        if equation := move.equation:
            kept = self._rules[move.reason](equation, equation.pick(left))
            return kept[equation.unknowns.index(move.unknown)]
        own, shared = left[move.unknown], reduce(or_, (left[n] for n in move.group), 0)
        if move.reason == "shared digits" and shared.bit_count() <= len(move.group):
            return own & ~shared
        if move.reason == "only letter" and (own | shared).bit_count() <= len(move.group) + 1:
            return _needed(own, shared, len(move.group))
        return own

    def _by_columns(self, equations: list[Equation], left: Sequence[int]) -> list[_Ranked]:
        if len(self._seen) > _MOST_REMEMBERED:
            self._seen.clear()
        self.work += _LOOK_COST * len(equations)
        found = []
        for equation in equations:
            key = equation, equation.pick(left)
            if key not in self._seen:
                self._seen[key] = min(self._read(*key, left), key=itemgetter(0), default=None)
            if best := self._seen[key]:
                found.append(best)
        return found

    def _read(
        self, equation: Equation, sets: tuple[int, ...], left: Sequence[int]
    ) -> Iterator[_Ranked]:
        self.work += 3 * _READ_COST
        is_open = [each.bit_count() > 1 for each in sets]
        for reason in "bounds", "parity", "trial":
            for place, kept in enumerate(self._rules[reason](equation, sets)):
                if kept != sets[place] and (is_open[place] or not any(is_open)):
                    # Nobody needs the carry out to see what a column ends in.
                    others = sum(is_open[:-1]) - (place < len(sets) - 1)
                    effort = 2 * others + _LINK_EFFORT * bool(equation.link)
                    # With nothing else open, working a digit out is as easy as bounding it.
                    effort -= reason == "trial" and not others
                    move = Deduction(reason, equation.unknowns[place], kept, equation)
                    yield _ranked(move, left, effort)

    def _to_split(self, left: Sequence[int]) -> int:
        """An unknown with few values, in columns that have few other unknowns."""
        digits = self.addition.digits
        pull = {n: 1 for n, values in enumerate(left) if values.bit_count() > 1}
        for column in self.addition.columns:
            unknowns = [n for n in column.unknowns if n in pull]
            for n in unknowns:
                pull[n] += 10**6 * (3 if n < digits else 2) // len(unknowns) ** 2
        return min(pull, key=lambda n: left[n].bit_count() / pull[n])


def _ranked(move: Deduction, left: Sequence[int], effort: int) -> _Ranked:
    count = move.kept.bit_count()
    share = count / left[move.unknown].bit_count()
    return (min(count, 2), effort + _EFFORT[move.reason], share), move


def _by_digits(left: Sequence[int], letters: list[int]) -> Iterator[Deduction]:
    few = [letter for letter in letters if left[letter].bit_count() <= _LARGEST_GROUP]
    for size in range(2, _LARGEST_GROUP + 1):
        for group in combinations(few, size):
            shared = reduce(or_, (left[letter] for letter in group))
            for other in letters if shared.bit_count() == size else ():
                if other not in group and left[other] & shared:
                    yield Deduction("shared digits", other, left[other] & ~shared, group=group)
    if reduce(or_, (left[letter] for letter in letters), 0).bit_count() <= len(letters):
        for letter in letters:
            group = tuple([other for other in letters if other != letter])
            kept = _needed(left[letter], reduce(or_, (left[n] for n in group), 0), len(group))
            if kept != left[letter]:
                yield Deduction("only letter", letter, kept, group=group)


def _needed(own: int, shared: int, others: int) -> int:
    """With no digit to spare, a letter must take any that the others cannot."""
    alone = own & ~shared
    return 0 if (own | shared).bit_count() <= others or len(members(alone)) > 1 else alone or own
