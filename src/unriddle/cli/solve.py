import click

from unriddle.cli.board_advice import advice, counted_board, repairs
from unriddle.cli.board_paint import prose, show
from unriddle.cli.options import CodesCommand, GameSetup, game_options, solver_options
from unriddle.cli.output import json_option, notice, print_json
from unriddle.coach.phrases import counted, shown
from unriddle.core.errors import BadOption, quoted
from unriddle.core.position import Position
from unriddle.reading.share import first_guess, read_pasted
from unriddle.search.ranking import Ranking
from unriddle.search.solver import Solver


@click.command(cls=CodesCommand)
@game_options
@click.argument("moves", nargs=-1, metavar="[GUESS:CLUE]...")
@click.option("--top", type=int, default=10, metavar="N", help="How many to list; 10 unless given.")
@click.option("--secret", metavar="CODE", help="Play the whole game against this secret.")
@solver_options
@json_option
def command(
    setup: GameSetup,
    moves: tuple[str, ...],
    top: int,
    secret: str | None,
    solver: Solver,
    as_json: bool,
) -> int:
    """Find the best next guess after your moves.

    Tiles are G for exact, Y for misplaced and - for absent. Counts are exact, then misplaced. If
    nothing fits, the likeliest repairs are listed and the exit status is 1.

    \b
    Examples:
      unriddle solve wordle crane:--Y-G
      unriddle solve mastermind RROO:1,1 ROYG:bww
      unriddle solve nerdle --secret 48-32=16
    """
    game = setup.game(first_guess(moves) or secret or solver.first)
    position = Position.read(game, read_pasted(game, moves))
    for text in position.notices():
        notice(text)
    if secret is not None:
        position = solver.play(position, _agreed_secret(position, secret))
    ranking = solver.rank(position, top)
    if ranking.status == "contradiction":
        _contradiction(ranking, solver, top, as_json)
        return 1
    if as_json:
        print_json(ranking.as_dict())
    elif position.won:
        found = (
            f"{shown(game, position.moves[-1].guess)} in {counted(len(position.moves), 'guess')}"
        )
        show([*counted_board(position), "", *prose(f"Solved: {found}.", bold=True)])
    else:
        show([*counted_board(position), *[""] * bool(position.moves), *advice(ranking)])
    return 0


def _agreed_secret(position: Position, typed: str) -> str:
    game = position.game
    secret = game.read_secret(typed)
    for row, (guess, clue) in enumerate(position.moves, 1):
        if (true := game.clue_for(guess, secret)) != clue:
            raise BadOption(f"the secret {quoted(secret)} gives {true} in row {row}, not {clue}")
    return secret


def _contradiction(ranking: Ranking, solver: Solver, top: int, as_json: bool) -> None:
    from unriddle.coach.assist import Assist

    assist = Assist(ranking.position)
    diagnosis = assist.diagnosis
    assert diagnosis
    if as_json:
        print_json(ranking.as_dict() | diagnosis.as_dict())
        return
    view = assist.view()
    lines = [*counted_board(assist.position, diagnosis), "", *prose(" ".join(view.messages))]
    if view.status == "won":
        lines += prose(f"That {view.code_noun} is not among the answers.")
    else:
        lines += repairs(diagnosis)
    if len(diagnosis.unlisted) > 1:
        lines += ["", *prose("If the clues are right:", bold=True)]
        lines += advice(assist.rank(solver, top), count=False)
    show(lines)
