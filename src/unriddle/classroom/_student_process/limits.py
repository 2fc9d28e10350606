"""What a student's code is allowed, and how the end of its process is explained."""

import signal
from dataclasses import dataclass

from unriddle.classroom._sandbox.settings import Ending
from unriddle.classroom._student_process.failures import DISK_LIMIT_MESSAGE
from unriddle.util.errors import BadOption, check_number
from unriddle.util.limits import MAX_MOVES

_MAX_SECONDS = 24 * 60 * 60
_MIN_MEGABYTES = 128
_MAX_MEGABYTES = 2**20
# A shell reports a program that a signal ended as having exited with this plus the signal's number.
_SHELL_SIGNAL_BASE = 128


@dataclass(frozen=True)
class Limits:
    """What a student's code is allowed. A value that is out of range raises BadOption."""

    # The time by the clock for one game, or the processor time for one call of a checked function.
    seconds: float = 10
    # The memory of all its processes.
    megabytes: int = 1024
    # The number of guesses in one game.
    turns: int = 100
    # Whether printing loses a game, as does a FoCdle guess with other characters than the game's.
    strict: bool = False

    def __post_init__(self) -> None:
        if not 0 < self.seconds <= _MAX_SECONDS:
            raise BadOption(
                f"the time limit must be over 0 and at most {_MAX_SECONDS:,}, not {self.seconds}"
            )
        check_number("the memory limit", self.megabytes, _MIN_MEGABYTES, _MAX_MEGABYTES)
        check_number("the guess limit", self.turns, 1, MAX_MOVES)


class ProcessDied(Exception):
    """A student's process ended, or was killed, before it answered a request."""

    def __init__(self, reason: str, cause: str, location: str = "") -> None:
        """Describe the death. `location` is empty, or has the form " (line 3)"."""
        super().__init__(cause + location)
        # One of "timed out", "out of memory", "crashed" and "exited".
        self.reason = reason
        self.has_location = bool(location)


def explain_ending(ending: Ending, timed_out: bool, limits: Limits, location: str) -> ProcessDied:
    """Return the error for a process that ended so. `location` is empty, or like " (line 3)"."""
    too_large = getattr(signal, "SIGXFSZ", None)
    if ending.limit_passed == "memory":
        return ProcessDied("out of memory", "passed the memory limit")
    if ending.limit_passed == "processes":
        return ProcessDied("crashed", "passed the limit on processes and threads")
    if ending.limit_passed or too_large in (-ending.status, ending.status - _SHELL_SIGNAL_BASE):
        return ProcessDied("crashed", DISK_LIMIT_MESSAGE)
    if timed_out:
        return ProcessDied("timed out", f"passed the time limit of {limits.seconds:g} s", location)
    if ending.status < 0:
        cause = f"its process was ended by signal {-ending.status}"
        return ProcessDied("crashed", cause, location)
    return ProcessDied("exited", f"its process ended with status {ending.status}", location)
