from string import ascii_lowercase

import click

from unriddle.cli.options import CodesCommand, GameSetup, game_options
from unriddle.cli.output import json_option, print_json, say
from unriddle.core.alphabet import typed_symbols
from unriddle.core.registry import game_type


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
    game = _listless(setup, guess).game(guess)
    clue = game.score(guess, secret)
    if as_json:
        print_json({"clue": str(clue)})
    else:
        say(str(clue) if game.tiles else f"{clue} ({game.wording.say_clue(clue)})")


def _listless(setup: GameSetup, guess: str) -> GameSetup:
    """Scoring needs no list, so words may have a length that the built-in one lacks."""
    if all(option.name != "answers" for option in game_type(setup.name).options):
        return setup
    length = setup.options.get("length", len(typed_symbols(guess)))
    return GameSetup(setup.name, {"answers": [ascii_lowercase[:length]], **setup.options})
