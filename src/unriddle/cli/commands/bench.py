"""`unriddle bench`: plays a game against every secret, or a sample, and counts the guesses.

It compares the built-in *strategies*, such as "minimax". With --player it also ranks *players*:
solvers that users, often the students of a class, have written in Python or another language.

`game_options` adds the GAME argument and the games' flags, which arrive as `setup`.
`proof_settings` has the options that were given for the strategy "optimal", whose exact search
proves its guesses best. A `Bench` holds one strategy's figures.
"""

from collections.abc import Sequence
from typing import Any

import click

from unriddle.analysis.bench import Bench, run_bench
from unriddle.cli.classroom_options import NO_SANDBOX_HELP
from unriddle.cli.drawing.charts import print_bench
from unriddle.cli.drawing.layout import draw_table, print_lines
from unriddle.cli.option_groups import EVERYDAY, GroupedCommand, OptionGroup
from unriddle.cli.options import GameSetup, complete_from, game_options
from unriddle.cli.output import (
    check_not_both_json_and_csv,
    json_option,
    print_json,
    print_line,
    print_notice,
    progress_bar,
)
from unriddle.cli.solver_options import first_option, proof_options, threads_option
from unriddle.cli.solver_progress import showing_progress
from unriddle.jobs.solve import position_for_checkpoint
from unriddle.model import Board, Game, Position
from unriddle.strategies.solver import STRATEGIES, Solver
from unriddle.util.errors import BadOption
from unriddle.util.text import pluralize
from unriddle.views.bench import comparison_table, describe_proof, describe_scope

_PLAYERS = OptionGroup(10, "Your own solvers")


@click.command(cls=GroupedCommand)
@EVERYDAY.option(
    "--strategy",
    "strategies",
    multiple=True,
    metavar="NAME,...",
    shell_complete=complete_from(STRATEGIES),
    help=f"Which strategies to compare, of {', '.join(STRATEGIES)}; auto unless given.",
)
@EVERYDAY.option("--sample", type=int, metavar="N", help="Play N random secrets, not all of them.")
@EVERYDAY.option(
    "--seed", type=int, default=0, metavar="K", help="The same number gives the same sample."
)
@game_options
@first_option
@threads_option
@proof_options
@_PLAYERS.option(
    "--player",
    "player_paths",
    multiple=True,
    type=click.Path(readable=False),
    metavar="PATH[:FUNCTION]",
    help="Rank the solver in a file or notebook, or every one in a folder or zip. You may give it "
    "more than once. The code runs in a sandbox. --time-limit is then for each of its games: 10 "
    "seconds unless given.",
)
@_PLAYERS.option(
    "--program",
    metavar="COMMAND",
    help="Rank a solver in any language, which this shell command starts. With --player, it is run "
    "in a copy of each student's folder.",
)
@_PLAYERS.option(
    "--build", metavar="COMMAND", help="Run this once for each solver, before --program."
)
@_PLAYERS.option(
    "--memory-limit",
    type=int,
    metavar="MB",
    help="How much memory a solver may use; 1024 MB unless given.",
)
@_PLAYERS.option(
    "--guess-limit",
    type=int,
    metavar="N",
    help="How many guesses a solver may make in one game; 100 unless given.",
)
@_PLAYERS.option(
    "--strict",
    is_flag=True,
    default=None,
    help="Count a game as lost if the solver prints anything, or if a FoCdle guess has a "
    "character that the game does not use.",
)
@_PLAYERS.option("--no-sandbox", is_flag=True, help=NO_SANDBOX_HELP)
@_PLAYERS.option("--csv", "as_csv", is_flag=True, help="Print the ranking as CSV.")
@json_option
def command(
    setup: GameSetup,
    strategies: tuple[str, ...],
    first: str | None,
    threads: int | None,
    sample: int | None,
    seed: int,
    player_paths: tuple[str, ...],
    program: str | None,
    build: str | None,
    no_sandbox: bool,
    memory_limit: int | None,
    guess_limit: int | None,
    strict: bool | None,
    proof_settings: dict[str, Any],
    as_csv: bool,
    as_json: bool,
) -> None:
    """Measure how many guesses a strategy or your solver needs.

    It plays one game against every secret, or against a sample of them.

    \b
    Examples:
      unriddle bench mastermind --strategy minimax,entropy,auto
      unriddle bench focdle --sample 100 --seed 1
      unriddle bench mastermind --player mine.py:guess --player homework/ --csv
    """
    # With players, --time-limit is for each of their games, and not for the exact search.
    has_players = bool(player_paths) or program is not None
    seconds = proof_settings.pop("time_limit", None) if has_players else None
    # The keys are the fields of the classroom's `Limits`, whose defaults fill in the rest.
    limits: dict[str, Any] = {
        "megabytes": memory_limit,
        "turns": guess_limit,
        "strict": strict,
        "seconds": seconds,
    }
    given_limits = {name: limit for name, limit in limits.items() if limit is not None}
    solvers = _make_solvers(strategies, first, threads, proof_settings)
    game = setup.build_game(first)
    check_not_both_json_and_csv(as_json, as_csv)

    if has_players:
        # These are imported late because they bring in all the code for running students' work.
        from unriddle.classroom._programs.program import commands_from
        from unriddle.classroom._ranking.contest import Contest
        from unriddle.classroom._student_process.limits import Limits
        from unriddle.cli.drawing.leaderboard import show_standings

        commands = commands_from(program, build, "program")
        contest = Contest(game, sample, seed, Limits(**given_limits), progress_bar, print_notice)
        show_standings(contest.rank(player_paths, commands, solvers, no_sandbox), as_json, as_csv)
        return
    if given_limits or as_csv or no_sandbox or build is not None:
        raise BadOption(
            "--csv, --strict, --memory-limit, --guess-limit, --build and --no-sandbox need a "
            "--player or a --program"
        )

    results = [_measure(game, solver, sample, seed) for solver in solvers]
    if as_json:
        rows = [result.as_dict() for result in results]
        # The first row is repeated at the top level, for the common case of one strategy.
        print_json(rows[0] | {"results": rows})
    else:
        _print_results(results)


