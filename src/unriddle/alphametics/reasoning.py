"""Works through a sum as a person would: the plainest deduction first, and cases when stuck."""

from collections.abc import Iterator
from operator import itemgetter
from typing import Literal, NamedTuple

from unriddle.alphametics.addition import Addition, Equation, members

Rule = Literal[
    "last digit",  # Other letters took the rest.
    "only letter",  # Every digit is needed, and one letter alone can take this one.
    "shared digits",  # Some letters need all of a few digits between them.
    "ways",  # Going through the ways to fill one or two columns.
    "bounds",  # The largest and smallest values in a column.
    "split",
    "case",
    "solution",
]

# The most cases that each grade allows. Past the last, a puzzle is HARDEST.
GRADES = {"easy": 0, "medium": 5, "hard": 15}
HARDEST = "fiendish"

# Costs in the units of the solver's budget.
_MOVE_COST = 3000
_LOOK_COST = 100
_READ_COST = 1500
_MOST_REMEMBERED = 50_000


class Deduction(NamedTuple):
    rule: Rule
    before: list[int]  # What was left for each unknown.
    changes: dict[int, int]  # What is now left for some. An empty set is a contradiction.
    about: tuple[int, ...] = ()  # The unknowns that it rests on.
    equation: Equation | None = None

    @property
    def fails(self) -> bool:
        return 0 in self.changes.values()


# The unknowns that were split on, and the value assumed for each.
Case = tuple[tuple[int, int], ...]

# A possible move, after its rank.
_Rank = tuple[int, int, float]
_Finding = tuple[_Rank, Rule, dict[int, int], tuple[int, ...], Equation | None]
# An equation, and what it gave for the values that were left each time it was read.
_Reading = tuple[Equation, dict[tuple[int, ...], _Finding | None]]
_NOTHING: _Finding = ((3, 0, 0), "split", {}, (), None)


def _ranked(
    rule: Rule,
    left: list[int],
    changes: dict[int, int],
    about: tuple[int, ...],
    equation: Equation | None = None,
) -> _Finding:
    """Contradictions first, then moves that settle something, then those that rule out most."""
    rank: _Rank
    if (least := min(map(int.bit_count, changes.values()))) <= 1:
        rank = least, sum([left[n].bit_count() > 1 for n in about]), 0
    else:
        share = min([now.bit_count() / left[n].bit_count() for n, now in changes.items()])
        rank = 2, len(equation.columns) if equation else 1, share
    return rank, rule, changes, about, equation


