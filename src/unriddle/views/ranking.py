"""What remains and what to play."""

from dataclasses import dataclass

from unriddle.model import Position
from unriddle.search.parts import Suggestion
from unriddle.search.ranking import Ranking
from unriddle.util.text import counted
from unriddle.views.phrases import Figures, remain

# Counting after every row of a longer game would cost more than the advice.
_ROWS_COUNTED = 20


@dataclass(frozen=True)
class RankingWords:
    remain: str
    # Empty where there is nothing to say.
    likeliest: str
    table: Figures
    note: str
    verdict: str


def ranking_words(ranking: Ranking) -> RankingWords:
    position, game = ranking.position, ranking.position.game
    noun, guess = game.wording.code, game.alphabet.shown(ranking.guess or "")
    verdict = f"Best guess: {guess}"
    if not guess:
        verdict = f"No {noun} that fits was found. Check the clues."
    if position.won:
        verdict = f"Solved: {guess} in {counted(len(position.moves), 'guess')}."
    elif ranking.status == "solved":
        verdict = f"The {noun} is {guess}."
    header = ["Guess", "Expected left", "Worst", "Bits", "Kind"]
    return RankingWords(
        remain(game, position.candidates.count()) + ".",
        _likeliest(ranking) if ranking.candidates else "",
        Figures(header, list(map(_cells, ranking)), "<>>><"),
        "These figures are estimates from a sample." * ranking.sampled,
        verdict,
    )


def left_by_rows(position: Position) -> list[str]:
    """How many secrets each row left, where that is known."""
    game, moves = position.game, position.moves
    notes = [""] * len(moves)
    for row in range(min(len(moves), _ROWS_COUNTED)):
        space = Position(game, moves[: row + 1]).candidates
        left = space.count() if row == len(moves) - 1 else space.rough_count()
        if not game.wins(moves[row].clue) and (left.exact or left.size):
            notes[row] = f"{left} left"
    return notes


def _likeliest(ranking: Ranking) -> str:
    codes, listing = ranking.candidates, ranking.position.candidates.listed()
    if listing is None or listing.weights is None:
        lead = "They are" if len(codes) == ranking.remaining else "Among them"
        return f"{lead}: {', '.join(codes)}"
    chances = zip(codes, map(_percent, ranking.chances), strict=True)
    return "Likeliest: " + ", ".join(map(" ".join, chances))


def _percent(chance: float) -> str:
    return f"{chance:.0%}" if chance >= 0.095 else f"{chance:.1%}" if chance >= 0.001 else "<0.1%"


def _cells(row: Suggestion) -> list[str]:
    left, worst = row.expected_left, row.worst
    decimals = 0 if left >= 1000 else 1 if left >= 10 else 2
    return [
        row.guess,
        f"{left:.2g}" if left >= 1e9 else f"{left:,.{decimals}f}",
        f"{worst:.2g}" if worst >= 1e9 else f"{worst:,}",
        f"{row.bits:.2f}",
        "could win" if row.could_win else "probe",
    ]
