"""Rewrites one side of an alphametic as a sum of multiples of words, where that is possible.

For example, `2 * (AB - C) + D` is the terms `[(2, "AB"), (-2, "C"), (1, "D")]`. A puzzle made of
such sums can be searched far faster than any other, and can be explained column by column.

Expressions come from `util.arithmetic.parse` as lists in postfix order: `AB - C` is
`["AB", "C", "-"]`. Any item that is not an operator (a key of `PRECEDENCE`) is a *word*: a number,
in letters or digits. `NEGATE` is the operator for a minus sign with one operand.
"""

from unriddle.util.arithmetic import NEGATE, PRECEDENCE, Expression

# How many times a word is added (negative if it is subtracted), and the word.
Term = tuple[int, str]

# With a larger factor than these allow, an expression is not treated as a sum.
_MAX_FACTOR_DIGITS = 18
_MAX_MULTIPLE = 10**18


def terms_of(expression: Expression, sign: int, base: int) -> list[Term] | None:
    """Return the terms of `sign * expression` in their written order, or None if it is no sum.

    A sum may use +, -, and multiplication by a literal number, which is read in `base`.
    """
    # The list is read backwards. An operator then comes before its operands, and hands its multiple
    # down to them: `multiples` is a stack with an entry for each operand that is still to come.
    terms: list[Term] = []
    multiples = [sign]
    items = expression.copy()
    while items:
        item = items.pop()
        multiple = multiples.pop()
        if item not in PRECEDENCE:
            terms.append((multiple, item))
        elif item == "+":
            multiples += (multiple, multiple)
        elif item == "-":
            multiples += (multiple, -multiple)
        elif item == NEGATE:
            multiples.append(-multiple)
        elif item == "*":
            factor = _pop_literal_factor(items, base)
            if factor is None or abs(multiple * factor) > _MAX_MULTIPLE:
                return None
            multiples.append(multiple * factor)
        else:
            return None
    return terms[::-1]


def _pop_literal_factor(items: Expression, base: int) -> int | None:
    """Remove whichever of the last two operands is a literal number, and return its value.

    Return None if neither is one, or if it is too long.
    """
    index = len(items) - 1
    if not items[index].isdigit():
        index = _start_of_last_operand(items) - 1
    if not items[index].isdigit() or len(items[index]) > _MAX_FACTOR_DIGITS:
        return None
    return int(items.pop(index), base)


def _start_of_last_operand(items: Expression) -> int:
    """Return the index at which the last whole operand of a postfix list begins."""
    index = len(items)
    operands_missing = 1
    while operands_missing:
        index -= 1
        if items[index] not in PRECEDENCE:
            operands_missing -= 1
        elif items[index] != NEGATE:
            operands_missing += 1  # A binary operator makes one operand, but needs two.
    return index
