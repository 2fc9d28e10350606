"""How students' functions were marked: for the student, the class and the gradebook."""

import re
import reprlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from unriddle.util.text import counted, listed
from unriddle.views.phrases import Figures

_HEADLINES = {"pass": "passes", "fail": "fails", "error": "has an error", "missing": "is missing"}
_MOST_TALLIED = 3
# How `Report.feedback` starts, which tells an earlier one from a student's own file.
FEEDBACK_HEADING = re.compile(r".*: \d+ of [\d,]+ functions? passed")

_SHORT = reprlib.Repr()
_SHORT.maxlist = _SHORT.maxtuple = _SHORT.maxset = _SHORT.maxdict = 30
_SHORT.maxstring = _SHORT.maxother = 200
_LONGEST_VALUE = 4000


class Said(str):
    """Words about a value, where there is no one value to show."""


class Example(NamedTuple):
    arguments: tuple[Any, ...]
    expected: Any
    got: Any
    # Whether `expected` and `got` are the arguments after the call.
    in_place: bool = False
    # Whether other answers than `expected` are right too.
    one_of_many: bool = False
    # The arguments of an earlier call that it takes to go wrong.
    after: tuple[Any, ...] | Said | None = None

    def as_dict(self) -> dict[str, Any]:
        keys = ("arguments", "expected", "got", *["after"] * (self.after is not None))
        return {key: _as_json(getattr(self, key)) for key in keys}


@dataclass(frozen=True, repr=False)
class Verdict:
    """Public: `status`, `mistake` and `as_dict`. It is true if the function passes."""

    function: str
    status: Literal["pass", "fail", "error", "missing"]
    mistake: str | None = None
    example: Example | None = None
    # What went wrong, with its line, or a hint why the function was not found.
    error: str | None = None

    def __bool__(self) -> bool:
        return self.status == "pass"

    def __repr__(self) -> str:
        details = [*filter(None, [self.cause]), *(f"{key + ':':10}{v}" for key, v in self.facts)]
        return "\n  ".join([self.headline, *details])

    def as_dict(self) -> dict[str, Any]:
        return {
            "status": self.status,
            "mistake": self.mistake,
            "example": self.example and self.example.as_dict(),
            "error": self.error,
        }

    @property
    def headline(self) -> str:
        return f"{self.function} {_HEADLINES[self.status]}."

    @property
    def cause(self) -> str | None:
        """What to say above the example."""
        return self.mistake or (None if self.example else self.error)

    @property
    def facts(self) -> list[tuple[str, str]]:
        if not (example := self.example):
            return []
        call, after = self._call(example.arguments), example.after
        facts = (
            [("After", after if isinstance(after, Said) else self._call(after))] if after else []
        )
        if example.in_place:
            expected, got = (
                _afterwards("to be", example.expected),
                _afterwards("became", example.got),
            )
        else:
            expected, got = _shown(example.expected), _shown(example.got)
        expected = "an answer such as " * example.one_of_many + expected
        return [*facts, ("Call", call), ("Expected", expected), ("Got", got)]

    @property
    def summary(self) -> str:
        """One line on what is wrong."""
        if self.mistake or self.error or not self.example:
            return self.mistake or self.error or ""
        facts = dict(self.facts)
        return f"{facts['Call']} gave {facts['Got']}; expected {facts['Expected']}"

    def _call(self, arguments: Sequence[object]) -> str:
        return f"{self.function}({_arguments(arguments)})"


class Report(NamedTuple):
    name: str
    verdicts: list[Verdict]
    notes: list[str]

    @property
    def passed(self) -> int:
        return sum(map(bool, self.verdicts))

    @property
    def troubles(self) -> list[tuple[str, str]]:
        """Each function that has something wrong with it, and what."""
        return [(each.function, summary) for each in self.verdicts if (summary := each.summary)]

    def as_dict(self) -> dict[str, object]:
        functions = {verdict.function: verdict.as_dict() for verdict in self.verdicts}
        return {"name": self.name, "functions": functions, "notes": self.notes}

    def feedback(self) -> str:
        heading = f"{self.name}: {self.passed} of {counted(len(self.verdicts), 'function')} passed"
        notes = [f"Note: {note}" for note in self.notes]
        return "\n\n".join([heading, *map(repr, self.verdicts), *notes]) + "\n"


def class_table(reports: Sequence[Report]) -> Figures:
    functions = [verdict.function for verdict in reports[0].verdicts]
    rows = [
        [
            report.name,
            *(verdict.status for verdict in report.verdicts),
            f"{report.passed}/{len(functions)}",
        ]
        for report in reports
    ]
    columns = zip(*(report.verdicts for report in reports), strict=True)
    passes = [f"{sum(map(bool, verdicts))}/{len(reports)}" for verdicts in columns]
    rows += [["passed", *passes, ""]] * (len(reports) > 1)
    return Figures(["student", *functions, "passed"], rows, "<" * (len(functions) + 1) + ">")


def class_mistakes(reports: Sequence[Report]) -> list[tuple[str, str]]:
    """Who made each mistake, and what it is. The commonest come first, to be taught again."""
    makers: dict[tuple[str, str], list[str]] = {}
    for report in reports:
        for trouble in (*report.troubles, *(("note", note) for note in report.notes)):
            makers.setdefault(trouble, []).append(report.name)
    ordered = sorted(makers.items(), key=lambda item: (item[0][0] == "note", -len(item[1])))
    return [(f"{function}: {listed(names)}", text) for (function, text), names in ordered]


def gradebook(reports: Sequence[Report]) -> list[list[object]]:
    functions = [verdict.function for verdict in reports[0].verdicts]
    rows: list[list[object]] = [["name", *functions, "passed", "out_of", "comments"]]
    for report in reports:
        said = [f"{function}: {summary}" for function, summary in report.troubles]
        statuses, comments = [verdict.status for verdict in report.verdicts], [*said, *report.notes]
        rows.append([report.name, *statuses, report.passed, len(functions), " | ".join(comments)])
    return rows


def tally(answers: Sequence[object]) -> str:
    counts = Counter(map(_shown, answers))
    usual = [f"{text} {counted(n, 'time')}" for text, n in counts.most_common(_MOST_TALLIED)]
    others = [counted(len(counts) - len(usual), "other answer")] * (len(counts) > len(usual))
    return f"in {len(answers)} calls, {listed([*usual, *others])}"


def _shown(value: object) -> str:
    text = value if isinstance(value, Said) else _SHORT.repr(value)
    return text if len(text) <= _LONGEST_VALUE else text[:_LONGEST_VALUE] + "..."


def _arguments(arguments: Sequence[object]) -> str:
    return ", ".join(map(_shown, arguments))


def _afterwards(verb: str, arguments: Sequence[object]) -> str:
    return (
        arguments
        if isinstance(arguments, Said)
        else f"the arguments {verb} {_arguments(arguments)}"
    )


def _as_json(value: Any) -> Any:
    if type(value) in (list, tuple, set):
        return list(map(_as_json, sorted(value, key=repr) if type(value) is set else value))
    if isinstance(value, dict):
        return {key if isinstance(key, str) else repr(key): _as_json(v) for key, v in value.items()}
    return value if value is None or isinstance(value, str | int | float) else repr(value)
