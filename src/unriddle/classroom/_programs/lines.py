"""Asks a student's program questions in the line protocol.

A question is one line: a function's name and its arguments, with tabs between them. The answer is
one line. Text stands as it is, and anything else is JSON. So `get_feedback("RG", "GG")` is asked as
`get_feedback<tab>RG<tab>GG`, and is answered with `b`.
"""

import json
import os
import select
import sys
import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from typing import Any

from unriddle.classroom._programs.program import START_SECONDS, Program
from unriddle.classroom._student_process.limits import ProcessDied
from unriddle.classroom._student_process.plain_data import to_plain

# A program gives this answer for a function that it does not have.
NOT_WRITTEN = "?"
_MAX_ANSWER_BYTES = 1_000_000
_SPARE_LINE_SECONDS = 0.1


def question_line(name: str, arguments: Sequence[object]) -> str:
    """Return the line that asks for a call."""
    fields = (each if isinstance(each, str) else json.dumps(each) for each in arguments)
    return "\t".join([name, *fields])


def can_be_asked(arguments: Sequence[object]) -> bool:
    """Return whether these arguments can be written in a line."""
    try:
        line = question_line("", arguments)
    except TypeError:
        return False
    return line.count("\t") == len(arguments) and len(f"{line}.".splitlines()) == 1


def answer_value(line: str, is_text: bool) -> Any:
    """Return the value of an answer. One that should be JSON, but is not, is left as text."""
    if not is_text:
        with suppress(ValueError, RecursionError):
            return to_plain(json.loads(line))
    return line


class LineProgram:
    """A student's program that answers lines. It is started when it is first asked something."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self._pipes = ExitStack()

    @property
    def alive(self) -> bool:
        """Whether the program is running."""
        return self.program.process is not None

    def ask(self, line: str, seconds: float) -> tuple[str, float]:
        """Send a line, and return the answer with the time that it took by the clock.

        Raise ProcessDied if none comes within `seconds`. The time to start is allowed on top.
        """
        start_seconds = 0
        if not self.alive:
            self._start()
            start_seconds = START_SECONDS
        process = self.program.process
        assert process is not None
        asked_at = time.monotonic()
        answer = b""
        with process.killed_after(seconds + start_seconds), suppress(OSError):
            self._questions.write(f"{line}\n".encode())
            answer = self._answers.readline(_MAX_ANSWER_BYTES)
        if not answer.endswith(b"\n"):
            raise self._death(is_too_long=len(answer) == _MAX_ANSWER_BYTES)
        seconds_taken = max(time.monotonic() - asked_at - start_seconds, 0)
        return answer.decode(errors="replace").rstrip("\r\n"), seconds_taken

    def has_spare_line(self) -> bool:
        """Return whether the program has printed more than the answers that it was asked for."""
        if not self.alive or sys.platform == "win32":
            return False
        # If every answer has come one line late, the last is still on its way.
        select.select([self._answers], [], [], _SPARE_LINE_SECONDS)
        os.set_blocking(self._answers.fileno(), False)
        spare = self._answers.peek()
        os.set_blocking(self._answers.fileno(), True)
        return bool(spare)

    def stop(self) -> None:
        """End the program. The next question starts it again."""
        self.program.stop()
        self._pipes.close()

    def close(self) -> None:
        """End the program, and delete its scratch folders."""
        self.stop()
        self.program.close()

    def _start(self) -> None:
        self.stop()
        input_end, to_program = os.pipe()
        from_program, output_end = os.pipe()
        self._questions = self._pipes.enter_context(os.fdopen(to_program, "wb", buffering=0))
        self._answers = self._pipes.enter_context(os.fdopen(from_program, "rb"))
        try:
            self.program.start(input_end, output_end)
        finally:
            os.close(input_end)
            os.close(output_end)

    def _death(self, is_too_long: bool) -> ProcessDied:
        """End a program that has failed to answer, and return why it did."""
        death = self.program.ending()
        self.stop()
        if is_too_long:
            return ProcessDied("crashed", "its answer is too long")
        if death and death.reason == "timed out":
            return ProcessDied(
                death.reason, f"{death}; each answer must end its line and be flushed"
            )
        return death or ProcessDied("exited", "it ended without answering")
