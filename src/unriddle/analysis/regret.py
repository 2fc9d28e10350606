"""Regret: the guesses that a move is expected to cost, beyond those of the best play."""

import threading
from functools import cached_property, lru_cache
from typing import NamedTuple

from unriddle.kernels.exact import ALL, Engine, Problem
from unriddle.model import Boards, Game, Position, State
from unriddle.search.coverage import probes_anything
from unriddle.search.parts import Evidence
from unriddle.search.solver import Solver
from unriddle.util.cache import Memory, remembered
from unriddle.util.errors import check_number
from unriddle.util.limits import MAX_LISTED

EXACT_UP_TO = 30
# A game with no more pairs of a guess and a secret than this is searched at every position.
_SMALL_GAME = 2_000_000
_TABLE_BYTES, _MEMO_BYTES = 700_000_000, 16_000_000
_DEAR_CLUES = 400_000_000  # Each counted by the cost of its rule.
_LEAST_WORK, _WORK_PER_CLUE = 20_000_000, 300
_RESCUE_WIDTH = 4
# Where a guess settles more bits than this, the best play gets through large parts sooner than
# advice supposes. Fitted to exact regrets in Mastermind 4x7, Nerdle 7 and four-letter Wordle.
_USUAL_PACE = 3.75


class Regret(NamedTuple):
    guesses: float
    # Whether it is proved; otherwise it is an estimate.
    exact: bool


class _Search(NamedTuple):
    """An engine, and the way from its root to a position."""

    problem: Problem
    engine: Engine
    path: list[int]
    candidate: int


class Critic:
    """Judges the moves of a game that has a guess limit. It sees positions, and never a secret."""

    def __init__(self, game: Game, exact_up_to: int) -> None:
        self._game, self._exact_up_to = game, exact_up_to
        self._regrets: Memory[Regret] = remembered(40_000_000, lambda _: 0)
        self._standards: Memory[tuple[float, float]] = remembered(8_000_000, lambda _: 0)
        self._lock = threading.Lock()  # An engine runs one search at a time.

    def regret(self, state: State, guess: str | None) -> Regret:
        """None stands for giving up, which counts as a loss does: one guess over the limit."""
        return self._regrets((state.moves, guess), lambda: self._judged(state, guess))

    def _judged(self, state: State, guess: str | None) -> Regret:
        lost = (state.guesses_left or 0) + 1
        if isinstance(state, Boards):
            table = Solver(threads=1).rank(state, tries=[guess] if guess else [])
            rows = table.suggestions or table.tried
            best, own = rows[0].expected_guesses, table.tried[0].expected_guesses if guess else lost
            exact = table.settled and all(row.exact for row in (rows[0], *table.tried))
        elif found := self._searched(state, guess):
            best, own, exact = found
        else:
            best, pace = self._standards(state.moves, lambda: self._standard(state))
            own, exact = Evidence.at(state).estimate(guess, pace)[0] if guess else lost, False
        # A guess that risks the game may be quicker than the best, which plays to win.
        return Regret(max(0.0, round((own if guess else lost) - best, 12)), exact)

    def _searched(self, position: Position, guess: str | None) -> tuple[float, float, bool] | None:
        """The guesses to expect with the best play, and after this guess."""
        secrets, left = position.candidates.listed(), position.guesses_left or 0
        if not secrets:
            return None
        if len(secrets) == 1:
            wins = guess in self._game.rule.equals(secrets[0])
            return 1, 2 - wins, True
        small = self._whole is not None and self._whole[0].clues <= _SMALL_GAME
        if not (small or len(secrets) <= self._exact_up_to or (left <= 2 and self._whole)):
            return None
        guess = guess or secrets[0]
        if (search := self._within_whole(position, guess) or self._afresh(position, guess)) is None:
            return None
        problem, engine, path, candidate = search
        work = max(_LEAST_WORK, _WORK_PER_CLUE * len(secrets) * len(problem.guesses))
        with self._lock:
            terms = len(path) + left, ALL if small else _RESCUE_WIDTH, engine.work + work
            found = engine.totals(path, candidate, problem.number(guess), *terms)
        if found is None:
            return None
        # Where any string may be guessed, only the candidates were searched.
        whole = len(secrets) <= 2 or not probes_anything(self._game)
        return found[0] / secrets.weight, found[1] / secrets.weight, found[2] and whole

    def _standard(self, position: Position) -> tuple[float, float]:
        """The estimate for a good guess, and the pace that it supposes."""
        if search := self._within_whole(position):
            with self._lock:
                good = search.problem.guesses[search.engine.promising(*search[2:])]
        else:
            advised = Solver(threads=1).advise(position, 1).guesses
            good = next(iter(advised), None) or position.moves[-1].guess
        evidence = Evidence.at(position)
        pace = evidence.pace(good)
        pace *= max(1, pace / _USUAL_PACE)
        return evidence.estimate(good, pace).expected_guesses, pace

    @cached_property
    def _whole(self) -> tuple[Problem, Engine, dict[str, int]] | None:
        """One table of clues and one memo serve every position of the game."""
        problem = Problem.at(Position(self._game))
        if problem is None or not _affordable(problem):
            return None
        numbers = {guess: number for number, guess in enumerate(problem.guesses)}
        return problem, Engine(*problem.arrays(), _MEMO_BYTES), numbers

    def _within_whole(self, position: Position, *more: str) -> _Search | None:
        if self._whole is None:
            return None
        problem, engine, numbers = self._whole
        played = [move.guess for move in position.moves]
        if not all(guess in numbers for guess in (*played, *more)):
            return None
        secrets = position.candidates.listed()
        assert secrets is not None
        candidate = int(problem.secrets.find(secrets.codes[:1])[0])
        return _Search(problem, engine, [numbers[guess] for guess in played], candidate)

    def _afresh(self, position: Position, guess: str) -> _Search | None:
        problem = Problem.at(position, guess)
        if problem is None or not _affordable(problem):
            return None
        return _Search(problem, Engine(*problem.arrays(), _MEMO_BYTES), [], 0)


def critic_of(game: Game, exact_up_to: int) -> Critic:
    """Shared, because it takes a while to warm up."""
    return _critic(game, check_number("exact_up_to", exact_up_to, 0, MAX_LISTED))


_critic = lru_cache(maxsize=2)(Critic)


def _affordable(problem: Problem) -> bool:
    dear = problem.clues * problem.rule.cost > _DEAR_CLUES
    return problem.table_bytes <= _TABLE_BYTES and not dear
