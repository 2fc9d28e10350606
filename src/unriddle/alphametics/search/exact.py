"""Decides whether a relation of an alphametic, such as AB^C > DE, holds for given digits.

This defines what counts as a solution. The native search works in machine numbers, and leaves to
this module whatever those cannot settle.

Numbers are exact integers and fractions, up to `util.limits.MAX_NUMBER_BITS`. Past that they are
known only as intervals, and a comparison that the intervals cannot settle raises TooLarge.

A `Relation` is two sides in postfix order, with a comparison between them. A *word* is a number
written in letters. The *budget* bounds the work, and 100,000,000 units take about a second.
"""

import decimal
from collections.abc import Mapping

from unriddle.alphametics.budget import BudgetSpent
from unriddle.alphametics.puzzle import Relation
from unriddle.alphametics.search import intervals
from unriddle.alphametics.search.intervals import Interval, as_interval
from unriddle.util import arithmetic
from unriddle.util.arithmetic import Number, evaluate_postfix, read_number, too_many_bits
from unriddle.util.errors import TooLarge

# The price of one operation, in units of the budget.
_EXACT_COST = 300
_INTERVAL_COST = 20_000
# Dividing and cancelling take time that grows with the square of the length, so an exact result
# costs one more unit for so many of its bits squared.
_SQUARED_BITS_PER_UNIT = 10_000

_Value = Number | Interval


class RelationChecker:
    """Works out relations, and takes the cost of each operation from its `budget`."""

    def __init__(self, base: int, budget: int) -> None:
        self.base = base
        self.budget = budget

    def holds(self, relation: Relation, digit_table: Mapping[int, str]) -> bool:
        """Return whether the relation is true, once `digit_table` has translated its words.

        It is false if a side has no value, as when it divides by zero or takes an inexact root.
        Raise BudgetSpent if the budget runs out, and TooLarge if the sides are too long to compare.
        `digit_table` is a `str.translate` table from letters to digits.
        """

        def value_of(word: str) -> _Value:
            return self._charge_for(read_number(word.translate(digit_table), self.base))

        def operate(operator: str, left: _Value, right: _Value) -> _Value:
            return self._charge_for(_calculate(operator, left, right))

        values = []
        for side in (relation.left, relation.right):
            try:
                values.append(evaluate_postfix(side, value_of, operate))
            except ArithmeticError:
                return False
            except TooLarge:
                pass  # The other side may yet have no value, which would settle it.
        if len(values) < 2:
            raise too_many_bits()
        return _compare(relation, *values)

    def _charge_for(self, value: _Value) -> _Value:
        """Take the cost of working out this value from the budget, and return the value."""
        if isinstance(value, Interval):
            self.budget -= _INTERVAL_COST
        else:
            self.budget -= _EXACT_COST + arithmetic.bit_length(value) ** 2 // _SQUARED_BITS_PER_UNIT
        if self.budget < 0:
            raise BudgetSpent
        return value


def _compare(relation: Relation, left: _Value, right: _Value) -> bool:
    """Return whether the relation holds, given the values of its two sides."""
    compare = arithmetic.COMPARISONS[relation.comparison]
    if not isinstance(left, Interval) and not isinstance(right, Interval):
        return compare(left, right)
    if relation.left == relation.right:
        return compare(0, 0)  # Sides that are written alike are equal, however large they are.
    with decimal.localcontext(intervals.CONTEXT):
        left, right = as_interval(left), as_interval(right)
    if left.high < right.low or right.high < left.low:
        return compare(left.low, right.low)
    raise too_many_bits()


def _calculate(operator: str, left: _Value, right: _Value) -> _Value:
    """Return `left operator right`: exactly if that is possible, and otherwise as an interval."""
    if operator in "/%" and right == 0:
        raise ZeroDivisionError
    if not isinstance(left, Interval) and not isinstance(right, Interval):
        try:
            return arithmetic.apply_operator(operator, left, right)
        except TooLarge:
            pass  # An interval stands in for it.

    # Some results are exact however large the other operand is.
    if operator == "*" and 0 in (left, right):
        return 0
    if operator == "^" and isinstance(left, Interval) and right == 0:
        return 1
    if operator == "^" and left in (0, 1) and _is_large_positive_integer(right):
        return left

    with decimal.localcontext(intervals.CONTEXT):
        try:
            if operator == "^":
                return intervals.power(as_interval(left), right)
            return intervals.calculate(operator, as_interval(left), as_interval(right))
        except decimal.InvalidOperation:
            raise too_many_bits() from None


def _is_large_positive_integer(value: _Value) -> bool:
    return isinstance(value, Interval) and value.is_whole and value.low > 0
