from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import click

from unriddle.alphametics.composing import words_from
from unriddle.cli.options import GameSetup, game_options
from unriddle.cli.output import json_option, notice, print_json, say
from unriddle.util.errors import BadOption
from unriddle.util.files import check_writable, write_or_keep
from unriddle.util.limits import MAX_WORKSHEET_PUZZLES
from unriddle.util.text import counted
from unriddle.views.worksheet import deductions_sheet, sums_sheet
from unriddle.worksheets.choosing import GRADES, USUAL_COUNT, Order
from unriddle.worksheets.deductions import commonest_length, deductions, words_option
from unriddle.worksheets.sums import word_sums

_COUNT = f"Puzzles, up to {MAX_WORKSHEET_PUZZLES}; {USUAL_COUNT} unless given."


@click.command()
@game_options
@click.option("-o", "--output", required=True, type=click.Path(), help="The HTML file to write.")
@click.option("--count", default=USUAL_COUNT, metavar="N", help=_COUNT)
@click.option("--grade", type=click.Choice(GRADES), help="A mix, easiest first, unless given.")
@click.option("--words", type=click.Path(), metavar="FILE", help="Your own words.")
@click.option("--seed", type=int, metavar="K", help="The same number gives the same sheet.")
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
    """Write a page of puzzles to print, with their answers. GAME may be alphametics.

    \b
    Examples:
      unriddle worksheet alphametics -o sums.html --grade easy
      unriddle worksheet bagels -o bagels.html --length 3 --count 9
      unriddle worksheet wordle -o spelling.html --words spelling.txt --seed 7
    """
    order = Order.read(count, grade, seed)
    check_writable(output, [words] if words else [])
    if setup.name.lower() in ("alphametics", "alphametic"):
        sums = word_sums(order, _own_words(setup, words))
        sheet, puzzles = sums_sheet(sums, order), [each.as_dict() for each in sums]
    else:
        if words is not None:
            own = words_option(setup.request.kind, setup.options)
            options = {**setup.options, own: words}
            with suppress(OSError):
                if Path(words).is_file():  # A pipe cannot be read twice.
                    options |= commonest_length(setup.request.kind, setup.options, words)
            setup = replace(setup, options=options)
        game = setup.game()
        check_writable(output, game.files)
        found = deductions(game, order)
        sheet, puzzles = deductions_sheet(game, found, order), [each.as_dict() for each in found]
    write_or_keep(output, sheet.html.encode(errors="replace"))
    if as_json:
        print_json({"seed": order.seed, "puzzles": puzzles})
    else:
        say(f"Wrote {counted(count, 'puzzle')}, with answers, to {output}. Seed: {order.seed}.")


def _own_words(setup: GameSetup, words: str | None) -> tuple[str, ...] | None:
    options = dict(setup.options)
    encoding, column = options.pop("encoding", None), options.pop("word_column", None)
    for name in options:
        flag = name.replace("_", "-")
        raise BadOption(f"alphametics take no --{flag}; for other words, give --words FILE")
    if words is None:
        return None
    listed = words_from(words, encoding, column)
    notice(*listed.notices)
    return listed.words
