from string import ascii_lowercase

import click

from unriddle.cli.options import CodesCommand, GameSetup, game_options
from unriddle.cli.output import json_option, print_json, say
from unriddle.games.from_file import find_game_type
from unriddle.model.alphabet import typed_symbols
from unriddle.model.clue import TextClue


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
        said = "win" if isinstance(clue, TextClue) and clue.won else game.rule.say(clue)
        say(f"{clue}" + f" ({said})" * (said != str(clue)))


def _listless(setup: GameSetup, guess: str) -> GameSetup:
    """Scoring needs no list, so words may have a length that the built-in one lacks."""
    if all(option.name != "answers" for option in find_game_type(setup.name).options):
        return setup
    length = setup.options.get("length", len(typed_symbols(guess)))
    return GameSetup(setup.name, {"answers": [ascii_lowercase[:length]], **setup.options})
