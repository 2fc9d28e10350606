"""Provides the modules that students import from their course, so that those imports work.

`hidden` has the constants and the reference functions of the FoCdle exercise. `markposition` is a
small helper for the Mastermind exercise.
"""

import sys
from types import ModuleType
from typing import NoReturn

from unriddle import classroom
from unriddle.classroom import focdle, markposition
from unriddle.classroom._student_process.watchdog import InputRequested


def reference_names() -> dict[str, object]:
    """Return the constants and functions of `hidden`, by name."""
    return {name: getattr(focdle, name) for name in focdle.__all__}


def install_course_modules(student_modules: set[str]) -> None:
    """Make `hidden` and `markposition` importable, unless the student has a module of that name."""
    hidden = ModuleType("hidden")
    vars(hidden).update(reference_names())
    for name, module in {"hidden": hidden, "markposition": markposition}.items():
        if name not in student_modules:
            sys.modules[name] = module
    vars(classroom)["check"] = _skip_self_check


def _skip_self_check(*_: object, **__: object) -> NoReturn:
    """Stand in for `unriddle.classroom.check`, which a student may have left in their file.

    The loader silently drops a statement that raises this, as it does one that calls `input`.
    """
    raise InputRequested
