"""Judges one function of a student by how it answers, and names its mistake if that is known.

A `Task` has the *cases* for the function: inputs, smallest first, each with the right answer. The
function is tried on them, and a case that goes wrong gives a `Flaw`. The first flaw becomes the
example that the student is shown. All the flaws together are then compared with the task's known
mistakes, to find an explanation.

The student's code is reached only through a `Caller`, so it may be in this process or in another.

A function's *state* is whatever it keeps from one call to the next. A `CallRecord` says what the
function did with one input, and is *fatal* if its error, such as running out of time, makes more
calls useless. A `Description` is text that is shown in place of a value.
"""

import inspect
import math
from collections.abc import Callable, Sequence
from itertools import product
from typing import Any, NamedTuple, Protocol

from unriddle.classroom._exercises.task import Case, Task
from unriddle.classroom._student_process.calling import CallRecord, CallRequest
from unriddle.classroom._student_process.error_kinds import CallError, ErrorKind
from unriddle.views.marking import Description, Example, Verdict, tally_answers

# The mistakes that a function of any exercise can make, as the student reads them.
KEEPS_STATE = (
    "Something is kept from one call to the next, so the answer depends on earlier calls. Look for "
    "a list, set or mark that outlives the call and is not reset."
)
CHANGES_ARGUMENT = (
    "An argument is changed in place, so the caller's data is different after the call. Work on a "
    "copy."
)
CALLS_SEED = (
    "The function calls random.seed, which restarts the random numbers of the whole program. "
    "Seeding is for whoever calls it."
)
RETURNS_NOTHING = "Nothing is returned. Printing an answer does not return it."
NOT_IN_PLACE = "The caller's own list must change. Changing a copy, or returning one, does not do."

# How many of the cases just before a failure are tried as the call that left state behind.
_RECENT_CASES_TRIED = 3
# Floats this close count as equal even near zero, where a relative tolerance is of no use.
_ABSOLUTE_TOLERANCE = 1e-12


class Caller(Protocol):
    """Calls the function that is being judged."""

    def __call__(self, requests: Sequence[CallRequest], fresh: bool) -> list[CallRecord]:
        """Return what the function did with each input. The list may stop short of the last.

        If `fresh` is true, first make the function forget all earlier calls, as far as possible.
        """


class Flaw(NamedTuple):
    """What went wrong in one case."""

    case: Case
    # The call, with what was expected and what came, as it would be shown to the student.
    example: Example
    # The answers that are wrong. A `CallError` stands for a call that failed.
    wrong_answers: Sequence[Any] = ()
    # The explanation of a mistake that was seen directly, and need not be inferred.
    mistake: str | None = None
    # The message of a call that failed.
    error: str = ""


def judge(task: Task, call: Caller) -> Verdict:
    """Try a student's function on the task's cases, and return the verdict on it.

    Its status is "pass", "missing" if every call raises NotImplementedError, "error" if the first
    case to go wrong ends in an error that no known mistake explains, or else "fail".
    """
    records, flaws = _try_cases(task, call)
    if all(record.error_kind is ErrorKind.NOT_WRITTEN for record in records):
        return Verdict(task._name, "missing", error="it is not written yet")
    if not flaws:
        return Verdict(task._name, "pass")

    first_flaw = flaws[0]
    ended_fatally = records[-1].fatal
    # This is the same task on longer, realistic inputs, if it has any.
    fallback = task._fallback
    if fallback and first_flaw.case is task._cases[0] and not ended_fatally:
        # The function may refuse the smallest inputs as unrealistic, so try realistic ones. If it
        # fails on the very first of those too, a small input makes the clearer example.
        verdict = judge(fallback, call)
        if not verdict.example or verdict.example.arguments != fallback._cases[0].arguments:
            return verdict

    example, mistake = first_flaw.example, first_flaw.mistake
    if not ended_fatally and mistake not in (CALLS_SEED, CHANGES_ARGUMENT):
        stateful_example = _find_kept_state(task, first_flaw, call)
        if stateful_example:
            example, mistake = stateful_example, KEEPS_STATE
    mistake = mistake or _infer_mistake(task, flaws, records)
    error = first_flaw.error or None
    if error and not mistake:
        return Verdict(task._name, "error", mistake, example, error)
    return Verdict(task._name, "fail", mistake, example, error)


