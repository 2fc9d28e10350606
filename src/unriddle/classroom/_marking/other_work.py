"""Marks one student's work in a language other than Python, which a shell command runs."""

from collections.abc import Sequence
from contextlib import closing

from unriddle.classroom._exercises.exercise import Exercise
from unriddle.classroom._marking.python_work import Marks
from unriddle.classroom._programs.lines import (
    NOT_WRITTEN,
    LineProgram,
    answer_value,
    question_line,
)
from unriddle.classroom._programs.program import Program
from unriddle.classroom._programs.terminal import TerminalProgram
from unriddle.classroom._student_process.calling import TOTAL_TIME_FACTOR
from unriddle.classroom._student_process.error_kinds import ErrorKind
from unriddle.classroom._student_process.limits import ProcessDied
from unriddle.classroom._student_process.protocol import CallRecord, CallRequest, CallRules
from unriddle.classroom._student_process.watchdog import WALL_CLOCK_FACTOR
from unriddle.views.marking import Fault, Verdict

_SPARE_LINE = "it prints more than one line for each question; send other text to standard error"


def mark_other_work(exercise: Exercise, program: Program) -> Marks:
    """Build one student's program, and judge it or each of its functions."""
    try:
        program.build()
    except ProcessDied as death:
        faults = (Fault(error=str(death)),)
        return Marks([Verdict(name, "error", faults) for name in exercise.part_names], [], False)
    if exercise.judge_program:
        with closing(TerminalProgram(program)) as console:
            return Marks([exercise.judge_program(console)], [], False)
    with closing(LineProgram(program)) as lines:
        student = LineFunctions(lines)
        verdicts = [part.marker().judge(student) for part in exercise.parts]
    return Marks(verdicts, [], student.ran_out_of_time)


class LineFunctions:
    """A `Student` whose functions are in a program that speaks the line protocol."""

    def __init__(self, lines: LineProgram) -> None:
        self._lines = lines
        self.seconds = lines.program.limits.seconds
        self.ran_out_of_time = False
        # A program that has never answered is not waited for again, once it has run out of time.
        self._has_answered = False
        self._silence: CallRecord | None = None

    def call(
        self, rules: CallRules, requests: Sequence[CallRequest], fresh: bool = False
    ) -> list[CallRecord]:
        """Return what a function did with each input. The list may stop short, but is not empty."""
        if self._silence:
            return [self._silence]
        if fresh:
            self._lines.stop()
        # Only the time by the clock is known, which a busy machine stretches.
        seconds = self.seconds * rules.time_factor * WALL_CLOCK_FACTOR
        seconds_left = seconds * TOTAL_TIME_FACTOR
        records = []
        for request in requests:
            record = self._record(rules, request, seconds)
            seconds_left -= record.seconds
            if seconds_left < 0:
                error = f"its calls took over {seconds * TOTAL_TIME_FACTOR:g} s in all"
                record = CallRecord([], error, ErrorKind.OUT_OF_TIME, fatal=True)
            records.append(record)
            if record.fatal:
                break
        if len(requests) > 1 and self._lines.has_spare_line():
            self._lines.stop()
            return [CallRecord([], _SPARE_LINE, fatal=True)]
        if records[-1].error_kind is ErrorKind.OUT_OF_TIME:
            self.ran_out_of_time = True
            self._silence = None if self._has_answered else records[-1]
        return records

    def call_in_another_run(
        self, rules: CallRules, requests: Sequence[CallRequest]
    ) -> list[CallRecord]:
        """Start the program anew, and call a function in it."""
        return self.call(rules, requests, fresh=True)

    def _record(self, rules: CallRules, request: CallRequest, seconds: float) -> CallRecord:
        """Ask for one input as often as the request says."""
        question = question_line(rules.name, request.arguments)
        answers: list[object] = []
        total_seconds = 0.0
        for draw in range(request.draws + request.extra_draws):
            if draw >= request.draws and total_seconds > self.seconds:
                break
            try:
                line, seconds_taken = self._lines.ask(question, seconds)
            except ProcessDied as death:
                kind = ErrorKind.OUT_OF_TIME if death.reason == "timed out" else ErrorKind.OTHER
                return CallRecord(answers, str(death), kind, fatal=True)
            self._has_answered = True
            if line == NOT_WRITTEN:
                return CallRecord(answers, "it is not written yet", ErrorKind.NOT_WRITTEN)
            answers.append(answer_value(line, rules.returns_text))
            total_seconds += seconds_taken
        return CallRecord(answers, seconds=total_seconds)
