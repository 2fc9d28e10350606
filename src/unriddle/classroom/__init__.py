"""Tools for teachers: marking students' functions, ranking their solvers, and model answers.

The public names are `check`, with which a student tests one function, and `Task`, with which a
teacher defines an exercise. The modules `focdle`, `mastermind`, `markposition` and `wordmath` hold
reference solutions to three common course exercises.

The private subpackages do the work of `unriddle check` and `unriddle bench --player`:

    _submissions       finds each student's code in files, folders and zips
    _student_process   runs one student's code in a process of its own
    _exercises         says what each function must do, and which mistakes are common
    _marking           gives each function a verdict
    _ranking           plays students' solvers on the same secrets
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from unriddle.classroom._exercises.task import Task
    from unriddle.classroom._marking.self_check import check

__all__ = ["Task", "check"]

_DEFINING_MODULES = {"Task": "_exercises.task", "check": "_marking.self_check"}


def __getattr__(name: str) -> object:
    """Import a public name when it is first used.

    Each student's process imports this package, and must start fast.
    """
    import importlib

    if name not in _DEFINING_MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module = importlib.import_module(f"{__name__}.{_DEFINING_MODULES[name]}")
    return getattr(module, name)
