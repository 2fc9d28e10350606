"""A game before its options are chosen."""

import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

from unriddle.model import Alphabet, Game, Option, Rule, Wording
from unriddle.model.alphabet import typed_symbols
from unriddle.rules import RULES
from unriddle.util.errors import BadOption, TooLarge, check_choice, quoted
from unriddle.util.limits import MAX_BOARDS, MAX_MOVES

Sizes = Callable[[Mapping[str, Any], str], Iterable[Mapping[str, int | str]]]


def own_names(given: Mapping[str, Any]) -> tuple[str, ...]:
    """The symbols, if they were given as names."""
    names = str(given.get("symbols", "")).replace(",", " ").split()
    return tuple(names) if len(names) > 1 and any(len(name) > 1 for name in names) else ()


def _sizes(given: Mapping[str, Any], code: str) -> Iterable[Mapping[str, int | str]]:
    return [{"length": len(typed_symbols(code, named=bool(own_names(given))))}]


@dataclass(frozen=True, eq=False)
class GameType:
    name: str
    summary: str
    wording: Wording
    # Takes this type, and `own_options` as keywords.
    build: Callable[..., Game]
    own_options: tuple[Option, ...]
    max_guesses: int = 0
    mode: str = "normal"
    # What finds this type again: "" for its name, or None if nothing does.
    address: str | None = ""
    # From the options given and a typed code: each way to size the game for it, likeliest first.
    sizes: Sizes = _sizes

    @cached_property
    def options(self) -> tuple[Option, ...]:
        mode = "Allow any guess, those that reuse what is known (hard), or those that fit (strict)."
        limit = "Guess limit; 0 for none. Each further board adds one to the usual."
        boards = "How many different secrets each guess is scored against, as in Quordle."
        return (
            *self.own_options,
            Option("boards", "number", boards, 1, 1, MAX_BOARDS),
            Option("mode", "choice", mode, self.mode, choices=("normal", "hard", "strict")),
            Option("max_guesses", "number", limit, self.max_guesses, 0, MAX_MOVES),
        )

    def defaults(self, boards: int) -> dict[str, Any]:
        limit = self.max_guesses and min(MAX_MOVES, self.max_guesses + boards - 1)
        return {option.name: option.default for option in self.options} | {"max_guesses": limit}

    @property
    def clue(self) -> str:
        """Its rule, unless the option `clue` names another."""
        return next((str(o.default) for o in self.own_options if o.name == "clue"), "tiles")

    def rule(self, alphabet: Alphabet, length: int, clue: str | None = None) -> Rule:
        return RULES[clue or self.clue](alphabet, length, self.wording)

    def game(self, given: Mapping[str, Any]) -> Game:
        declared = {option.name: option for option in self.options}
        given = {name: value for name, value in given.items() if value is not None}
        for name, value in given.items():
            if name not in declared:
                known = ", ".join(declared)
                raise BadOption(f"{self.name} has no option {quoted(name)}; it has {known}")
            given[name] = declared[name].read(value, self.name)
        values = self.defaults(given.get("boards", 1)) | given
        lists = [name for name in given if declared[name].kind == "words"]
        # A file may change between calls, so only a game without lists is kept.
        if lists or not all(isinstance(value, int | str) for value in given.values()):
            return _built.__wrapped__(self, tuple(values.items()))
        return _built(self, tuple(values.items()))


@lru_cache(maxsize=16)
def _built(game_type: GameType, items: tuple[tuple[str, Any], ...]) -> Game:
    values = dict(items)
    own = {option.name: values[option.name] for option in game_type.own_options}
    game = game_type.build(game_type, **own)
    check_choice(f"with these clues, mode in {game_type.name}", values["mode"], game.rule.modes)
    files = [option.name for option in game_type.options if option.about_files]
    # The game's own word comes last: it knows the values that it worked out.
    options = values | {name: game.options[name] for name in own if name in game.options}
    # A flag that is off is left out, so that what earlier releases stored stays the same.
    options = {name: value for name, value in options.items() if value is not False}
    if values["boards"] == 1:
        del options["boards"]
    else:
        _check_boards(game, values["boards"], values["mode"])
    lists = (values[option.name] for option in game_type.options if option.kind == "words")
    paths = (os.path.realpath(each) for each in lists if isinstance(each, str | os.PathLike))
    return replace(
        game,
        files=(*game.files, *paths),
        boards=values["boards"],
        mode=values["mode"],
        max_guesses=values["max_guesses"] or None,
        address=game_type.name if game_type.address == "" else game_type.address,
        options={name: v for name, v in options.items() if v is not None and name not in files},
    )


def _check_boards(game: Game, boards: int, mode: str) -> None:
    if mode != "normal":
        raise BadOption(
            f"no guess could meet {mode} mode on several boards at once; use normal mode"
        )
    if (secrets := game.secrets.listed()) is None:
        raise TooLarge("this game is too large to list, so it can have only one board")
    if len(secrets) < boards:
        raise BadOption(f"{boards} boards need as many secrets, and there are {len(secrets)}")


def clue_option(default: str) -> Option:
    return Option("clue", "choice", "What a guess is told.", default, choices=tuple(RULES))


def type_of(game: Game, address: str | None) -> GameType:
    """The type of a finished game, which leaves only its boards, mode and guess limit to choose."""
    limit = game.max_guesses or 0
    return GameType(game.name, "", game.wording, lambda _: game, (), limit, game.mode, address)
