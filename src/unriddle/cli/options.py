"""The GAME argument and the games' own options, which most commands share.

Each built-in game declares its options, such as `length`, as `Option` objects. `game_options` makes
a command-line flag of each, so a new game needs no change here. A command gets the flags of all the
games, and the game that is chosen refuses those that it does not have.

A *notice* is a remark on standard error, such as that some words of a file were skipped.
"""

import functools
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import click

from unriddle.cli.flags import flag_name
from unriddle.cli.option_groups import EVERYDAY, RULES, WORD_FILTERS, WORD_LISTS, OptionGroup
from unriddle.cli.output import print_notice
from unriddle.games.from_file import find_game_type
from unriddle.games.registry import GAME_TYPES
from unriddle.jobs.request import GameRequest
from unriddle.jobs.solve import read_position
from unriddle.model import Game, Option, Position
from unriddle.model.options import READING_OPTIONS

# The function of a command, before `click.command` has been applied to it.
CommandFunction = Callable[..., Any]

# Where --help lists the options of games. Any that is not named here goes under `RULES`.
_GROUP_BY_OPTION_NAME = {
    **dict.fromkeys(["length", "mode", "language", "target", "adversary"], EVERYDAY),
    **dict.fromkeys(["pattern", "has", "lacks", "exclude", "probes"], WORD_FILTERS),
    **dict.fromkeys(["answers", "guesses", "edition", *READING_OPTIONS], WORD_LISTS),
    **dict.fromkeys(["accents", "letters", "tiles"], WORD_LISTS),
}


@dataclass(frozen=True)
class GameSetup:
    """The game that the user asked for on the command line, before it has been built."""

    # The GAME argument as typed, such as "wordle" or "mine.py:GAME".
    name: str
    # Only the game options that were given, such as {"max_guesses": 8}.
    options: Mapping[str, Any]

    @functools.cached_property
    def request(self) -> GameRequest:
        """The game's type with its options. It is cached, since finding it may run a file."""
        return GameRequest(find_game_type(self.name), self.options)

    @property
    def encoding(self) -> str | None:
        """The value of --encoding. It applies to any file that is read, so every game takes it."""
        return self.options.get("encoding")

    def build_game(self, opening: str | None = None) -> Game:
        """Build the game, and print any notices about it.

        `opening` is the first guesses as typed, such as "crane,moist". Without --length, it gives
        the game its length.
        """
        request = self.request.with_length_of_opening(opening)
        # The empty tuple means that there are no moves from which to infer the game's settings.
        game = request.infer_game((), print_notice, opening)
        print_notice(*game.notices)
        return game

    def read_position(self, moves: Sequence[str], opening: str | None = None) -> Position:
        """Return the game after typed moves such as "crane:--Y-G", and print any notices.

        Without --length, the moves give the game its length, or else `opening` does.
        """
        request = self.request if moves else self.request.with_length_of_opening(opening)
        return read_position(request, moves, print_notice, opening)


def game_options(command: CommandFunction) -> CommandFunction:
    """Add the GAME argument and every game's flags to a command, which gets them as `setup`."""
    # Games that share an option's name share its flag.
    options_by_name = {
        option.name: option for game_type in GAME_TYPES.values() for option in game_type.options
    }

    @functools.wraps(command)
    def with_setup(game: str, **parameters: Any) -> Any:
        values = {name: parameters.pop(name) for name in options_by_name}
        given = {name: value for name, value in values.items() if value is not None}
        return command(setup=GameSetup(game, given), **parameters)

    decorated: CommandFunction = with_setup
    # --help lists the decorator that was applied last first.
    for option in reversed(options_by_name.values()):
        decorated = _click_option_for(option)(decorated)
    return click.argument("game", shell_complete=complete_from(GAME_TYPES))(decorated)


def help_group_of(option: Option) -> OptionGroup:
    """Return the heading that a game's option is listed under."""
    return _GROUP_BY_OPTION_NAME.get(option.name, RULES)


def _click_option_for(option: Option) -> Callable[[CommandFunction], CommandFunction]:
    """Return a decorator that adds a game's option as a flag, whose value is None unless given."""
    declare = functools.partial(
        help_group_of(option).option, flag_name(option.name), help=option.help
    )
    if option.kind == "flag":
        # None rather than False, so that a game without this option is not given it.
        names = flag_name(option.name)
        if _is_on_in_some_game(option):
            names += "/" + flag_name(f"no_{option.name}")
        return help_group_of(option).option(names, help=option.help, is_flag=True, default=None)
    if option.titles:
        # Only the language has `titles`, which are full names for its choices. The game checks the
        # value, since it takes those names as well as the codes.
        return declare(
            metavar="NAME",
            help=f"{option.help} Such as Spanish or es; `unriddle games wordle` lists them.",
            shell_complete=complete_from(option.choices),
        )
    if option.kind == "number":
        return declare(type=int, metavar="N")
    if option.kind == "choice":
        return declare(type=click.Choice(option.choices))
    if option.kind == "words":
        return declare(type=click.Path(), metavar="FILE")
    return declare()


def _is_on_in_some_game(flag: Option) -> bool:
    """Return whether a flag is on by default in some game, and so needs a way to turn it off."""
    options = (option for game_type in GAME_TYPES.values() for option in game_type.options)
    return any(option.name == flag.name and option.default is True for option in options)


def complete_from(names: Iterable[str]) -> Callable[..., list[str]]:
    """Return a callback for shell completion, which offers the names that start as typed."""
    return lambda ctx, param, typed: [name for name in names if name.startswith(typed)]
