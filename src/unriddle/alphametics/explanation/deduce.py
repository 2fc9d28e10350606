"""Finds the deduction that a person would see next in an alphametic sum.

This is constraint propagation, one step at a time. The *variables* are the sum's letters, blanks
and carries, by number. Each has a *domain*, the bit set of the values that it may still take, and
is *open* while that has several. A deduction narrows one domain. It does so either by a column (see
`column_rules`), or by the rule that letters take different digits.

A deduction that holds with some values left also holds with fewer. So whatever their order, the
deductions end in the same place, and the C++ code that grades a sum may use any order.

*Blanks* are the puzzle's ?s, which may repeat a digit. `Addition` holds the variables, with the
letters first, and an equation for each column. An equation's `link` is a second column that has
been substituted into it, if any.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from operator import itemgetter
from typing import Literal, NamedTuple

from unriddle.alphametics.bitsets import union
from unriddle.alphametics.explanation.addition import Addition, ColumnEquation
from unriddle.alphametics.explanation.column_rules import (
    linked_equations,
    narrow_by_bounds,
    narrow_by_parity,
    narrow_by_trial,
)

Reason = Literal[
    "last digit",  # The letter has no other digit left: a naked single, in Sudoku's terms.
    "only letter",  # Every digit is needed, and one letter alone can take this: a hidden single.
    "shared digits",  # Some letters need all of a few digits between them: a naked subset.
    "bounds",  # The largest and smallest values in a column.
    "parity",  # Odd and even in a column.
    "trial",  # Going through the ways to fill a column.
    "split",  # Nothing follows, so each value of the variable is to be tried.
    "case",  # One value of a split is supposed.
    "last case",  # All the other values of a split failed.
    "solution",  # Every digit is known, and the sum is right.
]

# How hard each kind of deduction is to see. Of two that achieve as much, the easier is told first.
_EFFORT: dict[Reason, int] = {
    "bounds": 0,
    "parity": 0,
    "trial": 1,
    "shared digits": 4,
    "only letter": 6,
}
# These are added for each other open variable of the column, and for an equation with a `link`.
_EFFORT_PER_OPEN_VARIABLE = 2
_EFFORT_OF_SECOND_COLUMN = 4
# The most letters that "shared digits" looks at together.
_MAX_GROUP = 3

# A deduction's *achievement* is the number of values that it leaves, capped at this. Lower is
# better: 0 is a contradiction, 1 settles the variable, and 2 only narrows it.
_ONLY_NARROWS = 2

# In choosing what to split on, a digit counts for more than a carry. The numbers are large so that
# whole-number division, which the C++ code can match exactly, loses little.
_DIGIT_INFLUENCE = 3_000_000
_CARRY_INFLUENCE = 2_000_000

# Costs in the units of the budget of work (see `budget`), of which 100,000,000 take about a second.
_APPLY_COST = 3000
_CACHE_LOOKUP_COST = 100
_RULE_COST = 1500

# Past this many entries the cache is emptied, to bound its memory.
_MAX_CACHED_COLUMNS = 50_000


class Deduction(NamedTuple):
    """One step of reasoning, which leaves a variable only some values."""

    reason: Reason
    variable: int  # -1 for a solution.
    kept: int  # The variable's new domain. An empty one is a contradiction.
    equation: ColumnEquation | None = None  # The column that it reads, if any.
    group: tuple[int, ...] = ()  # The other letters that it rests on, if it reads no column.

    @property
    def variables_read(self) -> tuple[int, ...]:
        """The variables whose domains it rests on, its own included. Some may come twice."""
        if self.equation is None:
            return (*self.group, self.variable)
        link = self.equation.link
        return self.equation.variables + (link.variables if link else ())

    @property
    def ends_branch(self) -> bool:
        """Whether it is a contradiction, a solution or a split, after which nothing is deduced."""
        return not self.kept or self.reason in ("split", "solution")


class Knowledge(NamedTuple):
    """All that has been worked out at one point of an explanation."""

    domains: tuple[int, ...]
    placed: frozenset[int]  # The letters whose digits have been stated, and taken from the rest.

    def known_values(self, addition: Addition) -> dict[int, int]:
        """Return the value of each variable that has only one. A letter must also be `placed`."""
        return {
            variable: addition.values(variable, domain)[0]
            for variable, domain in enumerate(self.domains)
            if domain.bit_count() == 1
            and (variable >= addition.letter_count or variable in self.placed)
        }


# A deduction's sort key: what it achieves, its effort, and the share of the domain that it leaves.
_Rank = tuple[int, int, float]
_Ranked = tuple[_Rank, Deduction]


class Reasoner:
    """Finds and applies deductions for one sum, and adds up their cost in `work`."""

    def __init__(self, addition: Addition) -> None:
        self.addition = addition
        self.work = 0
        letters, fixed = addition.puzzle.letters, addition.puzzle.fixed
        given = frozenset(letters.index(symbol) for symbol in fixed if symbol in letters)
        self.initial = Knowledge(tuple(addition.initial_domains), given)
        # The best deduction from a column, by its equation and the domains of its variables.
        self._cache: dict[tuple[ColumnEquation, tuple[int, ...]], _Ranked | None] = {}

    def apply(self, knowledge: Knowledge, deduction: Deduction) -> Knowledge:
        """Return what is known after a deduction. A letter's digit is taken from the others."""
        self.work += _APPLY_COST + len(knowledge.domains)
        domains, placed = list(knowledge.domains), knowledge.placed
        letter_count = self.addition.letter_count
        if deduction.variable < letter_count and deduction.kept.bit_count() == 1:
            placed |= {deduction.variable}
            for letter in range(letter_count):
                domains[letter] &= ~deduction.kept
        domains[deduction.variable] = deduction.kept
        return Knowledge(tuple(domains), placed)

    def next_deduction(self, knowledge: Knowledge) -> Deduction:
        """Return the best deduction to tell next, or else the solution or a split into cases."""
        addition, domains = self.addition, knowledge.domains
        letters = range(addition.letter_count)
        unplaced = [letter for letter in letters if letter not in knowledge.placed]
        if forced := [letter for letter in unplaced if domains[letter].bit_count() <= 1]:
            letter = min(forced, key=domains.__getitem__)  # An empty domain comes first.
            return Deduction("last digit", letter, domains[letter])
        if addition.is_solved(domains):
            return Deduction("solution", variable=-1, kept=1)

        found = self._best_of_each_column(addition.columns, domains)
        # Harder kinds of reasoning are tried only while no single column settles anything.
        if all(achievement == _ONLY_NARROWS for (achievement, _, _), _ in found):
            found += self._best_of_each_column(list(linked_equations(addition, domains)), domains)
            for deduction in _by_different_digits(domains, unplaced):
                found.append(_ranked(deduction, domains, extra_effort=0))
        if found:
            return min(found, key=itemgetter(0))[1]
        variable = self._variable_to_split(domains)
        return Deduction("split", variable, domains[variable])

    def rederive(self, deduction: Deduction, domains: Sequence[int]) -> int:
        """Return what the same reasoning leaves the deduction's variable, given these domains."""
        self.work += _RULE_COST
        if equation := deduction.equation:
            narrowed = self._narrow(deduction.reason, equation, equation.own_domains(domains))
            return narrowed[equation.variables.index(deduction.variable)]
        own = domains[deduction.variable]
        of_group = union(domains[letter] for letter in deduction.group)
        group_size = len(deduction.group)
        if deduction.reason == "shared digits" and of_group.bit_count() <= group_size:
            return own & ~of_group
        if deduction.reason == "only letter" and (own | of_group).bit_count() <= group_size + 1:
            return _digits_when_none_spare(own, of_group, group_size)
        return own

    def _narrow(self, rule: Reason, equation: ColumnEquation, own: Sequence[int]) -> list[int]:
        """Return what one of the three column rules leaves of an equation's own domains."""
        if rule == "bounds":
            return narrow_by_bounds(equation, own)
        if rule == "parity":
            return narrow_by_parity(equation, own)
        return narrow_by_trial(equation, own, self.addition.letters_in(equation))

    def _best_of_each_column(
        self, equations: list[ColumnEquation], domains: Sequence[int]
    ) -> list[_Ranked]:
        """Return the best deduction from each of the equations that gives any."""
        if len(self._cache) > _MAX_CACHED_COLUMNS:
            self._cache.clear()
        self.work += _CACHE_LOOKUP_COST * len(equations)
        found = []
        for equation in equations:
            own = equation.own_domains(domains)
            key = equation, own
            if key not in self._cache:
                deductions = self._column_deductions(equation, own, domains)
                self._cache[key] = min(deductions, key=itemgetter(0), default=None)
            if best := self._cache[key]:
                found.append(best)
        return found

    def _column_deductions(
        self, equation: ColumnEquation, own: tuple[int, ...], domains: Sequence[int]
    ) -> Iterator[_Ranked]:
        """Yield every deduction that the rules make from one column, whose domains are `own`."""
        rules: tuple[Reason, ...] = ("bounds", "parity", "trial")
        self.work += len(rules) * _RULE_COST
        is_open = [domain.bit_count() > 1 for domain in own]
        for rule in rules:
            for index, kept in enumerate(self._narrow(rule, equation, own)):
                # A contradiction is told of an open variable, if the column has one.
                if kept == own[index] or (not is_open[index] and any(is_open)):
                    continue
                # The carry out never counts: nobody needs it to see what a column ends in.
                other_open = sum(is_open[:-1])
                if index < len(own) - 1:
                    other_open -= 1
                effort = _EFFORT_PER_OPEN_VARIABLE * other_open
                if equation.link:
                    effort += _EFFORT_OF_SECOND_COLUMN
                # With nothing else open, working a digit out is as easy as bounding it.
                if rule == "trial" and not other_open:
                    effort -= _EFFORT["trial"]
                deduction = Deduction(rule, equation.variables[index], kept, equation)
                yield _ranked(deduction, domains, effort)

    def _variable_to_split(self, domains: Sequence[int]) -> int:
        """Return an open variable with few values, in columns that have few other open ones.

        native/alphametics/grade.hpp must make the same choice.
        """
        influence = {
            variable: 1 for variable, domain in enumerate(domains) if domain.bit_count() > 1
        }
        for equation in self.addition.columns:
            open_variables = [variable for variable in equation.variables if variable in influence]
            for variable in open_variables:
                weight = _CARRY_INFLUENCE if self.addition.is_carry(variable) else _DIGIT_INFLUENCE
                influence[variable] += weight // len(open_variables) ** 2
        return min(
            influence, key=lambda variable: domains[variable].bit_count() / influence[variable]
        )


