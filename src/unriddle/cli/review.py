import click

from unriddle.analysis.review import Played, Review, review_with
from unriddle.cli.board import board
from unriddle.cli.board_advice import counted_board
from unriddle.cli.board_paint import prose, show, table
from unriddle.cli.board_prompt import Screen
from unriddle.cli.options import CodesCommand, GameSetup, game_options, solver_options
from unriddle.cli.output import json_option, notice, print_json, progress_bar
from unriddle.model import Game, Position
from unriddle.reading.share import read_played
from unriddle.search.solver import Solver
from unriddle.util.errors import UnriddleError
from unriddle.views.board import view_of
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
    review = _reviewed(solver, game, read_played(game, played), secret)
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
    words, engine = review_words(review), Position(review.position.game, review.engine_game)
    faults = [line for turn in words.turns for f in turn.faults for line in prose(f, hang="  ")]
    summary = " ".join(f"{label}: {value} ({note})." for label, value, note in words.figures)
    return [
        *(*board(view_of(review.position)), "", *table(words.table), ""),
        *(*faults, *[""] * bool(faults), *prose(words.verdict, bold=True), *prose(summary), ""),
        *(*prose(f"{words.engine}:", bold=True), *counted_board(engine)),
    ]
