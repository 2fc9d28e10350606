"""Prints the ranking of students' solvers for `unriddle bench --player`, as text, JSON or CSV.

A *player* is a student's function that makes the guesses. All players meet the same secrets, and so
do Unriddle's own strategies, for comparison. Each has a `Standing`, which is one row of the table.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from unriddle.classroom._ranking.optima import known_optimum
from unriddle.classroom._ranking.standings import Failure, Standing
from unriddle.cli.drawing.layout import draw_table, print_lines, wrap_text
from unriddle.cli.output import (
    as_one_line,
    print_csv,
    print_json,
    print_line,
)
from unriddle.util.text import pluralize
from unriddle.views.phrases import TextTable

_TABLE_HEADER = ("player", "mean", "± 95%", "worst", "failures", "seconds", "gap to next")
_TABLE_ALIGNMENT = "<>>>>><"
# The keys of a JSON row that are also columns of the CSV.
_CSV_FIGURES = ("games", "total", "mean", "margin", "worst", "over_limit", "failures", "seconds")
_CSV_LAST_KEYS = ("differs_from_next", "name", "id", "rank", "unranked")
# The word for whether a row differs from the next by more than chance. The last row has no next.
_GAP_WORDS = {True: "clear", False: "chance", None: ""}
_GAP_EXPLANATION = (
    "A gap is clear if, secret for secret, the row differs from the next by more than chance (at "
    "the 5% level). More games can settle the others."
)
_MAX_MOVES_SHOWN = 12


def show_standings(standings: Sequence[Standing], as_json: bool, as_csv: bool) -> None:
    """Print the result of `rank_players`, with the game's proved optimum if that is known."""
    # The last row is one of Unriddle's own strategies, so its games won are all the games.
    engine_statistics = standings[-1].won
    optimum = known_optimum(engine_statistics.game)
    gaps = [*(upper.differs_from(lower) for upper, lower in pairwise(standings)), None]
    rows = [
        standing.as_dict() | {"differs_from_next": gap}
        for standing, gap in zip(standings, gaps, strict=True)
    ]
    if as_json:
        # The best row is also at the top level, where a bench of one strategy has its figures.
        print_json(rows[0] | {"results": rows, "optimum": optimum})
    elif as_csv:
        _print_as_csv(standings, rows, optimum)
    else:
        print_line(
            f"{engine_statistics.games:,} games each; the mean and the worst are over the games won"
        )
        _draw_table(standings, gaps, optimum)
        for standing in standings:
            # One that was never loaded is explained by its failures.
            if standing.unranked and standing.won.games:
                print_line()
                print_line(
                    f"{as_one_line(standing.won.strategy)} is not ranked: {standing.unranked}"
                )
            _describe_failures(standing)


def _draw_table(
    standings: Sequence[Standing], gaps: Sequence[bool | None], optimum: float | None
) -> None:
    """Print the table. `gaps` says of each row whether it clearly differs from the next."""
    rows = [_table_row(standing, gap) for standing, gap in zip(standings, gaps, strict=True)]
    if optimum is not None:
        rows.append(["optimum, all secrets", f"{optimum:.4f}", "", "", "", "", ""])
    lines = draw_table(TextTable(list(_TABLE_HEADER), rows, _TABLE_ALIGNMENT))
    print_lines([*lines, "", *wrap_text(_GAP_EXPLANATION)])


def _table_row(standing: Standing, gap: bool | None) -> list[str]:
    """Return the text for each column of _TABLE_HEADER."""
    # These are the statistics of the games won. `margin` is half the mean's 95% confidence
    # interval.
    won = standing.won
    name = as_one_line(won.strategy)
    if standing.is_engine:
        name += " (Unriddle)"
    mean = f"{won.mean:.4f}" if won.games else "-"
    margin = "-" if won.margin is None else f"{won.margin:.3f}"
    worst = str(won.worst) if won.games else "-"
    failures = f"{len(standing.failures):,}"
    return [name, mean, margin, worst, failures, f"{standing.seconds:.2f}", _GAP_WORDS[gap]]


def _describe_failures(standing: Standing) -> None:
    """Print each reason why a player lost games, with the shortest example of it."""
    games_by_reason = Counter(failure.reason for failure in standing.failures)
    for reason, games in games_by_reason.items():
        failures = [failure for failure in standing.failures if failure.reason == reason]
        example = min(failures, key=lambda failure: len(failure.moves))
        print_line()
        print_line(
            f"{as_one_line(standing.won.strategy)} lost {pluralize(games, 'game')}: {reason}"
        )
        print_line(f"  {as_one_line(example.detail)}")
        if example.was_played:
            print_line(f"  {as_one_line(_describe_game(example))}")


def _describe_game(failure: Failure) -> str:
    """Return what is needed to replay a lost game, such as "secret YY, after RR:0,0"."""
    if not failure.moves:
        return f"secret {failure.secret}, first move"
    moves = [f"{guess}:{clue}" for guess, clue in failure.moves[:_MAX_MOVES_SHOWN]]
    if len(failure.moves) > _MAX_MOVES_SHOWN:
        moves.append("...")
    separator = "; " if " " in failure.secret else " "  # Some games' codes have spaces in them.
    return f"secret {failure.secret}, after {separator.join(moves)}"


def _print_as_csv(
    standings: Sequence[Standing], rows: Sequence[dict[str, object]], optimum: float | None
) -> None:
    """Print a CSV line for each standing and for the optimum. `rows` has the standings as JSON."""
    lines: list[list[object]] = [["player", *_CSV_FIGURES, "first_failure", *_CSV_LAST_KEYS]]
    for standing, row in zip(standings, rows, strict=True):
        first_failure = ""
        if standing.failures:
            failure = standing.failures[0]
            first_failure = f"{failure.reason}: {failure.detail}; {_describe_game(failure)}"
        figures = [row[column] for column in _CSV_FIGURES]
        lines.append(
            [standing.won.strategy, *figures, first_failure, *(row[key] for key in _CSV_LAST_KEYS)]
        )
    if optimum is not None:
        figures = [optimum if column == "mean" else "" for column in _CSV_FIGURES]
        lines.append(["optimum", *figures, "", *[""] * len(_CSV_LAST_KEYS)])
    print_csv(lines, for_excel=True)
