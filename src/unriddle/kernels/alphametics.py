"""Wrap the C++ code for alphametics, and encode a puzzle in the form that its search takes.

An *alphametic* is a puzzle such as SEND + MORE = MONEY, in which each letter, or *unknown*, stands
for a digit. A *relation* is one of its equations or inequalities. In a linear one, each unknown has
a *weight*, which is the sum of its place values: E above has 100 + 1 - 10 = 91.

The C++ side knows unknowns only by number, and a set of digits as the bits of an integer. Its
source is in native/alphametics/.

- `start` returns a `Search` for digits that pass some tests. A linear relation is given to it as
  `windows`, and any other as a program from `compile_formula`.
- `usable_values` returns the values with which one column of a sum can be filled.
- `count_cases` counts the cases that a worked solution of a sum must try and rule out, which
  measures how hard the sum is.
- `Vocabulary` finds the sums or products of a list of words that have exactly one solution.
"""

from collections.abc import Mapping, Sequence

from unriddle.kernels._alphametics import Search, Vocabulary, count_cases, start, usable_values
from unriddle.util.arithmetic import COMPARISONS, NEGATE, Expression

__all__ = [
    "Search",
    "Vocabulary",
    "Window",
    "compile_formula",
    "count_cases",
    "start",
    "symbol_table",
    "usable_values",
    "windows",
]

# (weights, low, span), for the test low <= sum(weight * digit) <= low + span, modulo 2^64.
Window = tuple[Sequence[int], int, int]
# The opcodes of both sides in postfix order, the words that they push (such as SEND, with a byte
# for each character), and the comparison's entry in `_ACCEPTED_OUTCOMES`.
Program = tuple[bytes, list[bytes], int]

# The native code has the same opcodes, and the same number for the first unknown. In a word, a byte
# below that number is a literal digit. `NEGATE` is unary minus.
_PUSH_WORD = 0
_OPCODES = {operator: opcode for opcode, operator in enumerate((NEGATE, *"+-*/%^"), 1)}
_FIRST_UNKNOWN = 64
_LITERAL_DIGITS = {ord(str(digit)): digit for digit in range(10)}
# For each comparison: bit 0 is set if it accepts "less", bit 1 "equal" and bit 2 "greater".
_ACCEPTED_OUTCOMES = {
    comparison: holds(0, 1) | holds(0, 0) << 1 | holds(1, 0) << 2
    for comparison, holds in COMPARISONS.items()
}

# With weights of up to this many bits, a sum over all the unknowns cannot overflow.
_WEIGHT_BITS = 50
# A span that reaches down to any such sum, so that the test has in effect no lower end.
_NO_LOWER_BOUND = 1 << 62
# A weight with fewer bits than this left in a window gets a finer window of its own.
_MIN_VISIBLE_BITS = 20


def symbol_table(unknowns: str) -> dict[int, int]:
    """Return the `str.translate` table that gives each literal digit and unknown its byte."""
    numbered = {ord(unknown): byte for byte, unknown in enumerate(unknowns, _FIRST_UNKNOWN)}
    return _LITERAL_DIGITS | numbered


def compile_formula(
    left: Expression, comparison: str, right: Expression, table: Mapping[int, int]
) -> Program:
    """Return the program that tests a relation, such as `left < right`.

    Each side is a list of words and operators in postfix order. `table` comes from `symbol_table`.
    """
    items = left + right
    opcodes = bytes([_OPCODES.get(item, _PUSH_WORD) for item in items])
    words = [item.translate(table).encode("latin-1") for item in items if item not in _OPCODES]
    return opcodes, words, _ACCEPTED_OUTCOMES[comparison]


def windows(
    weights: list[int], constant: int, is_equation: bool, base: int
) -> tuple[list[Window], bool]:
    """Return 64-bit tests for a linear relation, and whether they are exact.

    The relation is that `sum(weight * digit) + constant` is 0 if `is_equation`, or else at most 0.
    `weights` has an entry for each unknown, and the digits are below `base`.

    Small numbers need one exact test. With larger ones, each test looks at one stretch of their
    bits, and allows for carries from below. Every solution passes those, but other digits may too.
    """
    bits = max(max(weights), -min(weights), abs(constant)).bit_length()
    if bits <= _WEIGHT_BITS:
        span = 0 if is_equation else _NO_LOWER_BOUND
        return [(weights, -constant - span, span)], True

    # Each window drops `shift` low bits. The top bits are all that an inequality can be tested by.
    shifts = [bits - _WEIGHT_BITS]
    if is_equation:
        for size in sorted((weight.bit_length() for weight in [*weights, 0]), reverse=True):
            if shifts[-1] > 0 and size < shifts[-1] + _MIN_VISIBLE_BITS:
                shifts.append(max(0, size - _WEIGHT_BITS))

    tests: list[Window] = []
    for shift in shifts:
        if not is_equation:
            span = _NO_LOWER_BOUND
        elif shift:
            span = len(weights) * base  # Rounding each weight down loses less than its digit.
        else:
            span = 0
        low = _to_int64(-(constant >> shift) - span)
        tests.append(([_to_int64(weight >> shift) for weight in weights], low, span))
    return tests, False


def _to_int64(number: int) -> int:
    """Return the signed 64-bit integer that equals the number modulo 2^64."""
    return (number + 2**63) % 2**64 - 2**63
