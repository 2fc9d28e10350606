"""Tools for teachers: setting exercises, marking students' code, and ranking their solvers.

    starter        writes a handout for an exercise, with files for autograders
    mark           marks a class, as `unriddle check` does
    rank_players   plays students' solvers on the same secrets, as `unriddle bench --player` does
    check          lets a student test one function
    Task           describes one function of a teacher's own exercise

The modules `focdle`, `mastermind`, `markposition`, `wordmath` and `codebreaking` hold reference
solutions. The private subpackages are described in docs/architecture.md.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from unriddle.classroom._judging.task import Task
    from unriddle.classroom._marking.self_check import check
    from unriddle.classroom._marking.whole_class import mark
    from unriddle.classroom._ranking.contest import rank_players
    from unriddle.classroom._starter.writing import starter

__all__ = ["Task", "check", "mark", "rank_players", "starter"]

_DEFINING_MODULES = {
    "Task": "_judging.task",
    "check": "_marking.self_check",
    "mark": "_marking.whole_class",
    "rank_players": "_ranking.contest",
    "starter": "_starter.writing",
}


def __getattr__(name: str) -> object:
    """Import a public name when it is first used.

    Each student's process imports this package, and must not get the marking schemes with it.
    """
    import importlib

    if name not in _DEFINING_MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module = importlib.import_module(f"{__name__}.{_DEFINING_MODULES[name]}")
    return getattr(module, name)