def _make_solvers(
    strategies: Sequence[str],
    first: str | None,
    threads: int | None,
    proof_settings: dict[str, Any],
) -> list[Solver]:
    """Return a solver for each distinct strategy. Each --strategy may name several, with commas."""
    names = [name.strip() for typed in strategies or ["auto"] for name in typed.split(",")]
    solvers = []
    for name in dict.fromkeys(names):
        # The proof's settings are for "optimal" alone. If that is not among the strategies, they go
        # to the others, which refuse them with a clear message.
        gets_settings = name == "optimal" or "optimal" not in names
        solvers.append(
            Solver(name, first, threads, proof_options=proof_settings if gets_settings else {})
        )
    return solvers


def _measure(game: Game, solver: Solver, sample: int | None, seed: int) -> Bench:
    """Play one solver against the secrets, showing its progress, and return its figures."""
    # --checkpoint names a file in which an exact search saved its progress. If that was with an
    # earlier edition of the built-in word list, go on with that edition.
    start = position_for_checkpoint(Position.start(game), solver, print_notice)
    with showing_progress(solver, start.longest_board) as (reporting_solver, progress):
        return run_bench(start.game, reporting_solver, sample, seed, progress)


def _print_results(results: list[Bench]) -> None:
    """Print a chart for one strategy or a table for several, and then what was proved."""
    if len(results) == 1:
        print_bench(results[0])
    else:
        print_lines(
            [f"{pluralize(results[0].games, 'game')} each", *draw_table(comparison_table(results))]
        )

    proved = next((result for result in results if result.proof != "none"), None)
    if proved is None:
        return
    print_line()
    # The chart of a single strategy has already given its verdict.
    if len(results) > 1:
        print_line(
            "optimal: "
            + describe_proof(proved.game, proved.proof, proved.objective, bool(proved.opening))
        )
    # This names the secrets, guesses and rules that the proof holds for.
    print_line(describe_scope(Board(proved.game)))
