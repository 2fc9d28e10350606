"""Runs the exact search on many positions of one game, with one table of clues for them all.

The search (branch and bound, in native code) needs the clue of every guess for every secret.
Building that table for each position would be wasteful when thousands are to be graded. So one
engine is built for the start of the game, and reaches each position by replaying its guesses. The
positions also share its memo of what earlier searches proved.

A guess's *figures* are a `Forecast`: the guesses expected to finish, and the chance of winning
within the guess limit. A secret's *weight* is how likely it is, relative to the others.
"""

import threading
from functools import lru_cache

from unriddle.evaluate.method import Comparison, Method, MethodGaveUp
from unriddle.kernels.exact import ALL, Engine, Problem
from unriddle.model import Board, Forecast, Game

# A table with at most this many clues is *small*. Searches in it try every guess, and are so cheap
# that `evaluate` makes one at every position.
_SMALL_GAME_CLUES = 2_000_000
# A game gets no table that passes either limit. A clue from a user's slow function counts as many,
# by the rule's `scoring_cost`.
_MAX_TABLE_BYTES = 700_000_000
_MAX_CLUES = 400_000_000
_MEMO_BYTES = 16_000_000
# The budget of one search, in the engine's steps: `_WORK_PER_CLUE` for each pair of a guess and a
# secret that still fits, but at least `_MIN_WORK`.
_MIN_WORK = 20_000_000
_WORK_PER_CLUE = 300
# The engine tries every guess unless some secrets cannot be found within the limit, which makes a
# search far slower. It then tries only this many at each turn.
_WIDTH_WHEN_LOSING = 4


class SharedTable:
    """An engine for a whole game, which can search any position that the table's guesses reach."""

    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self._engine = Engine(*problem.arrays(), _MEMO_BYTES)
        # The engine knows a guess by its index.
        self._index_of = {guess: index for index, guess in enumerate(problem.guesses)}
        self._lock = threading.Lock()  # An engine runs one search at a time.
        self.is_small = problem.cell_count <= _SMALL_GAME_CLUES

    def promising_guess(self, board: Board) -> str | None:
        """Return a guess that splits the board's secrets well, if the table reaches the board."""
        if not self._can_reach(board):
            return None
        with self._lock:
            return self._problem.guesses[self._engine.quick_best_guess(*self._path_to(board))]

    def search(self, board: Board, guess: str | None = None) -> Forecast:
        """Return the figures of the best play or, given a guess, of the best that starts with it.

        Raise MethodGaveUp if this or an earlier guess is not in the table, if the game has no guess
        limit or no guess is left, or if the budget ends.
        """
        if not self._can_reach(board) or not board.guesses_left:
            raise MethodGaveUp
        if guess is not None and guess not in self._index_of:
            raise MethodGaveUp
        first = None if guess is None else self._index_of[guess]
        secrets = board.listing  # These are the secrets that still fit.
        guess_limit = len(board.moves) + board.guesses_left
        width = ALL if self.is_small else _WIDTH_WHEN_LOSING
        budget = max(_MIN_WORK, _WORK_PER_CLUE * len(secrets) * len(self._index_of))
        with self._lock:
            path, candidate = self._path_to(board)
            work_limit = self._engine.work + budget
            result = self._engine.totals(path, candidate, first, guess_limit, width, work_limit)
        if result is None:
            raise MethodGaveUp
        # These are the weight of the secrets that are not found within the limit, the guesses for
        # all the secrets summed by weight, and whether those two figures are exact.
        lost, total, exact = result
        weight = secrets.total_weight
        return Forecast.of(total / weight, 1 - lost / weight, exact)

    def _can_reach(self, board: Board) -> bool:
        return all(move.guess in self._index_of for move in board.moves)

    def _path_to(self, board: Board) -> tuple[list[int], int]:
        """Return the guesses that were played, and a secret that fits, which implies the clues."""
        candidate = int(self._problem.secrets.find(board.listing.codes[:1])[0])
        return [self._index_of[move.guess] for move in board.moves], candidate


@lru_cache(maxsize=2)
def shared_table(game: Game) -> SharedTable | None:
    """Return the game's table, or None if it is too large or cannot have one."""
    # With `--probes everyday`, a guess must be a familiar word or a secret that still fits.
    if game.probes == "everyday":
        return None  # Each position then has a list of guesses of its own.
    problem = Problem.from_board(Board(game))
    if problem is None or problem.table_bytes > _MAX_TABLE_BYTES:
        return None
    if problem.cell_count * game.rule.scoring_cost > _MAX_CLUES:
        return None
    return SharedTable(problem)


class SearchingShared(Method):
    """Values the guesses of one position by a search in the game's shared table."""

    name = "search"

    def __init__(self, board: Board, table: SharedTable) -> None:
        self._board, self._table = board, table

    def compare(self, *, with_runners_up: bool) -> Comparison:
        """Return the figures of the best play, without naming its guess or any runners-up."""
        best = self._table.search(self._board)
        return Comparison(forecasts={}, settled=best.exact, best=best)

    def forecast(self, guess: str) -> Forecast:
        return self._table.search(self._board, guess)
