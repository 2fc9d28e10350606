import sys
from dataclasses import replace
from typing import Any

import click

from unriddle.analysis.strategy import inputs_of, strategy_of
from unriddle.cli.drawing.charts import draw_bench
from unriddle.cli.options import CodesCommand, GameSetup, game_options, solver_options
from unriddle.cli.output import json_option, notice, print_json, say
from unriddle.cli.proving import proving_options, watched
from unriddle.jobs.solve import resuming
from unriddle.strategies.solver import Solver
from unriddle.trees.files import FORMATS
from unriddle.util.errors import BadOption
from unriddle.util.files import check_writable
from unriddle.views.bench import strategy_lines


@click.command(cls=CodesCommand)
@game_options
@click.argument("moves", nargs=-1, metavar="[GUESS:CLUE]...")
@click.option("-o", "--output", type=click.Path(), metavar="FILE", help="Write the tree here.")
@click.option(
    "--format",
    type=click.Choice(FORMATS),
    help="json unless given. Without -o, the tree is printed in place of its figures.",
)
@solver_options
@proving_options
@json_option
def command(
    setup: GameSetup,
    moves: tuple[str, ...],
    output: str | None,
    format: str | None,
    solver: Solver,
    proving: dict[str, Any],
    as_json: bool,
) -> None:
    """Work out a strategy's guess after every run of clues.

    With --strategy optimal, Ctrl-C or --time-limit gives the best tree found so far.

    \b
    Examples:
      unriddle tree mastermind --strategy minimax -o knuth.json
      unriddle tree mastermind --strategy optimal --objective worst
      unriddle tree wordle crane:--Y-G --format selby
    """
    if output is None and as_json and format:
        raise BadOption("--json and --format both print; give -o FILE for the tree")
    solver = replace(solver, proving=proving)
    board = resuming(setup.position(moves, solver.typed_first), solver, notice).board
    if output is not None:
        check_writable(output, inputs_of(board, solver))
    with watched(solver, board) as (shown, progress):
        strategy = strategy_of(board, shown, progress)
    if output is not None:
        strategy.save_or_keep(output, format or "json")
    if as_json:
        print_json(strategy.as_dict())
    elif format and output is None:
        sys.stdout.write(strategy.text(format))
    else:
        draw_bench(strategy)
        say("\n".join(["", *strategy_lines(strategy)]))
