"""Marks one student's Python, which runs in a confined process of its own.

A `Verdict` is the result for one function or program. Messages to students call top-level code,
which is outside any function, "at the left margin".
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from unriddle.classroom._exercises.exercise import Exercise
from unriddle.classroom._student_process.calling import TOTAL_TIME_FACTOR
from unriddle.classroom._student_process.client import StudentProcess
from unriddle.classroom._student_process.error_kinds import ErrorKind
from unriddle.classroom._student_process.limits import ProcessDied
from unriddle.classroom._student_process.protocol import (
    CallRecord,
    CallRequest,
    CallRules,
    Loaded,
    Turn,
    Unavailable,
)
from unriddle.classroom._student_process.watchdog import WALL_CLOCK_FACTOR
from unriddle.util.text import join_words
from unriddle.views.marking import Fault, Verdict


class Marks(NamedTuple):
    """The result of marking one student."""

    verdicts: list[Verdict]
    # Remarks on the work as a whole.
    notes: list[str]
    # Whether some of the code was stopped for taking too long.
    ran_out_of_time: bool


def mark_functions(exercise: Exercise, process: StudentProcess) -> Marks:
    """Judge each function of one submission, and add notes on its top-level code."""
    loaded = _load_functions(process, exercise.function_names)
    student = PythonFunctions(process)
    verdicts = []
    for part in exercise.parts:
        if part.name in loaded.unavailable:
            status, message = loaded.unavailable[part.name]
            verdicts.append(Verdict(part.name, status, (Fault(error=message),) if message else ()))
        else:
            verdicts.append(part.marker().judge(student))

    wrong = [verdict.function for verdict in verdicts if verdict.status in ("fail", "error")]
    for index, verdict in enumerate(verdicts):
        if culprits := [name for name in loaded.uses.get(verdict.function, ()) if name in wrong]:
            verdicts[index] = _blaming(verdict, culprits)

    reported = {fault.error for verdict in verdicts for fault in verdict.faults}
    notes = [
        f"skipped at the left margin: {error}" for error in loaded.errors if error not in reported
    ]
    notes += [*loaded.notes, *student.notes]
    return Marks(verdicts, notes, loaded.ran_out_of_time or student.ran_out_of_time)


def mark_program(exercise: Exercise, process: StudentProcess) -> Marks:
    """Judge a submission that is a whole program."""
    assert exercise.judge_program is not None
    console = PythonProgram(process)
    return Marks([exercise.judge_program(console)], [], console.ran_out_of_time)


def _blaming(verdict: Verdict, culprits: Sequence[str]) -> Verdict:
    """Return the verdict on a function that calls some wrong ones.

    Its wrong answers may be theirs, so no mistake of its own can be inferred from them.
    """
    doubtful = [
        fault
        for fault in verdict.faults
        if fault.example and not fault.error and (fault.is_inferred or not fault.mistake)
    ]
    if not doubtful:
        return verdict
    advice = f"It gives wrong answers, but calls {join_words(culprits)}. Put that right first."
    others = [fault for fault in verdict.faults if fault not in doubtful]
    return replace(verdict, faults=(doubtful[0]._replace(mistake=advice), *others))


def _load_functions(process: StudentProcess, names: list[str]) -> Loaded:
    """Start the process and run the student's files."""
    try:
        loaded = process.start(Loaded, "load_functions", names)
    except ProcessDied as death:
        loaded = Loaded(dict.fromkeys(names, Unavailable("error", str(death))), [], [], False, {})
    # `fatal_statements` has a message for each statement that killed the process, and was skipped.
    errors = [*loaded.errors, *process.fatal_statements.values()]
    missing = [name for name, why in loaded.unavailable.items() if why.status == "missing"]
    if errors and len(missing) == len(names):
        # Work with an error and none of the functions is more likely broken than empty.
        loaded = loaded._replace(unavailable=dict.fromkeys(names, Unavailable("error", errors[0])))
    return loaded._replace(errors=errors)


