"""The arguments that several commands share. Game flags derive from the games' own options."""

import functools
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import click

from unriddle.cli.output import notice
from unriddle.games.from_file import find_game_type
from unriddle.games.game_type import GameType, own_names
from unriddle.games.registry import GAME_TYPES
from unriddle.model import Alphabet, Game, Option, Position, State
from unriddle.model.boards import read_state
from unriddle.reading.boards import boards_in, typed_rows
from unriddle.reading.share import first_move, read_played
from unriddle.search.solver import STRATEGIES, Solver
from unriddle.util.errors import reads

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
    return (
        name.startswith("-")
        and name[1:2] != " "
        and any(c.isalpha() and c not in "gypbxwGYPBXW" for c in name)
    )


@dataclass(frozen=True)
class GameSetup:
    name: str
    options: Mapping[str, Any]

    @functools.cached_property
    def kind(self) -> GameType:
        """Kept, because finding it runs a user's file."""
        return find_game_type(self.name)

    @property
    def encoding(self) -> str | None:
        """For a tree as well as for word lists, so every game takes it."""
        return self.options.get("encoding")

    def sized(self, moves: Sequence[str], code: str | None) -> "list[GameSetup]":
        """With each length that moves or a code may give where it is missing, likeliest first."""
        kind = self.kind
        if "length" in self.options or all(option.name != "length" for option in kind.options):
            return [self]
        if code and self.options.get("boards", 1) > 1:
            code = re.split("[,;]", code)[0]  # The first board's secret.
        alphabet = Alphabet(own_names(self.options))
        rule_for = functools.partial(kind.rule, alphabet, clue=self.options.get("clue"))
        code, clue = first_move(moves, rule_for) or (code, "")
        sizes = list(kind.sizes(self.options, code)) if code else []
        sizes.sort(key=lambda size: not reads(rule_for(int(size["length"])).read, clue))
        return [GameSetup(self.name, {**self.options, **size}) for size in sizes] or [self]

    def game(self, first_code: str | None = None, moves: Sequence[str] = ()) -> Game:
        """Builds the game and prints its notices. Moves or a code may give a missing length."""
        kind, options = self.kind, dict(self.sized(moves, first_code)[0].options)
        if all(option.name != "encoding" for option in kind.options):
            options.pop("encoding", None)
        game = kind.game(options)
        boards = 1 if "boards" in options else boards_in(moves)
        if boards > 1 and not reads(read_played, game, moves):
            game = kind.game(options | {"boards": boards})
        notice(*game.notices)
        return game

    def state(self, moves: Sequence[str], code: str | None = None) -> State:
        """The game after typed moves, with notices printed. `code` may also give the length."""
        game = self.game(code, moves)
        state = read_state(game, typed_rows(game, moves))
        notice(*state.notices())
        return state

    def position(self, moves: Sequence[str], code: str | None = None) -> Position:
        """The same, for a command that needs one board."""
        state = self.state(moves, code)
        return state if isinstance(state, Position) else Position.read(state.game)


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
    types = {"number": int, "choice": click.Choice(option.choices), "words": click.Path()}
    shown = {"number": "N", "words": "FILE"}.get(option.kind)
    if option.kind == "flag":
        # None, so that a game without this option is not given it.
        return click.option(option.flag, is_flag=True, default=None, help=option.help)
    if option.titles:
        said = f"{option.help} Such as es or Spanish; `unriddle games` lists them."
        return click.option(
            option.flag, metavar="CODE", help=said, shell_complete=completing(option.choices)
        )
    return click.option(option.flag, type=types.get(option.kind), metavar=shown, help=option.help)


def completing(names: Iterable[str]) -> Callable[..., list[str]]:
    return lambda ctx, param, typed: [name for name in names if name.startswith(typed)]


first_option = click.option(
    "--first", metavar="GUESS,...", help="Open, or go on, with these guesses, whatever the clues."
)
try_option = click.option(
    "--try", "tries", multiple=True, metavar="GUESS", help="Judge your own idea too. Repeatable."
)
threads_option = click.option("--threads", type=int, metavar="N", help="One a core unless given.")


def sized_for_opening(setup: GameSetup, typed: str | None) -> GameSetup:
    """Where `typed` is several guesses, the first gives a missing length."""
    if not typed or "," not in typed:
        return setup
    pieces, whole = typed.split(","), setup.sized((), typed)[0]
    if whole is setup or len(pieces[0].strip()) < 3:
        return setup
    # Only the game can tell red,red,red from RRO,YYG,BBP.
    if whole.options["length"] == len(pieces) and reads(lambda: whole.game().read_code(typed)):
        return setup
    return setup.sized((), pieces[0])[0]


def solver_options(command: Command) -> Command:
    """Adds the flags that choose a strategy, and passes them on as `solver`."""

    @click.option("--strategy", type=click.Choice(STRATEGIES), default="auto", help="How to guess.")
    @first_option
    @threads_option
    @functools.wraps(command)
    def with_solver(strategy: str, first: str | None, threads: int | None, **given: Any) -> Any:
        if not any(given.get(name) for name in ("moves", "played", "secret")):
            given["setup"] = sized_for_opening(given["setup"], first)
        return command(solver=Solver(strategy, first, threads), **given)

    return with_solver