def _ranked(deduction: Deduction, domains: Sequence[int], extra_effort: int) -> _Ranked:
    """Return the deduction with its sort key. The one with the least key is told first."""
    values_left = deduction.kept.bit_count()
    achievement = min(values_left, _ONLY_NARROWS)
    share_left = values_left / domains[deduction.variable].bit_count()
    return (achievement, _EFFORT[deduction.reason] + extra_effort, share_left), deduction


def _by_different_digits(domains: Sequence[int], letters: list[int]) -> Iterator[Deduction]:
    """Yield the "shared digits" and "only letter" deductions among these unplaced letters."""
    with_few_digits = [letter for letter in letters if domains[letter].bit_count() <= _MAX_GROUP]
    for size in range(2, _MAX_GROUP + 1):
        for group in combinations(with_few_digits, size):
            used_up = union(domains[letter] for letter in group)
            if used_up.bit_count() != size:
                continue
            for other in letters:
                if other not in group and domains[other] & used_up:
                    yield Deduction("shared digits", other, domains[other] & ~used_up, group=group)

    if union(domains[letter] for letter in letters).bit_count() > len(letters):
        return
    for letter in letters:
        others = tuple([other for other in letters if other != letter])
        of_others = union(domains[other] for other in others)
        kept = _digits_when_none_spare(domains[letter], of_others, len(others))
        if kept != domains[letter]:
            yield Deduction("only letter", letter, kept, group=others)


def _digits_when_none_spare(own: int, of_others: int, other_count: int) -> int:
    """Return what is left of a letter's domain when it and the others need every digit they have.

    It must take any digit that the others cannot. With two such digits, or with fewer digits than
    letters, nothing is left.
    """
    only_own = own & ~of_others
    if (own | of_others).bit_count() <= other_count or only_own.bit_count() > 1:
        return 0
    return only_own or own
