import click

from unriddle.cli.options import CodesCommand, GameSetup, game_options
from unriddle.cli.output import json_option, notice, print_json, say
from unriddle.jobs.request import GameRequest
from unriddle.model.clue import TextClue
from unriddle.util.limits import MAX_LENGTH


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
    game = _listless(setup.request, guess).game_for((), notice, guess)
    notice(*game.notices)
    clue = game.score(guess, secret)
    if as_json:
        print_json({"clue": str(clue)})
    else:
        said = "win" if isinstance(clue, TextClue) and clue.won else game.rule.say(clue)
        say(f"{clue}" + f" ({said})" * (said != str(clue)))


def _listless(request: GameRequest, guess: str) -> GameRequest:
    """Scoring needs no list, so words may have a length that the built-in one lacks."""
    kind, options = request.kind, {"answers": (), **request.options, "boards": 1}
    if "answers" in request.options or all(option.name != "answers" for option in kind.options):
        return request
    length = options.get("length") or next(iter(kind.sizes(options, guess)))["length"]
    # Letters that no option joins or folds.
    word = "".join(chr(ord("一") + at) for at in range(min(int(length), MAX_LENGTH)))
    return GameRequest(kind, options | {"answers": [word]})
