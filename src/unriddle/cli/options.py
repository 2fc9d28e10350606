"""The arguments that several commands share. Game flags derive from the games' own options."""

import functools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import click

from unriddle.cli.output import notice
from unriddle.core.alphabet import typed_symbols
from unriddle.core.game import Game
from unriddle.core.options import Option
from unriddle.core.position import Position
from unriddle.core.registry import game_type, game_types
from unriddle.reading.share import first_guess, read_pasted
from unriddle.search.solver import STRATEGIES, Solver

Command = Callable[..., Any]


class CodesCommand(click.Command):
    """A command whose arguments may start with a dash, as a FoCdle guess or a row of tiles can."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        options = [param for param in self.get_params(ctx) if isinstance(param, click.Option)]
        takes_value = {flag: not option.is_flag for option in options for flag in option.opts}
        flags: list[str] = []
        codes: list[str] = []
        rest = iter(args)
        for argument in rest:
            if argument == "--":
                codes += rest
            elif takes_value.get(argument):
                value = next(rest, None)
                if value is None:
                    return super().parse_args(ctx, [*flags, argument])
                flags += argument, value
            else:
                (flags if _looks_like_flag(argument) else codes).append(argument)
        return super().parse_args(ctx, [*flags, "--", *codes])


def _looks_like_flag(argument: str) -> bool:
    name = argument.partition("=")[0]
    # A row of tiles, such as --Y-G, has dashes and letters too.
    return name.startswith("-") and any(c.isalpha() and c not in "gypbxwGYPBXW" for c in name)


@dataclass(frozen=True)
class GameSetup:
    name: str
    options: Mapping[str, Any]

    def game(self, first_code: str | None = None) -> Game:
        """Builds the game and prints its notices. A missing length comes from `first_code`."""
        chosen, options = game_type(self.name), dict(self.options)
        has_length = any(option.name == "length" for option in chosen.options)
        if first_code and has_length and "length" not in options:
            names = str(options.get("symbols", "")).replace(",", " ").split()
            named = len(names) > 1 and any(len(name) > 1 for name in names)
            options["length"] = len(typed_symbols(first_code, named=named))
        game = chosen.game(options)
        for text in game.notices:
            notice(text)
        return game

    def position(self, moves: Sequence[str], code: str | None = None) -> Position:
        """The game after typed moves, with notices printed. `code` may also give the length."""
        game = self.game(first_guess(moves) or code)
        position = Position.read(game, read_pasted(game, moves))
        for text in position.notices():
            notice(text)
        return position


def game_options(command: Command) -> Command:
    """Adds the GAME argument and every game's flags, and passes them on as `setup`."""
    declared = {option.name: option for kind in game_types().values() for option in kind.options}

    @functools.wraps(command)
    def with_setup(game: str, **given: Any) -> Any:
        values = {name: given.pop(name) for name in declared}
        options = {name: value for name, value in values.items() if value is not None}
        return command(setup=GameSetup(game, options), **given)

    decorated: Command = with_setup
    for name in reversed(declared):
        decorated = _flag(name, declared[name])(decorated)
    return click.argument("game", shell_complete=_complete_game)(decorated)


def _flag(name: str, option: Option) -> Callable[[Command], Command]:
    if option.kind == "choice":
        alike = (o for kind in game_types().values() for o in kind.options if o.name == name)
        choices = dict.fromkeys(choice for each in alike for choice in each.choices)
        return click.option(option.flag, type=click.Choice(list(choices)), help=option.help)
    if option.kind == "words":
        return click.option(option.flag, type=click.Path(), metavar="FILE", help=option.help)
    number = option.kind == "number"
    return click.option(
        option.flag, type=int if number else str, metavar="N" if number else None, help=option.help
    )


def _complete_game(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
    return [name for name in game_types() if name.startswith(typed)]


first_option = click.option("--first", metavar="GUESS", help="Open with this guess.")
threads_option = click.option("--threads", type=int, metavar="N", help="One a core unless given.")


def solver_options(command: Command) -> Command:
    """Adds the flags that choose a strategy, and passes them on as `solver`."""

    @click.option("--strategy", type=click.Choice(STRATEGIES), default="auto", help="How to guess.")
    @first_option
    @threads_option
    @functools.wraps(command)
    def with_solver(strategy: str, first: str | None, threads: int | None, **given: Any) -> Any:
        return command(solver=Solver(strategy, first, threads), **given)

    return with_solver
