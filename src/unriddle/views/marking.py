"""The results of marking students' code, worded for a student, a class and a gradebook.

`unriddle.classroom` tests the Python functions that students write for an exercise. It gives a
`Verdict` on each function, which has each `Fault` with an `Example` of a call that shows it. One
student's verdicts make a `Report`. This module defines those records and turns them into text. A
verdict reads like this:

    score fails.
      Call:     score('abc', 'abd')
      Expected: 2
      Got:      3
"""

import reprlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any, Literal, NamedTuple

from unriddle.util.text import join_words, pluralize
from unriddle.views.phrases import TextTable

# What stands in place of a function's name, if the exercise is a whole program.
PROGRAM = "program"

_STATUS_PHRASES = {
    "pass": "passes",
    "fail": "fails",
    "error": "has an error",
    "missing": "is missing",
}
# The width of the column of labels, such as "Expected:", in a verdict's text.
_LABEL_WIDTH = 10
# The most distinct answers that `tally_answers` names.
_MAX_TALLIED = 3
_POINT_DECIMALS = 6

# A student's function may return something huge, so values are abbreviated: each container to so
# many items, each string or other object to so many characters, and then the whole text.
_SHORT_REPR = reprlib.Repr()
_SHORT_REPR.maxlist = _SHORT_REPR.maxtuple = _SHORT_REPR.maxset = _SHORT_REPR.maxdict = 30
_SHORT_REPR.maxstring = _SHORT_REPR.maxother = 200
_MAX_VALUE_CHARACTERS = 4000


class Description(str):
    """A description that stands in for a value, such as "other calls". It is shown unquoted."""


class Example(NamedTuple):
    """A call that shows a function to be wrong. `expected` or `got` may be a `Description`."""

    arguments: tuple[Any, ...]
    expected: Any
    got: Any
    # Whether `expected` and `got` are the state of the arguments after the call, not its result.
    in_place: bool = False
    # Whether other answers than `expected` are right too.
    one_of_many: bool = False
    # If the call goes wrong only after an earlier call, the arguments of that one or a description.
    after: tuple[Any, ...] | Description | None = None

    def as_dict(self) -> dict[str, Any]:
        """Return the example as data for JSON."""
        data = {"arguments": self.arguments, "expected": self.expected, "got": self.got}
        if self.after is not None:
            data["after"] = self.after
        return {key: _as_json(value) for key, value in data.items()}


class Fault(NamedTuple):
    """One thing that is wrong with a function or a program."""

    # A description of the mistake, if it is a known one.
    mistake: str | None = None
    # A call that went wrong.
    example: Example | None = None
    # What went wrong, with its line, or a hint at why the function was not found.
    error: str | None = None
    # What was printed and typed, up to where it went wrong, a line at a time.
    dialogue: tuple[str, ...] = ()
    # Whether the mistake was inferred from the answers, and not seen as it was made.
    is_inferred: bool = False

    def as_dict(self) -> dict[str, Any]:
        """Return the fault as data for JSON."""
        return {
            "mistake": self.mistake,
            "example": self.example.as_dict() if self.example else None,
            "error": self.error,
            "dialogue": list(self.dialogue),
        }

    @property
    def cause(self) -> str | None:
        """The fault's first line: the known mistake, or else an error that has no example."""
        if self.mistake:
            return self.mistake
        # An example shows the error itself, as what the call got.
        return None if self.example else self.error

    def facts(self, function: str) -> list[tuple[str, str]]:
        """Return the evidence as (label, text) pairs, such as "Call", "Expected" and "Got"."""
        example = self.example
        facts: list[tuple[str, str]] = []
        if example is None:
            return [("Dialogue", "\n".join(self.dialogue))] if self.dialogue else []
        if isinstance(example.after, Description):
            facts.append(("After", example.after))
        elif example.after:
            facts.append(("After", f"{function}({_format_arguments(example.after)})"))
        facts.append(("Call", f"{function}({_format_arguments(example.arguments)})"))
        if self.dialogue:
            facts.append(("Dialogue", "\n".join(self.dialogue)))

        if example.in_place:
            expected = _format_changed_arguments("to be", example.expected)
            got = _format_changed_arguments("became", example.got)
        else:
            expected = format_value(example.expected)
            got = format_value(example.got)
        if example.one_of_many:
            expected = f"an answer such as {expected}"
        return [*facts, ("Expected", expected), ("Got", got)]

    def summary(self, function: str) -> str:
        """Return one line on what is wrong, or an empty string if there is nothing to say."""
        if explanation := self.mistake or self.error:
            return explanation
        if self.example is None:
            return ""
        facts = dict(self.facts(function))
        return f"{facts['Call']} gave {facts['Got']}; expected {facts['Expected']}"


