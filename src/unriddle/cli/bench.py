import click

from unriddle.cli.charts import draw_bench, draw_comparison
from unriddle.cli.options import GameSetup, first_option, game_options, threads_option
from unriddle.cli.output import json_option, print_json, progress_bar
from unriddle.coach.bench import run_bench
from unriddle.search.solver import STRATEGIES, Solver


@click.command()
@game_options
@click.option(
    "--strategy",
    "strategies",
    multiple=True,
    metavar="NAME",
    shell_complete=lambda ctx, param, typed: [s for s in STRATEGIES if s.startswith(typed)],
    help=f"{', '.join(STRATEGIES)}. Give several to compare them.",
)
@first_option
@threads_option
@click.option("--sample", type=int, metavar="N", help="Play N secrets, not all of them.")
@click.option("--seed", type=int, default=0, metavar="K", help="Chooses the sample.")
@json_option
def command(
    setup: GameSetup,
    strategies: tuple[str, ...],
    first: str | None,
    threads: int | None,
    sample: int | None,
    seed: int,
    as_json: bool,
) -> None:
    """Count the guesses that a strategy needs.

    \b
    Examples:
      unriddle bench mastermind --strategy minimax,entropy,auto
      unriddle bench focdle --sample 100 --seed 1
    """
    names = [name.strip() for given in strategies or ["auto"] for name in given.split(",")]
    solvers = [Solver(name, first, threads) for name in dict.fromkeys(names)]
    game = setup.game(first)
    results = []
    for solver in solvers:
        with progress_bar(solver.strategy) as progress:
            results.append(run_bench(game, solver, sample, seed, progress))
    if as_json:
        rows = [result.as_dict() for result in results]
        print_json(rows[0] | {"results": rows})
    elif len(results) == 1:
        draw_bench(results[0])
    else:
        draw_comparison(results)
