"""The reference functions of the FoCdle exercise."""

import random
from collections import Counter
from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st

import unriddle
from unriddle.classroom import focdle as f

SECRET = "25+4*12=73"
short = st.text("12+=", min_size=4, max_size=4)


def test_constants():
    assert (f.DEF_DIFFIC, f.MAX_VALUE, f.GCOUNT_MAX, f.MAX_TRIALS) == (10, 99, 10, 20)
    assert (f.GREEN, f.YELLO, f.GREYY) == ("green", "yellow", "grey")
    assert "".join(unriddle.game("focdle").symbols) == f.DIGITS + f.OPERATORS + f.EQUALITY


@pytest.mark.parametrize("difficulty", range(7, 16))
def test_secrets_follow_the_callers_seed(difficulty):
    random.seed(3)
    secrets = [f.create_secret(difficulty) for _ in range(3)]
    random.seed(3)
    assert f.create_secret(difficulty) == secrets[0]
    assert len(set(secrets)) == 3
    assert all(secret in unriddle.game("focdle", length=difficulty).secrets for secret in secrets)


def test_secrets_are_even_over_equations_not_operators():
    random.seed(1)
    drawn = Counter(f.create_secret(7)[1] for _ in range(1500))
    every = Counter(secret[1] for secret in unriddle.game("focdle", length=7).candidates())
    assert all(abs(drawn[op] / 1500 - every[op] / 4518) < 0.04 for op in f.OPERATORS)


@pytest.mark.parametrize("difficulty", [-1, 0, 6, 16, 1000])
def test_no_secret_of_other_lengths(difficulty):
    assert f.create_secret(difficulty) == "No FoCdle found of that difficulty"


def test_colors():
    info = f.set_colors("1+2*3=7", "1***3*+")
    colors = ["green", "grey", "grey", "green", "green", "grey", "yellow"]
    assert info == list(zip(range(7), "1***3*+", colors, strict=True))
    assert not f.all_green(info)
    assert f.all_green(f.set_colors("any text", "any text"))


def by_positions_and_counts(guess, info):
    for place, symbol, color in info:
        shown = sum(s == symbol and c != f.GREYY for _, s, c in info)
        copies = guess.count(symbol)
        if (guess[place] == symbol) != (color == f.GREEN) or copies < shown:
            return False
        if color == f.GREYY and copies > shown:
            return False
    return True


@given(short, st.lists(short, max_size=3))
def test_passing_means_giving_the_same_tiles(secret, played):
    all_info = [f.set_colors(secret, guess) for guess in played]
    for number in range(4**4):
        guess = "".join("12+="[number >> shift & 3] for shift in (0, 2, 4, 6))
        same = [f.set_colors(guess, earlier) for earlier in played] == all_info
        assert f.passes_restrictions(guess, all_info) == same
        assert all(by_positions_and_counts(guess, info) for info in all_info) == same


def test_a_guess_of_another_length_does_not_pass():
    assert not f.passes_restrictions("1+2*3=7", [f.set_colors(SECRET, "0" * 10)])


def test_the_baseline_heeds_only_each_positions_own_tiles():
    random.seed(2)
    all_info = [f.set_colors(SECRET, guess) for guess in ("2000000000", "9911111111")]
    guesses = [f.create_guess(all_info) for _ in range(300)]
    assert {guess[0] for guess in guesses} == {"2"}
    assert {guess[1] for guess in guesses} == set("2345678+-*%=1")
    assert "9" in {guess[2] for guess in guesses}


def test_the_baseline_needs_about_thirteen_guesses():
    random.seed(4)
    counts = [f.solve_FoCdle(f.create_secret(), f.create_guess)[0] for _ in range(100)]
    assert 12.5 <= mean(counts) <= 13.5


def test_the_better_guess_is_the_engines(capsys):
    focdle = unriddle.game("focdle")
    step = unriddle.solve(focdle, [("13+12-8=17", "YYG-Y--G-Y")])
    assert f.create_better_guess([f.set_colors(SECRET, "13+12-8=17")]) == step.guess
    count, last = f.solve_FoCdle(SECRET, debug=True)
    assert last == SECRET and count <= 4
    assert capsys.readouterr().out.splitlines()[-1].split() == [str(count), SECRET, "G" * 10]


def turns_asked(guesses):
    """Plays these guesses, and gives the turn at which each was asked for."""
    waiting, turns = iter(guesses), []

    def guesser(all_info, difficulty):
        turns.append(len(all_info) + 1)
        all_info.clear()
        return next(waiting)

    assert f.solve_FoCdle(SECRET, guesser) == (turns[-1], SECRET)
    return turns


def test_a_failing_guess_is_asked_for_again_until_it_repeats_or_the_count_runs_out():
    zeros, failing = "0" * 10, [f"{number:010}" for number in range(1, 12)]
    assert turns_asked([zeros, failing[0], SECRET]) == [1, 2, 2]
    assert turns_asked([zeros, failing[0], failing[0], SECRET]) == [1, 2, 2, 3]
    assert turns_asked([zeros, *failing, SECRET]) == [1, *[2] * 11, 3]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: f.create_secret("ten"), "whole number"),
        (lambda: f.set_colors(SECRET, "1+1"), "10 characters"),
        (lambda: f.all_green([(0, "1", "blue")]), "not a result of set_colors"),
        (lambda: f.create_better_guess(f.set_colors(SECRET, SECRET)), "not a result"),
        (lambda: f.create_better_guess([f.set_colors("=" * 10, "=" * 10)]), "no FoCdle fits"),
        (lambda: f.create_guess([f.set_colors(s * 10, s * 10) for s in "12"]), "no FoCdle fits"),
        (lambda: f.solve_FoCdle(SECRET, lambda *_: None), "must be a string"),
        (lambda: f.solve_FoCdle(SECRET, lambda *_: "0" * 10), "200 guesses"),
    ],
)
def test_mistakes_are_named(call, cause):
    with pytest.raises(unriddle.UnriddleError, match=cause):
        call()
