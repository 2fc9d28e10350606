from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import click

from unriddle.cli.drawing.advice import advice, counted_board, repairs
from unriddle.cli.drawing.paint import prose, show
from unriddle.cli.options import CodesCommand, GameSetup, game_options, solver_options, try_option
from unriddle.cli.output import json_option, notice, print_json
from unriddle.cli.proving import proving_options, watched
from unriddle.jobs.solve import agreed_secrets, following_tree, position_in, resuming
from unriddle.strategies.ranking import Ranking, ranking
from unriddle.strategies.solver import Solver
from unriddle.views.bench import scope, verdict


@click.command(cls=CodesCommand)
@game_options
@click.argument("moves", nargs=-1, metavar="[GUESS:CLUE]...")
@click.option("--top", type=int, default=10, metavar="N", help="How many to list; 10 unless given.")
@try_option
@click.option("--secret", metavar="CODE", help="Play the whole game against this secret.")
@click.option("--tree", type=click.Path(), metavar="FILE", help="Play from a stored tree.")
@solver_options
@proving_options
@json_option
def command(
    setup: GameSetup,
    moves: tuple[str, ...],
    top: int,
    tries: tuple[str, ...],
    secret: str | None,
    tree: str | None,
    solver: Solver,
    proving: dict[str, Any],
    as_json: bool,
) -> int:
    """Find the best next guess after your moves.

    Tiles are G for exact, Y for misplaced and - for absent. Counts are exact, then misplaced. If
    nothing fits, the likeliest repairs are listed and the exit status is 1.

    \b
    Examples:
      unriddle solve wordle crane:--Y-G
      unriddle solve wordle --pattern s.... --has r --try shirt
      unriddle solve wordle crane:--Y-G/G---- moist:-----/-Y---
      unriddle solve mastermind RROO:1,1 ROYG:bww
      unriddle solve nerdle --secret 48-32=16
    """
    request = setup.request
    if not moves and not secret:
        request = request.sized_for_opening(solver.typed_first)
    requests = request.sized(moves, secret or solver.typed_first or next(iter(tries), None))
    solver = replace(solver, proving=proving)
    if tree is None:
        position = position_in(requests[0], moves, notice)
    else:
        position, solver = following_tree(tree, requests, moves, solver, notice)
    position = resuming(position, solver, notice)
    solver = solver.starting(position)
    with watched(solver, position.longest, bar=False) as (watched_solver, _):
        if secret is not None:
            position = watched_solver.play(position, agreed_secrets(position, secret))
        table = ranking(watched_solver, position, top, tries)
    if table.status == "contradiction":
        _contradiction(table, solver, tries, as_json)
        return 1
    if as_json:
        print_json(table.as_dict())
    else:
        show([*counted_board(position), *[""] * bool(position.moves), *advice(table)])
        searched = table.status == "guessing" and not solver.opener(position.longest)
        if solver.strategy == "optimal" and searched:
            said = verdict(position.game, table.proof, solver.objective)
            show([*prose(said), *prose(scope(position.longest))])
    return 0


def _contradiction(table: Ranking, solver: Solver, tries: Sequence[str], as_json: bool) -> None:
    # Late: most hints need no repair.
    from unriddle.analysis.diagnosis import diagnose_position
    from unriddle.playing.assist import Assist
    from unriddle.views.advice import assist_view

    position = table.position
    diagnosis, view = diagnose_position(position), assist_view(Assist(position))
    if as_json:
        print_json(table.as_dict() | diagnosis.as_dict())
        return
    lines = [*counted_board(position, diagnosis), "", *prose(" ".join(view.messages))]
    lines += repairs(diagnosis) * (view.status != "won")
    if len(diagnosis.unlisted) > (position.game.boards == 1):
        lines += ["", *prose("If the clues are right:", bold=True)]
        lines += advice(ranking(solver, position.widened, table.top, tries), count=False)
    show(lines)
