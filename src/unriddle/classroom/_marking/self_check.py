"""Defines `check`, with which students test one of their own functions, often in a notebook.

It judges as `unriddle check` does, but calls the function in the student's present process.

An exercise has a `Task` for each function that students must write, with the inputs to try, the
right answers and the common mistakes.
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

from unriddle.classroom._exercises.registry import BUILT_IN_EXERCISES, load_tasks
from unriddle.classroom._exercises.task import Task
from unriddle.classroom._marking.judging import judge
from unriddle.classroom._student_process.calling import CallRecord, CallRequest, record_calls
from unriddle.classroom._student_process.watchdog import CALL_SECONDS, InputRequested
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
    places = _places_of(function)

    def call(requests: Sequence[CallRequest], fresh: bool) -> list[CallRecord]:
        # `fresh` asks that earlier calls be forgotten. That cannot be done here, where there are no
        # files to run again. CALL_SECONDS is the processor time that one call may use.
        return record_calls(function, requests, CALL_SECONDS, places)

    random_state = random.getstate()
    try:
        task = _task_for(function, exercise, caller_globals=sys._getframe(1).f_globals)
        with (
            open(os.devnull, "w", encoding="utf-8") as nowhere,  # noqa: PTH123
            redirect_stdout(nowhere),
            patch.object(builtins, "input", side_effect=InputRequested),
        ):
            verdict = judge(task, call)
    finally:
        random.setstate(random_state)
    return DrawnVerdict(**vars(verdict))


def _task_for(
    function: Callable[..., object], exercise: FilePath | None, caller_globals: Mapping[str, object]
) -> Task:
    """Return the task that has the function's name, from this exercise or any built-in one."""
    tasks: dict[str, Task] = {}
    for candidate in [exercise] if exercise else BUILT_IN_EXERCISES:
        tasks |= load_tasks(candidate)
    own_name = getattr(function, "__name__", "")
    if own_name in tasks:
        return tasks[own_name]
    # A lambda, or a function under a second name, is known by the caller's variable that holds it.
    for name, task in tasks.items():
        if caller_globals.get(name) is function:
            return task
    raise BadOption(f"{quoted(own_name)} cannot be checked; the names are {join_words(tasks)}")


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
