from dataclasses import replace

import click

from unriddle.analysis.openers import rank_openers
from unriddle.cli.drawing.paint import prose, show, table
from unriddle.cli.options import CodesCommand, GameSetup, game_options
from unriddle.cli.output import json_option, print_json, progress_bar
from unriddle.util.work import slow_log
from unriddle.views.openers import openers_words


@click.command(cls=CodesCommand)
@game_options
@click.option(
    "--size", type=int, metavar="K", help="Guesses in each, 1 to 3; as in --try, or else 1."
)
@click.option("--top", type=int, default=10, metavar="N", help="How many to list; 10 unless given.")
@click.option(
    "--try", "tries", multiple=True, metavar="GUESS,...", help="Judge your own too. Repeatable."
)
@json_option
def command(
    setup: GameSetup, size: int | None, top: int, tries: tuple[str, ...], as_json: bool
) -> None:
    """Rank fixed openings, played whatever the clues.

    \b
    Examples:
      unriddle openers mastermind
      unriddle openers wordle --size 2 --try parse,clint
    """
    own, log = next(iter(tries), None), slow_log()
    game = setup.game(own)
    with progress_bar("Ranking") as bar:
        progress = bar or (lambda done, total: log(f"Ranking openers: {done / total:.0%}"))
        found = rank_openers(game, size, top, tries, progress=progress)
    if as_json:
        print_json(found.as_dict())
        return
    words = openers_words(found)
    ideas = [[f"{name} (yours)", *figures] for name, *figures in words.tried]
    lines = [*table(replace(words.table, rows=words.table.rows + ideas)), *prose(words.note), ""]
    show([*lines, *prose(" ".join(words.verdicts)) * bool(ideas), *prose(words.proof, bold=True)])
