"""The modules that the courses supply to their students."""

import sys
from collections.abc import Callable
from functools import partial
from types import ModuleType
from typing import Any

from unriddle.classroom import _focdle_constants, markposition
from unriddle.classroom._watching import Prompted

_FUNCTIONS = (
    *("all_green", "create_better_guess", "create_guess", "create_secret"),
    *("passes_restrictions", "set_colors", "solve_FoCdle"),
)


def supply(own: set[str], loading: Callable[[], bool]) -> None:
    """Makes `hidden` and `markposition` importable, unless the student has a copy in `own`."""

    def call(name: str, *arguments: object, **named: object) -> Any:
        if name == "solve_FoCdle" and loading():
            raise Prompted  # A game at the left margin.
        from unriddle.classroom import focdle  # Late: NumPy takes longer than all the checks.

        return getattr(focdle, name)(*arguments, **named)

    hidden = ModuleType("hidden")
    vars(hidden).update({k: v for k, v in vars(_focdle_constants).items() if k.isupper()})
    for name in _FUNCTIONS:
        vars(hidden)[name] = function = partial(call, name)
        function.__module__ = "hidden"  # So that it does not pass for the student's work.
    for name, module in ("hidden", hidden), ("markposition", markposition):
        if name not in own:
            sys.modules[name] = module
