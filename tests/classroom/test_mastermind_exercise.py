"""The reference functions of the Mastermind exercise, and its `markposition` helper."""

import random

import pytest

from unriddle import UnriddleError
from unriddle.classroom.markposition import (
    check_if_counted,
    mark_as_counted,
    reset_all_to_not_counted,
)
from unriddle.classroom.mastermind import get_code, get_feedback, valid_code


def test_codes_follow_the_callers_seed_and_use_every_colour():
    random.seed(1)
    codes = [get_code("RGB", 2) for _ in range(100)]
    random.seed(1)
    assert get_code("RGB", 2) == codes[0]
    assert set(codes) == {a + b for a in "RGB" for b in "RGB"}
    assert get_code("", 0) == ""


@pytest.mark.parametrize(
    ("length", "guess", "valid"),
    [(0, "", True), (3, "RRG", True), (3, "RG", False), (3, "RGY", False), (3, "rgb", False)],
)
def test_valid_code(length, guess, valid):
    assert valid_code("RBG", length, guess) is valid


@pytest.mark.parametrize(
    ("code", "guess", "keys"),
    [("RBGG", "BGGG", "bbw"), ("RRRRG", "GBBBB", "w"), ("RR", "GG", ""), ("", "", "")],
)
def test_feedback(code, guess, keys):
    assert get_feedback(code, guess) == keys


@pytest.mark.parametrize(
    "call", [lambda: get_code("", 1), lambda: get_code("R", -1), lambda: get_feedback("R", "RR")]
)
def test_bad_arguments_are_refused(call):
    with pytest.raises(UnriddleError):
        call()


def test_marks_last_until_they_are_reset():
    mark_as_counted(2)
    assert [check_if_counted(i) for i in range(3)] == [False, False, True]
    reset_all_to_not_counted()
    assert not check_if_counted(2)
