"""Draws what `solve` and `assist` both say: what remains, the best guesses, and repairs."""

from typing import TYPE_CHECKING

from unriddle.cli.board import board
from unriddle.cli.board_paint import glyph, prose, table
from unriddle.model import Position
from unriddle.search.ranking import Ranking
from unriddle.views.board import view_of
from unriddle.views.ranking import left_by_rows, ranking_words

if TYPE_CHECKING:
    from unriddle.analysis.repair import Diagnosis


def counted_board(position: Position, diagnosis: "Diagnosis | None" = None) -> list[str]:
    """The rows, each with how many secrets it left. The likeliest culprit is marked."""
    notes = left_by_rows(position)
    for change in diagnosis.repairs[0].changes if diagnosis and diagnosis.repairs else ():
        notes[change.row - 1] += f"  {glyph('←', '<-')} check this row"
    return board(view_of(position), notes)


def advice(ranking: Ranking, *, count: bool = True) -> list[str]:
    """What remains and what to play, for a position that some secret fits."""
    words, lines = ranking_words(ranking), []
    if ranking.status == "guessing" and ranking.guess:
        lines = prose(words.remain) * count + prose(words.likeliest, hang="  ")
        lines += ["", *table(words.table), *prose(words.note), ""]
    return lines + prose(words.verdict, bold=True)


def repairs(diagnosis: "Diagnosis", *, spoilers: bool = True) -> list[str]:
    lines = []
    if diagnosis.repairs:
        lines += ["", *prose("If a clue was mistyped, likeliest first:", bold=True)]
    for number, repair in enumerate(diagnosis.repairs, 1):
        lines += prose(f"{number}. {repair.text if spoilers else repair.unspoiled}", "  ", "   ")
    if not diagnosis.repairs:
        lines += prose("No change to one row's clue was found that fits. Check the guesses too.")
    return lines + (prose(diagnosis.checked) if diagnosis.checked else [])
