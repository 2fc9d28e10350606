"""Nerdle has the right secrets, and accepts only true equations as guesses."""

import re
from itertools import product

import pytest

from unriddle.games.registry import game
from unriddle.util.arithmetic import value_of
from unriddle.util.errors import IllegalGuess

LEFT = re.compile(r"[1-9]\d*([-+*/][1-9]\d*)+")


@pytest.mark.parametrize(("length", "count"), [(5, 127), (6, 206), (7, 6661), (8, 17723)])
def test_secret_counts(length, count):
    secrets = list(game("nerdle", length=length).candidates())
    assert len(secrets) == len(set(secrets)) == count


@pytest.mark.parametrize("length", [5, 6])
def test_secrets_are_the_plain_rules_in_symbol_order(length):
    nerdle = game("nerdle", length=length)
    lefts = ("".join(s) for n in range(3, length - 1) for s in product("0123456789+-*/", repeat=n))
    values = {left: value_of(left) for left in lefts if LEFT.fullmatch(left)}
    plain = [f"{left}={value}" for left, value in values.items() if str(value).isdigit()]
    plain = [equation for equation in plain if len(equation) == length]
    plain.sort(key=lambda equation: [nerdle.symbols.index(s) for s in equation])
    assert list(nerdle.candidates()) == plain


def test_every_long_secret_keeps_the_rules():
    secrets = list(game("nerdle").candidates())
    assert "3/2*8=12" in secrets
    for secret in secrets:
        left, right = secret.split("=")
        assert LEFT.fullmatch(left) and right.isdigit() and str(value_of(left)) == right


@pytest.mark.parametrize("guess", ["01+02=03", "-1+10=+9", "1-10=-09", "0*1234=0", "12=4+2*4"])
def test_any_true_equation_may_be_played(guess):
    nerdle = game("nerdle")
    assert nerdle.is_legal(guess)
    assert guess not in nerdle.secrets


@pytest.mark.parametrize(
    ("guess", "cause"),
    [
        ("10+20=31", "the left side is 30"),
        ("12345678", "exactly one '='"),
        ("1+1==1+1", "exactly one '='"),
        ("100/0=10", "divides by zero"),
        ("2**3=008", "a number is missing"),
        ("=1234567", "a number is missing"),
    ],
)
def test_a_false_equation_is_refused_with_its_cause(guess, cause):
    with pytest.raises(IllegalGuess, match=cause):
        game("nerdle").read_guess(guess)
