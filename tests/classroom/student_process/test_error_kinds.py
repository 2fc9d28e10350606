"""Errors in a student's function are told apart by their class and origin, not by their text."""

import pytest

from unriddle.classroom._student_process.error_kinds import ErrorKind, classify_error


def kind_of(statement):
    with pytest.raises(Exception) as caught:
        exec(compile(f"import random\n{statement}", "<student>", "exec"), {})  # noqa: S102
    return classify_error(caught.value, {"<student>"})


@pytest.mark.parametrize(
    "statement",
    [
        "random.choice([])",
        "random.choices([])",
        "random.sample([], 1)",
        "random.randint(0, -1)",
        "from random import randrange as pick\npick(0)",
        "set().pop()",
        "min([])",
        "list(set())[0]",
    ],
)
def test_picking_from_nothing_is_recognised(statement):
    assert kind_of(statement) is ErrorKind.NOTHING_TO_PICK


@pytest.mark.parametrize(
    "statement",
    ["int('empty')", "set().remove(1)", "{}['IndexError']", "random.choice([1])\n[].remove(1)"],
)
def test_other_errors_are_not_taken_for_it(statement):
    assert kind_of(statement) is ErrorKind.OTHER


def test_a_gap_in_a_template_is_recognised():
    assert kind_of("raise NotImplementedError('later')") is ErrorKind.NOT_WRITTEN
