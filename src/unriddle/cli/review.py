import click

from unriddle.analysis.review import Played, Review, review_with
from unriddle.cli.board_advice import counted_board
from unriddle.cli.board_paint import prose, show, table
from unriddle.cli.board_prompt import Screen
from unriddle.cli.boards import boards
from unriddle.cli.options import CodesCommand, GameSetup, game_options, solver_options
from unriddle.cli.output import json_option, notice, print_json, progress_bar
from unriddle.model import Game
from unriddle.reading.boards import played_rows
from unriddle.search.solver import Solver
from unriddle.util.errors import UnriddleError
from unriddle.views.boards import state_view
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
    game = setup.game(secret, played)
    review = _reviewed(solver, game, played_rows(game, played), secret)
    if as_json:
        print_json(review.as_dict())
    else:
        show(_drawn(review))


def offer_review(
    screen: Screen, solver: Solver, game: Game, guesses: Played, secret: str | None
) -> None:
    if screen.ask("Review this game? [Y/n] ").lower() in ("", "y", "yes"):
        try:
            screen.show(["", *_drawn(_reviewed(solver, game, guesses, secret))])
        except UnriddleError as error:
            # The game itself ended well, so this is no cause for a failing status.
            screen.explain(error)


def _reviewed(solver: Solver, game: Game, guesses: Played, secret: str | None) -> Review:
    with progress_bar("Reviewing") as progress:
        review = review_with(solver, game, guesses, secret, progress)
    notice(*review.notices)
    return review


def _drawn(review: Review) -> list[str]:
    words = review_words(review)
    faults = [line for turn in words.turns for f in turn.faults for line in prose(f, hang="  ")]
    summary = " ".join(f"{label}: {value} ({note})." for label, value, note in words.figures)
    return [
        *(*boards(state_view(review.position, "won")), "", *table(words.table), ""),
        *(*faults, *[""] * bool(faults), *prose(words.verdict, bold=True), *prose(summary), ""),
        *(*prose(f"{words.engine}:", bold=True), *counted_board(review.engine)),
    ]