@dataclass(frozen=True, repr=False)
class Verdict:
    """How one function was marked. It is true if the function passes, and prints as feedback.

    Only `status`, `mistake` and `as_dict` are public.

    Attributes:
        function: The function's name.
        status: "pass", "fail", "error" or "missing".
        faults: Everything that was found to be wrong.
    """

    function: str
    status: Literal["pass", "fail", "error", "missing"]
    faults: tuple[Fault, ...] = ()

    def __bool__(self) -> bool:
        return self.status == "pass"

    def __repr__(self) -> str:
        lines = [self.headline]
        for index, fault in enumerate(self.faults):
            if index > 0:
                lines.append(f"Also: {fault.cause or 'this call goes wrong.'}")
            elif fault.cause:
                lines.append(fault.cause)
            for label, text in fault.facts(self.function):
                first, *rest = text.split("\n")
                lines.append(f"{label}:".ljust(_LABEL_WIDTH) + first)
                lines += [" " * _LABEL_WIDTH + line for line in rest]
        return "\n  ".join(lines)

    def as_dict(self) -> dict[str, Any]:
        """Return the verdict as data for JSON."""
        example = self.faults[0].example if self.faults else None
        return {
            "status": self.status,
            "mistake": self.mistake,
            "example": example.as_dict() if example else None,
            "error": next((fault.error for fault in self.faults if fault.error), None),
            "faults": [fault.as_dict() for fault in self.faults],
        }

    @property
    def mistake(self) -> str | None:
        """The descriptions of all the known mistakes that were found, or None."""
        return " ".join(fault.mistake for fault in self.faults if fault.mistake) or None

    @property
    def headline(self) -> str:
        """The first line of the feedback, such as "score fails."."""
        return f"{self.function} {_STATUS_PHRASES[self.status]}."


class Report(NamedTuple):
    """One student's results."""

    name: str
    # One for each function of the exercise, in the same order for every student.
    verdicts: list[Verdict]
    # Remarks on the submission as a whole.
    notes: list[str]
    # The course site's ID for the student, or None if the work did not come from such a site.
    id: str | None = None
    # What each function is worth, by its name. One that is not listed is worth one point.
    points: Mapping[str, float] = MappingProxyType({})
    # The names of the students whose work is suspiciously like this one's.
    similar: tuple[str, ...] = ()

    def worth(self, verdict: Verdict) -> float:
        """Return the points that this function earns if it passes."""
        return self.points.get(verdict.function, 1)

    @property
    def score(self) -> float:
        """The points of the functions that pass."""
        return _total(self.worth(verdict) for verdict in self.verdicts if verdict)

    @property
    def out_of(self) -> float:
        """The points of all the functions."""
        return _total(map(self.worth, self.verdicts))

    @property
    def passed(self) -> int:
        """The number of functions that pass."""
        return _count_passes(self.verdicts)

    @property
    def problems(self) -> list[tuple[str, str]]:
        """A line on each fault, after the name of the function that has it."""
        summaries = [
            (verdict.function, fault.summary(verdict.function))
            for verdict in self.verdicts
            for fault in verdict.faults
        ]
        return [(function, summary) for function, summary in summaries if summary]

    def as_dict(self) -> dict[str, object]:
        """Return the report as data for JSON."""
        functions = {verdict.function: verdict.as_dict() for verdict in self.verdicts}
        return {
            "name": self.name,
            "id": self.id,
            "score": self.score,
            "out_of": self.out_of,
            "functions": functions,
            "notes": self.notes,
            "similar": list(self.similar),
        }

    def feedback(self) -> str:
        """Return the text of the student's feedback file."""
        parts = pluralize(len(self.verdicts), "function")
        if [verdict.function for verdict in self.verdicts] == [PROGRAM]:
            parts = f"1 {PROGRAM}"
        heading = f"{self.name}: {self.passed} of {parts} passed"
        if self.points:
            heading += f", for {self.score} of {self.out_of} points"
        verdicts = [repr(verdict) for verdict in self.verdicts]
        notes = [f"Note: {note}" for note in self.notes]
        return "\n\n".join([heading, *verdicts, *notes]) + "\n"


