import click

from unriddle.analysis.grading import grade
from unriddle.analysis.regret import EXACT_UP_TO
from unriddle.cli.options import GameSetup, game_options
from unriddle.cli.output import json_option, notice, print_json, progress_bar, say
from unriddle.util.decoding import decode
from unriddle.util.errors import BadFile, quoted
from unriddle.util.files import read_bytes
from unriddle.util.limits import MAX_TRANSCRIPT_BYTES
from unriddle.views.grades import grade_lines

_WHAT = "file of games"


@click.command()
@game_options
@click.argument("file", type=click.Path())
@click.option(
    "--exact-up-to",
    type=int,
    default=EXACT_UP_TO,
    metavar="N",
    help=f"Search for exact regret where at most N secrets remain; {EXACT_UP_TO} unless given.",
)
@json_option
def command(setup: GameSetup, file: str, exact_up_to: int, as_json: bool) -> None:
    """Score the games that a model or a program has played.

    Each line of FILE is like {"secret": "split", "guesses": ["crane", "split"]}.

    \b
    Example:
      unriddle grade wordle games.jsonl
    """
    text, _, doubts = decode(read_bytes(file, MAX_TRANSCRIPT_BYTES, _WHAT), _WHAT, setup.encoding)
    notice(*doubts)
    game = setup.game()
    with progress_bar("Grading") as progress:
        grades = grade(game, text, exact_up_to, progress)
    if not grades.games:
        cause = "; line {}: {}".format(*grades.skipped[0]) if grades.skipped else ""
        wanted = f"a game of {game.name} as one JSON object"
        raise BadFile(f"no line of {quoted(file, 200)} has {wanted}{cause}")
    notice(*(f"line {number} is skipped: {cause}" for number, cause in grades.skipped))
    if as_json:
        print_json(grades.as_dict())
    else:
        say("\n".join(grade_lines(grades)))
