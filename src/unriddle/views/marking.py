"""The results of marking students' code, worded for a student, a class and a gradebook.

`unriddle.classroom` tests the Python functions that students write for an exercise. It gives a
`Verdict` on each function, with an `Example` of a call that went wrong, and gathers one student's
verdicts into a `Report`. This module defines those records and turns them into text. A verdict
reads like this:

    score fails.
      Call:     score('abc', 'abd')
      Expected: 2
      Got:      3
"""

import re
import reprlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any, Literal, NamedTuple

from unriddle.util.text import join_words, pluralize
from unriddle.views.phrases import TextTable

# This matches the first line of `Report.feedback`, so that a feedback file from an earlier run can
# be told from a student's own file.
FEEDBACK_HEADING = re.compile(r".*: \d+ of [\d,]+ functions? passed")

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


@dataclass(frozen=True, repr=False)
class Verdict:
    """How one function was marked. It is true if the function passes, and prints as feedback.

    Only `status`, `mistake` and `as_dict` are public.

    Attributes:
        function: The function's name.
        status: "pass", "fail", "error" or "missing".
        mistake: A description of the mistake, if it is a known one.
        example: A call that went wrong.
        error: What went wrong, with its line, or a hint at why the function was not found.
    """

    function: str
    status: Literal["pass", "fail", "error", "missing"]
    mistake: str | None = None
    example: Example | None = None
    error: str | None = None

    def __bool__(self) -> bool:
        return self.status == "pass"

    def __repr__(self) -> str:
        lines = [self.headline]
        if self.cause:
            lines.append(self.cause)
        for label, text in self.facts:
            lines.append(f"{label}:".ljust(_LABEL_WIDTH) + text)
        return "\n  ".join(lines)

    def as_dict(self) -> dict[str, Any]:
        """Return the verdict as data for JSON."""
        return {
            "status": self.status,
            "mistake": self.mistake,
            "example": self.example.as_dict() if self.example else None,
            "error": self.error,
        }

    @property
    def headline(self) -> str:
        """The first line of the feedback, such as "score fails."."""
        return f"{self.function} {_STATUS_PHRASES[self.status]}."

    @property
    def cause(self) -> str | None:
        """The line under the headline: the known mistake, or else an error that has no example."""
        if self.mistake:
            return self.mistake
        # An example shows the error itself, as what the call got.
        return None if self.example else self.error

    @property
    def facts(self) -> list[tuple[str, str]]:
        """The example as (label, text) pairs: any "After", then "Call", "Expected" and "Got"."""
        example = self.example
        if example is None:
            return []
        facts: list[tuple[str, str]] = []
        if after := example.after:
            facts.append(
                ("After", after if isinstance(after, Description) else self._format_call(after))
            )
        facts.append(("Call", self._format_call(example.arguments)))

        if example.in_place:
            expected = _format_changed_arguments("to be", example.expected)
            got = _format_changed_arguments("became", example.got)
        else:
            expected = _format_value(example.expected)
            got = _format_value(example.got)
        if example.one_of_many:
            expected = f"an answer such as {expected}"
        return [*facts, ("Expected", expected), ("Got", got)]

    @property
    def summary(self) -> str:
        """One line on what is wrong, or an empty string if there is nothing to say."""
        if explanation := self.mistake or self.error:
            return explanation
        if self.example is None:
            return ""
        facts = dict(self.facts)
        return f"{facts['Call']} gave {facts['Got']}; expected {facts['Expected']}"

    def _format_call(self, arguments: Sequence[object]) -> str:
        return f"{self.function}({_format_arguments(arguments)})"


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
        """The name of each function that has something wrong with it, and a line on what."""
        summaries = [(verdict.function, verdict.summary) for verdict in self.verdicts]
        return [(function, summary) for function, summary in summaries if summary]

    def as_dict(self) -> dict[str, object]:
        """Return the report as data for JSON."""
        functions = {verdict.function: verdict.as_dict() for verdict in self.verdicts}
        return {"name": self.name, "functions": functions, "notes": self.notes}

    def feedback(self) -> str:
        """Return the text of the student's feedback file."""
        heading = (
            f"{self.name}: {self.passed} of {pluralize(len(self.verdicts), 'function')} passed"
        )
        verdicts = [repr(verdict) for verdict in self.verdicts]
        notes = [f"Note: {note}" for note in self.notes]
        return "\n\n".join([heading, *verdicts, *notes]) + "\n"


def class_table(reports: Sequence[Report]) -> TextTable:
    """Return a table of statuses, with a row for each student and a column for each function.

    With several students, a last row says how many of them passed each function.
    """
    functions = [verdict.function for verdict in reports[0].verdicts]
    rows = []
    for report in reports:
        statuses = [verdict.status for verdict in report.verdicts]
        rows.append([report.name, *statuses, f"{report.passed}/{len(functions)}"])
    if len(reports) > 1:
        columns = zip(*(report.verdicts for report in reports), strict=True)
        passes = [f"{_count_passes(verdicts)}/{len(reports)}" for verdicts in columns]
        rows.append(["passed", *passes, ""])
    return TextTable(["student", *functions, "passed"], rows, "<" * (len(functions) + 1) + ">")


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


def gradebook(reports: Sequence[Report]) -> list[list[object]]:
    """Return the rows of a spreadsheet: a header, and then each student's statuses and score."""
    functions = [verdict.function for verdict in reports[0].verdicts]
    rows: list[list[object]] = [["name", *functions, "passed", "out_of", "comments"]]
    for report in reports:
        statuses = [verdict.status for verdict in report.verdicts]
        problems = [f"{function}: {summary}" for function, summary in report.problems]
        comments = " | ".join(problems + report.notes)
        rows.append([report.name, *statuses, report.passed, len(functions), comments])
    return rows


def tally_answers(answers: Sequence[object]) -> str:
    """Summarise a random function's answers, such as "in 9 calls, 'R' 6 times and 'G' 3 times"."""
    counts = Counter(_format_value(answer) for answer in answers)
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


def _format_value(value: object) -> str:
    """Return a value's abbreviated `repr`, or a description as it stands."""
    text = value if isinstance(value, Description) else _SHORT_REPR.repr(value)
    if len(text) > _MAX_VALUE_CHARACTERS:
        return text[:_MAX_VALUE_CHARACTERS] + "..."
    return text


def _format_arguments(arguments: Sequence[object]) -> str:
    return ", ".join(_format_value(argument) for argument in arguments)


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
