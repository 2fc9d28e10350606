import click

from unriddle.cli.options import CodesCommand, GameSetup, game_options
from unriddle.cli.output import json_option, notice, print_json, say
from unriddle.trees.verify import replay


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
    position = setup.position(moves)
    result = replay(file, position, position.game.max_guesses, setup.encoding)
    notice(*result.notices)
    summary = result.as_dict()
    if as_json:
        print_json(summary)
    elif result.fault:
        say(f"Not valid: {result.fault}")
    else:
        say("Valid: {games:,} games, {total:,} guesses, worst {worst}".format_map(summary))
    return 1 if result.fault else 0
