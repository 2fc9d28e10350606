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
from unriddle.model import BoardsMove, Clue, Game, Move, Option
from unriddle.model.clue import CLUE_SEPARATOR
from unriddle.playing.play import Play

# The list keeps each game to one line of this many columns, so that it fits a small screen.
_LIST_WIDTH = 80
# An option and its values may take this many columns before its help moves to the next line.
_USAGE_WIDTH = 22
# The example's secrets are those of `play --seed` with these numbers. Few will choose them, so the
# example spoils nobody's game.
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
    move = _example_move(game)
    clue = move.clues[0]
    assert clue is not None
    with formatter.section("How to type a move"):
        formatter.write_text(f"Type the guess, a colon, and its clue ({game.rule.help}).")
        if game.boards > 1:
            formatter.write_text(f"Give a clue for each board, with {CLUE_SEPARATOR} between them.")
        clue_in_words = game.rule.format_clue(clue)
        if clue_in_words != str(clue):
            formatter.write_text(f"In the example below, {clue} means {clue_in_words}.")
    with formatter.section("Examples"):
        typed = _quoted_for_shell(f"{move.guess}:{move.written}")
        formatter.write(f"  unriddle play {kind.name}\n")
        formatter.write(f"  unriddle solve {kind.name} {typed}")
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


def _example_move(game: Game) -> Move | BoardsMove:
    """Return a game's first move, with both exact and misplaced symbols in a clue if possible."""
    guess_seed, *seeds = _EXAMPLE_SEEDS
    # An adversary takes no seed, since it starts the same way in every game.
    hosts = ["adversary"] if game.adversary else [f"seed-{seed}" for seed in seeds]
    moves = []
    for host in hosts:
        play = Play.start(game, host)
        if not game.given_rows:
            # The host may have drawn a setting, such as Mathler's target, that guesses must meet.
            secrets = play.game.host_secrets or play.game.secrets
            play = play.guess(secrets.alphabet.decode(secrets.sample(1, guess_seed)[0]))
        moves.append(play.position.moves[0])
    return max(moves, key=lambda move: _lesser_count(move.clues[0]))


def _lesser_count(clue: Clue | None) -> int:
    """Return the lesser of a clue's counts of exact and of misplaced symbols."""
    return min(clue.exact, clue.misplaced) if clue else 0


def _quoted_for_shell(argument: str) -> str:
    """Return the argument, in double quotes if it needs any, since those work on Windows too."""
    needs_quotes = shlex.quote(argument) != argument
    return f'"{argument}"' if needs_quotes else argument
