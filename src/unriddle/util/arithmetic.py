"""Parse arithmetic, and evaluate it exactly.

Equation games (`12+35=47`) and letter puzzles (`SEND + MORE = MONEY`) both use this parser. It
turns text into an `Expression`, which is a list in postfix order:

    "A + 2 * B"  ->  ["A", "2", "B", "*", "+"]

The items are operators, `NEGATE` and *words*. A word is any run of other characters, such as `47`
or `SEND`, and the caller says what it is worth. Postfix order needs only a stack, so neither
parsing nor evaluating recurses, however long the text is.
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

# Unary minus. It cannot be mistaken for a word, because no word holds a bracket.
NEGATE = "(-)"
# An operator with a higher number binds more tightly.
PRECEDENCE = {"+": 1, "-": 1, "*": 2, "/": 2, "%": 2, NEGATE: 3, "^": 4}
COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}

_ROOT_DEGREES = {"√": 2, "∛": 3, "∜": 4}
_PRECEDENCE_WITH_ROOTS = PRECEDENCE | dict.fromkeys(_ROOT_DEGREES, PRECEDENCE[NEGATE])
_LOWEST_PRECEDENCE = 1
_PYTHON_SPELLINGS = {"**": "^", "==": "="}
# A token is a word, a symbol of two characters, or any other single character.
_TOKEN = re.compile(r"[^-+*/%^()=<>!√∛∜\s]+|\*\*|[=<>!]=|\S")
# Every token that is not a word.
_SYMBOLS = {*_PRECEDENCE_WITH_ROOTS, *COMPARISONS, *_PYTHON_SPELLINGS, "(", ")", "!"}

# How many characters a syntax error quotes on each side of the mistake.
_QUOTED_BEFORE, _QUOTED_AFTER = 40, 30
# `int` always converts this many digits, because Python's limit can be set no lower than 640.
_MAX_DIGITS_FOR_INT = 600
# How many leading bits of a root are estimated in floating point. A float's 53 hold them safely.
_ESTIMATED_BITS = 40


def syntax_error(problem: str, text: str, place: int) -> Malformed:
    """Return an error that quotes the text around the index `place`, with a caret under it."""
    start = max(0, place - _QUOTED_BEFORE)
    excerpt = "".join(c if c.isprintable() else " " for c in text[start : place + _QUOTED_AFTER])
    indent = " " * display_width(excerpt[: place - start])
    return Malformed(f"{problem} at character {place + 1}\n  {excerpt}\n  {indent}^")


def parse(text: str) -> tuple[list[Expression], list[str]]:
    """Return the sides of a chain of comparisons, and the comparisons between them.

    `A < B + 1 = C` gives `[["A"], ["B", "1", "+"], ["C"]]` and `["<", "="]`. Text without a
    comparison has one side. Raise `Malformed` for bad syntax.
    """
    return _Parser(text).parse()


class _Parser:
    """Converts one text to postfix order, by Dijkstra's shunting-yard algorithm."""

    def __init__(self, text: str) -> None:
        self.text = text
        # The output. The last side is the one being read.
        self.sides: list[Expression] = [[]]
        self.comparisons: list[str] = []
        # A stack of opening brackets, and of operators whose operands are not yet complete.
        self.pending: list[str] = []
        # The token index of each bracket that is still open.
        self.open_brackets: list[int] = []
        self.expects_operand = True

    def parse(self) -> tuple[list[Expression], list[str]]:
        """Read every token, and return the sides and the comparisons."""
        for index, token in enumerate(_TOKEN.findall(self.text)):
            if self.expects_operand:
                self._read_operand(token, index)
            else:
                self._read_operator(_PYTHON_SPELLINGS.get(token, token), index)
        if self.expects_operand:
            raise self._error("expected a word or number", -1)
        self._check_brackets_closed()
        self.sides[-1].extend(reversed(self.pending))
        if self.text.isascii():  # It has no root signs.
            return self.sides, self.comparisons
        return [_roots_as_powers(side) for side in self.sides], self.comparisons

    def _read_operand(self, token: str, index: int) -> None:
        """Take a word, or something that may come before one: a sign, a root or a bracket."""
        if token not in _SYMBOLS:
            self.sides[-1].append(token)
            self.expects_operand = False
        elif token == "-":
            self.pending.append(NEGATE)
        elif token in _ROOT_DEGREES:
            self.pending.append(token)
        elif token == "(":
            self.pending.append(token)
            self.open_brackets.append(index)
            if len(self.open_brackets) > MAX_BRACKET_DEPTH:
                raise TooLarge(f"brackets are nested over the limit of {MAX_BRACKET_DEPTH}")
        elif token != "+":  # Unary plus changes nothing.
            raise self._error(f"expected a word or number, not {quoted(token)},", index)

    def _read_operator(self, token: str, index: int) -> None:
        """Take what follows an operand: a binary operator, a comparison or a closing bracket."""
        # Powers bind most tightly and group from the right, so "^" completes nothing before it.
        if token != "^":
            self._output_pending(PRECEDENCE.get(token, _LOWEST_PRECEDENCE))
        if token in PRECEDENCE:
            self.pending.append(token)
            self.expects_operand = True
        elif token in COMPARISONS:
            self._check_brackets_closed()
            self.comparisons.append(token)
            self.sides.append([])
            self.expects_operand = True
        elif token == ")":
            if not self.open_brackets:
                raise self._error("a bracket is closed but never opened", index)
            self.pending.pop()
            self.open_brackets.pop()
        else:
            raise self._error(f"expected an operator, not {quoted(token)},", index)

    def _output_pending(self, precedence: int) -> None:
        """Output the pending operators that bind at least this tightly, back to an open bracket."""
        while self.pending and _PRECEDENCE_WITH_ROOTS.get(self.pending[-1], 0) >= precedence:
            self.sides[-1].append(self.pending.pop())

    def _check_brackets_closed(self) -> None:
        if self.open_brackets:
            raise self._error("a bracket is not closed", self.open_brackets[-1])

    def _error(self, problem: str, token_index: int) -> Malformed:
        """Return a syntax error that points at a token, or at the end of the text for -1."""
        places = [match.start() for match in _TOKEN.finditer(self.text)]
        places.append(len(self.text.rstrip()))
        return syntax_error(problem, self.text, places[token_index])


