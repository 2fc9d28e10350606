import click

from unriddle.cli.board import board
from unriddle.cli.board_advice import counted_board
from unriddle.cli.board_paint import flow, glyph, paint, prose, show, table
from unriddle.cli.board_prompt import Screen
from unriddle.cli.options import CodesCommand, GameSetup, game_options, solver_options
from unriddle.cli.output import json_option, notice, print_json, progress_bar
from unriddle.coach.phrases import figure, shown
from unriddle.coach.review import Review, Turn, review_with
from unriddle.coach.view import view_of
from unriddle.core.errors import UnriddleError
from unriddle.core.game import Game
from unriddle.core.position import Position
from unriddle.core.space import Census
from unriddle.core.text import counted
from unriddle.search.solver import Solver


@click.command(cls=CodesCommand)
@game_options
@click.argument("played", nargs=-1, required=True, metavar="GUESS...")
@click.option("--secret", metavar="CODE", help="The secret, if the last guess was not.")
@solver_options
@json_option
def command(
    setup: GameSetup, played: tuple[str, ...], secret: str | None, solver: Solver, as_json: bool
) -> None:
    """Tell luck from skill in a game that you played.

    \b
    Examples:
      unriddle review wordle crane moist split
      unriddle review mastermind RROO YYGG ROYB --secret RGYB
    """
    review = _reviewed(solver, setup.game(played[0]), list(played), secret)
    if as_json:
        print_json(review.as_dict())
    else:
        show(_drawn(review))


def offer_review(
    screen: Screen, solver: Solver, game: Game, guesses: list[str], secret: str | None
) -> None:
    if screen.ask("Review this game? [Y/n] ").lower() in ("", "y", "yes"):
        try:
            screen.show(["", *_drawn(_reviewed(solver, game, guesses, secret))])
        except UnriddleError as error:
            # The game itself ended well, so this is no cause for a failing status.
            screen.explain(error)


def _reviewed(solver: Solver, game: Game, guesses: list[str], secret: str | None) -> Review:
    with progress_bar("Reviewing") as progress:
        review = review_with(solver, game, guesses, secret, progress)
    for text in review.notices:
        notice(text)
    return review


def _drawn(review: Review) -> list[str]:
    game = review.position.game
    rows = [_cells(game, number, turn) for number, turn in enumerate(review.turns, 1)]
    header = ("", "You", "Before", "After", "Luck", "Lost", "", "Engine")
    lines = [*board(view_of(review.position)), ""]
    lines += table(header, rows, "><>>>><<") or [line for row in rows for line in _stacked(*row)]
    ignoring = [(row, turn) for row, turn in enumerate(review.turns, 1) if turn.ignored]
    lines += [""] * bool(ignoring)
    for row, turn in ignoring:
        lines += prose(f"Guess {row} ignored: {'; '.join(turn.ignored)}.", hang="  ")
    label = "exact" if review.exact else "estimated"
    summary = f"Expected guesses lost: {review.guesses_lost:.2f} ({label})."
    if review.luck is not None:
        summary += f" Luck: {review.luck:.0f} of 100, where 50 is average."
    engine = Position(game, review.engine_game)
    title = (
        f"The engine finds {shown(game, review.secret)} in {counted(len(engine.moves), 'guess')}:"
    )
    return [*lines, "", *prose(summary), "", *prose(title, bold=True), *counted_board(engine)]


def _cells(game: Game, number: int, turn: Turn) -> list[str]:
    return [
        str(number),
        paint(shown(game, turn.guess)),
        figure(Census(turn.before, turn.counted)),
        figure(Census(turn.after, turn.counted)),
        "-" if turn.luck is None else f"{turn.luck:.0f}",
        f"{turn.guesses_lost:.2f}",
        "exact" if turn.exact else "estimated",
        paint(shown(game, turn.engine_guess)),
    ]


def _stacked(*cells: str) -> list[str]:
    number, guess, before, after, luck, lost, label, engine = cells
    facts = (f"{before} {glyph('→', '->')} {after},", f"luck {luck},", f"lost {lost} ({label}),")
    return flow([f"{number} {guess}:", *facts, f"engine {engine}"], hang="  ")
