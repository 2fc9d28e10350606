"""The exact search for many positions of one game, which share one table of clues and one memo."""

import threading
from functools import lru_cache

from unriddle.evaluate.method import Comparison, Method, OutOfReach
from unriddle.kernels.exact import ALL, Engine, Problem
from unriddle.model import Board, Forecast, Game

# A game with no more pairs of a guess and a secret than this is searched at every position.
_SMALL_GAME = 2_000_000
_TABLE_BYTES, _MEMO_BYTES = 700_000_000, 16_000_000
_DEAR_CLUES = 400_000_000  # Each counted by the cost of its rule.
_LEAST_WORK, _WORK_PER_CLUE = 20_000_000, 300
# The guesses to try at each turn, where some games must be lost.
_RESCUE_WIDTH = 4


class SharedTable:
    """An engine whose root is the start of the game. It reaches a position by its guesses."""

    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self._engine = Engine(*problem.arrays(), _MEMO_BYTES)
        self._numbers = {guess: number for number, guess in enumerate(problem.guesses)}
        self._lock = threading.Lock()  # An engine runs one search at a time.
        self.is_small = problem.clues <= _SMALL_GAME

    def promising(self, board: Board) -> str | None:
        """Return a guess that splits a sample of the candidates well, if it can reach the board."""
        if not self._reaches(board):
            return None
        with self._lock:
            return self._problem.guesses[self._engine.promising(*self._way_to(board))]

    def searched(self, board: Board, guess: str) -> tuple[Forecast, Forecast]:
        """Return the figures of the best play, and those of the guess."""
        if not self._reaches(board) or guess not in self._numbers or not board.guesses_left:
            raise OutOfReach
        secrets, limit = board.listing, len(board.moves) + board.guesses_left
        work = max(_LEAST_WORK, _WORK_PER_CLUE * len(secrets) * len(self._numbers))
        with self._lock:
            terms = limit, ALL if self.is_small else _RESCUE_WIDTH, self._engine.work + work
            found = self._engine.totals(*self._way_to(board), self._numbers[guess], *terms)
        if found is None:
            raise OutOfReach
        weight = secrets.weight
        best, own = (
            Forecast.of(total / weight, 1 - lost / weight, proved) for lost, total, proved in found
        )
        return best, own

    def _reaches(self, board: Board) -> bool:
        return all(move.guess in self._numbers for move in board.moves)

    def _way_to(self, board: Board) -> tuple[list[int], int]:
        """Return the guesses that were played, and one candidate, which implies their clues."""
        candidate = int(self._problem.secrets.find(board.listing.codes[:1])[0])
        return [self._numbers[move.guess] for move in board.moves], candidate


@lru_cache(maxsize=2)
def shared_table(game: Game) -> SharedTable | None:
    """Return the game's table, or None if it cannot have one."""
    # With everyday probes, each position has a pool of its own.
    problem = None if game.probes == "everyday" else Problem.at(Board(game))
    if problem is None or problem.table_bytes > _TABLE_BYTES:
        return None
    return SharedTable(problem) if problem.clues * game.rule.cost <= _DEAR_CLUES else None


class SearchingShared(Method):
    """Searches one position in the shared table."""

    name = "search"

    def __init__(self, board: Board, table: SharedTable) -> None:
        self._board, self._table = board, table

    def compare(self, *, table: bool) -> Comparison:
        best, _ = self._table.searched(self._board, self._board.listing[0])
        return Comparison({}, settled=best.exact, best=best)

    def forecast(self, guess: str) -> Forecast:
        return self._table.searched(self._board, guess)[1]
