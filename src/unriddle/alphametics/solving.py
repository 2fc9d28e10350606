"""Finds the solutions of an alphametic, one at a time as they are asked for.

The native (C++) search proposes digits for the puzzle's letters and blanks (its ?s). It works in
machine numbers, so any equation or inequality that those cannot settle is confirmed in exact
arithmetic before a solution is handed out. Both draw on one budget of work; see `budget`.
"""

from collections.abc import Iterator, Mapping

from unriddle.alphametics import drawing
from unriddle.alphametics.budget import MAX_BUDGET, BudgetSpent, check_budget
from unriddle.alphametics.no_solution import why_no_solution
from unriddle.alphametics.puzzle import Puzzle, read_puzzle
from unriddle.alphametics.search.exact import RelationChecker
from unriddle.alphametics.search.planning import plan_search
from unriddle.alphametics.symbols import digit_table
from unriddle.util.errors import TooLarge
from unriddle.util.work import Progress

# The native search returns after this much work or this many solutions, so Ctrl-C and progress need
# no callbacks.
_WORK_PER_CALL = 2_000_000
_SOLUTIONS_PER_CALL = 64
# What handling a solution costs in Python, in units of the budget.
_SOLUTION_COST = 200
# The budget for each variation of a puzzle that is tried in looking for why it has no solution.
_QUICK_BUDGET = 2_000_000
# Progress is reported in thousandths of the whole search.
_PROGRESS_STEPS = 1000


class Solution(dict[str, int]):
    """A digit for each letter. It equals a plain dict, and draws itself in a notebook.

    The digits of the blanks are not among its items. `filled` shows them.
    """

    __slots__ = ("_blanks", "_puzzle")
    _blanks: bytes  # A digit for each blank, in reading order.
    _puzzle: Puzzle

    @property
    def filled(self) -> str:
        """The puzzle's text with its digits written in, those for each ? among them."""
        return self._puzzle.filled(digits_with_blanks(self))

    def _repr_html_(self) -> str:
        return drawing.as_html(self._puzzle, digits_with_blanks(self))


def make_solution(puzzle: Puzzle, digits: bytes) -> Solution:
    """Return a solution from a digit for each of the puzzle's letters, and then for each blank."""
    solution = Solution(zip(puzzle.letters, digits, strict=False))
    solution._puzzle = puzzle
    solution._blanks = digits[len(puzzle.letters) :]
    return solution


def digits_with_blanks(solution: Solution) -> dict[str, int]:
    """Return the digits of a solution's blanks as well as those of its letters."""
    return solution | dict(zip(solution._puzzle.blanks, solution._blanks, strict=True))


class Solutions(Iterator[Solution]):
    """An iterator that searches for each solution of a puzzle when it is asked for the next.

    `complete` is true once the search has ended with nothing left to try. It stays false if the
    budget ended the search.
    """

    def __init__(
        self, puzzle: Puzzle, budget: int | None = None, progress: Progress | None = None
    ) -> None:
        budget = MAX_BUDGET if budget is None else check_budget(budget)
        self.complete = False
        self._puzzle = puzzle
        self._found_any = False
        self._solutions = self._search(RelationChecker(puzzle.base, budget), progress)

    @property
    def reason(self) -> str | None:
        """Why there is no solution, if the cause is simple, or else None.

        Until the search ends, only an `obstacle` is known: a cause that needs no arithmetic, such
        as more letters than digits. Afterwards, each reading may run some short searches.
        """
        if self._found_any or not self.complete:
            return self._puzzle.obstacle()
        return why_no_solution(self._puzzle, _is_solvable)

    def __next__(self) -> Solution:
        try:
            solution = next(self._solutions)
        except BudgetSpent:
            raise StopIteration from None
        self._found_any = True
        return solution

    def _search(self, checker: RelationChecker, progress: Progress | None) -> Iterator[Solution]:
        """Yield every solution and then set `complete`, or raise BudgetSpent on the way."""
        puzzle = self._puzzle
        if not puzzle.unknowns:
            if all(checker.holds(relation, {}) for relation in puzzle.relations):
                yield make_solution(puzzle, b"")
        elif not puzzle.obstacle():
            yield from _run_native_search(puzzle, checker, progress)
        self.complete = True


def _run_native_search(
    puzzle: Puzzle, checker: RelationChecker, progress: Progress | None
) -> Iterator[Solution]:
    """Yield each result of the native search that exact arithmetic confirms.

    Python's work is taken from `checker.budget`, and the native search may use what that leaves.
    """
    allowed = puzzle.allowed_digits()  # A bit set of digits for each letter and blank.
    if not all(allowed):
        return
    # `long_sums` are linear relations too large for 64 bits, which always need confirming.
    # `formulas` are the other relations, such as products, which only sometimes do.
    search, long_sums, formulas = plan_search(puzzle, allowed)
    unknown_count = len(puzzle.unknowns)
    while not search.finished:
        if search.work >= checker.budget:
            raise BudgetSpent
        work_limit = min(checker.budget, search.work + _WORK_PER_CALL)
        # Each result is a byte for each unknown, and then 1 if the formulas need confirming.
        results = search.advance(_SOLUTIONS_PER_CALL, work_limit)
        for start in range(0, len(results), unknown_count + 1):
            end = start + unknown_count
            solution = make_solution(puzzle, results[start:end])
            checker.budget -= _SOLUTION_COST
            unconfirmed = long_sums + formulas if results[end] else long_sums
            if unconfirmed:
                table = digit_table(digits_with_blanks(solution))
                if not all(checker.holds(relation, table) for relation in unconfirmed):
                    continue
            yield solution
        if progress:
            progress(int(search.share * _PROGRESS_STEPS), _PROGRESS_STEPS)


def _is_solvable(puzzle: Puzzle) -> bool | None:
    """Return whether the puzzle has a solution, or None if a moment's search cannot tell."""
    solutions = Solutions(puzzle, _QUICK_BUDGET)
    try:
        if next(solutions, None) is not None:
            return True
    except TooLarge:
        return None
    return False if solutions.complete else None


def solve(
    puzzle: str,
    *,
    base: int = 10,
    max_digit: int | None = None,
    lone_zero: bool = False,
    fixed: Mapping[str, int] | None = None,
    budget: int | None = None,
) -> Solutions:
    """Return a lazy iterator of every solution, once each, as a mapping of letter to digit.

    Letters stand for the digits from 0 to `max_digit`, which is `base - 1` unless given.
    `lone_zero` lets a word of one letter be 0. `fixed` gives some letters their digits. `budget`
    bounds the work; 100,000,000 is about a second. Bad input is reported at once, before the first
    solution is asked for.
    """
    parsed = read_puzzle(puzzle, base=base, max_digit=max_digit, lone_zero=lone_zero, fixed=fixed)
    return Solutions(parsed, budget)
