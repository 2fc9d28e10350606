"""Every solution of a puzzle, found as it is asked for."""

from collections.abc import Iterator, Mapping
from typing import Self

from unriddle.alphametics import drawing
from unriddle.alphametics.exact import holds
from unriddle.alphametics.model import prepare
from unriddle.alphametics.puzzle import Puzzle, read, require_within, spelling
from unriddle.core.work import Progress

# The native search returns after this much work, so Ctrl-C and progress need no callbacks.
_SLICE = 2_000_000
_BATCH = 64
# What Python's part costs, in the native search's units of work.
_SOLUTION_COST = 200
_OPERATION_COST = 500
_PROGRESS_STEPS = 1000


class Solution(dict[str, int]):
    """A digit for each letter. It equals a plain dict, and draws itself in a notebook."""

    __slots__ = ("_puzzle",)
    _puzzle: Puzzle

    def _repr_html_(self) -> str:
        return drawing.as_html(self._puzzle, self)


class Solutions(Iterator[Solution]):
    """An iterator of solutions.

    `complete` is true once the search has ended with nothing left to try, and stays false if the
    budget ended it. `reason` says why there is no solution, where that needs no search.
    """

    def __init__(
        self, puzzle: Puzzle, budget: int | None = None, progress: Progress | None = None
    ) -> None:
        if budget is not None:
            require_within("the budget", budget, 0, 2**62)
        self.reason = puzzle.obstacle()
        self.complete = False
        self._found = self._search(puzzle, 2**62 if budget is None else budget, progress)

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Solution:
        return next(self._found)

    def _search(self, puzzle: Puzzle, budget: int, progress: Progress | None) -> Iterator[Solution]:
        letters, base = puzzle.letters, puzzle.base
        if self.reason or not letters or 0 in puzzle.allowed():
            if not (self.reason or letters) and all(holds(r, {}, base) for r in puzzle.relations):
                yield _solution(puzzle, b"")
            self.complete = True
            return
        search, long_sums, formulas = prepare(puzzle)
        width = len(letters) + 1
        while not search.finished:
            if search.work >= budget:
                return
            rows = search.advance(_BATCH, min(budget, search.work + _SLICE))
            for start in range(0, len(rows), width):
                solution = _solution(puzzle, rows[start : start + width])
                budget -= _SOLUTION_COST
                doubtful = long_sums + formulas if rows[start + width - 1] else long_sums
                if doubtful:
                    if budget < 0:
                        return
                    budget -= _OPERATION_COST * sum(len(r.left) + len(r.right) for r in doubtful)
                    table = spelling(solution)
                    if not all(holds(relation, table, base) for relation in doubtful):
                        continue
                yield solution
            if progress:
                progress(int(search.share * _PROGRESS_STEPS), _PROGRESS_STEPS)
        self.complete = True


def _solution(puzzle: Puzzle, row: bytes) -> Solution:
    solution = Solution(zip(puzzle.letters, row, strict=False))
    solution._puzzle = puzzle
    return solution


def solve(
    puzzle: str,
    *,
    base: int = 10,
    max_digit: int | None = None,
    lone_zero: bool = False,
    fixed: Mapping[str, int] | None = None,
    budget: int | None = None,
) -> Solutions:
    """Every solution, lazily and once each, as a mapping of letter to digit.

    `fixed` gives some letters their digits. `budget` bounds the work; 100,000,000 is about a
    second. Bad input is reported at once, before the first solution is asked for.
    """
    parsed = read(puzzle, base=base, max_digit=max_digit, lone_zero=lone_zero, fixed=fixed)
    return Solutions(parsed, budget)
