"""`unriddle openers`: ranks openings, the first guesses that are played whatever the clues.

`game_options` adds the GAME argument and the games' flags, which arrive as `setup`.
"""

from dataclasses import replace

import click

from unriddle.analysis.openers import OpenerRanking, TooLargeToRank, rank_openers
from unriddle.cli.dashed_arguments import DashedArgumentsCommand
from unriddle.cli.drawing.layout import draw_table, print_lines, wrap_text
from unriddle.cli.option_groups import EVERYDAY
from unriddle.cli.options import GameSetup, game_options
from unriddle.cli.output import json_option, print_json, progress_bar
from unriddle.util.work import throttled_log
from unriddle.views.openers import openers_text


@click.command(cls=DashedArgumentsCommand)
@EVERYDAY.option(
    "--size",
    type=int,
    metavar="K",
    help="How many guesses an opening has, from 1 to 3. Unless given, it is as many as in the "
    "first --try, or else 1.",
)
@EVERYDAY.option(
    "--top", type=int, default=10, metavar="N", help="How many openings to list; 10 unless given."
)
@EVERYDAY.option(
    "--try",
    "tries",
    multiple=True,
    metavar="GUESS,...",
    help="Show how good your own opening is. You may give it more than once.",
)
@game_options
@json_option
def command(
    setup: GameSetup, size: int | None, top: int, tries: tuple[str, ...], as_json: bool
) -> None:
    """Find the best guesses to start every game with.

    An opening is one, two or three guesses that you play first, whatever their clues.

    \b
    Examples:
      unriddle openers mastermind
      unriddle openers wordle --size 2 --try parse,clint
    """
    log = throttled_log()

    def log_progress(done: int, total: int) -> None:
        log(f"Ranking openers: {done / total:.0%}")

    # Without --length, the user's first opening gives the game its length.
    game = setup.build_game(tries[0] if tries else None)
    with progress_bar("Ranking") as update_bar:
        # There is no bar unless standard error is a terminal.
        try:
            ranking = rank_openers(game, size, top, tries, progress=update_bar or log_progress)
        except TooLargeToRank as error:
            advice = "to judge one opening, run bench with --first and --sample"
            raise TooLargeToRank(f"{error}; {advice}") from None
    if as_json:
        print_json(ranking.as_dict())
    else:
        print_lines(_draw_ranking(ranking))


def _draw_ranking(ranking: OpenerRanking) -> list[str]:
    """Return a table of the best openings and the user's own, and whether the order is proved."""
    # This has the ranking as text. `tried` is a row for each opening of --try.
    wording = openers_text(ranking)
    users_rows = [[f"{opening} (yours)", *figures] for opening, *figures in wording.tried]
    lines = draw_table(replace(wording.table, rows=wording.table.rows + users_rows))
    lines += [*wrap_text(wording.note), ""]
    # These compare each of the user's openings, if there are any, with the best.
    lines += wrap_text(" ".join(wording.verdicts))
    return lines + wrap_text(wording.proof, bold=True)
