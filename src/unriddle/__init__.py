"""Code-breaking games: play, solve, review and prove."""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from unriddle.games.custom import define_game
    from unriddle.games.registry import game
    from unriddle.library import bench, rank, review, solve, tree, verify
    from unriddle.model import Clue, Game
    from unriddle.strategies.answers import FoundSolution, NoSolution, StillGuessing
    from unriddle.util.errors import UnriddleError

__all__ = [
    "Clue",
    "FoundSolution",
    "Game",
    "NoSolution",
    "StillGuessing",
    "UnriddleError",
    "bench",
    "define_game",
    "game",
    "rank",
    "review",
    "solve",
    "tree",
    "verify",
]

# Names load on first use, so that each command imports only what it needs.
_HOMES = {
    **dict.fromkeys(("Clue", "Game"), "model"),
    "UnriddleError": "util.errors",
    "define_game": "games.custom",
    "game": "games.registry",
    **dict.fromkeys(("StillGuessing", "FoundSolution", "NoSolution"), "strategies.answers"),
    **dict.fromkeys(("solve", "rank", "review", "bench", "tree", "verify"), "library"),
}


def __getattr__(name: str) -> object:
    if name in _HOMES:
        globals()[name] = getattr(importlib.import_module(f"unriddle.{_HOMES[name]}"), name)
        return globals()[name]
    if name in ("alphametics", "classroom", "envs", "notebook"):
        return importlib.import_module(f"unriddle.{name}")
    raise AttributeError(f"module 'unriddle' has no attribute {name!r}")


def __dir__() -> list[str]:
    return list(__all__)
