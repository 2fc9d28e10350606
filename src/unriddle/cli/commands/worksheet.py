"""`unriddle worksheet`: writes an HTML file of puzzles for a class, with explained answers.

GAME is either "alphametics", for sums such as SEND + MORE = MONEY, or a game such as Wordle, for
puzzles in which some guesses and their clues leave one secret.

`game_options` adds the GAME argument and the games' flags, which arrive as `setup`.
"""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import click

from unriddle.alphametics.composition.compose import read_word_list
from unriddle.cli.flags import flag_name
from unriddle.cli.option_groups import EVERYDAY, GroupedCommand
from unriddle.cli.options import GameSetup, game_options
from unriddle.cli.output import json_option, print_json, print_line, print_notice
from unriddle.util.errors import BadOption
from unriddle.util.files import check_writable, write_or_save_elsewhere
from unriddle.util.limits import MAX_WORKSHEET_PUZZLES
from unriddle.util.text import pluralize
from unriddle.views.worksheet import deductions_sheet, sums_sheet
from unriddle.worksheets.deductions import find_deduction_puzzles
from unriddle.worksheets.own_words import length_option, words_option
from unriddle.worksheets.selection import DEFAULT_COUNT, GRADES, SheetRequest
from unriddle.worksheets.sums import find_word_sums


@click.command(cls=GroupedCommand)
@EVERYDAY.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(),
    metavar="FILE",
    help="The HTML file to write. Open it in a browser to print it.",
)
@EVERYDAY.option(
    "--count",
    default=DEFAULT_COUNT,
    metavar="N",
    help=f"How many puzzles, up to {MAX_WORKSHEET_PUZZLES}. [default: {DEFAULT_COUNT}]",
)
@EVERYDAY.option(
    "--grade", type=click.Choice(GRADES), help="How hard they are. [default: a mix, easiest first]"
)
@EVERYDAY.option(
    "--words",
    type=click.Path(),
    metavar="FILE",
    help="Make the puzzles from your own words, such as a spelling list.",
)
@EVERYDAY.option(
    "--seed",
    type=int,
    metavar="K",
    help="Get the same sheet again. Each sheet has its seed printed at the top.",
)
@game_options
@json_option
def command(
    setup: GameSetup,
    output: str,
    count: int,
    grade: str | None,
    words: str | None,
    seed: int | None,
    as_json: bool,
) -> None:
    """Make a sheet of puzzles to print, with their answers.

    If GAME is alphametics, the puzzles are sums like SEND + MORE = MONEY. For any other game, each
    puzzle shows some guesses with their clues, and the pupil works out the secret. The answers and
    their explanations are on pages of their own.

    \b
    Examples:
      unriddle worksheet alphametics -o sums.html --grade easy
      unriddle worksheet bagels -o bagels.html --length 3 --count 9
      unriddle worksheet wordle -o spelling.html --words spelling.txt --seed 7
    """
    request = SheetRequest.checked(count, grade, seed)
    # This fails before the search, and keeps the output from overwriting a file that is read.
    check_writable(output, [words] if words else [])
    if setup.name.lower() in ("alphametics", "alphametic"):
        sums = find_word_sums(request, _words_for_sums(setup, words))
        sheet = sums_sheet(sums, request.seed)
        puzzles = [word_sum.as_dict() for word_sum in sums]
    else:
        if words is not None:
            setup = _with_own_words(setup, words)
        game = setup.build_game()
        check_writable(output, game.files)
        found = find_deduction_puzzles(game, request)
        sheet = deductions_sheet(game, found, request.seed)
        puzzles = [puzzle.as_dict() for puzzle in found]

    write_or_save_elsewhere(output, sheet.html.encode(errors="replace"))
    if as_json:
        print_json({"seed": request.seed, "puzzles": puzzles})
    else:
        print_line(
            f"Wrote {pluralize(count, 'puzzle')}, with answers, to {output}. Seed: {request.seed}."
        )


def _words_for_sums(setup: GameSetup, path: str | None) -> tuple[str, ...] | None:
    """Return the teacher's words for alphametics, or None if no file was given.

    Of the options for a game, only those on how to read the file apply. Any other is refused.
    """
    options = dict(setup.options)
    encoding = options.pop("encoding", None)
    column = options.pop("word_column", None)
    if options:
        flag = flag_name(next(iter(options)))
        raise BadOption(f"alphametics take no {flag}; for other words, give --words FILE")
    if path is None:
        return None
    word_list = read_word_list(path, encoding, column)
    print_notice(*word_list.notices)
    return word_list.words


def _with_own_words(setup: GameSetup, path: str) -> GameSetup:
    """Return the setup with the file's words as the game's answers, and a length to suit them."""
    kind = setup.request.kind
    # `words_option` names the option through which this kind of game takes its words.
    options = {**setup.options, words_option(kind, setup.options): path}
    with suppress(OSError):  # The game reports a bad path when it reads the file.
        if Path(path).is_file():  # A pipe cannot be read twice.
            # Unless a length was given, take the commonest among the words.
            options |= length_option(kind, setup.options, path)
    return replace(setup, options=options)
