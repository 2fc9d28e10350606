"""Sorts the exceptions from a student's function into the few kinds that marking tells apart.

The exception itself stays in the student's process. Only its kind and a message are passed on. The
kind depends on the exception's class and on where it was raised, never on its wording, which
changes between versions of Python.
"""

import dis
import traceback
from collections.abc import Container
from enum import Enum, auto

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


class ErrorKind(Enum):
    """What an exception says about the function that raised it."""

    # It raised NotImplementedError, as a template does until the student fills it in.
    NOT_WRITTEN = auto()
    # It seems to have picked an item where there was none, as in `random.choice([])`.
    NOTHING_TO_PICK = auto()
    OTHER = auto()


class CallError(Exception):
    """Stands in for the answer of a call that failed. It is passed to the tests for mistakes."""

    def __init__(self, message: str, kind: ErrorKind) -> None:
        super().__init__(message)
        self.kind = kind


def classify_error(error: BaseException, student_files: Container[str]) -> ErrorKind:
    """Return the kind of an exception that was raised in or below the student's code.

    Any IndexError counts as NOTHING_TO_PICK, so that kind is a hint and not a certainty.
    `student_files` has the file names that the student's code was compiled under.
    """
    if isinstance(error, NotImplementedError):
        return ErrorKind.NOT_WRITTEN
    if isinstance(error, IndexError):
        return ErrorKind.NOTHING_TO_PICK
    # These two classes have many other causes, so the line that failed must also pick something.
    if isinstance(error, ValueError | KeyError):
        is_key_error = isinstance(error, KeyError)
        pickers = _PICKERS_RAISING_KEY_ERROR if is_key_error else _PICKERS_RAISING_VALUE_ERROR
        if pickers & _names_at_failure(error, student_files):
            return ErrorKind.NOTHING_TO_PICK
    return ErrorKind.OTHER


def _names_at_failure(error: BaseException, student_files: Container[str]) -> set[str]:
    """Return the names on the student's last line in a traceback, and the functions below it."""
    names: set[str] = set()
    for frame, line in traceback.walk_tb(error.__traceback__):
        code = frame.f_code
        if code.co_filename in student_files:
            # The bytecode is read because the source text is not always at hand.
            names = {
                instruction.argval
                for instruction in dis.get_instructions(code)
                if instruction.opcode in dis.hasname
                and instruction.positions
                and instruction.positions.lineno == line
            }
        else:
            names.add(code.co_name)
    return names
