"""Every solution of a puzzle, found as it is asked for."""

from collections.abc import Iterator, Mapping
from contextlib import suppress

from unriddle.alphametics import drawing
from unriddle.alphametics.causes import cause
from unriddle.alphametics.exact import BudgetSpent, Judge
from unriddle.alphametics.model import prepare
from unriddle.alphametics.puzzle import Puzzle, read, spelling
from unriddle.util.errors import TooLarge, check_number
from unriddle.util.work import Progress

MAX_BUDGET = 2**62
# The native search returns after this much work, so Ctrl-C and progress need no callbacks.
_SLICE = 2_000_000
_BATCH = 64
# What a solution costs in Python, in the native search's units of work.
_SOLUTION_COST = 200
_PROGRESS_STEPS = 1000


class Solution(dict[str, int]):
    """A digit for each letter. It equals a plain dict, and draws itself in a notebook."""

    __slots__ = ("_blanks", "_puzzle")
    _blanks: bytes
    _puzzle: Puzzle

    @property
    def filled(self) -> str:
        """The puzzle's text with its digits written in, those for each ? among them."""
        return self._puzzle.filled(every_digit(self))

    def _repr_html_(self) -> str:
        return drawing.as_html(self._puzzle, every_digit(self))


def every_digit(solution: Solution) -> dict[str, int]:
    """The digits of the letters and of the blanks."""
    return solution | dict(zip(solution._puzzle.blanks, solution._blanks, strict=True))


class Solutions(Iterator[Solution]):
    """An iterator of solutions.

    `complete` is true once the search has ended with nothing left to try, and stays false if the
    budget ended it.
    """

    def __init__(
        self, puzzle: Puzzle, budget: int | None = None, progress: Progress | None = None
    ) -> None:
        budget = MAX_BUDGET if budget is None else check_number("the budget", budget, 0, MAX_BUDGET)
        self.complete = False
        self._puzzle, self._any = puzzle, False
        self._found = self._search(puzzle, Judge(puzzle.base, budget), progress)

    @property
    def reason(self) -> str | None:
        """Why there is no solution, if the cause is simple. Most are known only at the end."""
        if self._any or not self.complete:
            return self._puzzle.obstacle()
        return cause(self._puzzle, _is_solvable)

    def __next__(self) -> Solution:
        try:
            solution = next(self._found)
        except BudgetSpent:
            raise StopIteration from None
        self._any = True
        return solution

    def _search(
        self, puzzle: Puzzle, judge: Judge, progress: Progress | None
    ) -> Iterator[Solution]:
        if not puzzle.unknowns:
            if all(judge.holds(relation, {}) for relation in puzzle.relations):
                yield solution_of(puzzle, b"")
        elif not puzzle.obstacle() and all(allowed := puzzle.allowed()):
            search, long_sums, formulas = prepare(puzzle, allowed)
            width = len(puzzle.unknowns) + 1
            while not search.finished:
                if search.work >= judge.budget:
                    return
                rows = search.advance(_BATCH, min(judge.budget, search.work + _SLICE))
                for start in range(0, len(rows), width):
                    solution = solution_of(puzzle, rows[start : start + width - 1])
                    judge.budget -= _SOLUTION_COST
                    doubtful = long_sums + formulas if rows[start + width - 1] else long_sums
                    table = spelling(every_digit(solution)) if doubtful else {}
                    if not doubtful or all(judge.holds(each, table) for each in doubtful):
                        yield solution
                if progress:
                    progress(int(search.share * _PROGRESS_STEPS), _PROGRESS_STEPS)
        self.complete = True


def solution_of(puzzle: Puzzle, row: bytes) -> Solution:
    """`row` has a digit for each of the puzzle's unknowns."""
    solution = Solution(zip(puzzle.letters, row, strict=False))
    solution._puzzle, solution._blanks = puzzle, row[len(puzzle.letters) :]
    return solution


def _is_solvable(puzzle: Puzzle) -> bool | None:
    """None if a moment's search cannot tell."""
    solutions = Solutions(puzzle, _SLICE)
    with suppress(TooLarge):
        return next(solutions, None) is not None or (False if solutions.complete else None)
    return None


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
