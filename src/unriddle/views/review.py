"""A reviewed game."""

from dataclasses import dataclass

from unriddle.analysis.review import Review, Turn
from unriddle.model import Count, Game
from unriddle.util.text import counted
from unriddle.views.board import View
from unriddle.views.boards import position_view, secrets_were
from unriddle.views.phrases import Figures, narrowed_by_probes, percent
from unriddle.views.splits import Fork, fork

_NOTABLE_CHANCE = 0.001
_MEANING = (
    "Guesses lost is how much longer a guess makes the game than the best guess would, on average. "
    "Luck is how kind its clue was, beside the other clues that it could have got."
)


@dataclass(frozen=True)
class TurnWords:
    left: str
    luck: str
    lost: str
    # What the clue did, and what was wrong with the guess.
    outcome: str
    faults: list[str]


@dataclass(frozen=True)
class ReviewWords:
    verdict: str
    # Each with its label, its value, and how to read it.
    figures: list[tuple[str, str, str]]
    turns: list[TurnWords]
    table: Figures
    engine: str
    meaning: str
    # The end of that: what narrowed the best play, if anything did.
    scope: str


@dataclass(frozen=True)
class JudgedTurn:
    turn: Turn
    # None on several boards.
    played: Fork | None
    engine: Fork | None


@dataclass(frozen=True)
class Judgement:
    """A game turn by turn, and the engine's own game against the same secret."""

    view: View
    engine_view: View
    turns: list[JudgedTurn]
    luck: float | None
    guesses_lost: float
    exact: bool
    notices: list[str]
    words: ReviewWords
    # The turn, from 0, that lost the most: of the chance of winning, or else in guesses.
    costliest: int


def review_words(review: Review) -> ReviewWords:
    game, turns, rows = review.position.game, [], []
    for row, turn in enumerate(review.turns, 1):
        before, left = (str(Count(size, turn.counted)) for size in (turn.before, turn.after))
        luck, lost = "-" if turn.luck is None else f"{turn.luck:.0f}", f"{turn.guesses_lost:.3f}"
        outcome = f"left {left} {game.wording.code}{'s' * (turn.after > 1)}"
        if row == len(review.turns) and review.position.won:
            outcome = "won the game" if review.won else "came too late"
        about = "about " * (not turn.exact)
        turns.append(TurnWords(left, luck, about + lost, outcome, _faults(game, row, turn, about)))
        guess, engine = map(game.alphabet.shown, (turn.guess, turn.engine_guess))
        rows.append([f"{row} {guess}", before, left, luck, lost, _label(turn.exact), engine])
    figures = [("Expected guesses lost", f"{review.guesses_lost:.3f}", _label(review.exact))]
    if review.luck is not None:
        figures.append(("Luck", f"{review.luck:.0f}", "of 100, where 50 is average"))
    table = Figures(["You", "Before", "After", "Luck", "Lost", "", "Engine"], rows, "<>>>><<")
    secret = "them all" if game.boards > 1 else game.alphabet.shown(review.secret)
    found = f"{secret} in {counted(len(review.engine_game), 'guess')}"
    late = ", past the limit" * (review.engine.before(-1).guesses_left == 0)
    engine, scope = f"The engine finds {found}{late}", narrowed_by_probes(game)
    meaning = f"{_MEANING} {scope}".strip()
    return ReviewWords(_verdict(review), figures, turns, table, engine, meaning, scope)


def _verdict(review: Review) -> str:
    game, taken = review.position.game, counted(len(review.turns), "guess")
    secret = secrets_were(game, review.secrets)
    if review.lost:
        return f"Lost: not found within {counted(game.max_guesses or 0, 'guess')}. {secret}"
    return f"Won in {taken}. {secret}" if review.won else f"Unfinished after {taken}. {secret}"


def _faults(game: Game, row: int, turn: Turn, about: str) -> list[str]:
    chances = f"{percent(turn.win_chance + turn.chance_lost)} to {percent(turn.win_chance)}"
    faults = {
        f"was past the limit of {game.max_guesses}": turn.past_limit,
        f"was illegal: {turn.illegal}": turn.illegal,
        f"ignored a clue: {'; '.join(turn.ignored)}": turn.ignored,
        f"cut the chance of winning from {about}{chances}": turn.chance_lost >= _NOTABLE_CHANCE,
    }
    return [f"Guess {row} {text}." for text, applies in faults.items() if applies]


def _label(exact: bool) -> str:
    return "exact" if exact else "estimated"


def judgement(review: Review) -> Judgement:
    turns = []
    for row, turn in enumerate(review.turns):
        if len(review.position.boards) > 1:
            turns.append(JudgedTurn(turn, None, None))
        else:
            before = review.position.before(row).board
            turns.append(
                JudgedTurn(turn, fork(before, turn.guess), fork(before, turn.engine_guess))
            )
    view = position_view(review.position, "won" if review.won else "lost", secrets=review.secrets)
    engine = position_view(review.engine, "won")
    totals = review.luck, review.guesses_lost, review.exact
    costs = [
        (t.chance_lost * (t.chance_lost >= _NOTABLE_CHANCE), t.guesses_lost) for t in review.turns
    ]
    words, costliest = review_words(review), costs.index(max(costs))
    return Judgement(view, engine, turns, *totals, list(review.notices), words, costliest)
