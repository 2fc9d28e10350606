"""Judges one function of a student by how it behaves, and finds every fault that shows.

A `Scheme` has the *cases* for the function: inputs, smallest first, each with the right answer. The
function is tried on them, and each kind of fault is shown on the first case that has it.

A `CallRecord` says what the function did with one input, and is *fatal* if its error, such as
running out of time, makes more calls useless. A `Description` is text that is shown in place of a
value.
"""

from collections.abc import Iterator, Sequence

from unriddle.classroom._judging.diagnosis import NOT_IN_PLACE, explain_flaws
from unriddle.classroom._judging.flaws import (
    Flaw,
    answers_in,
    docstring_paragraphs,
    find_flaw,
    find_flaws,
    holds,
)
from unriddle.classroom._judging.scheme import Case, Scheme, tidy_printing
from unriddle.classroom._judging.spread import Difference
from unriddle.classroom._judging.student import Student
from unriddle.classroom._student_process.error_kinds import ErrorKind
from unriddle.classroom._student_process.protocol import CallRecord
from unriddle.views.marking import Description, Example, Fault, Verdict, tally_answers

# The mistakes that a function of any exercise can make, as the student reads them.
CHANGES_ARGUMENT = (
    "An argument is changed in place, so the caller's data is different after the call. Work on a "
    "copy."
)
CALLS_SEED = (
    "The function calls random.seed, which restarts the random numbers of the whole program. "
    "Seeding is for whoever calls it."
)
PRINTS_WRONGLY = "What it prints is not what it should print."
UNEVEN = (
    "The answers are not spread as they should be. Check the range of each thing that is drawn."
)

# The further calls on an input, in each closer look, for as long as its spread stays suspicious.
_CLOSER_LOOKS = (400, 2000)

_Tried = Sequence[tuple[Case, CallRecord]]


def judge(scheme: Scheme, student: Student) -> Verdict:
    """Try a student's function on the scheme's cases, and return the verdict on it."""
    records, flaws = _try_cases(scheme, student)
    if (verdict := verdict_without_judging(scheme.name, records)) is not None:
        return verdict

    # This is the same task on longer, realistic inputs, if it has any.
    fallback = scheme.fallback
    if fallback and flaws and flaws[0].case is scheme.cases[0] and not records[-1].fatal:
        # The function may refuse the smallest inputs as unrealistic, so try realistic ones. If it
        # fails on the very first of those too, a small input makes the clearer example.
        verdict = judge(fallback, student)
        examples = [fault.example for fault in verdict.faults if fault.example]
        if all(example.arguments != fallback.cases[0].arguments for example in examples):
            return verdict

    tried = list(zip(scheme.cases, records, strict=False))
    faults = explain_flaws(scheme, flaws, records, student) if flaws else []
    faults += _side_effects(scheme, tried)
    # Wrong answers and a fixed seed upset the spread too, which would be no further fault.
    if not flaws and not any(record.called_seed for record in records):
        faults += list(_bad_patterns(scheme, tried)) or _uneven_spread(scheme, tried, student)
    return verdict_from(scheme.name, faults)


def verdict_from(name: str, faults: Sequence[Fault]) -> Verdict:
    """Return the verdict for these faults. It is "error" if the first is an unexplained error."""
    if not faults:
        return Verdict(name, "pass")
    is_error = faults[0].error and not faults[0].mistake
    return Verdict(name, "error" if is_error else "fail", tuple(faults))


def verdict_without_judging(name: str, records: Sequence[CallRecord]) -> Verdict | None:
    """Return the verdict if the function is not written, or is not the student's own work."""
    if all(record.error_kind is ErrorKind.NOT_WRITTEN for record in records):
        return Verdict(name, "missing", (Fault(error="it is not written yet"),))
    for record in records:
        if record.error_kind is ErrorKind.BORROWED:
            return Verdict(name, "fail", (Fault(f"It {record.error}."),))
    return None


