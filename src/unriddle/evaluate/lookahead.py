"""Looking ahead: the exact search, kept to the few best guesses at each turn, within a budget."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from unriddle.evaluate.effort import CLOSE_ROWS, MOST_ROWS, Effort
from unriddle.evaluate.estimate import estimates
from unriddle.evaluate.method import Comparison, Method, with_quick_rows
from unriddle.evaluate.widening import Widening
from unriddle.kernels.exact import Problem
from unriddle.model import Board, Forecast, Position
from unriddle.search.parts import Evidence
from unriddle.search.probes import Welcome, commonness, has_preferences, welcome

# The usual budgets, in the engine's units. The opening gets more, since every game has it.
_WORK = 30_000_000
_WEIGHTED_WORK = 18_000_000  # With weights, each unit takes longer.
_OPENING_WORK = 220_000_000
# The most pairs of a guess and a secret.
_PAIRS = 40_000_000
# Beyond this, what the weighted work can see plays no better than the quick estimate does.
_WEIGHTED_PAIRS = 8_000_000
# About a second of a clue function's time.
_FUNCTION_PAIRS = 1_100_000
_MAX_TABLE_BYTES = 1_500_000_000
# Up to this many pairs, playing the one-step strategies out takes only a moment.
_ROLLOUT_PAIRS = 2_000_000


def is_opening(board: Board) -> bool:
    """A search by letters has no moves either, but only one game passes through it."""
    return not board.moves and board.game.spare is None


class LookingAhead(Method):
    """Searches the whole position, ever more widely."""

    name = "search"
    skips_runners_up = True

    def __init__(self, board: Board, effort: Effort) -> None:
        self.board, self.effort = board, effort
        usual = _WORK if board.listing.weights is None else _WEIGHTED_WORK
        self.budget = int(effort.work * (_OPENING_WORK if is_opening(board) else usual))

    @staticmethod
    def suits(board: Board, effort: Effort) -> bool:
        """Return whether the search stays within its budget, and does better than an estimate."""
        game = board.game
        problem = None if game.prefers_own_search(board.moves) else Problem.at(board)
        if problem is None or problem.table_bytes > _MAX_TABLE_BYTES:
            return False
        most = _PAIRS
        if game.rule.cost > 1:
            most = _FUNCTION_PAIRS
        elif problem.secrets.weights is not None:
            worth_more = is_opening(board) or board.guesses_left == 2 or effort.searches_parts
            most = _PAIRS if worth_more else _WEIGHTED_PAIRS
        elif is_opening(board):
            most = int(_PAIRS * max(1, effort.work))
        return problem.clues <= most

    def compare(self, *, table: bool) -> Comparison:
        search = Widening(self.board)
        everyday, settled = self._choose(search)
        rows, provisional = search.forecasts(), frozenset[str]()
        if not everyday:
            # Only now can a runner-up turn out to be the best, so a table must not look again.
            rows, provisional = self._with_runners_up(search, leading=1)
        elif table:
            rows, provisional = self._with_runners_up(search, leading=CLOSE_ROWS)
        bests = {search.name(search.best(self._among(level))) for level in self._levels}
        unproved = {guess for guess, forecast in rows.items() if not forecast.exact}
        return Comparison(rows, provisional | unproved - bests, settled)

    def forecast(self, guess: str) -> Forecast:
        search = Widening(self.board, guess)
        number = search.problem.number(guess)
        search.judge([number], self.budget)
        return search.forecast(number)

    def best(self) -> Forecast:
        """Return the figures of the best guess found, welcome or not."""
        search = Widening(self.board)
        search.choose(None, self.budget)
        return search.forecast(search.best(None))

    def _choose(self, search: Widening) -> tuple[bool, bool]:
        """Find the best everyday guess and the best of all, and return whether each is proved."""
        favour = self._favour
        everyday = search.choose(favour(Welcome.EVERYDAY), self.budget, CLOSE_ROWS)
        if not everyday and search.problem.clues <= _ROLLOUT_PAIRS:
            search.roll_out_one_step_strategies()
        if not has_preferences(self.board.game):
            return everyday, everyday
        settled = search.choose(favour(Welcome.COARSE), self.budget // 2)
        if self._welcome[search.best(None)] == Welcome.COARSE:
            search.choose(favour(Welcome.RARE), self.budget // 2)
        return everyday, settled

    def _with_runners_up(
        self, search: Widening, leading: int
    ) -> tuple[dict[str, Forecast], frozenset[str]]:
        """Give the best everyday guesses a close look, and the others a quick one."""
        board, everyday = self.board, self._among(Welcome.EVERYDAY)
        listed = search.promising(self._favour(Welcome.EVERYDAY), MOST_ROWS)
        leaders = list(dict.fromkeys([*search.ranked(everyday), *listed]))[:CLOSE_ROWS]
        # They get what the choice left over, and a little more.
        spare = max(0, self.budget - search.work) + self.budget // (2 if is_opening(board) else 4)
        budget = min(spare, self.budget // 2) if leading > 1 or is_opening(board) else 0
        search.judge(leaders, budget)

        def look_closely(guess: str) -> Forecast:
            number = search.problem.number(guess)
            search.judge([number], budget // CLOSE_ROWS)
            return search.forecast(number)

        close = search.forecasts(everyday)
        names = list(dict.fromkeys([*close, *map(search.name, listed)]))
        quick = estimates(Evidence.at(board), names)
        rows, provisional = with_quick_rows(close, quick, look_closely, leading)
        return rows | search.forecasts(), provisional

    @property
    def _levels(self) -> list[Welcome]:
        return list(Welcome) if has_preferences(self.board.game) else [Welcome.EVERYDAY]

    def _among(self, level: Welcome) -> NDArray[np.bool_]:
        return self._welcome >= level

    def _favour(self, level: Welcome) -> NDArray[np.uint32] | None:
        """Return 0 for each guess that is less welcome than this, and otherwise a tie-breaker."""
        if not has_preferences(self.board.game) and self.board.listing.weights is None:
            return None
        return self._commonness * self._among(level)

    @cached_property
    def _pool(self) -> NDArray[np.uint8]:
        pool = self.board.pool.listed()
        assert pool is not None
        return pool.codes

    @cached_property
    def _welcome(self) -> NDArray[np.uint8]:
        return welcome(Position.of(self.board), self._pool)

    @cached_property
    def _commonness(self) -> NDArray[np.uint32]:
        return commonness(self.board.game, self._pool)
