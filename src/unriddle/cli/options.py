"""The arguments that several commands share. Game flags derive from the games' own options."""

import functools
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import click

from unriddle.cli.option_groups import EVERYDAY, RULES, WORD_FILTERS, WORD_LISTS
from unriddle.cli.output import notice
from unriddle.games.from_file import find_game_type
from unriddle.games.registry import GAME_TYPES
from unriddle.jobs.request import GameRequest
from unriddle.jobs.solve import position_in
from unriddle.model import Game, Option, Position
from unriddle.model.options import READING_OPTIONS
from unriddle.strategies.solver import STRATEGIES, Solver

Command = Callable[..., Any]

# Where --help lists the options of games. Any that is not named here goes under `RULES`.
_GROUP_OF_GAME_OPTION = {
    **dict.fromkeys(["length", "mode", "language"], EVERYDAY),
    **dict.fromkeys(["pattern", "has", "lacks", "exclude", "probes"], WORD_FILTERS),
    **dict.fromkeys(["answers", "guesses", "edition", *READING_OPTIONS], WORD_LISTS),
    **dict.fromkeys(["accents", "letters", "tiles"], WORD_LISTS),
}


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
    return (
        name.startswith("-")
        and name[1:2] != " "
        and any(c.isalpha() and c not in "gypbxwGYPBXW" for c in name)
    )


@dataclass(frozen=True)
class GameSetup:
    """The GAME argument, and the flags of games that were given."""

    name: str
    options: Mapping[str, Any]

    @functools.cached_property
    def request(self) -> GameRequest:
        """Kept, because finding the game may run a user's file."""
        return GameRequest(find_game_type(self.name), self.options)

    @property
    def encoding(self) -> str | None:
        """For a tree as well as for word lists, so every game takes it."""
        return self.options.get("encoding")

    def game(self, opening: str | None = None) -> Game:
        """Build the game and print its notices. A typed opening may give a missing length."""
        game = self.request.sized_for_opening(opening).game_for((), notice, opening)
        notice(*game.notices)
        return game

    def position(self, moves: Sequence[str], opening: str | None = None) -> Position:
        """Return the position after typed moves, and print its notices."""
        request = self.request if moves else self.request.sized_for_opening(opening)
        return position_in(request, moves, notice, opening)


def game_options(command: Command) -> Command:
    """Adds the GAME argument and every game's flags, and passes them on as `setup`."""
    declared = {option.name: option for kind in GAME_TYPES.values() for option in kind.options}

    @functools.wraps(command)
    def with_setup(game: str, **given: Any) -> Any:
        values = {name: given.pop(name) for name in declared}
        options = {name: value for name, value in values.items() if value is not None}
        return command(setup=GameSetup(game, options), **given)

    decorated: Command = with_setup
    for name in reversed(declared):
        decorated = _flag(declared[name])(decorated)
    return click.argument("game", shell_complete=completing(GAME_TYPES))(decorated)


def _flag(option: Option) -> Callable[[Command], Command]:
    group = _GROUP_OF_GAME_OPTION.get(option.name, RULES)
    types = {"number": int, "choice": click.Choice(option.choices), "words": click.Path()}
    shown = {"number": "N", "words": "FILE"}.get(option.kind)
    if option.kind == "flag":
        # None, so that a game without this option is not given it.
        return group.option(option.flag, is_flag=True, default=None, help=option.help)
    if option.titles:
        said = f"{option.help} Such as es or Spanish; `unriddle games` lists them."
        return group.option(
            option.flag, metavar="CODE", help=said, shell_complete=completing(option.choices)
        )
    return group.option(option.flag, type=types.get(option.kind), metavar=shown, help=option.help)


def completing(names: Iterable[str]) -> Callable[..., list[str]]:
    return lambda ctx, param, typed: [name for name in names if name.startswith(typed)]


first_option = click.option(
    "--first", metavar="GUESS,...", help="Open, or go on, with these guesses, whatever the clues."
)
try_option = click.option(
    "--try", "tries", multiple=True, metavar="GUESS", help="Judge your own idea too. Repeatable."
)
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
