import click

from unriddle.cli.options import CodesCommand, GameSetup, game_options
from unriddle.cli.output import json_option, notice, print_json, say
from unriddle.stored.trees import replay_in_its_edition
from unriddle.util.text import counted


@click.command(cls=CodesCommand)
@game_options
@click.argument("file", type=click.Path())
@click.argument("moves", nargs=-1, metavar="[GUESS:CLUE]...")
@json_option
def command(setup: GameSetup, file: str, moves: tuple[str, ...], as_json: bool) -> int:
    """Replay a tree by the plain rules, and name its first fault.

    FILE is in the json, lines or selby format. Give moves if the tree starts from them.

    \b
    Examples:
      unriddle verify mastermind knuth.json --max-guesses 5
      unriddle verify wordle salet.tree --answers answers.txt --guesses guesses.txt
    """
    board = setup.position(moves).board
    result = replay_in_its_edition(file, board, board.game.max_guesses, setup.encoding)
    notice(*result.notices)
    summary = result.as_dict()
    where = f" only after {result.start}, where the file starts, and not for the whole game"
    if as_json:
        notice(*[f"the tree is valid{where}"] * (result.own_start and result.valid))
        print_json(summary)
    elif result.fault:
        say(f"Not valid: {result.fault}")
    else:
        figures = f"{counted(result.games, 'game')}, {counted(result.total, 'guess')}"
        say(f"Valid{where * result.own_start}: {figures}, worst {result.worst}")
    return 1 if result.fault else 0
