"""Builds a game from its name and options."""

import importlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

from unriddle.core.errors import BadOption, quoted
from unriddle.core.game import Game, Wording
from unriddle.core.limits import MAX_MOVES
from unriddle.core.options import Option


@dataclass(frozen=True, eq=False)
class GameType:
    name: str
    summary: str
    # Takes `own_options` as keywords.
    build: Callable[..., Game]
    own_options: tuple[Option, ...]
    wording: Wording
    max_guesses: int = 0

    @cached_property
    def options(self) -> tuple[Option, ...]:
        modes = ("normal", "hard", "strict") if self.wording.tiles else ("normal", "strict")
        mode = "Allow any guess, those that reuse what is known (hard), or those that fit (strict)."
        limit = "Guess limit; 0 for none."
        return (
            *self.own_options,
            Option("mode", "choice", mode, "normal", choices=modes),
            Option("max_guesses", "number", limit, self.max_guesses, 0, MAX_MOVES),
        )

    def game(self, given: Mapping[str, Any]) -> Game:
        declared = {option.name: option for option in self.options}
        given = {name: value for name, value in given.items() if value is not None}
        for name, value in given.items():
            if name not in declared:
                known = ", ".join(declared)
                raise BadOption(f"{self.name} has no option {quoted(name)}; it has {known}")
            given[name] = declared[name].read(value, self.name)
        values = {name: given.get(name, option.default) for name, option in declared.items()}
        lists = [name for name in given if declared[name].kind == "words"]
        # A file may change between calls, so only a game without lists is kept.
        if lists or not all(isinstance(value, int | str) for value in given.values()):
            return _built.__wrapped__(self, tuple(values.items()))
        return _built(self, tuple(values.items()))


@lru_cache(maxsize=16)
def _built(game_type: GameType, items: tuple[tuple[str, Any], ...]) -> Game:
    values = dict(items)
    game = game_type.build(**{option.name: values[option.name] for option in game_type.own_options})
    lists = {option.name for option in game_type.options if option.kind == "words"}
    # The game's own word comes last: it knows the values that it worked out.
    options = {
        name: value
        for name, value in (values | dict(game.options)).items()
        if value is not None and name not in lists
    }
    return replace(
        game,
        mode=values["mode"],
        max_guesses=values["max_guesses"] or None,
        options=options,
        own_lists=game.own_lists or any(values[name] is not None for name in lists),
    )


_registered: dict[str, GameType] = {}


def register(game_type: GameType) -> None:
    _registered[game_type.name] = game_type


def game_types() -> Mapping[str, GameType]:
    built_in = importlib.import_module("unriddle.games").BUILT_IN
    return {game_type.name: game_type for game_type in built_in} | _registered


def game_type(name: str) -> GameType:
    types = game_types()
    key = str(name).strip().lower().replace("_", "-")
    if key not in types:
        raise BadOption(f"there is no game {quoted(name)}; the games are {', '.join(types)}")
    return types[key]


def game(name: str, /, **options: Any) -> Game:
    """The game of this name. The keywords are its options, which `unriddle games` lists."""
    return game_type(name).game(options)
