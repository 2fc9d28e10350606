"""`bench --player`: the table as text, JSON or CSV."""

import csv
import sys
import time
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from unriddle.analysis.bench import run_bench
from unriddle.classroom import _ranking
from unriddle.classroom._process import Limits, find_players
from unriddle.classroom._ranking import Failure, Standing, known_optimum, run_player
from unriddle.cli.board_paint import show, table
from unriddle.cli.output import print_json, printable, progress_bar, say
from unriddle.model import Game
from unriddle.search.solver import Solver
from unriddle.util.text import counted
from unriddle.views.phrases import Figures

_CSV_COLUMNS = ("games", "total", "mean", "margin", "worst", "over_limit", "failures", "seconds")
_MOST_MOVES_SHOWN = 12


def rank_players(
    game: Game, paths: Iterable[str], ours: list[Solver], sample: int | None, seed: int, caps: Any
) -> list[Standing]:
    players, limits = find_players(paths), Limits(**caps)
    secrets, engines, ranked = _ranking.shuffled_secrets(game, sample, seed), [], []
    for solver in ours:
        with progress_bar(solver.name) as progress:
            started, won = time.monotonic(), run_bench(game, solver, sample, seed, progress)
        engines.append(Standing(won, time.monotonic() - started, engine=True))
    for player in players:
        with progress_bar(player.name) as progress:
            ranked.append(run_player(game, player, secrets, limits, progress))
    return sorted(ranked, key=lambda standing: standing.order) + engines


def show_standings(standings: Sequence[Standing], as_json: bool, as_csv: bool) -> None:
    engine = standings[-1].won
    optimum, rows = known_optimum(engine.game), [standing.as_dict() for standing in standings]
    if as_json:
        print_json(rows[0] | {"results": rows, "optimum": optimum})
    elif as_csv:
        _write_csv(standings, optimum)
    else:
        say(f"{engine.games:,} games each; the mean and the worst are over the games won")
        _draw_table(standings, optimum)
        for standing in standings:
            _tell_failures(standing)


def _draw_table(standings: Sequence[Standing], optimum: float | None) -> None:
    header, rows = ["player", "mean", "± 95%", "worst", "failures", "seconds"], []
    for standing in standings:
        won = standing.won
        name = _one_line(won.strategy) + " (Unriddle)" * standing.engine
        mean, worst = (f"{won.mean:.4f}", str(won.worst)) if won.games else ("-", "-")
        margin, failures = "-" if won.margin is None else f"{won.margin:.3f}", standing.failures
        rows.append([name, mean, margin, worst, f"{len(failures):,}", f"{standing.seconds:.2f}"])
    if optimum is not None:
        rows.append(["optimum, all secrets", f"{optimum:.4f}", "", "", "", ""])
    show(table(Figures(header, rows, "<>>>>>")))


def _tell_failures(standing: Standing) -> None:
    """The shortest example of each reason. The JSON has them all."""
    for reason, games in Counter(failure.reason for failure in standing.failures).items():
        alike = (failure for failure in standing.failures if failure.reason == reason)
        example = min(alike, key=lambda failure: len(failure.moves))
        say()
        say(f"{_one_line(standing.won.strategy)} lost {counted(games, 'game')}: {reason}")
        say(f"  {_one_line(example.detail)}")
        if not reason.startswith("not "):
            say(f"  {_replay(example)}")


def _replay(failure: Failure) -> str:
    moves = [f"{guess}:{clue}" for guess, clue in failure.moves]
    shown = moves[:_MOST_MOVES_SHOWN] + ["..."] * (len(moves) > _MOST_MOVES_SHOWN)
    between = "; " if " " in failure.secret else " "
    when = f"after {between.join(shown)}" if moves else "first move"
    return f"secret {failure.secret}, {when}"


def _write_csv(standings: Sequence[Standing], optimum: float | None) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(["player", *_CSV_COLUMNS, "first_failure"])
    for standing in standings:
        row = standing.as_dict()
        why = "".join(f"{f.reason}: {f.detail}; {_replay(f)}" for f in standing.failures[:1])
        figures = [row[column] for column in _CSV_COLUMNS]
        writer.writerow([_as_text(standing.won.strategy), *figures, _as_text(why)])
    if optimum is not None:
        writer.writerow(["optimum", *(optimum if c == "mean" else "" for c in _CSV_COLUMNS), ""])


def _one_line(text: str) -> str:
    return printable(text).replace("\n", "\\n")


def _as_text(text: str) -> str:
    """A cell that no spreadsheet runs as a formula, even one that splits rows at semicolons."""
    parts = _one_line(text).split(";")
    return ";".join("'" * part.lstrip(' "').startswith(tuple("=+-@")) + part for part in parts)
