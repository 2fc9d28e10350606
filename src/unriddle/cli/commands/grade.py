"""`unriddle grade`: rates a file of games that a language model or a program has played.

Besides wins and illegal guesses, it reports *regret*: how many more guesses the moves are expected
to cost than the best play would.

`game_options` adds the GAME argument and the games' flags, which arrive as `setup`.
"""

import click

from unriddle.analysis.grading import grade
from unriddle.analysis.regret import DEFAULT_EXACT_UP_TO
from unriddle.cli.option_groups import EVERYDAY, GroupedCommand
from unriddle.cli.options import GameSetup, game_options
from unriddle.cli.output import json_option, print_json, print_line, print_notice, progress_bar
from unriddle.util.decoding import decode
from unriddle.util.errors import BadFile, quoted
from unriddle.util.files import read_bytes
from unriddle.util.limits import MAX_TRANSCRIPT_BYTES
from unriddle.views.grades import grade_lines

# What error messages call the file, and how many characters of its path they show.
_FILE_DESCRIPTION = "file of games"
_MAX_PATH_SHOWN = 200


@click.command(cls=GroupedCommand)
@EVERYDAY.option(
    "--exact-up-to",
    type=int,
    default=DEFAULT_EXACT_UP_TO,
    metavar="N",
    help="A move's regret is how many more guesses it is expected to cost than the best move. Work "
    "it out exactly where at most N secrets remain, and estimate it elsewhere; "
    f"{DEFAULT_EXACT_UP_TO} unless given.",
)
@game_options
@click.argument("file", type=click.Path())
@json_option
def command(setup: GameSetup, file: str, exact_up_to: int, as_json: bool) -> None:
    """Rate the games that a model or a program has played.

    FILE has one game on each line, such as {"secret": "split", "guesses": ["crane", "split"]}.

    \b
    Examples:
      unriddle grade wordle games.jsonl
      unriddle grade mastermind games.jsonl --json
    """
    data = read_bytes(file, MAX_TRANSCRIPT_BYTES, _FILE_DESCRIPTION)
    text, _, encoding_notices = decode(data, _FILE_DESCRIPTION, setup.encoding)
    print_notice(*encoding_notices)
    game = setup.build_game()
    with progress_bar("Grading") as progress:
        grades = grade(game, text, exact_up_to, progress)

    if not grades.games:
        path = quoted(file, _MAX_PATH_SHOWN)
        message = f"no line of {path} has a game of {game.name} as one JSON object"
        if grades.skipped:
            line_number, cause = grades.skipped[0]
            message += f"; line {line_number}: {cause}"
        raise BadFile(message)
    for line_number, cause in grades.skipped:
        print_notice(f"line {line_number} is skipped: {cause}")
    if as_json:
        print_json(grades.as_dict())
    else:
        print_line("\n".join(grade_lines(grades)))