def class_table(reports: Sequence[Report]) -> TextTable:
    """Return a table of statuses, with a row for each student and a column for each function.

    With several students, a last row says how many of them passed each function. If the functions
    were given points, the last column has the score.
    """
    functions = [verdict.function for verdict in reports[0].verdicts]
    rows = []
    for report in reports:
        statuses = [verdict.status for verdict in report.verdicts]
        rows.append([report.name, *statuses, f"{report.score}/{report.out_of}"])
    if len(reports) > 1:
        columns = zip(*(report.verdicts for report in reports), strict=True)
        passes = [f"{_count_passes(verdicts)}/{len(reports)}" for verdicts in columns]
        rows.append(["passed", *passes, ""])
    total = "score" if reports[0].points else "passed"
    return TextTable(["student", *functions, total], rows, "<" * (len(functions) + 1) + ">")


def class_mistakes(reports: Sequence[Report]) -> list[tuple[str, str]]:
    """Return each distinct mistake, as a heading such as "score: Ann and Bo" and a description.

    The commonest come first, to be taught again. Notes on whole submissions come last.
    """
    # The keys are (function, description), where a note has "note" for its function.
    students_by_mistake: dict[tuple[str, str], list[str]] = {}
    for report in reports:
        notes = [("note", note) for note in report.notes]
        for mistake in report.problems + notes:
            students_by_mistake.setdefault(mistake, []).append(report.name)

    def order(mistake: tuple[str, str]) -> tuple[bool, int]:
        function, _ = mistake
        return function == "note", -len(students_by_mistake[mistake])

    return [
        (f"{function}: {join_words(students_by_mistake[function, description])}", description)
        for function, description in sorted(students_by_mistake, key=order)
    ]


def marks_sheet(reports: Sequence[Report]) -> list[list[object]]:
    """Return the rows of a spreadsheet: a header, and then each student's statuses and score."""
    functions = [verdict.function for verdict in reports[0].verdicts]
    header = ["name", *functions, "passed", "out_of", "comments"]
    rows: list[list[object]] = [[*header, "id", "score", "max_score", "similar"]]
    for report in reports:
        statuses = [verdict.status for verdict in report.verdicts]
        problems = [f"{function}: {summary}" for function, summary in report.problems]
        comments = " | ".join(problems + report.notes)
        row = [report.name, *statuses, report.passed, len(functions), comments]
        rows.append([*row, report.id, report.score, report.out_of, " | ".join(report.similar)])
    return rows


def tally_answers(answers: Sequence[object]) -> str:
    """Summarise a random function's answers, such as "in 9 calls, 'R' 6 times and 'G' 3 times"."""
    counts = Counter(format_value(answer) for answer in answers)
    phrases = [
        f"{text} {pluralize(count, 'time')}" for text, count in counts.most_common(_MAX_TALLIED)
    ]
    if len(counts) > _MAX_TALLIED:
        phrases.append(pluralize(len(counts) - _MAX_TALLIED, "other answer"))
    return f"in {len(answers)} calls, {join_words(phrases)}"


def _total(points: Iterable[float]) -> float:
    """Return a sum of points as a teacher would write it: 3 and not 3.0, and 0.3 for 0.1 + 0.2."""
    total = round(sum(points), _POINT_DECIMALS)
    return int(total) if total == int(total) else total


def _count_passes(verdicts: Sequence[Verdict]) -> int:
    return sum(verdict.status == "pass" for verdict in verdicts)


def format_value(value: object) -> str:
    """Return a value's abbreviated `repr`, or a description as it stands."""
    text = value if isinstance(value, Description) else _SHORT_REPR.repr(value)
    if len(text) > _MAX_VALUE_CHARACTERS:
        return text[:_MAX_VALUE_CHARACTERS] + "..."
    return text


def _format_arguments(arguments: Sequence[object]) -> str:
    return ", ".join(format_value(argument) for argument in arguments)


def _format_changed_arguments(verb: str, arguments: Sequence[object]) -> str:
    """Return text such as "the arguments became [1, 2]", or a description as it stands."""
    if isinstance(arguments, Description):
        return arguments
    return f"the arguments {verb} {_format_arguments(arguments)}"


def _as_json(value: Any) -> Any:
    """Return a value in a form that JSON can hold. Anything that has none becomes its `repr`."""
    if type(value) is set:
        # Sorting keeps the output the same from one run to the next.
        return [_as_json(item) for item in sorted(value, key=repr)]
    if type(value) in (list, tuple):
        return [_as_json(item) for item in value]
    if isinstance(value, dict):
        return {
            key if isinstance(key, str) else repr(key): _as_json(item)
            for key, item in value.items()
        }
    if value is None or isinstance(value, str | int | float):
        return value
    return repr(value)
