"""Whether a relation holds for given digits. This is the rule that the native search is held to.

Numbers are exact up to the limit on bits. Past it they are known only by bounds, and a comparison
that the bounds cannot settle is refused.
"""

import decimal
from collections.abc import Mapping
from decimal import Decimal
from typing import NamedTuple

from unriddle.alphametics.puzzle import Relation
from unriddle.util import arithmetic
from unriddle.util.arithmetic import Number, calculate, fold, read_number, too_many_bits
from unriddle.util.errors import TooLarge

# Decimals reach 10^(10^18), and overflow to infinity beyond that.
_WIDE = decimal.Context(
    prec=30, Emax=decimal.MAX_EMAX, Emin=decimal.MIN_EMIN, traps=[decimal.InvalidOperation]
)
_SLACK = Decimal("1e-25")
_HUGE = Decimal(f"1e{decimal.MAX_EMAX - 9}")
_TINY = Decimal(f"1e-{decimal.MAX_EMAX - 9}")

_STEP_COST = 300
_ESTIMATE_COST = 20_000


class _Range(NamedTuple):
    low: Decimal
    high: Decimal
    whole: bool = False


_Value = Number | _Range


class BudgetSpent(Exception):
    pass


class Judge:
    """Does the arithmetic, and pays for it from a budget in the native search's units."""

    def __init__(self, base: int, budget: int) -> None:
        self.base = base
        self.budget = budget

    def holds(self, relation: Relation, spelling: Mapping[int, str]) -> bool:
        """False also where a side has no value, as when it divides by zero."""

        def worth(word: str) -> _Value:
            return self._paid(read_number(word.translate(spelling), self.base))

        sides = []
        for side in (relation.left, relation.right):
            try:
                sides.append(fold(side, worth, lambda *step: self._paid(_combine(*step))))
            except ArithmeticError:
                return False
            except TooLarge:
                pass  # The other side may yet have no value.
        if len(sides) < 2:
            raise too_many_bits()
        return _compare(relation, *sides)

    def _paid(self, value: _Value) -> _Value:
        if isinstance(value, _Range):
            self.budget -= _ESTIMATE_COST
        else:  # Dividing and cancelling take time that grows with the square of the length.
            self.budget -= _STEP_COST + arithmetic.bit_length(value) ** 2 // 10_000
        if self.budget < 0:
            raise BudgetSpent
        return value


def _compare(relation: Relation, left: _Value, right: _Value) -> bool:
    compare = arithmetic.COMPARISONS[relation.comparison]
    if not isinstance(left, _Range) and not isinstance(right, _Range):
        return compare(left, right)
    if relation.left == relation.right:
        return compare(0, 0)
    with decimal.localcontext(_WIDE):
        a, b = _bounds(left), _bounds(right)
    if a.high < b.low or b.high < a.low:
        return compare(a.low, b.low)
    raise too_many_bits()


def _combine(symbol: str, left: _Value, right: _Value) -> _Value:
    if symbol in "/%" and right == 0:
        raise ZeroDivisionError
    if not isinstance(right, _Range):
        if not isinstance(left, _Range):
            try:
                return calculate(symbol, left, right)
            except TooLarge:
                pass
        elif symbol == "^" and right == 0:
            return 1
    if (symbol == "*" and 0 in (left, right)) or (symbol == "^" and _is_fixed_by(left, right)):
        return 0 if symbol == "*" else left
    with decimal.localcontext(_WIDE):
        try:
            if symbol == "^":
                return _power(_bounds(left), right)
            return _estimate(symbol, _bounds(left), _bounds(right))
        except decimal.InvalidOperation:
            raise too_many_bits() from None


def _is_fixed_by(base: _Value, exponent: _Value) -> bool:
    return base in (0, 1) and isinstance(exponent, _Range) and exponent.whole and exponent.low > 0


def _estimate(symbol: str, a: _Range, b: _Range) -> _Range:
    whole = a.whole and b.whole
    if symbol == "+":
        return _around([a.low + b.low, a.high + b.high], whole)
    if symbol == "-":
        return _around([a.low - b.high, a.high - b.low], whole)
    if symbol == "*":
        return _around([x * y for x in a[:2] for y in b[:2]], whole)
    if b.low <= 0 <= b.high:
        raise too_many_bits()
    if symbol == "/":
        return _estimate("*", a, _around([1 / b.low, 1 / b.high], False))
    return a if 0 <= a.low <= a.high < b.low else _around([Decimal(0), b.low, b.high], whole)


def _power(base: _Range, exponent: _Value) -> _Range:
    times = _bounds(exponent)
    if not times.whole or base.low <= 0 <= base.high:
        raise too_many_bits()
    sizes = [abs(x) ** y for x in base[:2] for y in times[:2]]
    if base.high < 0 and isinstance(exponent, _Range):
        sizes += [-size for size in sizes]
    elif base.high < 0 and not isinstance(exponent, _Range) and exponent % 2:
        sizes = [-size for size in sizes]
    return _around(sizes, base.whole and times.low >= 0)


def _bounds(value: _Value) -> _Range:
    if isinstance(value, _Range):
        return value
    return _around(
        [_rounded(value.numerator) / _rounded(value.denominator)], value.denominator == 1
    )


def _rounded(number: int) -> Decimal:
    # Converting every digit of a long number takes quadratic time.
    shift = max(0, number.bit_length() - 128)
    return Decimal(number >> shift) * Decimal(2) ** shift


def _around(values: list[Decimal], whole: bool) -> _Range:
    """Bounds on the values, wide enough to cover rounding, underflow and overflow."""
    low, high = min(_HUGE, *values), max(-_HUGE, *values)
    return _Range(low - abs(low) * _SLACK - _TINY, high + abs(high) * _SLACK + _TINY, whole)