def _try_cases(task: Task, call: Caller) -> tuple[list[CallRecord], list[Flaw]]:
    """Return the records of the cases that were tried, and the flaws that they show."""
    records: list[CallRecord] = []
    flaws: list[Flaw] = []
    # A caller stops short when the answers are long. While all is well, ask it for the rest.
    while not flaws and len(records) < len(task._cases):
        cases = task._cases[len(records) :]
        new_records = call([case.request for case in cases], fresh=False)
        records += new_records
        flaws = _find_flaws(task, cases, new_records)
    return records, flaws


def _find_flaws(task: Task, cases: Sequence[Case], records: Sequence[CallRecord]) -> list[Flaw]:
    """Return the flaw of each case that went wrong. Cases without a record are passed over."""
    results = (_find_flaw(task, case, record) for case, record in zip(cases, records, strict=False))
    return [flaw for flaw in results if flaw]


def _find_flaw(task: Task, case: Case, record: CallRecord) -> Flaw | None:
    """Return what is wrong with the way that the function handled one case, or None."""
    arguments, answers = case.arguments, record.answers

    def example_with(got: object) -> Example:
        expected = case.arguments_after if task._works_in_place else case.answer
        return Example(arguments, expected, got, task._works_in_place, one_of_many=task._is_random)

    if record.called_seed:
        example = Example(
            arguments, Description("no call of random.seed"), Description("a call of random.seed")
        )
        return Flaw(case, example, mistake=CALLS_SEED)
    if record.error:
        failed_call = CallError(record.error, record.error_kind)
        return Flaw(
            case, example_with(Description(record.error)), [failed_call], error=record.error
        )
    if not answers:  # They were lost when a later case crashed the process.
        return None

    if task._works_in_place:
        arguments_after = record.changed_arguments or arguments
        if _equivalent(arguments_after, case.arguments_after):
            return None
        mistake = None if record.changed_arguments else NOT_IN_PLACE
        return Flaw(case, example_with(arguments_after), [arguments_after], mistake)
    if record.changed_arguments:
        example = Example(arguments, arguments, record.changed_arguments, in_place=True)
        return Flaw(case, example, mistake=CHANGES_ARGUMENT)

    wrong_answers = [answer for answer in answers if not _is_right(task, case, answer)]
    if wrong_answers:
        return Flaw(case, example_with(wrong_answers[0]), wrong_answers)
    return _find_bad_pattern(task, case, answers)


def _find_bad_pattern(task: Task, case: Case, answers: list[Any]) -> Flaw | None:
    """Return a flaw if random answers are each right but wrong together, as when all are equal."""
    for pattern in task.patterns:
        if _holds(pattern, answers, case.arguments):
            # The docstring's last paragraph is the mistake. Any before it say what was expected.
            *expectation, mistake = _docstring_paragraphs(pattern)
            expected = "\n\n".join(expectation) or "another spread"
            example = Example(
                case.arguments, Description(expected), Description(tally_answers(answers))
            )
            return Flaw(case, example, mistake=mistake)
    return None


def _is_right(task: Task, case: Case, answer: object) -> bool:
    """Return whether an answer matches the reference's, or is another that the task allows."""
    if answer == case.answer or not task.allows:
        return _equivalent(answer, case.answer)
    return _holds(task.allows, answer, case.arguments)


def _equivalent(one: Any, other: Any) -> bool:
    """Return whether two values are equal, if a tuple does for a list and rounding is ignored."""
    if one == other:
        return True
    if isinstance(one, list | tuple) and isinstance(other, list | tuple):
        return len(one) == len(other) and all(map(_equivalent, one, other))
    if {type(one), type(other)} in ({float}, {float, int}):
        return math.isclose(one, other, abs_tol=_ABSOLUTE_TOLERANCE)
    return False


