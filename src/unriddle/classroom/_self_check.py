"""A student's check of their own function, where it stands."""

import builtins
import inspect
import os
import random
import sys
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from types import FunctionType
from typing import Any
from unittest.mock import patch

from unriddle.classroom._calling import Conduct, Question, call_each
from unriddle.classroom._judging import judge
from unriddle.classroom._tasks import EXERCISES, tasks_of
from unriddle.classroom._watching import Prompted
from unriddle.classroom._work import CALL_SECONDS
from unriddle.library import Drawn
from unriddle.util.errors import BadOption, quoted
from unriddle.util.files import FilePath
from unriddle.util.text import listed
from unriddle.views.marks import Verdict


class DrawnVerdict(Drawn, Verdict): ...


def check(function: Callable[..., object], exercise: FilePath | None = None) -> Verdict:
    """Checks a function of an exercise, which it knows by name. The result is true if it passes.

    `exercise` is only needed for a teacher's own file.
    """
    if not callable(function):
        raise BadOption(
            f"give the function itself, as in check(set_colors), not {quoted(function)}"
        )
    name, state = getattr(function, "__name__", ""), random.getstate()
    places = _places(function)

    def ask(questions: Sequence[Question], afresh: bool) -> list[Conduct]:
        return call_each(function, questions, CALL_SECONDS, places)

    try:
        tasks = {
            n: t for e in ([exercise] if exercise else EXERCISES) for n, t in tasks_of(e).items()
        }
        # A lambda, or a function under a second name, is known by what the caller calls it.
        called = sys._getframe(1).f_globals
        name = next((n for n in tasks if name not in tasks and called.get(n) is function), name)
        if name not in tasks:
            raise BadOption(f"{quoted(name)} cannot be checked; the names are {listed(tasks)}")
        with (
            open(os.devnull, "w", encoding="utf-8") as nowhere,  # noqa: PTH123
            redirect_stdout(nowhere),
            patch.object(builtins, "input", side_effect=Prompted),
        ):
            return DrawnVerdict(**vars(judge(tasks[name], ask)))
    finally:
        random.setstate(state)


def _places(function: Any) -> dict[str, str]:
    """In a notebook each cell is a file, and is best known by a function in it."""
    function = inspect.unwrap(function)
    if not isinstance(function, FunctionType):
        return {}
    helpers = [
        value
        for value in function.__globals__.values()
        if isinstance(value, FunctionType) and value.__globals__ is function.__globals__
    ]
    places = {each.__code__.co_filename: f"the cell of {each.__name__}, " for each in helpers}
    return places | {function.__code__.co_filename: ""}