class Reasoner:
    def __init__(self, addition: Addition) -> None:
        self.addition = addition
        self.work = 0
        self.cases = 0
        self._singles: list[_Reading] = [(each, {}) for each in addition.singles]
        self._pairs: list[_Reading] = [(each, {}) for each in addition.pairs]
        self._remembered = 0

    def moves(self) -> Iterator[tuple[Case, Deduction, list[int]]]:
        """Each move of the whole argument, with its case and what is left after it."""
        addition = self.addition
        given = frozenset(map(addition.puzzle.letters.index, addition.puzzle.fixed))
        waiting: list[tuple[Case, Deduction | None, frozenset[int]]] = [((), None, given)]
        while waiting:
            case, move, settled = waiting.pop()
            move = move or self._next(addition.start, settled)
            while True:
                self.work += _MOVE_COST
                left, settled = self._after(move, settled)
                if move.rule == "split":
                    (unknown,) = move.about
                    self.cases += left[unknown].bit_count()
                    for bit in reversed(members(left[unknown])):
                        opening = Deduction("case", left, {unknown: 1 << bit})
                        value = bit + addition.floor[unknown]
                        waiting.append(((*case, (unknown, value)), opening, settled))
                yield case, move, left
                if move.fails or move.rule in ("split", "solution"):
                    break
                move = self._next(left, settled)

    def grade(self) -> str:
        """The grade of the moves so far; it can only rise."""
        return next((name for name, most in GRADES.items() if self.cases <= most), HARDEST)

    def _after(self, move: Deduction, settled: frozenset[int]) -> tuple[list[int], frozenset[int]]:
        left = move.before.copy()
        if move.fails:
            return left, settled
        for unknown, values in move.changes.items():
            left[unknown] = values
        letters = range(self.addition.letters)
        for letter in move.changes:
            if letter in letters and left[letter].bit_count() == 1:
                settled |= {letter}
                for other in letters:
                    if other != letter:
                        left[other] &= ~left[letter]
        return left, settled

    def _next(self, left: list[int], settled: frozenset[int]) -> Deduction:
        addition = self.addition
        letters = [letter for letter in range(addition.letters) if letter not in settled]
        if 0 in left[: addition.letters]:
            return Deduction("last digit", left, {left.index(0): 0}, (left.index(0),))
        if forced := [letter for letter in letters if not left[letter] & left[letter] - 1]:
            letter = min(forced, key=left.__getitem__)
            return Deduction("last digit", left, {letter: left[letter]}, (letter,))
        if not letters and addition.adds_up(left):
            return Deduction("solution", left, {})
        # Dearer kinds of reasoning are tried only while nothing is settled.
        best = self._by_columns(self._singles, left, _NOTHING)
        if best[0][0] > 1:
            best = min([best, *self._by_digits(left, letters)], key=itemgetter(0))
        if best[0][0] > 1:
            best = self._by_columns(self._pairs, left, best)
        if best is _NOTHING:
            return Deduction("split", left, {}, (self._to_split(left),))
        return Deduction(best[1], left, *best[2:])

    def _by_columns(self, readings: list[_Reading], left: list[int], best: _Finding) -> _Finding:
        if self._remembered > _MOST_REMEMBERED:
            self._remembered = 0
            for _, seen in self._singles + self._pairs:
                seen.clear()
        self.work += _LOOK_COST * len(readings)
        for equation, seen in readings:
            sets = equation.pick(left)
            if sets in seen:
                finding = seen[sets]
            else:
                finding = seen[sets] = self._read(equation, sets, left)
                self._remembered += 1
            if finding and finding[0] < best[0]:
                best = finding
        return best

    def _read(self, equation: Equation, sets: tuple[int, ...], left: list[int]) -> _Finding | None:
        self.work += _READ_COST
        rule: Rule = "ways"
        if self.addition.is_small(sets):
            kept = self.addition.by_ways(equation, sets)
        elif len(equation.columns) == 1:
            rule, kept = "bounds", self.addition.by_bounds(equation, sets)
        else:
            return None
        if tuple(kept) == sets:
            return None
        changes = {n: now for n, now in zip(equation.unknowns, kept, strict=True) if now != left[n]}
        return _ranked(rule, left, changes, equation.unknowns, equation)

    def _by_digits(self, left: list[int], letters: list[int]) -> Iterator[_Finding]:
        sets = [left[letter] for letter in letters]
        for digits in dict.fromkeys(sets):
            if digits.bit_count() > 3:
                continue
            inside = tuple([letter for letter in letters if not left[letter] & ~digits])
            if len(inside) < digits.bit_count():
                continue
            rivals = [n for n in letters if n not in inside and left[n] & digits]
            if len(inside) > digits.bit_count():
                yield _ranked("shared digits", left, {inside[0]: 0}, inside)
            elif rivals:
                yield _ranked("shared digits", left, {n: left[n] & ~digits for n in rivals}, inside)
        usable = contested = 0
        for digits in sets:
            contested |= usable & digits
            usable |= digits
        if usable.bit_count() < len(letters):
            yield _ranked("shared digits", left, {letters[0]: 0}, tuple(letters))
        elif usable.bit_count() == len(letters):
            for digit in members(usable & ~contested):
                taker = next(letter for letter in letters if left[letter] >> digit & 1)
                yield _ranked("only letter", left, {taker: 1 << digit}, tuple(letters))

    def _to_split(self, left: list[int]) -> int:
        """An unknown with few values, in columns that have few other unknowns."""
        letters = self.addition.letters
        pull = {letter: 1 for letter in range(letters) if left[letter].bit_count() > 1}
        for column in self.addition.singles:
            unknowns = [n for n in column.unknowns if left[n].bit_count() > 1]
            for n in unknowns:
                share = 10**6 * (3 if n < letters else 2) // len(unknowns) ** 2
                pull[n] = pull.get(n, 0) + share
        return min(pull, key=lambda n: left[n].bit_count() / pull[n])
