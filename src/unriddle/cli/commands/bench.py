from typing import Any

import click

from unriddle.analysis.bench import run_bench
from unriddle.cli.drawing.charts import draw_bench
from unriddle.cli.drawing.paint import show, table
from unriddle.cli.options import (
    GameSetup,
    completing,
    first_option,
    game_options,
    threads_option,
)
from unriddle.cli.output import check_one_format, json_option, notice, print_json, say
from unriddle.cli.proving import proving_options, watched
from unriddle.jobs.solve import resuming
from unriddle.model import Board, Position
from unriddle.strategies.solver import STRATEGIES, Solver
from unriddle.util.errors import BadOption
from unriddle.util.text import counted
from unriddle.views.bench import comparison, scope, verdict


@click.command()
@game_options
@click.option(
    "--strategy",
    "strategies",
    multiple=True,
    metavar="NAME",
    shell_complete=completing(STRATEGIES),
    help=f"{', '.join(STRATEGIES)}. Give several to compare them.",
)
@first_option
@threads_option
@proving_options
@click.option("--sample", type=int, metavar="N", help="Play N secrets, not all of them.")
@click.option("--seed", type=int, default=0, metavar="K", help="Chooses the sample.")
@click.option(
    "--player",
    "players",
    multiple=True,
    type=click.Path(readable=False),
    metavar="PATH[:FUNCTION]",
    help="Rank the solver in a file or notebook, or every one in a folder or zip. Repeatable. "
    "It is not sandboxed. --time-limit is then for each of its games: 10 s unless given.",
)
@click.option("--memory-limit", "megabytes", type=int, metavar="MB", help="A player: 1024 MB.")
@click.option("--guess-limit", "turns", type=int, metavar="N", help="A player's game: 100.")
@click.option(
    "--strict",
    is_flag=True,
    default=None,
    help="A player loses a game by printing, or by a FoCdle guess with other characters.",
)
@click.option("--csv", "as_csv", is_flag=True, help="Print the table of players as CSV.")
@json_option
def command(
    setup: GameSetup,
    strategies: tuple[str, ...],
    first: str | None,
    threads: int | None,
    sample: int | None,
    seed: int,
    players: tuple[str, ...],
    proving: dict[str, Any],
    as_csv: bool,
    as_json: bool,
    **limits: Any,
) -> None:
    """Count the guesses that a strategy needs.

    \b
    Examples:
      unriddle bench mastermind --strategy minimax,entropy,auto
      unriddle bench focdle --sample 100 --seed 1
      unriddle bench mastermind --player mine.py:guess --player homework/ --csv
    """
    names = [name.strip() for given in strategies or ["auto"] for name in given.split(",")]
    limits["seconds"] = proving.pop("time_limit", None) if players else None
    limits = {name: limit for name, limit in limits.items() if limit is not None}
    solvers = [
        Solver(name, first, threads, proving={} if "optimal" in set(names) - {name} else proving)
        for name in dict.fromkeys(names)
    ]
    game = setup.game(first)
    check_one_format(as_json, as_csv)
    if players:
        from unriddle.cli.drawing.leaderboard import rank_players, show_standings

        show_standings(
            rank_players(Position.start(game).board.game, players, solvers, sample, seed, limits),
            as_json,
            as_csv,
        )
        return
    if limits or as_csv:
        raise BadOption("--csv, --strict, --memory-limit and --guess-limit need a --player")
    results = []
    for solver in solvers:
        start = resuming(Position.start(game), solver, notice)
        with watched(solver, start.longest) as (shown, progress):
            results.append(run_bench(start.game, shown, sample, seed, progress))
    if as_json:
        rows = [result.as_dict() for result in results]
        print_json(rows[0] | {"results": rows})
    elif len(results) == 1:
        draw_bench(results[0])
    else:
        show([f"{counted(results[0].games, 'game')} each", *table(comparison(results))])
    if not as_json and (proved := [result for result in results if result.proof != "none"]):
        best = proved[0]
        said = "optimal: " + verdict(best.game, best.proof, best.objective, bool(best.opening))
        say("\n".join(["", *[said] * (len(results) > 1), scope(Board(best.game))]))
