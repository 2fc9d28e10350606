"""Draws what `solve` and `assist` both say: what remains, the best guesses, and repairs."""

from dataclasses import replace
from typing import TYPE_CHECKING

from unriddle.cli.drawing.paint import glyph, prose, table
from unriddle.cli.drawing.several_boards import boards
from unriddle.model import Position
from unriddle.strategies.ranking import Ranking
from unriddle.views.boards import position_view
from unriddle.views.ranking import left_by_rows, ranking_words

if TYPE_CHECKING:
    from unriddle.analysis.repair import Diagnosis


def counted_board(position: Position, diagnosis: "Diagnosis | None" = None) -> list[str]:
    """The rows, each with how many secrets it left. The likeliest culprit is marked."""
    notes = list(map(left_by_rows, position.boards))
    for row in diagnosis.suspects if diagnosis else ():
        notes[((diagnosis and diagnosis.board) or 1) - 1][row - 1] += (
            f"  {glyph('←', '<-')} check this row"
        )
    return boards(position_view(position, "won" if position.won else "playing"), notes)


def advice(ranking: Ranking, *, count: bool = True) -> list[str]:
    """What remains and what to play, for a position that some secret fits."""
    words, choosing = ranking_words(ranking), ranking.status == "guessing" and bool(ranking.guess)
    lines = prose(f"{words.remain} " * (count and choosing) + words.stakes)
    lines += prose(words.likeliest, hang="  ") * choosing
    if ranking.status == "solved" and len(ranking.candidates) > 1 < ranking.position.game.boards:
        lines += prose(f"Still to play: {', '.join(ranking.candidates)}", hang="  ")
    if choosing or words.tried:
        ideas = [[*cells[:-1], f"{cells[-1]}, your idea"] for cells in words.tried]
        figures = replace(words.table, rows=words.table.rows + ideas)
        lines += ["", *table(figures), *prose(words.note), ""]
        lines += prose(words.stronger)
    return lines + prose(words.verdict, bold=True)


def repairs(diagnosis: "Diagnosis", *, spoilers: bool = True) -> list[str]:
    lines = []
    if diagnosis.offered:
        lines += ["", *prose("If a move was mistyped, likeliest first:", bold=True)]
    for number, repair in enumerate(diagnosis.offered, 1):
        lines += prose(f"{number}. {repair.text if spoilers else repair.unspoiled}", "  ", "   ")
    if not diagnosis.offered:
        lines += prose("No change to one row's clue was found that fits. Check the guesses too.")
    return lines + (prose(diagnosis.checked) if diagnosis.checked else [])
