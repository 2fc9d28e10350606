"""A game played elsewhere: its board, and the advice or the repairs."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from unriddle.analysis.boards import diagnose_state
from unriddle.analysis.repair import Diagnosis, known_of_missing, reordered_win
from unriddle.model import Boards, State
from unriddle.playing.assist import Assist
from unriddle.search.boards.solving import likeliest
from unriddle.search.parts import Evidence
from unriddle.search.ranking import Outlook, Suggestion
from unriddle.search.solver import Solver
from unriddle.util.text import counted, some
from unriddle.views.board import View, view_of
from unriddle.views.boards import remain_on, state_view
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
    ranking, diagnosis = solver.rank(position, top, tries), diagnosis_of(assist)
    return Advice(
        assist_view(assist),
        ranking.status,
        ranking.certain,
        list(ranking),
        list(ranking.tried),
        [Candidate(*pair) for pair in zip(ranking.candidates, ranking.chances, strict=True)],
        matches(position, MATCHES),
        ranking.sampled,
        diagnosis,
        assist.position.notices(),
        ranking_words(ranking),
    )


def matches(state: State, count: int) -> list[str]:
    if isinstance(state, Boards):
        return list(likeliest(state, count)[0])
    return Evidence.at(state).likeliest(count)


def diagnosis_of(assist: Assist) -> Diagnosis | None:
    return (
        diagnose_state(assist.position) if assist.position.contradicted and not assist.won else None
    )


def assist_view(assist: Assist, *, spoilers: bool = True) -> View:
    """Without `spoilers`, its messages name no secret."""
    position, game = assist.position, assist.game
    if isinstance(position, Boards):
        return _boards_view(position, assist.secret, spoilers)
    if assist.won:
        solved = [f"Solved in {counted(len(position.moves), 'guess')}."]
        if position.contradicted:
            unlisted = f"That {game.wording.code} is not among the answers."
            solved.append(reordered_win(position) or unlisted)
        return view_of(position, "won", solved, secret=assist.secret, edited=True)
    message = remain_on(position) + "."
    if (wider := position.widened) is not position:
        total = wider.candidates.count().size
        words = f": {some(list(islice(wider.candidates, 10)), total)}" * spoilers
        others = counted(total, f"other guessable {game.wording.code}")
        message = f"No listed answer fits these clues, but {others} do{'es' * (total == 1)}{words}."
    elif position.contradicted and (known := known_of_missing(position)) is not None:
        message = f"The {game.wording.code} may be missing from the list: no listed one fits"
        message += f", but the clues agree on {known}." if known and spoilers else "."
    return view_of(position, "playing", [message], edited=True)


def _boards_view(boards: Boards, secret: str | None, spoilers: bool) -> View:
    if secret:
        solved = f"Solved in {counted(len(boards.moves), 'guess')}."
        return state_view(boards, "won", [solved], secret=secret, edited=True)
    messages = [remain_on(boards) + "."]
    if boards.widened is not boards:
        messages.append(f"Among all guessable words, {remain_on(boards.widened)}.")
    return state_view(boards.widened, "playing", messages, edited=spoilers)
