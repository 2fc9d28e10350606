"""Arithmetic is parsed and evaluated exactly, within its stated limits."""

from fractions import Fraction

import pytest

from unriddle.util.arithmetic import apply_operator, evaluate_postfix, parse, read_number, value_of
from unriddle.util.errors import Malformed, TooLarge


def worked_out(text):
    (expression,), _ = parse(text)
    return evaluate_postfix(expression, read_number, apply_operator)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("3/2*8", 12),
        ("1/3", Fraction(1, 3)),
        ("2+3*4", 14),
        ("9-3-2", 4),
        ("007+-2", 5),
        ("--+3", 3),
        ("-7%3", 2),
        ("7%-3", -2),
        ("2*7%4", 2),
        ("1/0", None),
        ("1%00", None),
    ],
)
def test_value_of(text, value):
    assert value_of(text) == value


@pytest.mark.parametrize("text", ["", "1+", "*2", "2**3", "4//2", "1=1", "1 2", "a", "1_0", "٣"])
def test_value_of_refuses_bad_syntax(text):
    with pytest.raises(Malformed):
        value_of(text)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("2^3^2", 512),
        ("-2**2", -4),
        ("(-2)^3", -8),
        ("2^-2*8", 2),
        ("4^(4/2)", 16),
        ("0^0", 1),
        ("(-1)^(9^99)", -1),
        ("0^(9^99)", 0),
    ],
)
def test_powers(text, value):
    assert worked_out(text) == value


@pytest.mark.parametrize("text", ["2^(1/2)", "0^-1", "0^-9"])
def test_powers_without_a_value(text):
    with pytest.raises(ArithmeticError):
        worked_out(text)


@pytest.mark.parametrize("text", ["9^9^9", "2^100000", "(1/2)^-100001", "2^60000*2^60000"])
def test_the_limit_on_bits(text):
    with pytest.raises(TooLarge, match="100,000 bits"):
        worked_out(text)


def test_long_text_needs_no_recursion():
    assert worked_out("+".join("1" * 20_000)) == 20_000
    assert worked_out("-" * 20_001 + "^".join("1" * 20_000)) == -1
    assert worked_out("9" * 5001) == 10**5001 - 1


def test_the_limit_on_brackets():
    assert worked_out("(" * 100 + "1" + ")" * 100) == 1
    with pytest.raises(TooLarge, match="100"):
        parse("(" * 101 + "1" + ")" * 101)


def test_a_chain_of_comparisons():
    assert parse("A < B+1 == C") == ([["A"], ["B", "1", "+"], ["C"]], ["<", "="])


@pytest.mark.parametrize(
    ("text", "place"),
    [("A + * B", 4), ("A B", 2), ("A + (B = C", 4), ("A) = B", 1), ("A =", 3), ("数 + !", 5)],
)
def test_a_syntax_error_points_at_its_place(text, place):
    with pytest.raises(Malformed) as error:
        parse(text)
    assert str(error.value).splitlines()[1:] == [f"  {text}", f"  {' ' * place}^"]