def _roots_as_powers(expression: Expression) -> Expression:
    """Return the expression with each root written as a power: √x becomes x ^ (1 / (1 + 1)).

    The exponent is spelled in ones, because a puzzle may be in a base that has no digit 2.
    """
    rewritten = []
    for item in expression:
        if item in _ROOT_DEGREES:
            degree = ["1"] + ["1", "+"] * (_ROOT_DEGREES[item] - 1)
            rewritten += ["1", *degree, "/", "^"]
        else:
            rewritten.append(item)
    return rewritten


def evaluate_postfix(
    expression: Expression, value_of_word: Callable[[str], T], combine: Callable[[str, T, T], T]
) -> T:
    """Evaluate an expression in any kind of value, such as fractions, intervals or arrays.

    `value_of_word` gives the value of a word, and `combine(operator, left, right)` applies a binary
    operator. Negation is evaluated as `0 - x`.
    """
    stack: list[T] = []
    for item in expression:
        if item == NEGATE:
            stack[-1] = combine("-", value_of_word("0"), stack[-1])
        elif item in PRECEDENCE:
            right = stack.pop()
            stack[-1] = combine(item, stack[-1], right)
        else:
            stack.append(value_of_word(item))
    return stack[0]


def apply_operator(symbol: str, left: Number, right: Number) -> Number:
    """Apply one binary operator exactly.

    Raise `ArithmeticError` if there is no rational result, as for 1 / 0 or 2 ^ (1/2). Raise
    `TooLarge` if the result has over `MAX_NUMBER_BITS` bits.
    """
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
    else:
        result = _power(left, right)
    if bit_length(result) > MAX_NUMBER_BITS:
        raise too_many_bits()
    return result


def _power(base: Number, exponent: Number) -> Number:
    """Return an exact power. One that is sure to be too large is refused before any work."""
    if exponent.denominator != 1:
        numerator = _exact_root(base.numerator, exponent.denominator)
        denominator = _exact_root(base.denominator, exponent.denominator)
        return _power(Fraction(numerator, denominator), exponent.numerator)
    whole = exponent.numerator
    if base in (0, 1, -1) and abs(whole) > 2:
        # Only the exponent's sign and parity matter, so a huge one is replaced by a small one.
        small = 1 if whole % 2 else 2
        return Fraction(base) ** (small if whole > 0 else -small)
    if (bit_length(base) - 1) * abs(whole) > MAX_NUMBER_BITS:
        raise too_many_bits()
    # A negative power of an int would be a float.
    result: Number = (base if whole >= 0 else Fraction(base)) ** whole
    return result


def _exact_root(number: int, degree: int) -> int:
    """Return the `degree`-th root of a number. Raise `ArithmeticError` unless it is whole."""
    if number < 0 and degree % 2:
        return -_exact_root(-number, degree)
    if number in (0, 1):
        return number
    # The cases left out have no whole root: a negative number with an even degree, and a number
    # below 2 ** degree, whose root lies between 1 and 2.
    if number > 0 and degree < number.bit_length():
        # Newton's method, descending from an estimate that is just above the root. The factor
        # 1 + 1e-9 keeps rounding errors from putting the estimate below it.
        root_bits = math.log2(number) / degree
        shift = max(0, int(root_bits) - _ESTIMATED_BITS)
        root = (int(2 ** (root_bits - shift) * (1 + 1e-9)) + 1) << shift
        lower_power = root ** (degree - 1)
        while lower_power * root > number:
            root = ((degree - 1) * root + number // lower_power) // degree
            lower_power = root ** (degree - 1)
        if lower_power * root == number:
            return root
    raise ArithmeticError("a root must be exact")


def bit_length(number: Number) -> int:
    """Return the bits in a number's numerator or denominator, whichever is longer."""
    return max(number.numerator.bit_length(), number.denominator.bit_length())


def too_many_bits() -> TooLarge:
    """Return the error to raise for a number with over `MAX_NUMBER_BITS` bits."""
    return TooLarge(f"this needs a number over the limit of {MAX_NUMBER_BITS:,} bits")


def read_number(digits: str, base: int = 10) -> int:
    """Return `int(digits, base)`, even for a string so long that `int` would refuse it."""
    if len(digits) <= _MAX_DIGITS_FOR_INT:
        return int(digits, base)
    half = len(digits) // 2
    shift: int = base**half
    return read_number(digits[:-half], base) * shift + read_number(digits[-half:], base)


def value_of(text: str) -> Fraction | None:
    """Return the value of decimal numbers joined by `+ - * / %`, or None on division by zero.

    The text may have brackets, and one ² or ³ after a number or a bracket. Anything else in it,
    including `**`, raises `Malformed`.
    """
    if stray := re.search(r"[^-+*/%0-9 ()²³]|(?<=\*)\*|(?<=[²³]) *[²³]", text):
        raise syntax_error(f"unexpected {quoted(stray[0])}", text, stray.start())
    # The space keeps a digit that follows from joining the exponent.
    (expression,), _ = parse(text.replace("²", "^2 ").replace("³", "^3 "))
    read_word: Callable[[str], Number] = read_number
    try:
        return Fraction(evaluate_postfix(expression, read_word, apply_operator))
    except ZeroDivisionError:
        return None