class PythonFunctions:
    """A `Student` whose functions are in a process, which is started again whenever it has died."""

    def __init__(self, process: StudentProcess) -> None:
        self._process = process
        self.seconds = process.limits.seconds
        self.ran_out_of_time = False
        # Remarks on functions that are not the student's own work.
        self.notes: list[str] = []

    def call(
        self, rules: CallRules, requests: Sequence[CallRequest], fresh: bool = False
    ) -> list[CallRecord]:
        """Return what a function did with each input. The list may stop short, but is not empty."""
        process = self._process
        # From the processor time for one call, to that for all the calls, to their time by the
        # clock.
        seconds = self.seconds * rules.time_factor * TOTAL_TIME_FACTOR * WALL_CLOCK_FACTOR
        try:
            if not process.alive:
                process.start(Loaded, "load_functions", [rules.name])
            records = process.request(list[CallRecord], ("call", rules, requests, fresh), seconds)
            is_whole = all(map(partial(_is_whole, rules), requests, records))
            if not 0 < len(records) <= len(requests) or not is_whole:
                raise ProcessDied("crashed", "its answers were damaged")
        except ProcessDied as death:
            # `last_step` is the index of the input on which the process died. The answers to the
            # inputs before that one went with the process.
            step = process.last_step
            index = min(int(step[:9]), len(requests) - 1) if step.isdecimal() else 0
            kind = ErrorKind.OUT_OF_TIME if death.reason == "timed out" else ErrorKind.OTHER
            records = [*[CallRecord([])] * index, CallRecord([], str(death), kind, fatal=True)]

        last = records[-1]
        self.ran_out_of_time |= last.error_kind is ErrorKind.OUT_OF_TIME
        if last.error_kind is ErrorKind.BORROWED:
            note = f"{rules.name} earns nothing, as it {last.error}"
            self.notes += [note] if note not in self.notes else []
        if last.fatal:
            process.close()  # It may have left a mess, or hold much memory.
        return records

    def call_in_another_run(
        self, rules: CallRules, requests: Sequence[CallRequest]
    ) -> list[CallRecord]:
        """Call a function in a new process, in which `random` and the order of sets differ."""
        self._process.close()
        self._process.seed = 1 - self._process.seed
        return self.call(rules, requests)


def _is_whole(rules: CallRules, request: CallRequest, record: CallRecord) -> bool:
    """Return whether a record has an error, or else all that was asked for.

    The student's code could forge one that leaves things out, and so would show no fault.
    """
    if record.error:
        return True
    most_draws = request.draws + request.extra_draws
    has_printing = not rules.records_printing or len(record.printed) == len(record.answers)
    return request.draws <= len(record.answers) <= most_draws and has_printing and not record.fatal


class PythonProgram:
    """A `Console` whose program is in a process, which is started again whenever it has died."""

    starts_fast = True

    def __init__(self, process: StudentProcess) -> None:
        self._process = process
        self._is_waiting = False
        self.ran_out_of_time = False

    def start(self, seed: int) -> Turn:
        """Abandon any run, begin a new one, and return what it does before it needs input."""
        if self._is_waiting:
            self._send(None)
        if self._is_waiting or not self._process.alive:
            self._process.spawn()
        return self._send(("run_program", seed))

    def type(self, line: str) -> Turn:
        """Type a line to a program that is waiting, and return what it does next."""
        return self._send(line)

    def _send(self, message: object) -> Turn:
        seconds = self._process.limits.seconds * WALL_CLOCK_FACTOR
        try:
            turn = self._process.request(Turn, message, seconds)
        except ProcessDied as death:
            kind = ErrorKind.OUT_OF_TIME if death.reason == "timed out" else ErrorKind.OTHER
            turn = Turn("", True, str(death), kind)
        self._is_waiting = not turn.ended
        self.ran_out_of_time |= turn.error_kind is ErrorKind.OUT_OF_TIME
        return turn
