"""The exact search on the command line: its flags, its progress, and what it proved."""

import functools
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import click

from unriddle.cli.options import Command
from unriddle.cli.output import console, progress_bar
from unriddle.model import Board
from unriddle.strategies.solver import Solver
from unriddle.util.errors import BadOption, quoted
from unriddle.util.work import Progress, slow_log

_UNITS = {"k": 10**3, "m": 10**6, "g": 10**9, "t": 10**12, "": 10**6}


def _bytes(ctx: click.Context, param: click.Parameter, text: str | None) -> int | None:
    if text is None:
        return None
    size = re.fullmatch(r"([0-9]{1,12}(?:\.[0-9]+)?) *([kmgt]?)(?:(?<=[kmgt])i?b)?", text.lower())
    if not size:
        raise BadOption(f"--memory takes a size such as 500MB or 2GB, not {quoted(text)}")
    return int(float(size[1]) * _UNITS[size[2]])


def proving_options(command: Command) -> Command:
    """Adds the flags of the strategy optimal, and passes on those given as `proving`."""

    @click.option(
        "--objective",
        type=click.Choice(["total", "worst"]),
        help="What optimal minimises first; the total unless given.",
    )
    @click.option("--time-limit", type=float, metavar="S", help="Stop optimal after S seconds.")
    @click.option("--memory", callback=_bytes, metavar="SIZE", help="For its memo: 500MB, 2GB.")
    @click.option("--checkpoint", type=click.Path(), metavar="FILE", help="Save and resume it.")
    @click.option("--scheduler", metavar="ADDRESS", help="Spread it over Dask; or 'local'.")
    @functools.wraps(command)
    def with_proving(**given: Any) -> Any:
        names = "objective", "time_limit", "memory", "checkpoint", "scheduler"
        proving = {name: value for name in names if (value := given.pop(name)) is not None}
        return command(proving=proving, **given)

    return with_proving


@contextmanager
def watched(
    solver: Solver, board: Board, *, bar: bool = True
) -> Iterator[tuple[Solver, Progress | None]]:
    """The solver and the callback to use while the block runs, so that its progress shows."""
    if solver.strategy == "optimal":
        with _status_line() as show:
            report = functools.partial(_report, show, board)
            yield replace(solver, proving={**solver.proving, "report": report}), None
    elif bar:
        with progress_bar(solver.name) as progress:
            yield solver, progress
    else:
        yield solver, None


@contextmanager
def _status_line() -> Iterator[Command]:
    if sys.stderr.isatty():
        with console(stderr=True).status("Searching") as status:
            yield status.update
    else:
        yield slow_log()


def _report(show: Command, board: Board, best: int | None, bound: int) -> None:
    secrets = board.candidates.listed()
    weight = None if secrets is None or secrets.weights is None else secrets.weight
    found, least = (
        "none yet" if total is None else f"{total / weight:.5f}" if weight else f"{total:,}"
        for total in (best, bound)
    )
    show(f"Best {'weighted mean' if weight else 'total'} {found}; proved lower bound {least}")
