"""`unriddle tree`: works out a whole strategy, and prints or saves it.

A strategy's *tree* holds its first guess, then its next guess after each clue that the first can
get, and so on until every secret is found.

`game_options` adds the GAME argument and the games' flags, which arrive as `setup`.
`solver_options` adds --strategy, --first and --threads, which arrive as `solver`. `proof_settings`
has the options for the strategy "optimal", whose exact search proves its tree best.
"""

import sys
from dataclasses import replace
from typing import Any

import click

from unriddle.analysis.strategy import build_strategy, input_files
from unriddle.cli.dashed_arguments import DashedArgumentsCommand
from unriddle.cli.drawing.charts import print_bench
from unriddle.cli.option_groups import EVERYDAY
from unriddle.cli.options import GameSetup, game_options
from unriddle.cli.output import json_option, print_json, print_line, print_notice
from unriddle.cli.solver_options import proof_options, solver_options
from unriddle.cli.solver_progress import showing_progress
from unriddle.jobs.solve import position_for_checkpoint
from unriddle.strategies.solver import Solver
from unriddle.trees.writing import FORMATS
from unriddle.util.errors import BadOption
from unriddle.util.files import check_writable
from unriddle.views.bench import strategy_lines


@click.command(cls=DashedArgumentsCommand)
@EVERYDAY.option(
    "-o", "--output", type=click.Path(), metavar="FILE", help="Save the tree in this file."
)
@EVERYDAY.option(
    "--format",
    "tree_format",
    type=click.Choice(FORMATS),
    help="How to write the tree; json unless given. Without -o, this prints the tree in place of "
    "its summary.",
)
@game_options
@click.argument("moves", nargs=-1, metavar="[GUESS:CLUE]...")
@solver_options
@proof_options
@json_option
def command(
    setup: GameSetup,
    moves: tuple[str, ...],
    output: str | None,
    tree_format: str | None,
    solver: Solver,
    proof_settings: dict[str, Any],
    as_json: bool,
) -> None:
    """Work out what a strategy plays after every possible clue.

    The result is a decision tree for the whole game, or for the rest of it if you give moves. With
    --strategy optimal, Ctrl-C or --time-limit gives the best tree found so far.

    \b
    Examples:
      unriddle tree mastermind --strategy minimax -o knuth.json
      unriddle tree mastermind --strategy optimal --objective worst
      unriddle tree wordle crane:--Y-G --format selby
    """
    if as_json and tree_format and output is None:
        raise BadOption("--json and --format both print; give -o FILE for the tree")
    solver = replace(solver, proof_options=proof_settings)
    position = setup.read_position(moves, solver.typed_first)
    # --checkpoint names a file in which an exact search saved its progress. If that was with an
    # earlier edition of the built-in word list, go on with that edition. Asking for `board` raises
    # an error if the game has several.
    board = position_for_checkpoint(position, solver, print_notice).board
    if output is not None:
        # Refuse a bad path, or one of the input files, before the work, which may take hours.
        check_writable(output, input_files(board, solver))

    with showing_progress(solver, board) as (reporting_solver, progress):
        strategy = build_strategy(board, reporting_solver, progress)

    if output is not None:
        # If it cannot go there, the tree is saved elsewhere, and an error says where.
        strategy.save_or_keep(output, tree_format or "json")
    if as_json:
        print_json(strategy.as_dict())
    elif tree_format and output is None:
        sys.stdout.write(strategy.text(tree_format))
    else:
        print_bench(strategy)
        print_line("\n".join(["", *strategy_lines(strategy)]))
