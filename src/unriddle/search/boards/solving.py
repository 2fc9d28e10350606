"""A solver's answers for several boards."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np

from unriddle.model import Boards, Listing, Position, Shortlist
from unriddle.search.boards import advice
from unriddle.search.boards.survey import Survey
from unriddle.search.lookahead import MOST_FORECASTS
from unriddle.search.parts import Evidence
from unriddle.search.ranking import Ranking, Suggestion, in_order
from unriddle.util.cache import remembered
from unriddle.util.errors import BadOption

if TYPE_CHECKING:
    from unriddle.search.solver import Solver

_advice = remembered(4_000_000, Shortlist.nbytes)


@dataclass(frozen=True)
class BoardsRanking(Ranking):
    """`position` is a board with every guess. Counts and bits are summed over the open boards."""

    boards: Boards
    top: int

    @property
    def state(self) -> Boards:
        return self.boards

    @property
    def certain(self) -> bool:
        game = self.boards.game
        if self.boards.contradicted:
            return not game.family.incomplete
        return self.boards.won or not (game.open_ended or self.boards.wide)

    @property
    def remaining(self) -> int:
        return self.boards.remaining

    @property
    def estimate(self) -> None:
        return None

    def as_dict(self) -> dict[str, object]:
        each = list(map(self._board, range(self.boards.game.boards)))
        return super().as_dict() | {"boards": each}

    def _board(self, board: int) -> dict[str, object]:
        if (left := self.boards.open.get(board)) is None:
            return {"status": "won", "remaining": 1, "candidates": [self.boards.found[board]]}
        likeliest = [left[at] for at in left.likeliest(self.top)]
        status = (
            "solved" if board in self.boards.certain else "guessing" if left else "contradiction"
        )
        return {"status": status, "remaining": len(left), "candidates": likeliest}


def shortlist(solver: "Solver", boards: Boards, top: int) -> Shortlist:
    """No guesses at all if nothing fits, or if the game is won."""
    if solver.strategy == "optimal":
        raise BadOption("the strategy optimal plays one board; auto searches the endgame exactly")
    if boards.won or boards.contradicted:
        return Shortlist([])
    if fixed := solver.opener(boards.longest):
        return Shortlist([fixed])
    if callable(solver.strategy):
        return solver.asked(solver.strategy, boards)
    if last := _last(boards):
        return replace(solver, first=None).advise(last, top)

    def search() -> Shortlist:
        survey, measure = Survey(boards), solver.measure
        return advice.one_step(survey, measure, top) if measure else advice.advise(survey, top)

    # Only the first two turns come again in other games.
    key = boards.game.identity, boards.game.boards, boards.moves, boards.wide, solver.strategy, top
    return _advice(key, search) if len(boards.moves) < 2 else search()


def rank(solver: "Solver", boards: Boards, top: int, ideas: Sequence[str]) -> BoardsRanking:
    found = shortlist(solver, boards, min(top, MOST_FORECASTS))
    facts: dict[str, Any] = {"position": boards.longest, "boards": boards, "top": top}
    if not found.guesses:
        return BoardsRanking(
            **facts, suggestions=(), tried=(), candidates=(), chances=(), sampled=False,
            proof="none", settled=True,
        )  # fmt: skip
    if last := _last(boards):
        # The strategy has chosen, so this only adds the figures.
        own = callable(solver.strategy) or solver.opener(boards.longest)
        single = replace(solver, strategy="auto", first=None) if own else solver
        table = single.rank(last, top, [*ideas, *found.guesses[: bool(own)]])
        if own:
            chosen = next(row for row in table.tried if row.guess == found.guesses[0])
            tried = tuple(row for row in table.tried if row.guess in ideas)
            table = replace(table, suggestions=(chosen,), tried=tried, settled=False)
        return BoardsRanking(**vars(table) | facts)
    survey, game = Survey(boards), boards.game
    guesses = list(dict.fromkeys([*found.guesses, *ideas]))
    codes = game.alphabet.encode_all(guesses, game.length)
    forecasts = dict(zip(guesses, advice.forecasts(survey, codes), strict=True))
    ordered = in_order(found.guesses, forecasts) if solver.strategy == "auto" else found.guesses
    evidence = [Evidence(boards.longest, e.codes, e.weights, False) for e in survey.listings]

    def row(guess: str) -> Suggestion:
        spreads = np.array([each.spread(guess) for each in evidence])
        left, worst, bits = spreads[survey.kinds].sum(axis=0).tolist()
        wins = any(survey.candidates.index(code) is not None for code in game.rule.equals(guess))
        return Suggestion(guess, left, int(worst), bits, wins, *forecasts[guess])

    winners, chances = likeliest(boards, top)
    return BoardsRanking(
        **facts, suggestions=tuple(map(row, ordered)), tried=tuple(map(row, ideas)),
        candidates=winners, chances=chances, sampled=False, proof="none", settled=found.settled,
    )  # fmt: skip


def likeliest(boards: Boards, count: int) -> tuple[tuple[str, ...], tuple[float, ...]]:
    """The secrets likeliest to be on some open board, and roughly their chances."""
    if boards.won or boards.contradicted:
        return (), ()
    survey = Survey(boards)
    missing = np.ones(len(survey.candidates))
    for listing, copies in zip(survey.listings, np.bincount(survey.kinds), strict=True):
        missing[survey.candidates.find(listing.codes)] *= (1 - chances_of(listing)) ** copies
    best = missing.round(12).argsort(kind="stable")[:count]
    return tuple(survey.candidates[at] for at in best), tuple((1 - missing[best]).tolist())


def chances_of(listing: Listing) -> "np.typing.NDArray[np.float64]":
    weights = np.ones(len(listing)) if listing.weights is None else listing.weights.astype(float)
    return np.asarray(weights / weights.sum())


def _last(boards: Boards) -> Position | None:
    """With one board to go, the game is an ordinary one."""
    if len(boards.open) > 1:
        return None
    return boards.longest.widened if boards.wide else boards.longest
