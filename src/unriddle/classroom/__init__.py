"""Marks students' functions, ranks their solvers, and solves the course exercises for reference."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from unriddle.classroom._self_check import check
    from unriddle.classroom._tasks import Task

__all__ = ["Task", "check"]

_HOMES = {"Task": "_tasks", "check": "_self_check"}


def __getattr__(name: str) -> object:
    """Late, because each student's process imports this package and must start fast."""
    import importlib

    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)
