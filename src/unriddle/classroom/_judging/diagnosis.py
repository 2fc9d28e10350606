"""Explains a function's wrong answers: by state that it keeps, or by its task's known mistakes.

A `Flaw` is a case that went wrong. A function's *state* is whatever it keeps from one call to the
next. A mistake is named only if it accounts for all the wrong answers, alone or with one other.
"""

from collections.abc import Sequence
from itertools import product

from unriddle.classroom._judging.flaws import (
    Flaw,
    answers_in,
    docstring_paragraphs,
    find_flaw,
    find_flaws,
    holds,
)
from unriddle.classroom._judging.scheme import Case, Scheme
from unriddle.classroom._judging.student import Student
from unriddle.classroom._judging.task import Test
from unriddle.classroom._student_process.protocol import CallRecord
from unriddle.views.marking import Description, Example, Fault

# The mistakes that a function of any exercise can make, as the student reads them.
KEEPS_STATE = (
    "Something is kept from one call to the next, so the answer depends on earlier calls. Look for "
    "a list, set or mark that outlives the call and is not reset."
)
RETURNS_NOTHING = "Nothing is returned. Printing an answer does not return it."
PRINTS_NOTHING = "Nothing is printed. This function must print its answer, and not just return it."
NOT_IN_PLACE = "The caller's own list must change. Changing a copy, or returning one, does not do."

# How many of the cases just before a failure are tried as the call that left state behind.
_RECENT_CASES_TRIED = 3
# How often a random function must go wrong in a row before that is put down to its state.
_REPEATS = 8


def explain_flaws(
    scheme: Scheme, flaws: Sequence[Flaw], records: Sequence[CallRecord], student: Student
) -> list[Fault]:
    """Return the faults that account for the flaws, of which there is at least one."""
    first = flaws[0]
    if mistake := _gives_no_answer(scheme, flaws, records):
        return [_fault(first, mistake)]
    # After a fatal error, such as running out of time, more calls would be of no use.
    if not records[-1].fatal and (example := _find_kept_state(scheme, first, student)):
        return [Fault(KEEPS_STATE, example, first.error or None)]

    faults = None if records[-1].fatal else _known_mistakes(scheme, flaws)
    if faults:
        return faults
    # No mistake explains both the wrong answers and the errors, so they are separate faults.
    faults = []
    if wrong := [flaw for flaw in flaws if not flaw.error]:
        faults += _known_mistakes(scheme, wrong) or [_fault(wrong[0])]
    if failed := [flaw for flaw in flaws if flaw.error]:
        faults.insert(0 if first.error else len(faults), _fault(failed[0]))
    return faults


def _fault(flaw: Flaw, mistake: str | None = None) -> Fault:
    return Fault(mistake, flaw.example, flaw.error or None)


def _gives_no_answer(
    scheme: Scheme, flaws: Sequence[Flaw], records: Sequence[CallRecord]
) -> str | None:
    """Return the explanation if the function never gives an answer in the way that it should."""
    if any(flaw.error for flaw in flaws):
        return None
    if scheme.rules.in_place:
        unchanged = all(got == flaw.case.arguments for flaw in flaws for got in flaw.wrong_answers)
        return NOT_IN_PLACE if unchanged else None
    answers = [answer for record in records for answer in answers_in(scheme, record)]
    if scheme.only_prints:
        return None if any(answers) else PRINTS_NOTHING
    return RETURNS_NOTHING if all(answer is None for answer in answers) else None


def _find_kept_state(scheme: Scheme, first_flaw: Flaw, student: Student) -> Example | None:
    """Return an example in which an answer depends on earlier calls, or None if none is seen.

    There are three signs of it: a case that passed fails when it is repeated, the case that failed
    passes in a fresh start, or that case fails in two different ways.
    """

    def flaw_of_last(*cases: Case, fresh: bool) -> Flaw | None:
        records = student.call(scheme.rules, [case.request for case in cases], fresh)
        return find_flaw(scheme, cases[len(records) - 1], records[-1])

    failed_case = first_flaw.case
    passed_cases = scheme.cases[: scheme.cases.index(failed_case)]
    new_flaws = []
    if passed_cases:
        repeat_records = student.call(scheme.rules, [case.request for case in passed_cases])
        new_flaws = find_flaws(scheme, passed_cases, repeat_records)
    flaw = new_flaws[0] if new_flaws else first_flaw

    # A function with dice of its own may go wrong only now and then, with no state at all.
    if scheme.is_random and not all(flaw_of_last(flaw.case, fresh=False) for _ in range(_REPEATS)):
        return None

    flaw_alone = flaw_of_last(flaw.case, fresh=True)
    if not flaw_alone:
        # The case passes on its own. Look for a single earlier call that makes it fail.
        recent_cases = passed_cases[::-1][:_RECENT_CASES_TRIED]
        for earlier in (failed_case, *recent_cases, scheme.cases[0]):
            flaw_after = flaw_of_last(earlier, flaw.case, fresh=True)
            if flaw_after:
                return flaw_after.example._replace(after=earlier.arguments)
    elif not new_flaws:
        if scheme.is_random:  # Its answers may differ with no state at all.
            return None
        flaw_again = flaw_of_last(failed_case, fresh=False)
        if flaw_again and flaw_again.example == flaw_alone.example:
            return None
    return flaw.example._replace(after=Description("other calls"))


def _known_mistakes(scheme: Scheme, flaws: Sequence[Flaw]) -> list[Fault]:
    """Return a fault for each known mistake that the flaws show, or none if none explains them."""

    def unexplained(mistake: Test, among: Sequence[Flaw]) -> list[Flaw]:
        """Return the flaws that the mistake would not give, each cut down to those answers."""
        remaining = []
        for flaw in among:
            answers = [
                got for got in flaw.wrong_answers if not holds(mistake, got, flaw.case.arguments)
            ]
            if answers:
                got = Description(flaw.error) if flaw.error else answers[0]
                example = flaw.example._replace(got=got)
                remaining.append(flaw._replace(example=example, wrong_answers=answers))
        return remaining

    def fault(mistake: Test, flaw: Flaw) -> Fault:
        return _fault(flaw, " ".join(docstring_paragraphs(mistake)))._replace(is_inferred=True)

    first = flaws[0]
    # The mistakes that explain the first wrong answer, each with what it leaves unexplained. They
    # keep the task's order, from the most particular to the most general.
    left_by = {
        mistake: unexplained(mistake, flaws)
        for mistake in scheme.task.mistakes
        if holds(mistake, first.wrong_answers[0], first.case.arguments)
    }
    for mistake, left in left_by.items():
        if not left:
            return [fault(mistake, first)]
    if first.error:
        return []
    for (mistake, left), second in product(left_by.items(), scheme.task.mistakes):
        if not unexplained(second, left):
            return [fault(mistake, first), fault(second, left[0])]
    if scheme.is_random:  # A random answer shows its own mistake, whatever the others show.
        for mistake, left in left_by.items():
            return [fault(mistake, first), *(_known_mistakes(scheme, left) or [_fault(left[0])])]
    return []
