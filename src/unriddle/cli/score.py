import click

from unriddle.cli.options import CodesCommand, GameSetup, game_options
from unriddle.cli.output import json_option, print_json, say


@click.command(cls=CodesCommand)
@game_options
@click.argument("guess")
@click.argument("secret")
@json_option
def command(setup: GameSetup, guess: str, secret: str, as_json: bool) -> None:
    """Show the clue that a guess earns.

    \b
    Examples:
      unriddle score wordle added dread
      unriddle score mastermind BGGG RBGG
    """
    game = setup.game(guess)
    clue = game.score(guess, secret)
    if as_json:
        print_json({"clue": str(clue)})
    else:
        say(str(clue) if game.tiles else f"{clue} ({game.wording.say_clue(clue)})")
