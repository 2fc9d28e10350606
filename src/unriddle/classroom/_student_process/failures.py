"""Words an exception from a student's code, for the student to read."""

import errno
from collections.abc import Mapping

from unriddle.classroom._student_process.fair_play import EngineRefused
from unriddle.classroom._student_process.parsing import PYTHON_2_HINT
from unriddle.classroom._student_process.watchdog import Borrowed, InputRequested
from unriddle.util.errors import UnriddleError
from unriddle.util.user_scripts import describe_failure

DISK_LIMIT_MESSAGE = "passed the limit on what it may write to disk"
_PYTHON_2_NAMES = ("raw_input", "xrange", "unicode", "unichr", "basestring")


def explain_failure(places: Mapping[str, str], error: BaseException, called: object = None) -> str:
    """Return a short message about an error, with the last of the student's lines that led to it.

    `called` is the student's function that was called, if any.
    """
    message = ""
    if isinstance(error, InputRequested):
        message = "asks for input, where it should use its arguments"
    elif isinstance(error, Borrowed | EngineRefused):
        message = str(error)
    elif isinstance(error, NameError) and error.name in _PYTHON_2_NAMES:
        message = f"NameError: {PYTHON_2_HINT}, which has no {error.name}"
    elif isinstance(error, OSError) and error.errno == errno.EFBIG:
        message = DISK_LIMIT_MESSAGE
    if message:
        error = UnriddleError(message).with_traceback(error.__traceback__)
    return describe_failure(places, error, called)
