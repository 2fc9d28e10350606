"""`unriddle games`: lists the built-in games, or describes one of them.

Nothing here knows a game by name. Each `GameType` in the registry gives its own summary and
options, and the example move is made by playing one. A `GameType` is a kind of game, such as
Wordle, from which `game(options)` builds a `Game` with one set of rules.
"""

import shlex
import textwrap

import click

from unriddle.cli.flags import flag_name
from unriddle.cli.options import complete_from, help_group_of
from unriddle.cli.output import json_option, print_json, print_line
from unriddle.games.game_type import GameType
from unriddle.games.registry import GAME_TYPES, game_type
from unriddle.model import Clue, Game, Option
from unriddle.model.clue import CLUE_SEPARATOR
from unriddle.playing.hosts import Host

# The list keeps each game to one line of this many columns, so that it fits a small screen.
_LIST_WIDTH = 80
# An option and its values may take this many columns before its help moves to the next line.
_USAGE_WIDTH = 22
# The example's guess and secrets are the secrets of `play --seed` with these numbers. Few will
# choose them, so the example spoils nobody's game.
_EXAMPLE_SEEDS = range(918_273, 918_285)


@click.command()
@click.argument("name", required=False, shell_complete=complete_from(GAME_TYPES))
@json_option
def command(name: str | None, as_json: bool) -> None:
    """List the games, or explain one game and its options.

    \b
    Examples:
      unriddle games
      unriddle games mastermind
    """
    chosen = list(GAME_TYPES.values()) if name is None else [game_type(name)]
    if as_json:
        print_json({"games": [_as_dict(kind) for kind in chosen]})
    elif name is None:
        _print_list(chosen)
    else:
        _print_details(chosen[0])


def _as_dict(kind: GameType) -> dict[str, object]:
    defaults = {option.name: option.default for option in kind.options}
    return {"name": kind.name, "summary": kind.summary, "clue": kind.clue, "options": defaults}


def _print_list(kinds: list[GameType]) -> None:
    """Print each game's name and summary on one line, and how to learn more.

    A preset, such as Quordle, is indented under the game that it is made from.
    """
    names = [f"  {kind.name}" if kind.base else kind.name for kind in kinds]
    name_width = max(map(len, names)) + 2
    for name, kind in zip(names, kinds, strict=True):
        summary = textwrap.shorten(kind.summary, _LIST_WIDTH - name_width, placeholder="...")
        print_line(name.ljust(name_width) + summary)
    print_line()
    print_line("For a game's clues, options and examples, run: unriddle games NAME")


def _print_details(kind: GameType) -> None:
    """Print a game's summary, its options, how a clue is typed, and example commands."""
    game = kind.game({})
    formatter = click.HelpFormatter()
    formatter.write_text(f"{kind.name}: {kind.summary}")

    for group in sorted({help_group_of(option) for option in kind.options}):
        options = [option for option in kind.options if help_group_of(option) == group]
        rows = [(_usage(option), _explanation(option, game)) for option in options]
        with formatter.section(group.heading):
            formatter.write_dl(rows, col_max=_USAGE_WIDTH)

    # These come last, so that they stay in view when the options fill more than the screen.
    guess, clues = _example_move(game)
    clue = clues[0]
    with formatter.section("How to type a move"):
        formatter.write_text(f"Type the guess, a colon, and its clue ({game.rule.help}).")
        if game.boards > 1:
            formatter.write_text(f"Give a clue for each board, with {CLUE_SEPARATOR} between them.")
        clue_in_words = game.rule.format_clue(clue)
        if clue_in_words != str(clue):
            formatter.write_text(f"In the example below, {clue} means {clue_in_words}.")
    with formatter.section("Examples"):
        move = _quoted_for_shell(f"{guess}:{CLUE_SEPARATOR.join(map(str, clues))}")
        formatter.write(f"  unriddle play {kind.name}\n")
        formatter.write(f"  unriddle solve {kind.name} {move}")
    print_line(formatter.getvalue())


def _usage(option: Option) -> str:
    """Return an option's flag with the values that it takes, such as "--length 5..8"."""
    flag = flag_name(option.name)
    if option.kind == "flag":
        return flag
    if option.kind == "number":
        return f"{flag} {option.low}..{option.high}"
    if option.kind == "words":
        return f"{flag} FILE"
    if option.kind == "text":
        return f"{flag} TEXT"
    if option.titles:
        # Choices that have full names, which are the languages, are too many to fit here.
        return f"{flag} NAME"
    return f"{flag} {'|'.join(option.choices)}"


def _explanation(option: Option, default_game: Game) -> str:
    """Return an option's help, with its default if it has one."""
    text = option.help
    if option.titles:
        text += f" One of {', '.join(option.titles)}."
    if option.kind == "flag":
        return f"{text} [default: {'on' if option.default else 'off'}]"
    # A game works some defaults out as it is built, such as the length of its words.
    default = default_game.options.get(option.name, option.default)
    return text if default is None else f"{text} [default: {default}]"


def _example_move(game: Game) -> tuple[str, list[Clue]]:
    """Return a guess, and a clue that it could get on each board.

    The first clue has both exact and misplaced symbols, if possible.
    """
    # A `Host` is the side that holds the secrets in a game.
    (guess, *_), *puzzles = (Host.read(game, f"seed-{seed}").secrets for seed in _EXAMPLE_SEEDS)
    rows = [[game.score(guess, secret) for secret in secrets] for secrets in puzzles]
    return guess, max(rows, key=lambda clues: min(clues[0].exact, clues[0].misplaced))


def _quoted_for_shell(argument: str) -> str:
    """Return the argument, in double quotes if it needs any, since those work on Windows too."""
    needs_quotes = shlex.quote(argument) != argument
    return f'"{argument}"' if needs_quotes else argument
