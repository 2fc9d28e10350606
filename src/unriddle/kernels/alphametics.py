"""Alphametics as the native search takes them: letters by number, and 64-bit weights."""

from collections.abc import Mapping, Sequence

from unriddle.kernels._alphametics import Search, Vocabulary, count_cases, start, workable
from unriddle.util.arithmetic import COMPARISONS, NEGATE, Expression

__all__ = [
    "Search",
    "Vocabulary",
    "Window",
    "count_cases",
    "program",
    "start",
    "symbols",
    "windows",
    "workable",
]

# Weights, low and span: low <= sum(weight * digit) <= low + span, modulo 2^64.
Window = tuple[Sequence[int], int, int]
Program = tuple[bytes, list[bytes], int]

_STEPS = {symbol: step for step, symbol in enumerate((NEGATE, *"+-*/%^"), 1)}
_ACCEPTED = {
    symbol: holds(0, 1) | holds(0, 0) << 1 | holds(1, 0) << 2
    for symbol, holds in COMPARISONS.items()
}
_LITERALS = {ord(str(digit)): digit for digit in range(10)}
_FIRST_LETTER = 64
_WEIGHT_BITS = 50
_ALL_BELOW = 1 << 62


def symbols(letters: str) -> dict[int, int]:
    """The table that `program` spells words with."""
    return _LITERALS | {ord(letter): n for n, letter in enumerate(letters, _FIRST_LETTER)}


def program(
    left: Expression, comparison: str, right: Expression, table: Mapping[int, int]
) -> Program:
    items = left + right
    words = [item.translate(table).encode("latin-1") for item in items if item not in _STEPS]
    return bytes([_STEPS.get(item, 0) for item in items]), words, _ACCEPTED[comparison]


def windows(weights: list[int], constant: int, equal: bool, base: int) -> tuple[list[Window], bool]:
    """Tests for `sum(weight * digit) + constant` being 0, or at most 0, and whether they are exact.

    Where numbers pass 64 bits, each test looks at one stretch of bits and allows for carries.
    """
    bits = max(max(weights), -min(weights), abs(constant)).bit_length()
    if bits <= _WEIGHT_BITS:
        span = 0 if equal else _ALL_BELOW
        return [(weights, -constant - span, span)], True
    shifts = [bits - _WEIGHT_BITS]
    if equal:
        for size in sorted((weight.bit_length() for weight in [*weights, 0]), reverse=True):
            if shifts[-1] > 0 and size < shifts[-1] + 20:
                shifts.append(max(0, size - _WEIGHT_BITS))
    tests: list[Window] = []
    for shift in shifts:
        span = _ALL_BELOW if not equal else len(weights) * base if shift else 0
        low = _wrapped(-(constant >> shift) - span)
        tests.append(([_wrapped(weight >> shift) for weight in weights], low, span))
    return tests, False


def _wrapped(number: int) -> int:
    return (number + 2**63) % 2**64 - 2**63
