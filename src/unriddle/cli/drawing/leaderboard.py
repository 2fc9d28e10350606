"""`bench --player`: the table as text, JSON or CSV."""

import time
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from unriddle.analysis.bench import bench_and_turns, draw_secrets
from unriddle.classroom._process import Limits
from unriddle.classroom._ranking import (
    Failure,
    Player,
    Standing,
    baseline_of,
    find_players,
    in_playing_order,
    known_optimum,
    run_player,
)
from unriddle.cli.drawing.paint import prose, show, table
from unriddle.cli.output import notice, one_line, print_csv, print_json, progress_bar, say
from unriddle.model import Board, Game
from unriddle.strategies.solver import Solver
from unriddle.util.text import counted
from unriddle.views.phrases import Figures

_CSV_COLUMNS = ("games", "total", "mean", "margin", "worst", "over_limit", "failures", "seconds")
_GAPS = {True: "clear", False: "chance", None: ""}
_GAPS_MEAN = (
    "A gap is clear if, secret for secret, the row differs from the next by more than chance (at "
    "the 5% level). More games can settle the others."
)
_MOST_MOVES_SHOWN = 12


def rank_players(
    game: Game, paths: Iterable[str], ours: list[Solver], sample: int | None, seed: int, caps: Any
) -> list[Standing]:
    limits, fair = Limits(**caps), game.hosted if game.open_ended else None
    secrets = draw_secrets(replace(game, secrets=fair) if fair else game, sample, seed)
    shuffled = in_playing_order(secrets, seed)

    def standing(player: Player, limits: Limits) -> Standing:
        with progress_bar(player.name) as progress:
            return run_player(game, player, shuffled, limits, progress)

    with find_players(paths) as (players, notices):
        notice(*notices)
        engines = [_engine(game, solver, secrets, not fair and not sample) for solver in ours]
        ranked = sorted((standing(player, limits) for player in players), key=lambda s: s.order)
    baseline = baseline_of(game)
    return ranked + ([standing(baseline, Limits())] if baseline else []) + engines


def _engine(game: Game, solver: Solver, secrets: list[str], all_of_them: bool) -> Standing:
    started = time.monotonic()
    with progress_bar(solver.name) as progress:
        chosen = None if all_of_them else secrets
        won, turns = bench_and_turns(Board(game), solver, chosen, progress)
    taken = dict(zip(secrets, turns, strict=True))
    return Standing(won, taken, time.monotonic() - started, engine=True)


def show_standings(standings: Sequence[Standing], as_json: bool, as_csv: bool) -> None:
    engine = standings[-1].won
    optimum = known_optimum(engine.game)
    gaps = [*(upper.differs_from(lower) for upper, lower in pairwise(standings)), None]
    rows = [s.as_dict() | {"differs_from_next": g} for s, g in zip(standings, gaps, strict=True)]
    if as_json:
        print_json(rows[0] | {"results": rows, "optimum": optimum})
    elif as_csv:
        _write_csv(standings, rows, optimum)
    else:
        say(f"{engine.games:,} games each; the mean and the worst are over the games won")
        _draw_table(standings, gaps, optimum)
        for standing in standings:
            _tell_failures(standing)


def _draw_table(
    standings: Sequence[Standing], gaps: Sequence[bool | None], optimum: float | None
) -> None:
    header, rows = ["player", "mean", "± 95%", "worst", "failures", "seconds", "gap to next"], []
    for standing, gap in zip(standings, gaps, strict=True):
        won = standing.won
        name = one_line(won.strategy) + " (Unriddle)" * standing.engine
        mean, worst = (f"{won.mean:.4f}", str(won.worst)) if won.games else ("-", "-")
        margin = "-" if won.margin is None else f"{won.margin:.3f}"
        failures, seconds = f"{len(standing.failures):,}", f"{standing.seconds:.2f}"
        rows.append([name, mean, margin, worst, failures, seconds, _GAPS[gap]])
    if optimum is not None:
        rows.append(["optimum, all secrets", f"{optimum:.4f}", "", "", "", "", ""])
    show([*table(Figures(header, rows, "<>>>>><")), "", *prose(_GAPS_MEAN)])


def _tell_failures(standing: Standing) -> None:
    """The shortest example of each reason. The JSON has them all."""
    for reason, games in Counter(failure.reason for failure in standing.failures).items():
        alike = (failure for failure in standing.failures if failure.reason == reason)
        example = min(alike, key=lambda failure: len(failure.moves))
        say()
        say(f"{one_line(standing.won.strategy)} lost {counted(games, 'game')}: {reason}")
        say(f"  {one_line(example.detail)}")
        if not reason.startswith("not "):
            say(f"  {one_line(_replay(example))}")


def _replay(failure: Failure) -> str:
    moves = [f"{guess}:{clue}" for guess, clue in failure.moves]
    shown = moves[:_MOST_MOVES_SHOWN] + ["..."] * (len(moves) > _MOST_MOVES_SHOWN)
    between = "; " if " " in failure.secret else " "
    when = f"after {between.join(shown)}" if moves else "first move"
    return f"secret {failure.secret}, {when}"


def _write_csv(
    standings: Sequence[Standing], rows: Sequence[dict[str, object]], optimum: float | None
) -> None:
    lines: list[list[object]] = [["player", *_CSV_COLUMNS, "first_failure", "differs_from_next"]]
    for standing, row in zip(standings, rows, strict=True):
        why = "".join(f"{f.reason}: {f.detail}; {_replay(f)}" for f in standing.failures[:1])
        figures = [row[column] for column in _CSV_COLUMNS]
        lines.append([standing.won.strategy, *figures, why, row["differs_from_next"]])
    if optimum is not None:
        lines.append(["optimum", *(optimum if c == "mean" else "" for c in _CSV_COLUMNS), "", ""])
    print_csv(lines)
