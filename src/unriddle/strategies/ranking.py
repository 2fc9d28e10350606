"""The table of `solve`: what remains, and the best guesses with their figures."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import islice

from unriddle.evaluate import Effort, Evaluation, Scope, evaluate
from unriddle.evaluate.effort import MOST_ROWS
from unriddle.model import Codes, Forecast, Game, Outlook, Position
from unriddle.search.coverage import coverage, lists_every_guess
from unriddle.search.likeliest import likeliest
from unriddle.search.parts import Evidence
from unriddle.strategies import auto
from unriddle.strategies.solver import Solver
from unriddle.util.errors import BadOption, TooLarge, check_number, quoted
from unriddle.util.work import thread_count

MAX_TOP = 1_000_000
USUAL_TOP = 10
MAX_TRIES = 20
# For the rows of a strategy that has its own order: those below the first, and those far below.
_LOWER_ROWS = Effort(work=0.1)
_LOWEST_ROWS = Effort(search_up_to=0)


@dataclass(frozen=True)
class Suggestion:
    """A guess and its figures. On several boards, the first three are sums over the open ones."""

    guess: str
    expected_left: float
    worst: int
    bits: float
    could_win: bool
    # As in a Forecast.
    expected_guesses: float
    win_chance: float
    exact: bool


@dataclass(frozen=True)
class Ranking:
    """A sequence of suggestions, best first."""

    position: Position
    top: int
    suggestions: tuple[Suggestion, ...] = ()
    # The user's own ideas, in the order given.
    tried: tuple[Suggestion, ...] = ()
    # The best guess that is known to beat the first suggestion.
    strongest: Suggestion | None = None
    # The likeliest candidates, and the chance of each where it is known.
    candidates: tuple[str, ...] = ()
    chances: tuple[float, ...] = ()
    # Whether the suggestions' figures come from a sample.
    sampled: bool = False
    # As in a Tree.
    proof: str = "none"

    def __len__(self) -> int:
        return len(self.suggestions)

    def __iter__(self) -> Iterator[Suggestion]:
        return iter(self.suggestions)

    def __getitem__(self, index: int) -> Suggestion:
        return self.suggestions[index]

    @property
    def status(self) -> Outlook:
        """With "solved" the guess wins, which that of a fixed opening need not."""
        status = self.position.outlook
        return "guessing" if status == "solved" and self and not self[0].could_win else status

    @property
    def guess(self) -> str | None:
        return self.suggestions[0].guess if self.suggestions else None

    @property
    def certain(self) -> bool:
        """Whether the secret must be among the candidates."""
        position = self.position
        if position.contradicted:
            return not position.game.family.incomplete
        return position.won or not any(board.game.open_ended for board in position.boards)

    @property
    def remaining(self) -> int | None:
        size, exact = self.position.remaining
        return size if exact else None

    @property
    def estimate(self) -> int | None:
        """Roughly how many remain, where they could not be counted."""
        size, exact = self.position.remaining
        return None if exact else size

    def as_dict(self) -> dict[str, object]:
        game = self.position.game
        facts: dict[str, object] = {
            "status": self.status,
            "guess": self.guess,
            "certain": self.certain,
            "guesses_left": self.position.guesses_left,
            "remaining": self.remaining,
            "estimate": self.estimate,
            "candidates": list(self.candidates),
            "suggestions": list(map(asdict, self.suggestions)),
            "tried": list(map(asdict, self.tried)),
            "strongest": self.strongest and asdict(self.strongest),
            "probes": game.probes,
            "sampled": self.sampled,
            "proof": self.proof,
            **(coverage(game, "optimal") if self.proof != "none" else {}),
            "moves": [move.as_dict() for move in self.position.moves],
        }
        if game.boards > 1:
            facts["boards"] = list(map(self._board, range(game.boards)))
        return facts

    def _board(self, at: int) -> dict[str, object]:
        position = self.position
        if (left := position.listings.get(at)) is None:
            return {"status": "won", "remaining": 1, "candidates": [position.found[at]]}
        status = "solved" if at in position.certain else "guessing" if left else "contradiction"
        candidates = [left[place] for place in left.likeliest(self.top)]
        return {"status": status, "remaining": len(left), "candidates": candidates}


def ranking(
    solver: Solver, position: Position, top: int = USUAL_TOP, tries: Iterable[str] = ()
) -> Ranking:
    """Return the solver's best guesses and the user's own ideas, with the evaluator's figures."""
    top, ideas = check_number("top", top, 1, MAX_TOP), _read_ideas(position.game, tries)
    forced = solver.forced(position)
    if forced == []:
        return Ranking(position, top)
    if position.won:
        # The one board's secret, which the last guess found.
        found = [
            (guess, Forecast(1.0, float(position.guesses_left != 0), True))
            for guess in forced or ()
        ]
        rows = tuple(_row(position, None, True, *each) for each in found[:top])
        return Ranking(position, top, rows, (), None, *likeliest(position, top))

    effort, threads, proof = solver.effort(position), thread_count(solver.threads), "none"
    if forced is None and solver.strategy == "auto":
        evaluation = evaluate(position, ideas, effort, Scope.TABLE, threads)
        guesses = auto.suggestions(position, evaluation)[: min(top, MOST_ROWS)]
        forecasts = dict(evaluation.forecasts)
    else:
        tree = (
            solver.prove(position.board)
            if forced is None and solver.strategy == "optimal"
            else None
        )
        guesses = [tree.first] if tree else (forced or solver.shortlist(position, top))[:top]
        evaluation = evaluate(position, [guesses[0], *ideas], effort, Scope.NO_OTHERS, threads)
        forecasts = _lower_rows(position, guesses, evaluation)
        if tree:
            proof = tree.proof
            # A finished proof of the least total is the closest look that there is.
            if proof != "none" and solver.objective == "total" and not forecasts[tree.first].exact:
                forecasts[tree.first] = tree.forecast._replace(
                    exact=lists_every_guess(tree.board.game)
                )

    # A one-step strategy takes all secrets to be equally likely, and so does its table.
    def row(guess: str) -> Suggestion:
        return _row(position, evaluation.sample, not solver.measure, guess, forecasts[guess])

    strongest = None if proof == "optimal" else auto.stronger_than(guesses[0], position, evaluation)
    return Ranking(
        position,
        top,
        tuple(map(row, guesses)),
        tuple(map(row, ideas)),
        row(strongest) if strongest else None,
        *likeliest(position, top, evaluation.sample),
        sampled=any(board.candidates.listed() is None for board in position.boards),
        proof=proof,
    )


