"""Defines `check`, with which students test one of their own functions, often in a notebook.

It judges as `unriddle check` does, but calls the function in the student's present process.
"""

import builtins
import inspect
import os
import random
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import redirect_stdout
from types import FunctionType
from typing import Any
from unittest.mock import patch

from unriddle.classroom._exercises.exercise import Part
from unriddle.classroom._exercises.registry import BUILT_IN_EXERCISES, load_exercise
from unriddle.classroom._student_process.calling import Subject, record_calls
from unriddle.classroom._student_process.console import ask
from unriddle.classroom._student_process.fair_play import is_ours
from unriddle.classroom._student_process.protocol import (
    HELPER_FUNCTIONS,
    CallRecord,
    CallRequest,
    CallRules,
)
from unriddle.classroom._student_process.watchdog import CALL_SECONDS
from unriddle.library import NotebookDisplay
from unriddle.util.errors import BadOption, quoted
from unriddle.util.files import FilePath
from unriddle.util.text import join_words
from unriddle.views.marking import Verdict


class DrawnVerdict(NotebookDisplay, Verdict):
    """A verdict that also draws itself in a notebook."""


def check(function: Callable[..., object], exercise: FilePath | None = None) -> Verdict:
    """Test a function of an exercise, and return a verdict that is true if the function passes.

    The function's name says which task it is for. `exercise` is only needed for a teacher's own
    file. What the function prints is discarded, and the state of `random` is put back afterwards.
    """
    if not callable(function):
        raise BadOption(
            f"give the function itself, as in check(set_colors), not {quoted(function)}"
        )
    random_state = random.getstate()
    try:
        part = _part_for(function, exercise, caller_globals=sys._getframe(1).f_globals)
        marker = part.marker()
        with (
            open(os.devnull, "w", encoding="utf-8") as nowhere,  # noqa: PTH123
            redirect_stdout(nowhere),
            patch.object(builtins, "input", ask),
        ):
            verdict = marker.judge(_LocalStudent(part.name, function))
    finally:
        random.setstate(random_state)
    return DrawnVerdict(**vars(verdict))


class _LocalStudent:
    """A `Student` whose functions are in this process, where earlier calls cannot be forgotten."""

    def __init__(self, name: str, function: Callable[..., object]) -> None:
        self.seconds: float = CALL_SECONDS
        self._name = name
        self._function = function
        self._globals = getattr(inspect.unwrap(function), "__globals__", {})
        self._seed = 0

    def call(
        self, rules: CallRules, requests: Sequence[CallRequest], fresh: bool = False
    ) -> list[CallRecord]:
        """Return what a function did with each input. The list may stop short, but is not empty."""
        function = self._function if rules.name == self._name else self._globals.get(rules.name)
        if not callable(function):
            return [CallRecord([], f"there is no {rules.name}", fatal=True)]
        if is_ours(function):  # A teacher may check a reference solution, to show what passes.
            rules = rules._replace(helpers=HELPER_FUNCTIONS, forbidden=())
        subject = Subject(function, _places_of(function), [self._globals])
        return record_calls(subject, rules, requests, self.seconds * rules.time_factor, self._seed)

    def call_in_another_run(
        self, rules: CallRules, requests: Sequence[CallRequest]
    ) -> list[CallRecord]:
        """Call a function with other random numbers."""
        self._seed += 1
        return self.call(rules, requests)


def _part_for(
    function: Callable[..., object], exercise: FilePath | None, caller_globals: Mapping[str, object]
) -> Part:
    """Return the part that has the function's name, from this exercise or any built-in one."""
    parts: dict[str, Part] = {}
    for candidate in [exercise] if exercise else BUILT_IN_EXERCISES:
        parts |= {part.name: part for part in load_exercise(candidate).parts}
    if not parts:
        raise BadOption(f"{quoted(exercise)} is a whole program; check it with `unriddle check`")
    own_name = getattr(function, "__name__", "")
    if own_name in parts:
        return parts[own_name]
    # A lambda, or a function under a second name, is known by the caller's variable that holds it.
    for name, part in parts.items():
        if caller_globals.get(name) is function:
            return part
    raise BadOption(f"{quoted(own_name)} cannot be checked; the names are {join_words(parts)}")


def _places_of(function: Any) -> dict[str, str]:
    """Return the names of the student's files, each with what a message puts before "line 3".

    In a notebook each cell is a file with a meaningless name, so it is called after a function in
    it. A line in the checked function's own file needs nothing before it.
    """
    function = inspect.unwrap(function)
    if not isinstance(function, FunctionType):
        return {}
    places = {}
    for value in function.__globals__.values():
        if isinstance(value, FunctionType) and value.__globals__ is function.__globals__:
            places[value.__code__.co_filename] = f"the cell of {value.__name__}, "
    places[function.__code__.co_filename] = ""
    return places
