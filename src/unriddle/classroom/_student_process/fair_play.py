"""Keeps a student's code from taking its answers from Unriddle.

The engine's solvers are not loaded in the student's process, and their files cannot be read there.
`close_engine` turns an attempt to import them into a clear message.

The reference functions of two exercises are loaded, since students may use them as helpers. Those
that would give an answer away are *barred* for as long as that answer is being asked for.
"""

import inspect
import sys
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from types import FunctionType
from typing import Any, NoReturn

from unriddle.classroom import focdle, mastermind
from unriddle.classroom._student_process.watchdog import Borrowed

# The global variable through which a barred function's stand-in raises.
_REFUSE_NAME = "__unriddle_refuse__"


class EngineRefused(ImportError):
    """The student's code tried to import a part of Unriddle that is closed to it."""


class _EngineGuard:
    """An import finder that refuses every module of Unriddle that is not loaded already."""

    def find_spec(self, name: str, *_: object) -> None:
        if name.startswith("unriddle."):
            raise EngineRefused(
                "uses Unriddle's own solutions or engine, which marked work may not"
            )


def close_engine() -> None:
    """Make any further import from Unriddle raise EngineRefused."""
    sys.meta_path.insert(0, _EngineGuard())


def is_ours(function: object) -> bool:
    """Return whether a function comes from Unriddle, and so is not the student's work."""
    return str(getattr(function, "__module__", "")).startswith("unriddle.")


def references_except(helpers: Collection[str]) -> dict[FunctionType, str]:
    """Return the reference functions to bar, each with its message, if only these may be used."""
    barred = {}
    for module in focdle, mastermind:
        # The private functions serve the public ones, so they go only when none of those is left.
        has_helper = any(name in helpers for name in module.__all__)
        for name, function in vars(module).items():
            if not isinstance(function, FunctionType) or function.__module__ != module.__name__:
                continue
            if name not in helpers and not (has_helper and name.startswith("_")):
                barred[function] = f"takes its answer from the reference solution of {name}"
    return barred


def functions_named(
    names: Collection[str], namespaces: Collection[Mapping[str, Any]]
) -> dict[FunctionType, str]:
    """Return the functions that these names stand for in some modules, each with a message."""
    barred = {}
    for namespace in namespaces:
        for name in names:
            function = inspect.unwrap(namespace[name]) if callable(namespace.get(name)) else None
            # The stand-in's code would not fit a function that has a closure.
            if isinstance(function, FunctionType) and not function.__closure__:
                barred[function] = f"calls {name}, which the exercise forbids here"
    return barred


@contextmanager
def barring(messages: Mapping[FunctionType, str]) -> Iterator[None]:
    """Make these functions raise Borrowed, with their messages, within the `with` block.

    Their code is replaced, and not their names, so it does not matter how a caller came by them.
    """
    originals = {function: function.__code__ for function in messages}
    try:
        for function, message in messages.items():
            function.__globals__[_REFUSE_NAME] = _refuse
            function.__code__ = _stand_in(message).__code__
        yield
    finally:
        for function, code in originals.items():
            function.__code__ = code


def _refuse(message: str) -> NoReturn:
    raise Borrowed(message)


@cache
def _stand_in(message: str) -> Callable[..., object]:
    """Return a function that has no closure, takes any arguments, and refuses with this message."""
    stand_in: Callable[..., object] = eval(f"lambda *_, **__: {_REFUSE_NAME}({message!r})")  # noqa: S307
    return stand_in