def _lower_rows(
    position: Position, guesses: Sequence[str], evaluation: Evaluation
) -> dict[str, Forecast]:
    """Return the evaluation's figures, and those of the other guesses for less effort."""
    forecasts = dict(evaluation.forecasts)
    for rows, effort in (guesses[:MOST_ROWS], _LOWER_ROWS), (guesses[MOST_ROWS:], _LOWEST_ROWS):
        if missing := [guess for guess in rows if guess not in forecasts]:
            forecasts |= evaluate(position, missing, effort, Scope.NO_OTHERS).forecasts
    return forecasts


def _row(
    position: Position, sample: Codes | None, weighted: bool, guess: str, forecast: Forecast
) -> Suggestion:
    game = position.game
    if last := position.last_board:
        boards = [Evidence.at(last, sample)]
        could_win = game.could_win(guess, last.candidates)
    else:
        listings = position.listings.values()
        boards = [Evidence(position.longest, each.codes, each.weights, False) for each in listings]
        equals = game.rule.equals(guess)
        could_win = any(each.index(code) is not None for each in listings for code in equals)
    # Boards that have had the same clues share their codes.
    distinct = {
        id(each.codes): each if weighted else each._replace(weights=None) for each in boards
    }
    spreads = {key: each.split_statistics(guess) for key, each in distinct.items()}
    left, worst, bits = map(sum, zip(*(spreads[id(each.codes)] for each in boards), strict=True))
    return Suggestion(guess, left, worst, bits, could_win, *forecast)


def _read_ideas(game: Game, tries: Iterable[str]) -> list[str]:
    """Read the guesses to try. They need not be in the list, since another game may allow them."""
    if isinstance(tries, str) or not isinstance(tries, Iterable):
        raise BadOption(f"tries must be a list of guesses, not {quoted(tries)}")
    ideas = list(map(game.read_guess, islice(tries, MAX_TRIES + 1)))
    if len(ideas) > MAX_TRIES:
        raise TooLarge(f"the guesses to try are over the limit of {MAX_TRIES}")
    return list(dict.fromkeys(ideas))
