"""Finds the cases in which a student's function gave a wrong answer or none.

A `Scheme` has the *cases* for a function: inputs, smallest first, each with the right answer. A
`CallRecord` says what the student's function did with one of them.
"""

import inspect
import math
import sys
from collections.abc import Sequence
from typing import Any, NamedTuple

from unriddle.classroom._judging.scheme import Case, Scheme, tidy_printing
from unriddle.classroom._judging.task import Test
from unriddle.classroom._student_process.error_kinds import CallError
from unriddle.classroom._student_process.protocol import CallRecord
from unriddle.views.marking import Description, Example

# Near zero a relative tolerance is of no use. Numbers then count as equal if they differ by this
# much, or by this share of the task's largest number if that is below 1.
_ABSOLUTE_TOLERANCE = 1e-12
# A float may stand for a whole number if it is off by no more than this.
_WHOLE_TOLERANCE = 1e-9


class Flaw(NamedTuple):
    """A case that went wrong."""

    case: Case
    # The call, with what was expected and what came, as it would be shown to the student.
    example: Example
    # The answers that are wrong. A `CallError` stands for a call that failed.
    wrong_answers: Sequence[Any]
    # The message of a call that failed.
    error: str = ""


def answers_in(scheme: Scheme, record: CallRecord) -> list[Any]:
    """Return the answers of a record, which are what was printed if the reference only prints."""
    if scheme.only_prints:
        return [tidy_printing(text) for text in record.printed]
    return record.answers


def find_flaws(scheme: Scheme, cases: Sequence[Case], records: Sequence[CallRecord]) -> list[Flaw]:
    """Return the flaw of each case that went wrong. Cases without a record are passed over."""
    results = (find_flaw(scheme, *pair) for pair in zip(cases, records, strict=False))
    return [flaw for flaw in results if flaw]


def find_flaw(scheme: Scheme, case: Case, record: CallRecord) -> Flaw | None:
    """Return what is wrong with the function's answers in one case, or None."""

    def example_with(got: object) -> Example:
        return Example(case.arguments, case.answer, got, scheme.rules.in_place, scheme.is_random)

    if record.error:
        failed_call = CallError(record.error, record.error_kind)
        return Flaw(case, example_with(Description(record.error)), [failed_call], record.error)
    wrong = [answer for answer in answers_in(scheme, record) if not _is_right(scheme, case, answer)]
    return Flaw(case, example_with(wrong[0]), wrong) if wrong else None


def holds(test: Test, got: object, arguments: Sequence[object]) -> bool:
    """Return the result of one of a task's tests, or False if the test raises.

    So whoever writes a test may assume that the answer has the right shape.
    """
    try:
        return bool(test(got, *arguments))
    except Exception:
        return False


def docstring_paragraphs(test: Test) -> list[str]:
    """Return the paragraphs of a test's docstring, each joined into one line."""
    paragraphs = (inspect.getdoc(test) or "").split("\n\n")
    return [" ".join(paragraph.split()) for paragraph in paragraphs]


def _is_right(scheme: Scheme, case: Case, answer: object) -> bool:
    """Return whether an answer matches the reference's, or is another that the task allows."""
    if answer == case.answer:
        return True
    if scheme.task.allows:
        return holds(scheme.task.allows, answer, case.arguments)
    if scheme.is_random:  # Only the spread of many answers can tell.
        return answer is not None or case.spread is not None
    return _equivalent(answer, case.answer, _ABSOLUTE_TOLERANCE * scheme.scale)


def _equivalent(got: Any, expected: Any, tolerance: float) -> bool:
    """Return whether two values are equal, if a tuple does for a list and rounding is ignored."""
    if got == expected:
        return True
    if isinstance(got, dict) and isinstance(expected, dict) and got.keys() == expected.keys():
        got, expected = [got[key] for key in expected], list(expected.values())
    if isinstance(got, list | tuple) and isinstance(expected, list | tuple):
        pairs = zip(got, expected, strict=False)
        return len(got) == len(expected) and all(_equivalent(*pair, tolerance) for pair in pairs)
    if type(got) is float and type(expected) is int:
        return round(got) == expected and abs(got - round(got)) <= _WHOLE_TOLERANCE
    # `isclose` cannot take an integer that is beyond the range of floats.
    if type(got) in (int, float) and type(expected) is float and abs(got) <= sys.float_info.max:
        return math.isclose(got, expected, abs_tol=tolerance)
    return False
