"""Judges one function by how it answers, and names its mistake."""

import inspect
import math
from collections.abc import Callable, Sequence
from itertools import product
from typing import Any, NamedTuple

from unriddle.classroom._calling import Conduct, Question
from unriddle.classroom._tasks import Case, Task
from unriddle.views.marks import Example, Said, Verdict, tally

# Calls the function. True asks that it first forget every earlier call, as far as it can.
Ask = Callable[[Sequence[Question], bool], list[Conduct]]

KEEPS_STATE = (
    "Something is kept from one call to the next, so the answer depends on earlier calls. Look for "
    "a list, set or mark that outlives the call and is not reset."
)
CHANGES_ARGUMENT = (
    "An argument is changed in place, so the caller's data is different after the call. Work on a "
    "copy."
)
SEEDS = (
    "The function calls random.seed, which restarts the random numbers of the whole program. "
    "Seeding is for whoever calls it."
)
RETURNS_NOTHING = "Nothing is returned. Printing an answer does not return it."
NOT_IN_PLACE = "The caller's own list must change. Changing a copy, or returning one, does not do."


class Flaw(NamedTuple):
    case: Case
    example: Example
    # The answers that are wrong. An exception stands for an error.
    wrong: Sequence[Any] = ()
    # A mistake that was seen, not inferred.
    mistake: str | None = None
    error: str = ""


def judge(task: Task, ask: Ask) -> Verdict:
    conducts: list[Conduct] = []
    flaws: list[Flaw] = []
    while not flaws and (cases := task._cases[len(conducts) :]):
        conducts += (more := ask([case.question for case in cases], False))
        flaws = [flaw for pair in zip(cases, more, strict=False) if (flaw := _flaw(task, *pair))]
    if all(conduct.error.startswith("NotImplementedError") for conduct in conducts):
        return Verdict(task._name, "missing", error="it is not written yet")
    if not flaws:
        return Verdict(task._name, "pass")
    first = flaws[0]
    if task._instead and first.case is task._cases[0] and not conducts[-1].fatal:
        # It may refuse the small inputs. If it gets no others right either, they say it best.
        other = judge(task._instead, ask)
        if not other.example or other.example.arguments != task._instead._cases[0].arguments:
            return other
    example, mistake = first.example, first.mistake
    settled = conducts[-1].fatal or mistake in (SEEDS, CHANGES_ARGUMENT)
    if not settled and (remembering := _with_earlier_call(task, first, ask)):
        example, mistake = remembering, KEEPS_STATE
    mistake = mistake or _likeness(task, flaws, conducts)
    error = first.error or None
    return Verdict(
        task._name, "error" if error and not mistake else "fail", mistake, example, error
    )


def _flaw(task: Task, case: Case, conduct: Conduct) -> Flaw | None:
    arguments, answers = case.arguments, conduct.answers

    def flaw(got: object, *details: Any, **more: Any) -> Flaw:
        expected = case.after if task._in_place else case.answer
        example = Example(arguments, expected, got, task._in_place, one_of_many=task._random)
        return Flaw(case, example, *details, **more)

    if conduct.seeded:
        said = Said("no call of random.seed"), Said("a call of random.seed")
        return Flaw(case, Example(arguments, *said), mistake=SEEDS)
    if conduct.error:
        return flaw(Said(conduct.error), [Exception(conduct.error)], error=conduct.error)
    if not answers:
        return None
    if task._in_place:
        if _alike(after := conduct.changed or arguments, case.after):
            return None
        return flaw(after, [after], None if conduct.changed else NOT_IN_PLACE)
    if conduct.changed:
        example = Example(arguments, arguments, conduct.changed, in_place=True)
        return Flaw(case, example, mistake=CHANGES_ARGUMENT)
    if wrong := [answer for answer in answers if not _allowed(task, case, answer)]:
        return flaw(wrong[0], wrong)
    for pattern in task.patterns:
        if _holds(pattern, answers, arguments):
            wanted, _, mistake = _explanation(pattern, "\n\n").rpartition("\n\n")
            example = Example(arguments, Said(wanted or "another spread"), Said(tally(answers)))
            return Flaw(case, example, mistake=mistake)
    return None


def _allowed(task: Task, case: Case, answer: object) -> bool:
    if answer == case.answer or not task.allows:
        return _alike(answer, case.answer)
    return _holds(task.allows, answer, case.arguments)


def _alike(one: Any, other: Any) -> bool:
    """A tuple does as well as a list, and rounding does not matter."""
    if one == other:
        return True
    if isinstance(one, list | tuple) and isinstance(other, list | tuple):
        return len(one) == len(other) and all(map(_alike, one, other))
    numbers = {type(one), type(other)} in ({float}, {float, int})
    return numbers and math.isclose(one, other, abs_tol=1e-12)


def _holds(test: Callable[..., object], got: object, arguments: Sequence[object]) -> bool:
    try:
        return bool(test(got, *arguments))
    except Exception:  # So that a test may take the answer to be of the right shape.
        return False


def _explanation(test: Callable[..., object], between: str = " ") -> str:
    paragraphs = (inspect.getdoc(test) or "").split("\n\n")
    return between.join(" ".join(paragraph.split()) for paragraph in paragraphs)


def _with_earlier_call(task: Task, flaw: Flaw, ask: Ask) -> Example | None:
    """An example in which the answer to an input depends on what was asked before."""

    def last_flaw(*calls: Case, afresh: bool = True) -> Flaw | None:
        return _flaw(task, calls[-1], ask([case.question for case in calls], afresh)[-1])

    first = flaw.case
    passed = task._cases[: task._cases.index(first)]
    again = zip(passed, ask([case.question for case in passed], False), strict=False)
    # Either an input that passed fails now, or the one that failed does otherwise on its own.
    later = next(filter(None, (_flaw(task, *pair) for pair in again)), None)
    flaw = later or flaw
    if alone := last_flaw(flaw.case):
        twice = None if later or task._random else last_flaw(first, afresh=False)
        if not later and (task._random or (twice and twice.example == alone.example)):
            return None
    else:
        for earlier in (first, *passed[::-1][:3], task._cases[0]):
            if after := last_flaw(earlier, flaw.case):
                return after.example._replace(after=earlier.arguments)
    return flaw.example._replace(after=Said("other calls"))


def _likeness(task: Task, flaws: list[Flaw], conducts: list[Conduct]) -> str | None:
    """The known mistake, or the two, that account for the wrong answers."""
    silent = (not each.error and not any(a is not None for a in each.answers) for each in conducts)
    if all(silent) and not task._in_place:
        return RETURNS_NOTHING
    if flaws[0].error and conducts[-1].fatal:
        return None
    wrong = [(answer, flaw.case.arguments) for flaw in flaws for answer in flaw.wrong]
    # From the most particular to the most general, each with the answers that it leaves open.
    left = {
        mistake: [each for each in wrong if not _holds(mistake, *each)]
        for mistake in task.mistakes
        if _holds(mistake, *wrong[0])
    }
    if whole := [mistake for mistake, rest in left.items() if not rest]:
        return _explanation(whole[0])
    if flaws[0].error:
        return None
    if task._random:  # A random answer shows its own mistake, whatever the others show.
        return next(map(_explanation, left), None)
    for (mistake, rest), other in product(left.items(), task.mistakes):
        if all(_holds(other, *each) for each in rest):
            return f"{_explanation(mistake)} There is a second mistake. {_explanation(other)}"
    return None
