"""Provides the two modules that courses give their students, so that students' imports work.

`hidden` has the constants and the reference functions of the FoCdle exercise. `markposition` is a
small helper for the Mastermind exercise.
"""

import sys
from collections.abc import Callable
from functools import partial
from types import ModuleType
from typing import Any

from unriddle.classroom import _focdle_constants, markposition
from unriddle.classroom._student_process.watchdog import InputRequested

_HIDDEN_FUNCTIONS = (
    "all_green",
    "create_better_guess",
    "create_guess",
    "create_secret",
    "passes_restrictions",
    "set_colors",
    "solve_FoCdle",
)


def install_course_modules(student_modules: set[str], is_loading: Callable[[], bool]) -> None:
    """Make `hidden` and `markposition` importable, unless the student has a module of that name.

    `is_loading` says whether the top-level statements of the student's files are being run.
    """
    course_modules = {"hidden": _build_hidden(is_loading), "markposition": markposition}
    for name, module in course_modules.items():
        if name not in student_modules:
            sys.modules[name] = module


def _build_hidden(is_loading: Callable[[], bool]) -> ModuleType:
    """Return a `hidden` module that loads the real reference functions only if one is called."""

    def call_reference(name: str, *arguments: object, **keywords: object) -> Any:
        if name == "solve_FoCdle" and is_loading():
            # A file that plays a whole game as it loads must not hold up the marking. The loader
            # silently drops a statement that raises this, as it does one that calls `input`.
            raise InputRequested
        # Imported late because it loads NumPy, which takes longer than all of a student's checks.
        from unriddle.classroom import focdle

        return getattr(focdle, name)(*arguments, **keywords)

    hidden = ModuleType("hidden")
    for name, value in vars(_focdle_constants).items():
        if name.isupper():
            setattr(hidden, name, value)
    for name in _HIDDEN_FUNCTIONS:
        function = partial(call_reference, name)
        function.__module__ = "hidden"  # The loader then does not take it for the student's work.
        setattr(hidden, name, function)
    return hidden