def _try_cases(scheme: Scheme, student: Student) -> tuple[list[CallRecord], list[Flaw]]:
    """Return the records of the cases that were tried, and the flaws that they show."""
    records: list[CallRecord] = []
    flaws: list[Flaw] = []
    # The records stop short when the answers are long. While all is well, ask for the rest.
    while not flaws and len(records) < len(scheme.cases):
        cases = scheme.cases[len(records) :]
        new_records = student.call(scheme.rules, [case.request for case in cases])
        records += new_records
        flaws = find_flaws(scheme, cases, new_records)
    return records, flaws


def _side_effects(scheme: Scheme, tried: _Tried) -> list[Fault]:
    """Return the faults in what the function does besides answering, each with an example."""
    examples: dict[str, Example] = {}
    # Where answers may differ from the reference's, so may the text that goes with them.
    compares_printing = scheme.rules.records_printing and not scheme.only_prints
    compares_printing &= not scheme.task.allows and not scheme.is_random
    for case, record in tried:
        arguments = case.arguments
        if record.called_seed:
            expected, got = "no call of random.seed", "a call of random.seed"
            example = Example(arguments, Description(expected), Description(got))
            examples.setdefault(CALLS_SEED, example)
        if record.changed_arguments:
            example = Example(arguments, arguments, record.changed_arguments, in_place=True)
            examples.setdefault(CHANGES_ARGUMENT, example)
        if compares_printing and record.printed:
            printed = tidy_printing(record.printed[0])
            if printed != case.printed:
                examples.setdefault(PRINTS_WRONGLY, Example(arguments, case.printed, printed))
    return [Fault(mistake, example) for mistake, example in examples.items()]


def _bad_patterns(scheme: Scheme, tried: _Tried) -> Iterator[Fault]:
    """Yield a fault for each way in which answers are right singly but wrong together."""
    for pattern in scheme.task.patterns:
        for case, record in tried:
            answers = answers_in(scheme, record)[: case.draws]
            if holds(pattern, answers, case.arguments):
                # The docstring's last paragraph is the mistake. Any before it say what was
                # expected.
                *expectation, mistake = docstring_paragraphs(pattern)
                expected = Description("\n\n".join(expectation) or "another spread")
                got = Description(tally_answers(answers))
                yield Fault(mistake, Example(case.arguments, expected, got))
                break


def _uneven_spread(scheme: Scheme, tried: _Tried, student: Student) -> list[Fault]:
    """Return a fault if the answers to some input are not spread as the reference's are."""
    for case, record in tried:
        if case.spread is None:
            continue
        difference = case.spread(False).greatest_difference(answers_in(scheme, record))
        for more_draws in _CLOSER_LOOKS:
            if not difference or difference.is_proved or not difference.is_suspicious:
                break
            request = case.request._replace(extra_draws=case.extra_draws + more_draws)
            (record,) = student.call(scheme.rules, [request])
            if flaw := find_flaw(scheme, case, record):
                return explain_flaws(scheme, [flaw], [record._replace(fatal=True)], student)
            spread = case.spread(more_draws == _CLOSER_LOOKS[-1])
            difference = spread.greatest_difference(answers_in(scheme, record))
        if difference and difference.is_proved:
            if scheme.rules.in_place and all(got == case.arguments for got in record.answers):
                return [
                    Fault(
                        NOT_IN_PLACE,
                        Example(case.arguments, case.answer, case.arguments, True, True),
                    )
                ]
            return [Fault(UNEVEN, _example_of(case, difference))]
    return []


def _example_of(case: Case, difference: Difference) -> Example:
    trait, calls = difference.trait, f"of {difference.total:,} calls"
    expected = f"{trait} in about {difference.expected:,.0f} {calls}"
    got = f"{trait} in {difference.hits:,} {calls}"
    return Example(case.arguments, Description(expected), Description(got))
