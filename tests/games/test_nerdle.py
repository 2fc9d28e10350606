"""Nerdle has the right secrets, and accepts only true equations as guesses."""

import json
import re
from dataclasses import replace
from itertools import product

import pytest
from support import cli

from unriddle import tree
from unriddle.api.play import play
from unriddle.games.registry import game
from unriddle.util.arithmetic import value_of
from unriddle.util.errors import IllegalGuess, Malformed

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


@pytest.mark.parametrize("guess", ["01+02=03", "-1+10=+9", "1-10=-09", "0*1234=0", "012=0012"])
def test_any_true_equation_with_a_number_on_the_right_may_be_played(guess):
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


@pytest.mark.parametrize("guess", ["2*6=10+2", "12=4+2*4", "1+11=3*4", "1+2=--03"])
def test_a_calculation_after_the_equals_sign_may_not_be_played(guess):
    with pytest.raises(IllegalGuess, match="must have only a number after the '='"):
        game("nerdle").legal_guess(guess)
    solved = cli("solve", "nerdle", f"{guess}:{game('nerdle').score(guess, '48-32=16')}")
    assert solved.status == 0 and "its clue is used all the same" in solved.err


def test_a_saved_game_with_such_a_guess_opens_whole():
    body = {"setup": {"game": "nerdle"}, "host": "seed-1", "guesses": ["48-32=16", "2*6=10+2"]}
    assert len(play({**body, "stored": 2}, b"key").view.rows) == 2
    with pytest.raises(IllegalGuess, match="only a number after"):
        play({**body, "stored": 1}, b"key")


@pytest.mark.parametrize("suffix", [".json", ".txt"])
def test_a_saved_tree_with_such_a_guess_opens_whole(tmp_path, suffix):
    path = tmp_path / f"tree{suffix}"
    earlier = replace(game("nerdle", length=5), allows_two_calculations=True)
    tree(earlier, strategy="entropy", first="3=1+2").save(path)
    checked = cli("verify", "nerdle", "--length", 5, path, "--json")
    assert checked.json["valid"] and checked.json["games"] == 127
    assert "a calculation after the '='" in checked.err + json.dumps(checked.json)
    hint = cli("solve", "nerdle", "--length", 5, "--tree", path, "--json")
    assert hint.json["guess"] == "3=1+2"


@pytest.mark.parametrize("typed", ["3 × 4 + 5 = 17", "3x4+5=17", "3 X 4+5=17", "３*４＋5=17"])
def test_an_equation_is_read_as_people_type_it(typed):
    assert game("nerdle").read_guess(typed) == "3*4+5=17"


@pytest.mark.parametrize("typed", ["3²-22=10", "3^2+1=10"])
def test_a_power_is_never_read_as_a_digit(typed):
    with pytest.raises(Malformed, match="this game has no powers"):
        game("nerdle").read_guess(typed)
