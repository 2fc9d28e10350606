"""What remains and what to play."""

from dataclasses import dataclass

from unriddle.model import Board
from unriddle.strategies.ranking import Ranking, Suggestion
from unriddle.util.text import counted
from unriddle.views.boards import remain_on
from unriddle.views.phrases import Figures, narrowed_by_probes, percent

# Counting after every row of a longer game would cost more than the advice.
_ROWS_COUNTED = 20


@dataclass(frozen=True)
class RankingWords:
    remain: str
    # Empty where there is nothing to say.
    stakes: str
    likeliest: str
    table: Figures
    # The user's own ideas, under the same header.
    tried: list[list[str]]
    note: str
    # A line about a guess that beats the advised one, or nothing.
    stronger: str
    # What to put before the best guess, and a sentence that holds both.
    lead: str
    verdict: str


def ranking_words(ranking: Ranking) -> RankingWords:
    position, game = ranking.position, ranking.position.game
    noun, guess = game.wording.code, game.alphabet.shown(ranking.guess or "")
    lead = "Best guess"
    verdict = f"{lead}: {guess}" if guess else f"No {noun} that fits was found. Check the clues."
    if position.won and game.boards > 1:
        verdict = f"Solved: every board in {counted(len(position.moves), 'guess')}."
    elif ranking.status == "solved" and game.boards > 1:
        lead = "Next" if ranking.certain else "Next, if the words are in the list"
        verdict = f"{lead}: {guess}"
    elif position.won:
        guess = game.alphabet.shown(position.moves[-1].guess if guess else "")
        verdict = f"Solved: {guess} in {counted(len(position.moves), 'guess')}."
    elif ranking.status == "solved":
        lead = f"The {noun} is" if ranking.certain else f"The only {noun} in the list that fits is"
        verdict = f"{lead} {guess}{', or a reordering of it' * (ranking.remaining != 1)}."
    limited = bool(position.guesses_left)
    header = ["Guess", *["Win"] * limited, "Guesses", "Left", "Worst", "Bits", "Kind"]
    rows, tried = ([_cells(row, limited) for row in rows] for rows in (ranking, ranking.tried))
    estimated = not all(row.exact for row in (*ranking, *ranking.tried))
    note = "Guesses: expected to finish, this one included; "
    note += "~ marks an estimate." if estimated else "all exact."
    note += " Left, Worst and Bits are sums over the open boards." * (game.boards > 1)
    if ranking.sampled:
        note += " The other figures come from a sample."
    return RankingWords(
        remain_on(ranking.position) + ".",
        _stakes(ranking),
        _likeliest(ranking) if ranking.candidates else "",
        Figures(header, rows, "<".ljust(len(header) - 1, ">") + "<"),
        tried,
        " ".join(filter(None, [note, narrowed_by_probes(game)])),
        _stronger(ranking),
        lead,
        verdict,
    )


def _stakes(ranking: Ranking) -> str:
    left = ranking.position.guesses_left
    if left is None or ranking.position.won:
        return ""
    if not left:
        return "No guesses are left, so the game is lost."
    if left < len(ranking.position.open):
        return f"{counted(left, 'guess')} left, too few for every board."
    if ranking.status != "guessing" or not ranking.guess:
        return f"{counted(left, 'guess')} left."
    game = ranking.position.game
    secret = f"{'each' if game.boards > 1 else 'the'} {game.wording.code}"
    chance = "about " * (not ranking[0].exact) + percent(ranking[0].win_chance)
    listed = f", if {secret} is in the list" * (not ranking.certain)
    return f"{counted(left, 'guess')} left; the chance of winning is {chance}{listed}."


def _stronger(ranking: Ranking) -> str:
    if (strongest := ranking.strongest) is None:
        return ""
    advised, word = ranking[0], ranking.position.game.alphabet.shown(strongest.guess)
    about = "" if strongest.exact and advised.exact else "about "
    if strongest.win_chance > advised.win_chance:
        chances = f"{percent(strongest.win_chance)} of games, against {percent(advised.win_chance)}"
        if percent(strongest.win_chance) == percent(advised.win_chance):
            chances, about = "slightly more games", ""
        return f"{word} is stronger: it wins {about}{chances}."
    saved = advised.expected_guesses - strongest.expected_guesses
    amount = f"{about}{saved:.3f}" if saved >= 0.001 else "under 0.001"
    return f"{word} is stronger: it saves {amount} guesses."


def left_by_rows(board: Board) -> list[str]:
    """How many secrets each row left, where that is known."""
    game, moves = board.game, board.moves
    notes = [""] * len(moves)
    for row in range(min(len(moves), _ROWS_COUNTED)):
        space = Board(game, moves[: row + 1]).candidates
        left = space.count() if row == len(moves) - 1 else space.rough_count()
        if not game.wins(moves[row].clue) and (left.exact or left.size):
            notes[row] = f"{left} left"
    return notes


def _likeliest(ranking: Ranking) -> str:
    codes, listing = ranking.candidates, ranking.position.longest.candidates.listed()
    if ranking.position.game.boards == 1 and (listing is None or listing.weights is None):
        lead = "They are" if len(codes) == ranking.remaining else "Among them"
        return f"{lead}: {', '.join(codes)}"
    chances = zip(codes, map(percent, ranking.chances), strict=True)
    return "Likeliest: " + ", ".join(map(" ".join, chances))


def _cells(row: Suggestion, limited: bool) -> list[str]:
    left, worst, about = row.expected_left, row.worst, "~" * (not row.exact)
    decimals = 0 if left >= 1000 else 1 if left >= 10 else 2
    return [
        row.guess,
        *[about + percent(row.win_chance)] * limited,
        f"{about}{row.expected_guesses:.3f}",
        f"{left:.2g}" if left >= 1e9 else f"{left:,.{decimals}f}",
        f"{worst:.2g}" if worst >= 1e9 else f"{worst:,}",
        f"{row.bits:.2f}",
        "could win" if row.could_win else "probe",
    ]
