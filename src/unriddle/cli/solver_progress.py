"""Shows on standard error how far a solver has got.

Most strategies play the secrets one after another, so a progress bar suits them. The strategy
"optimal" runs a branch-and-bound search of unknown length. It shows a status line instead, with
the best total of guesses so far and the proved lower bound. The search ends when they meet.
"""

import functools
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from unriddle.cli.output import progress_bar, rich_console
from unriddle.model import Board
from unriddle.strategies.solver import Solver
from unriddle.util.work import Progress, throttled_log


@contextmanager
def showing_progress(
    solver: Solver, board: Board, *, bar: bool = True
) -> Iterator[tuple[Solver, Progress | None]]:
    """Show progress while the block works on `board`.

    Yield the solver that the block should use, and the callback that moves the progress bar, or
    None if there is no bar. With `bar=False`, only the exact search shows anything.
    """
    if solver.strategy == "optimal":
        with _status_line() as show_status:
            report = functools.partial(_report_bounds, show_status, board)
            # The search calls `report` with its best total so far, or None, and its lower bound.
            yield replace(solver, proof_options={**solver.proof_options, "report": report}), None
    elif bar:
        with progress_bar(solver.name) as progress:
            yield solver, progress
    else:
        yield solver, None


@contextmanager
def _status_line() -> Iterator[Callable[[str], None]]:
    """Yield a function that shows a status: in place on a terminal, and now and then in a log."""
    if sys.stderr.isatty():
        with rich_console(stderr=True).status("Searching") as status:
            yield status.update
    else:
        yield throttled_log()


def _report_bounds(
    show_status: Callable[[str], None], board: Board, best_total: int | None, lower_bound: int
) -> None:
    """Show the search's two bounds. Where the secrets have weights, show them as means.

    A secret's *weight* is how likely it is. The totals then count each secret's guesses that many
    times, which means little to a reader, so they are divided by the sum of the weights.
    """
    # The candidates are the secrets that still fit. This is None if they are too many to list.
    secrets = board.candidates.to_listing()
    total_weight = None
    if secrets is not None and secrets.weights is not None:
        total_weight = secrets.total_weight

    def formatted(total: int | None) -> str:
        if total is None:
            return "none yet"
        return f"{total / total_weight:.5f}" if total_weight else f"{total:,}"

    measure = "weighted mean" if total_weight else "total"
    show_status(
        f"Best {measure} {formatted(best_total)}; proved lower bound {formatted(lower_bound)}"
    )
