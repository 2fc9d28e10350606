"""Code-breaking games: play, solve, review and prove."""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from unriddle.coach.bench import bench
    from unriddle.coach.review import review
    from unriddle.coach.strategy import tree
    from unriddle.core.clue import Clue
    from unriddle.core.errors import UnriddleError
    from unriddle.core.game import Game
    from unriddle.core.registry import game
    from unriddle.games.custom import define_game
    from unriddle.search.solver import FoundSolution, NoSolution, StillGuessing, rank, solve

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
]

# Names load on first use, so that each command imports only what it needs.
_HOMES = {
    "Clue": "core.clue",
    "Game": "core.game",
    "UnriddleError": "core.errors",
    "define_game": "games.custom",
    "game": "core.registry",
    "bench": "coach.bench",
    "review": "coach.review",
    "tree": "coach.strategy",
    **dict.fromkeys(
        ("solve", "rank", "StillGuessing", "FoundSolution", "NoSolution"), "search.solver"
    ),
}


def __getattr__(name: str) -> object:
    if name in _HOMES:
        globals()[name] = getattr(importlib.import_module(f"unriddle.{_HOMES[name]}"), name)
        return globals()[name]
    if name in ("alphametics", "classroom", "notebook"):
        return importlib.import_module(f"unriddle.{name}")
    raise AttributeError(f"module 'unriddle' has no attribute {name!r}")


def __dir__() -> list[str]:
    return list(__all__)
