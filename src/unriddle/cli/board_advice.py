"""Draws what `solve` and `assist` both say: what remains, the best guesses, and repairs."""

from typing import TYPE_CHECKING

from unriddle.cli.board import board
from unriddle.cli.board_paint import flow, glyph, paint, prose, table
from unriddle.coach.phrases import figure, remain, shown
from unriddle.coach.view import view_of
from unriddle.core.position import Position
from unriddle.search.ranking import Ranking, Suggestion

if TYPE_CHECKING:
    from unriddle.coach.repair import Diagnosis

# Counting after every row of a longer game would cost more than the advice.
_ROWS_COUNTED = 20


def counted_board(position: Position, diagnosis: "Diagnosis | None" = None) -> list[str]:
    """The rows, each with how many secrets it left. The likeliest culprit is marked."""
    game, moves = position.game, position.moves
    notes = [""] * len(moves)
    for row in range(min(len(moves), _ROWS_COUNTED)):
        space = Position(game, moves[: row + 1]).candidates
        left = space.census() if row == len(moves) - 1 else space.glance()
        if not game.wins(moves[row].clue) and (left.exact or left.size):
            notes[row] = f"{figure(left)} left"
    for change in diagnosis.repairs[0].changes if diagnosis and diagnosis.repairs else ():
        notes[change.row - 1] += f"  {glyph('←', '<-')} check this row"
    return board(view_of(position), notes)


def advice(ranking: Ranking, *, count: bool = True) -> list[str]:
    """What remains and what to play, for a position that some secret fits."""
    position, game = ranking.position, ranking.position.game
    if ranking.guess is None:
        return prose(f"No {game.wording.code} that fits was found. Check the clues.")
    guess = shown(game, ranking.guess)
    if ranking.status == "solved":
        solved = "Solved: the" if position.won else "The"
        return prose(f"{solved} {game.wording.code} is {guess}.", bold=True)
    lines = prose(remain(game, position.candidates.census()) + ".") if count else []
    lines += [*_likeliest(ranking), "", *_suggestions(ranking)]
    if ranking.sampled:
        lines += prose("These figures are estimates from a sample.")
    return [*lines, "", *prose(f"Best guess: {guess}", bold=True)]


def repairs(diagnosis: "Diagnosis", *, spoilers: bool = True) -> list[str]:
    lines = []
    if diagnosis.repairs:
        lines += ["", *prose("If a clue was mistyped, likeliest first:", bold=True)]
    for number, repair in enumerate(diagnosis.repairs, 1):
        lines += prose(f"{number}. {repair.text if spoilers else repair.unspoiled}", "  ", "   ")
    if not diagnosis.repairs:
        lines += prose("No change to one row's clue was found that fits. Check the guesses too.")
    return lines + (prose(diagnosis.checked) if diagnosis.checked else [])


def _likeliest(ranking: Ranking) -> list[str]:
    codes, chances = ranking.candidates, ranking.chances
    if not codes:
        return []
    listing = ranking.position.candidates.listed()
    if listing is not None and listing.weights is not None:
        title = "Likeliest:"
        entries = [f"{code} {_percent(p)}" for code, p in zip(codes, chances, strict=True)]
    else:
        title = "They are:" if len(codes) == ranking.remaining else "Among them:"
        entries = list(codes)
    pieces = [paint(entry) + "," for entry in entries[:-1]] + [paint(entries[-1])]
    return flow([title, *pieces], hang="  ")


def _percent(chance: float) -> str:
    return f"{chance:.0%}" if chance >= 0.095 else f"{chance:.1%}" if chance >= 0.001 else "<0.1%"


def _suggestions(ranking: Ranking) -> list[str]:
    rows = [_cells(suggestion) for suggestion in ranking]
    wide = table(("Guess", "Expected left", "Worst", "Bits", "Kind"), rows, "<>>><")
    narrow = wide or table(("Guess", "Left", "Worst", "Bits", "Kind"), rows, "<>>><")
    return narrow or [
        line
        for guess, left, worst, bits, kind in rows
        for line in flow(
            [guess, f"{left} left,", f"worst {worst},", f"{bits} bits,", kind], hang="  "
        )
    ]


def _cells(suggestion: Suggestion) -> list[str]:
    left, worst = suggestion.expected_left, suggestion.worst
    return [
        paint(suggestion.guess),
        f"{left:.2g}"
        if left >= 1e9
        else f"{left:,.{0 if left >= 1000 else 1 if left >= 10 else 2}f}",
        f"{worst:.2g}" if worst >= 1e9 else f"{worst:,}",
        f"{suggestion.bits:.2f}",
        "could win" if suggestion.could_win else "probe",
    ]
