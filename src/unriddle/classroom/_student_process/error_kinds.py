"""Sorts the exceptions from a student's function into the few kinds that marking tells apart.

The exception itself stays in the student's process. Only its kind and a message are passed on. The
kind depends on the exception's class and on where it was raised, never on its wording, which
changes between versions of Python.
"""

import dis
import traceback
from collections.abc import Container
from enum import IntEnum, auto

from unriddle.classroom._student_process.fair_play import EngineRefused
from unriddle.classroom._student_process.watchdog import Borrowed, InputRequested

# The functions that pick from a collection or a range, by what they raise if it is empty.
_PICKERS_RAISING_VALUE_ERROR = {
    "choice",
    "integers",
    "max",
    "min",
    "randint",
    "randrange",
    "sample",
}
_PICKERS_RAISING_KEY_ERROR = {"pop", "popitem"}
# The two numbers stand for taking the first or the last item.
_PICKERS_RAISING_INDEX_ERROR = {"choice", "choices", "pop", "random", "0", "-1"}
# The instructions that load a global, an attribute or a constant.
_LOADS = ("LOAD_GLOBAL", "LOAD_NAME", "LOAD_ATTR", "LOAD_METHOD", "LOAD_CONST", "LOAD_SMALL_INT")
_PICKERS_BY_ERROR = {
    ValueError: _PICKERS_RAISING_VALUE_ERROR,
    KeyError: _PICKERS_RAISING_KEY_ERROR,
    IndexError: _PICKERS_RAISING_INDEX_ERROR,
}


class ErrorKind(IntEnum):
    """What an exception says about the function that raised it."""

    # It raised NotImplementedError, as a template does until the student fills it in.
    NOT_WRITTEN = auto()
    # It seems to have picked an item where there was none, as in `random.choice([])`.
    NOTHING_TO_PICK = auto()
    # It called a reference solution or the engine, or a function that the exercise forbids.
    BORROWED = auto()
    # It asked for input when there was none left to give.
    WANTS_INPUT = auto()
    EXITED = auto()
    OUT_OF_TIME = auto()
    OTHER = auto()


class CallError(Exception):
    """Stands in for the answer of a call that failed. It is passed to the tests for mistakes."""

    def __init__(self, message: str, kind: ErrorKind) -> None:
        super().__init__(message)
        self.kind = kind


def classify_error(error: BaseException, student_files: Container[str]) -> ErrorKind:
    """Return the kind of an exception that was raised in or below the student's code.

    NOTHING_TO_PICK is a hint and not a certainty.
    `student_files` has the file names that the student's code was compiled under.
    """
    if isinstance(error, NotImplementedError):
        return ErrorKind.NOT_WRITTEN
    if isinstance(error, Borrowed | EngineRefused):
        return ErrorKind.BORROWED
    if isinstance(error, InputRequested):
        return ErrorKind.WANTS_INPUT
    if isinstance(error, SystemExit):
        return ErrorKind.EXITED
    # These classes have many other causes, so the line that failed must also pick something.
    for error_class, pickers in _PICKERS_BY_ERROR.items():
        if isinstance(error, error_class) and pickers & _names_at_failure(error, student_files):
            return ErrorKind.NOTHING_TO_PICK
    return ErrorKind.OTHER


def _names_at_failure(error: BaseException, student_files: Container[str]) -> set[str]:
    """Return the names and numbers on the student's last line of a traceback, and later calls."""
    names: set[str] = set()
    for frame, line in traceback.walk_tb(error.__traceback__):
        code = frame.f_code
        if code.co_filename in student_files:
            # The bytecode is read because the source text is not always at hand.
            names = {
                str(instruction.argval)
                for instruction in dis.get_instructions(code)
                if instruction.opname.startswith(_LOADS)
                and instruction.positions
                and instruction.positions.lineno == line
            }
        else:
            names.add(code.co_name)
    return names
