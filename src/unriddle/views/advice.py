"""A game played elsewhere: its board, and the advice or the repairs."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from unriddle.analysis.diagnosis import diagnose_position
from unriddle.analysis.repair import Diagnosis, known_of_missing, variant_win_explained
from unriddle.model import Outlook, Position
from unriddle.playing.assist import Assist
from unriddle.search.likeliest import likeliest
from unriddle.strategies.ranking import Suggestion, ranking
from unriddle.strategies.solver import Solver
from unriddle.util.text import counted, some
from unriddle.views.board import View
from unriddle.views.boards import position_view, remain_on
from unriddle.views.ranking import RankingWords, ranking_words

MATCHES = 200


@dataclass(frozen=True)
class Candidate:
    code: str
    chance: float


@dataclass(frozen=True)
class Advice:
    """What to play next. `diagnosis` is set when no listed secret fits.

    `provisional` says that `solve` looks further ahead, and may suggest other guesses.
    """

    view: View
    status: Outlook
    certain: bool
    suggestions: list[Suggestion]
    tried: list[Suggestion]
    # The best guess that is known to beat the first suggestion.
    strongest: Suggestion | None
    candidates: list[Candidate]
    # The likeliest secrets again, but many more of them.
    matches: list[str]
    sampled: bool
    diagnosis: Diagnosis | None
    notices: list[str]
    words: RankingWords
    provisional: bool = False


def advice(assist: Assist, solver: Solver, top: int, tries: Sequence[str] = ()) -> Advice:
    position = assist.position.widened
    table, diagnosis = ranking(solver, position, top, tries), diagnosis_of(assist)
    return Advice(
        assist_view(assist),
        table.status,
        table.certain,
        list(table),
        list(table.tried),
        table.strongest,
        [Candidate(*pair) for pair in zip(table.candidates, table.chances, strict=True)],
        list(likeliest(position, MATCHES)[0]),
        table.sampled,
        diagnosis,
        assist.position.notices(),
        ranking_words(table),
    )


def diagnosis_of(assist: Assist) -> Diagnosis | None:
    return (
        diagnose_position(assist.position)
        if assist.position.contradicted and not assist.won
        else None
    )


def assist_view(assist: Assist, *, spoilers: bool = True) -> View:
    """Return the board and what to say of it. Without `spoilers`, it names no secret."""
    position = assist.position
    if assist.won:
        messages = [f"Solved in {counted(len(position.moves), 'guess')}."]
        if position.contradicted:
            unlisted = f"That {assist.game.wording.code} is not among the answers."
            messages.append(variant_win_explained(position.longest) or unlisted)
        return position_view(position, "won", messages, secrets=assist.secrets, edited=True)
    if len(position.boards) == 1:
        message = _remaining_on_one_board(position, spoilers)
        return position_view(position, "playing", [message], edited=True)
    messages = [remain_on(position) + "."]
    if position.widened is not position:
        messages.append(f"Among all guessable words, {remain_on(position.widened)}.")
    return position_view(position.widened, "playing", messages, edited=spoilers)


def _remaining_on_one_board(position: Position, spoilers: bool) -> str:
    """Return how many secrets remain or, if none does, what else the secret may be."""
    noun = position.game.wording.code
    if position.widened is not position:
        fitting = position.widened.board.candidates
        total = fitting.count().size
        others = counted(total, f"other guessable {noun}") + (" does" if total == 1 else " do")
        if spoilers:
            others += f": {some(list(islice(fitting, 10)), total)}"
        return f"No listed answer fits these clues, but {others}."
    if position.contradicted and (known := known_of_missing(position.board)) is not None:
        message = f"The {noun} may be missing from the list: no listed one fits"
        return message + (f", but the clues agree on {known}." if known and spoilers else ".")
    return remain_on(position) + "."
