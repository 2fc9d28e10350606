"""Interval arithmetic for numbers that are too long to work out, such as 9^9^9.

Each result is an `Interval` that surely holds the true value. That is often enough to tell which
side of an alphametic is the larger. Where an operation cannot be bounded, as in dividing by an
interval that holds 0, it raises the TooLarge error that names the limit on bits.

Call these functions inside `decimal.localcontext(CONTEXT)`.
"""

import decimal
from decimal import Decimal
from typing import NamedTuple

from unriddle.util.arithmetic import Number, too_many_bits

# Its decimals reach 10^(10^18), and overflow to infinity beyond that.
CONTEXT = decimal.Context(
    prec=30, Emax=decimal.MAX_EMAX, Emin=decimal.MIN_EMIN, traps=[decimal.InvalidOperation]
)
# Every interval is widened by this share of its ends, which is far more than any rounding error.
_RELATIVE_SLACK = Decimal("1e-25")
# These lie just inside the sizes at which a decimal overflows and underflows.
_HUGE = Decimal(f"1e{decimal.MAX_EMAX - 9}")
_TINY = Decimal(f"1e-{decimal.MAX_EMAX - 9}")
# So many leading bits of an integer give more digits than CONTEXT keeps.
_SIGNIFICANT_BITS = 128


class Interval(NamedTuple):
    """A number that is known only to lie from `low` to `high`."""

    low: Decimal
    high: Decimal
    is_whole: bool = False  # Whether it is known to be a whole number.

    @property
    def ends(self) -> tuple[Decimal, Decimal]:
        return self.low, self.high


def as_interval(value: Number | Interval) -> Interval:
    """Return a narrow interval around an exact number. An interval is returned as it is."""
    if isinstance(value, Interval):
        return value
    quotient = _to_decimal(value.numerator) / _to_decimal(value.denominator)
    return _enclose([quotient], is_whole=value.denominator == 1)


def calculate(operator: str, left: Interval, right: Interval) -> Interval:
    """Return an interval that holds `left operator right`, for one of + - * / and %."""
    is_whole = left.is_whole and right.is_whole
    if operator == "+":
        return _enclose([left.low + right.low, left.high + right.high], is_whole)
    if operator == "-":
        return _enclose([left.low - right.high, left.high - right.low], is_whole)
    if operator == "*":
        return _enclose([x * y for x in left.ends for y in right.ends], is_whole)
    if right.low <= 0 <= right.high:
        raise too_many_bits()
    if operator == "/":
        reciprocal = _enclose([1 / right.low, 1 / right.high], is_whole=False)
        return calculate("*", left, reciprocal)
    # A remainder is the dividend if that is below the divisor, or else between 0 and the divisor.
    if 0 <= left.low <= left.high < right.low:
        return left
    return _enclose([Decimal(0), right.low, right.high], is_whole)


def power(base: Interval, exponent: Number | Interval) -> Interval:
    """Return an interval that holds `base ^ exponent`, for a whole exponent and a base not 0."""
    exponents = as_interval(exponent)
    if not exponents.is_whole or base.low <= 0 <= base.high:
        raise too_many_bits()
    extremes = [abs(x) ** y for x in base.ends for y in exponents.ends]
    if base.high < 0:
        negated = [-extreme for extreme in extremes]
        if isinstance(exponent, Interval):
            extremes += negated  # The exponent may be odd or even.
        elif exponent % 2:
            extremes = negated
    return _enclose(extremes, base.is_whole and exponents.low >= 0)


def _to_decimal(number: int) -> Decimal:
    """Return the number rounded to a decimal. Converting every digit would take quadratic time."""
    dropped_bits = max(0, number.bit_length() - _SIGNIFICANT_BITS)
    return Decimal(number >> dropped_bits) * Decimal(2) ** dropped_bits


def _enclose(values: list[Decimal], is_whole: bool) -> Interval:
    """Return an interval around the values, widened to cover rounding, underflow and overflow."""
    # A value that overflowed to infinity is known only to be beyond _HUGE.
    low = min(_HUGE, *values)
    high = max(-_HUGE, *values)
    return Interval(
        low - abs(low) * _RELATIVE_SLACK - _TINY,
        high + abs(high) * _RELATIVE_SLACK + _TINY,
        is_whole,
    )
