"""How hard a sum is: by the cases that its explanation has to rule out."""

from unriddle.alphametics.addition import Addition, addition_of
from unriddle.alphametics.arguing import Argument
from unriddle.alphametics.puzzle import Puzzle
from unriddle.kernels.alphametics import count_cases

# The most cases that each grade allows. Past the last, a puzzle is HARDEST.
GRADES = {"easy": 0, "medium": 5, "hard": 15}
HARDEST = "fiendish"

_MOST_CASES = max(GRADES.values())


def grade_for(cases: int) -> str:
    return next((name for name, most in GRADES.items() if cases <= most), HARDEST)


def grade(puzzle: Puzzle) -> str | None:
    """The grade that `explain` would give, with no steps written. None unless it is a sum."""
    addition = addition_of(puzzle)
    return grade_for(_cases(addition)) if addition else None


def _cases(addition: Addition) -> int:
    if max(addition.start) >> 64:  # The kernel's sets cannot hold so many carries.
        return Argument(addition).cases(_MOST_CASES)
    columns = [(each.unknowns, each.weights, each.constant) for each in addition.columns]
    return count_cases(addition.start, addition.letters, columns, _MOST_CASES)
