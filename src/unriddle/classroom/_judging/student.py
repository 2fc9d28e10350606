"""Defines `Student`, which is all that judging can do with a student's code."""

from collections.abc import Sequence
from typing import Protocol

from unriddle.classroom._student_process.protocol import CallRecord, CallRequest, CallRules, Turn


class Student(Protocol):
    """One student's functions, ready to be called."""

    @property
    def seconds(self) -> float:
        """The usual limit on the time of one call."""

    def call(
        self, rules: CallRules, requests: Sequence[CallRequest], fresh: bool = False
    ) -> list[CallRecord]:
        """Return what a function did with each input. The list may stop short, but is not empty.

        If `fresh` is true, first make the function forget all earlier calls, as far as possible.
        """

    def call_in_another_run(
        self, rules: CallRules, requests: Sequence[CallRequest]
    ) -> list[CallRecord]:
        """Do as `call` does, but with all that is left to chance falling otherwise."""


class Console(Protocol):
    """One student's whole program, ready to be run and typed to."""

    @property
    def starts_fast(self) -> bool:
        """Whether a run takes only milliseconds to start."""

    def start(self, seed: int) -> Turn:
        """Abandon any run, begin a new one, and return what it does before it needs input."""

    def type(self, line: str) -> Turn:
        """Type a line to a program that is waiting, and return what it does next."""


def call_all(
    student: Student, rules: CallRules, requests: Sequence[CallRequest]
) -> list[CallRecord]:
    """Return a record for each request, or for those up to the first fatal error."""
    records: list[CallRecord] = []
    while len(records) < len(requests) and not (records and records[-1].fatal):
        records += student.call(rules, requests[len(records) :])
    return records