def _holds(test: Callable[..., object], got: object, arguments: Sequence[object]) -> bool:
    """Return the result of one of a task's tests, or False if the test raises.

    So whoever writes a test may assume that the answer has the right shape.
    """
    try:
        return bool(test(got, *arguments))
    except Exception:
        return False


def _docstring_paragraphs(test: Callable[..., object]) -> list[str]:
    """Return the paragraphs of a test's docstring, each joined into one line."""
    paragraphs = (inspect.getdoc(test) or "").split("\n\n")
    return [" ".join(paragraph.split()) for paragraph in paragraphs]


def _explanation(mistake: Callable[..., object]) -> str:
    """Return what the student reads about a mistake, which is the docstring of its test."""
    return " ".join(_docstring_paragraphs(mistake))


def _find_kept_state(task: Task, first_flaw: Flaw, call: Caller) -> Example | None:
    """Return an example in which an answer depends on earlier calls, or None if none is seen.

    There are three signs of it: a case that passed fails when it is repeated, the case that failed
    passes in a fresh start, or that case fails in two different ways.
    """

    def flaw_of_last(*cases: Case, fresh: bool) -> Flaw | None:
        records = call([case.request for case in cases], fresh)
        return _find_flaw(task, cases[-1], records[-1])

    failed_case = first_flaw.case
    passed_cases = task._cases[: task._cases.index(failed_case)]
    repeat_records = call([case.request for case in passed_cases], fresh=False)
    new_flaws = _find_flaws(task, passed_cases, repeat_records)
    flaw = new_flaws[0] if new_flaws else first_flaw

    flaw_alone = flaw_of_last(flaw.case, fresh=True)
    if not flaw_alone:
        # The case passes on its own. Look for a single earlier call that makes it fail.
        recent_cases = passed_cases[::-1][:_RECENT_CASES_TRIED]
        for earlier in (failed_case, *recent_cases, task._cases[0]):
            flaw_after = flaw_of_last(earlier, flaw.case, fresh=True)
            if flaw_after:
                return flaw_after.example._replace(after=earlier.arguments)
    elif not new_flaws:
        if task._is_random:  # Its answers may differ with no state at all.
            return None
        flaw_again = flaw_of_last(failed_case, fresh=False)
        if flaw_again and flaw_again.example == flaw_alone.example:
            return None
    return flaw.example._replace(after=Description("other calls"))


def _infer_mistake(task: Task, flaws: list[Flaw], records: list[CallRecord]) -> str | None:
    """Return the explanation of the known mistake, or two, that account for all the wrong answers.

    Return None if no known mistake does.
    """
    if not task._works_in_place and all(map(_returned_nothing, records)):
        return RETURNS_NOTHING
    began_with_error = bool(flaws[0].error)
    if began_with_error and records[-1].fatal:
        return None

    # Each is a wrong answer with the arguments that it was given for.
    wrong_calls = [(answer, flaw.case.arguments) for flaw in flaws for answer in flaw.wrong_answers]
    # The mistakes that explain the first wrong call, each with the calls that it does not explain.
    # They keep the task's order, from the most particular to the most general.
    unexplained_by = {
        mistake: [wrong for wrong in wrong_calls if not _holds(mistake, *wrong)]
        for mistake in task.mistakes
        if _holds(mistake, *wrong_calls[0])
    }
    for mistake, unexplained in unexplained_by.items():
        if not unexplained:
            return _explanation(mistake)
    if began_with_error:
        return None
    if task._is_random:  # A random answer shows its own mistake, whatever the others show.
        return next(map(_explanation, unexplained_by), None)
    for (mistake, unexplained), second in product(unexplained_by.items(), task.mistakes):
        if all(_holds(second, *wrong) for wrong in unexplained):
            return f"{_explanation(mistake)} There is a second mistake. {_explanation(second)}"
    return None


def _returned_nothing(record: CallRecord) -> bool:
    return not record.error and all(answer is None for answer in record.answers)
