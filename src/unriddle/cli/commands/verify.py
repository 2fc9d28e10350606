"""`unriddle verify`: checks a saved strategy by playing it against every secret.

Such a strategy is a *tree*: it holds the guess to play after every run of clues. The check uses
only the game's plain rules and none of the search code, so the tree may come from any program.

`game_options` adds the GAME argument and the games' flags, which arrive as `setup`.
"""

import click

from unriddle.cli.dashed_arguments import DashedArgumentsCommand
from unriddle.cli.options import GameSetup, game_options
from unriddle.cli.output import json_option, print_json, print_line, print_notice
from unriddle.stored.trees import replay_in_its_edition
from unriddle.util.text import pluralize


@click.command(cls=DashedArgumentsCommand)
@game_options
@click.argument("file", type=click.Path())
@click.argument("moves", nargs=-1, metavar="[GUESS:CLUE]...")
@json_option
def command(setup: GameSetup, file: str, moves: tuple[str, ...], as_json: bool) -> int:
    """Check that a saved strategy finds every secret.

    FILE is a tree in the json, lines or selby format, as `unriddle tree` writes. If it starts in
    the middle of a game, give the moves before it. If it has a fault, the first is named and the
    exit status is 1.

    \b
    Examples:
      unriddle verify mastermind knuth.json --max-guesses 5
      unriddle verify wordle salet.tree --answers answers.txt --guesses guesses.txt
    """
    board = setup.read_position(moves).board
    # The built-in word list has numbered editions. A tree that was made for an earlier one is
    # checked against that one.
    replay = replay_in_its_edition(file, board, board.game.max_guesses, setup.encoding)
    print_notice(*replay.notices)

    # The file may name starting moves that the user did not give, and then it proves less.
    caveat = ""
    if replay.starts_from_file_moves:
        caveat = f" only after {replay.start}, where the file starts, and not for the whole game"

    if as_json:
        if caveat and replay.valid:
            print_notice(f"the tree is valid{caveat}")
        print_json(replay.as_dict())
    elif replay.fault:
        print_line(f"Not valid: {replay.fault}")
    else:
        totals = f"{pluralize(replay.games, 'game')}, {pluralize(replay.total, 'guess')}"
        print_line(f"Valid{caveat}: {totals}, worst {replay.worst}")
    return 1 if replay.fault else 0
