"""A game played elsewhere: its board, and the advice or the repairs."""

from dataclasses import dataclass
from itertools import islice

from unriddle.analysis.repair import Diagnosis, diagnose
from unriddle.playing.assist import Assist
from unriddle.search.parts import Suggestion
from unriddle.search.ranking import Outlook
from unriddle.search.solver import Solver
from unriddle.util.text import counted, some
from unriddle.views.board import View, view_of
from unriddle.views.phrases import remain
from unriddle.views.ranking import RankingWords, ranking_words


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
    suggestions: list[Suggestion]
    candidates: list[Candidate]
    sampled: bool
    diagnosis: Diagnosis | None
    notices: list[str]
    words: RankingWords
    provisional: bool = False


def advice(assist: Assist, solver: Solver, top: int) -> Advice:
    ranking, diagnosis = solver.rank(assist.position.widened, top), diagnosis_of(assist)
    return Advice(
        assist_view(assist),
        ranking.status,
        list(ranking),
        [Candidate(*pair) for pair in zip(ranking.candidates, ranking.chances, strict=True)],
        ranking.sampled,
        diagnosis,
        assist.position.notices(),
        ranking_words(ranking),
    )


def diagnosis_of(assist: Assist) -> Diagnosis | None:
    return diagnose(assist.position) if assist.position.contradicted and not assist.won else None


def assist_view(assist: Assist, *, spoilers: bool = True) -> View:
    """Without `spoilers`, its messages name no secret."""
    position, game = assist.position, assist.game
    if assist.won:
        solved = [f"Solved in {counted(len(position.moves), 'guess')}."]
        solved += [f"That {game.wording.code} is not among the answers."] * position.contradicted
        return view_of(position, "won", solved, secret=position.moves[-1].guess, edited=True)
    message = remain(game, position.candidates.count()) + "."
    if (wider := position.widened) is not position:
        total = wider.candidates.count().size
        words = f": {some(list(islice(wider.candidates, 10)), total)}" * spoilers
        others = counted(total, f"other guessable {game.wording.code}")
        message = f"No listed answer fits these clues, but {others} do{'es' * (total == 1)}{words}."
    return view_of(position, "playing", [message], edited=True)
