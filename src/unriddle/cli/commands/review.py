import click

from unriddle.analysis.review import Review
from unriddle.cli.drawing.advice import counted_board
from unriddle.cli.drawing.paint import prose, show, table
from unriddle.cli.drawing.several_boards import boards
from unriddle.cli.options import CodesCommand, GameSetup, game_options, solver_options
from unriddle.cli.output import json_option, notice, print_json, progress_bar
from unriddle.cli.prompt import Screen
from unriddle.jobs import review as job
from unriddle.jobs.review import Played, TypedSecrets
from unriddle.model import Game
from unriddle.strategies.solver import Solver
from unriddle.util.errors import UnriddleError
from unriddle.views.boards import position_view
from unriddle.views.review import review_words


@click.command(cls=CodesCommand)
@game_options
@click.argument("played", nargs=-1, required=True, metavar="GUESS[:CLUE]...")
@click.option("--secret", metavar="CODE", help="The secret, if the last guess was not.")
@solver_options
@json_option
def command(
    setup: GameSetup, played: tuple[str, ...], secret: str | None, solver: Solver, as_json: bool
) -> None:
    """Tell luck from skill in a game that you played.

    Give the guesses, the last being the secret, or whatever solve takes.

    \b
    Examples:
      unriddle review wordle crane moist split
      unriddle review mastermind RROO YYGG ROYB --secret RGYB
    """
    game, rows = job.game_and_guesses(setup.request, played, secret, notice)
    notice(*game.notices)
    found = _reviewed(solver, game, rows, secret)
    if as_json:
        print_json(found.as_dict())
    else:
        show(_drawn(found))


def offer_review(
    screen: Screen, solver: Solver, game: Game, guesses: Played, secret: TypedSecrets
) -> None:
    if screen.ask("Review this game? [Y/n] ").lower() in ("", "y", "yes"):
        try:
            screen.show(["", *_drawn(_reviewed(solver, game, guesses, secret))])
        except UnriddleError as error:
            # The game itself ended well, so this is no cause for a failing status.
            screen.explain(error)


def _reviewed(solver: Solver, game: Game, guesses: Played, secret: TypedSecrets) -> Review:
    with progress_bar("Reviewing") as progress:
        found = job.review(solver, game, guesses, secret, progress)
    notice(*found.notices)
    return found


def _drawn(review: Review) -> list[str]:
    words = review_words(review)
    faults = [line for turn in words.turns for f in turn.faults for line in prose(f, hang="  ")]
    summary = " ".join(f"{label}: {value} ({note})." for label, value, note in words.figures)
    return [
        *(*boards(position_view(review.position, "won")), "", *table(words.table), ""),
        *(*faults, *[""] * bool(faults), *prose(words.verdict, bold=True), *prose(summary)),
        *(*prose(words.scope), ""),
        *(*prose(f"{words.engine}:", bold=True), *counted_board(review.engine)),
    ]
