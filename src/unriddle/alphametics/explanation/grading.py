"""Grades an alphametic sum by how many cases its explanation has to rule out.

Where deduction gets stuck, an explanation splits into cases, one for each value of a digit or
carry. All the cases of a split but one count. A sum that needs no split is easy.
"""

from unriddle.alphametics.explanation.addition import Addition, addition_of
from unriddle.alphametics.explanation.cases import ProofBuilder
from unriddle.alphametics.explanation.column_rules import NATIVE_SET_BITS
from unriddle.alphametics.puzzle import Puzzle
from unriddle.kernels.alphametics import count_cases

# The most cases that each grade allows. Past the last, a sum has the HARDEST_GRADE.
MAX_CASES_BY_GRADE = {"easy": 0, "medium": 5, "hard": 15}
HARDEST_GRADE = "fiendish"

# Counting may stop once it has passed this.
_CASE_LIMIT = max(MAX_CASES_BY_GRADE.values())


def grade_for_cases(case_count: int) -> str:
    """Return the grade of a sum whose explanation rules out so many cases."""
    for grade, max_cases in MAX_CASES_BY_GRADE.items():
        if case_count <= max_cases:
            return grade
    return HARDEST_GRADE


def grade_of(puzzle: Puzzle) -> str | None:
    """Return the grade that `explain` would give, but far faster. None if it is not a sum."""
    addition = addition_of(puzzle)
    return grade_for_cases(_count_cases(addition)) if addition else None


def _count_cases(addition: Addition) -> int:
    """Return how many cases the sum's explanation rules out, or some number past the limit."""
    # For each digit and carry, a bit set of its possible values. The native (C++) `count_cases` is
    # the fast way, and `ProofBuilder` counts the same in Python.
    domains = addition.initial_domains
    if max(domains) >> NATIVE_SET_BITS:  # A carry has more values than the native sets can hold.
        return ProofBuilder(addition).count_cases(_CASE_LIMIT)
    columns = [(column.variables, column.weights, column.constant) for column in addition.columns]
    return count_cases(domains, addition.letter_count, columns, _CASE_LIMIT)
