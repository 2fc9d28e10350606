"""Draws how many guesses a strategy needs."""

import shutil
from collections.abc import Sequence

from unriddle.cli.board_paint import aligned, glyph
from unriddle.cli.output import say
from unriddle.cli.proving import verdict
from unriddle.coach.bench import Bench
from unriddle.core.text import counted


def draw_bench(result: Bench) -> None:
    margin = "" if result.margin is None else f" ± {result.margin:.3f} (95%)"
    weighted = "" if result.weighted_mean is None else f", weighted {result.weighted_mean:.4f}"
    say(f"{result.strategy}: {counted(result.games, 'game')}, {counted(result.total, 'guess')}")
    say(f"Mean {result.mean:.4f}{margin}{weighted}; worst {result.worst}")
    if result.over_limit:
        say(f"{result.over_limit:,} over the limit of {result.game.max_guesses}")
    if result.strategy == "optimal" and not result.sampled:
        say(verdict(result.proof) + ".")
    say()
    most = max(result.distribution.values())
    digits = len(f"{most:,}")
    room = max(1, min(50, shutil.get_terminal_size().columns - digits - 7))
    block = glyph("█", "#")
    for turns in range(min(result.distribution), result.worst + 1):
        games = result.distribution.get(turns, 0)
        say(f"{turns:>3} {games:>{digits},} {block * -(-games * room // most)}".rstrip())


def _label(result: Bench) -> str:
    stopped = result.strategy == "optimal" and result.proof == "none" and not result.sampled
    return result.strategy + " (stopped, unproved)" * stopped


def draw_comparison(results: Sequence[Bench]) -> None:
    turns = sorted({turn for result in results for turn in result.distribution})
    columns = {
        "strategy": [_label(result) for result in results],
        "total": [f"{result.total:,}" for result in results],
        "mean": [f"{result.mean:.4f}" for result in results],
        "± 95%": [f"{result.margin:.3f}" for result in results if result.margin is not None],
        "weighted": [f"{result.weighted_mean:.4f}" for result in results if result.weighted_mean],
        "worst": [str(result.worst) for result in results],
        "over limit": [f"{result.over_limit:,}" for result in results if result.game.max_guesses],
        **{f"in {n}": [str(result.distribution.get(n, 0)) for result in results] for n in turns},
    }
    filled = [[header, *cells] for header, cells in columns.items() if cells]
    say(f"{counted(results[0].games, 'game')} each")
    draw_figures(list(zip(*filled, strict=True)))


def draw_figures(rows: Sequence[Sequence[str]]) -> None:
    """A name and its figures on each row."""
    for line in aligned(rows, "<".ljust(len(rows[0]), ">")):
        say(line.rstrip())
