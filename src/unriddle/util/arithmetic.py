"""The one expression parser and exact evaluator.

An expression is a list in postfix order, so nothing here recurses, however long the text is. Its
items are operators, NEGATE and words. A word is any run of other characters: the caller says what
it is worth.
"""

import math
import operator
import re
from collections.abc import Callable
from fractions import Fraction
from typing import Any, TypeVar

from unriddle.util.errors import Malformed, TooLarge, quoted
from unriddle.util.limits import MAX_BRACKET_DEPTH, MAX_NUMBER_BITS
from unriddle.util.text import display_width

Number = int | Fraction
Expression = list[str]
T = TypeVar("T")

NEGATE = "(-)"  # No word holds a bracket.
PRECEDENCE = {"+": 1, "-": 1, "*": 2, "/": 2, "%": 2, NEGATE: 3, "^": 4}
ROOTS = {"√": 2, "∛": 3, "∜": 4}
COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}

_RANKS = PRECEDENCE | dict.fromkeys(ROOTS, PRECEDENCE[NEGATE])
_TOKEN = re.compile(r"[^-+*/%^()=<>!√∛∜\s]+|\*\*|[=<>!]=|\S")
_PYTHON = {"**": "^", "==": "="}
_SYMBOLS = {*_RANKS, *COMPARISONS, *_PYTHON, "(", ")", "!"}


def syntax_error(problem: str, text: str, place: int) -> Malformed:
    """An error that quotes the text around `place`, with a caret under it."""
    start = max(0, place - 40)
    shown = "".join(c if c.isprintable() else " " for c in text[start : place + 30])
    indent = display_width(shown[: place - start])
    return Malformed(f"{problem} at character {place + 1}\n  {shown}\n  {' ' * indent}^")


def parse(text: str) -> tuple[list[Expression], list[str]]:
    """The sides of a chain such as `A < B = C`, and the comparisons between them."""

    def error(problem: str, index: int) -> Malformed:
        places = [match.start() for match in _TOKEN.finditer(text)]
        return syntax_error(problem, text, [*places, len(text.rstrip())][index])

    side: Expression = []
    sides = [side]
    comparisons: list[str] = []
    waiting: list[str] = []
    opened: list[int] = []
    after_value = False
    for index, token in enumerate(_TOKEN.findall(text)):
        if not after_value:
            if token not in _SYMBOLS:
                side.append(token)
                after_value = True
            elif token == "-" or token in ROOTS:
                waiting.append(NEGATE if token == "-" else token)
            elif token == "(":
                waiting.append(token)
                opened.append(index)
                if len(opened) > MAX_BRACKET_DEPTH:
                    raise TooLarge(f"brackets are nested over the limit of {MAX_BRACKET_DEPTH}")
            elif token != "+":
                raise error(f"expected a word or number, not {quoted(token)},", index)
            continue
        token = _PYTHON.get(token, token)
        rank = PRECEDENCE.get(token, 1)
        while waiting and token != "^" and _RANKS.get(waiting[-1], 0) >= rank:
            side.append(waiting.pop())
        if token in PRECEDENCE:
            waiting.append(token)
            after_value = False
        elif token in COMPARISONS:
            if opened:
                raise error("a bracket is not closed", opened[-1])
            comparisons.append(token)
            sides.append(side := [])
            after_value = False
        elif token != ")":
            raise error(f"expected an operator, not {quoted(token)},", index)
        elif opened:
            del waiting[-1], opened[-1]
        else:
            raise error("a bracket is closed but never opened", index)
    if not after_value:
        raise error("expected a word or number", -1)
    if opened:
        raise error("a bracket is not closed", opened[-1])
    side.extend(reversed(waiting))
    if not text.isascii():
        sides = [[step for item in side for step in _as_power(item)] for side in sides]
    return sides, comparisons


def _as_power(item: str) -> list[str]:
    """A root is a power. Its exponent is spelled in ones, which every base has."""
    return ["1", "1", *["1", "+"] * (ROOTS[item] - 1), "/", "^"] if item in ROOTS else [item]


def fold(expression: Expression, worth: Callable[[str], T], combine: Callable[[str, T, T], T]) -> T:
    """Works an expression out in any kind of number. Negation is `0 - x`."""
    stack: list[T] = []
    for item in expression:
        if item == NEGATE:
            stack[-1] = combine("-", worth("0"), stack[-1])
        elif item in PRECEDENCE:
            right = stack.pop()
            stack[-1] = combine(item, stack[-1], right)
        else:
            stack.append(worth(item))
    return stack[0]


def calculate(symbol: str, left: Number, right: Number) -> Number:
    """One exact step. ArithmeticError if it has no value; TooLarge past the limit on bits."""
    if symbol == "+":
        result = left + right
    elif symbol == "-":
        result = left - right
    elif symbol == "*":
        result = left * right
    elif symbol == "/":
        result = Fraction(left, right)
    elif symbol == "%":
        result = left % right
    elif right.denominator != 1:
        above, below = (_root(part, right.denominator) for part in left.as_integer_ratio())
        result = calculate("^", Fraction(above, below), right.numerator)
    elif left in (0, 1, -1) and abs(right.numerator) > 2:
        result = Fraction(left) ** int((2 - right % 2) * (1 if right > 0 else -1))
    elif (bit_length(left) - 1) * abs(right.numerator) > MAX_NUMBER_BITS:
        raise too_many_bits()
    else:
        result = (left if right >= 0 else Fraction(left)) ** int(right)
    if bit_length(result) > MAX_NUMBER_BITS:
        raise too_many_bits()
    return result


def _root(number: int, degree: int) -> int:
    """ArithmeticError unless it is a whole number."""
    if number < 0 and degree % 2:
        return -_root(-number, degree)
    if number in (0, 1):
        return number
    if number > 0 and degree < number.bit_length():
        # Newton's method, from just above the root.
        exponent = math.log2(number) / degree
        shift = max(0, int(exponent) - 40)
        root = int(2 ** (exponent - shift) * (1 + 1e-9)) + 1 << shift
        while (below := root ** (degree - 1)) * root > number:
            root = ((degree - 1) * root + number // below) // degree
        if below * root == number:
            return root
    raise ArithmeticError("a root must be exact")


def bit_length(number: Number) -> int:
    return max(number.numerator.bit_length(), number.denominator.bit_length())


def too_many_bits() -> TooLarge:
    return TooLarge(f"this needs a number over the limit of {MAX_NUMBER_BITS:,} bits")


def read_number(digits: str, base: int = 10) -> int:
    """Like `int`, which refuses long strings."""
    if len(digits) <= 600:
        return int(digits, base)
    half = len(digits) // 2
    shift: int = base**half
    return read_number(digits[:-half], base) * shift + read_number(digits[-half:], base)


def value_of(text: str) -> Fraction | None:
    """The value of digits joined by `+ - * / %`, or None if it divides by zero."""
    if stray := re.search(r"[^-+*/%0-9 ]|(?<=\*)\*", text):
        raise syntax_error(f"unexpected {quoted(stray[0])}", text, stray.start())
    (expression,), _ = parse(text)
    worth: Callable[[str], Number] = read_number
    try:
        return Fraction(fold(expression, worth, calculate))
    except ZeroDivisionError:
        return None
