"""The data that passes between the teacher's command (`client`) and a student's process (`runner`).

The first request is a `Setup`, which is answered with None. Each later one is a tuple of the name
of a `Runner` method and its arguments, which is answered with what that method returns. `wire` says
how they are written.

A process that dies cannot answer, so it also keeps three files for the client to read afterwards.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal, NamedTuple

from unriddle.classroom._student_process.error_kinds import ErrorKind
from unriddle.classroom._submissions.model import Submission

# The names under which a student's solver is looked for, in order. The last two are those of the
# FoCdle exercise.
FOCDLE_PLAYER_NAMES = ("create_better_guess", "create_guess")
PLAYER_NAMES = ("player", *FOCDLE_PLAYER_NAMES)

# The reference functions that do some part of a game's work, and do not choose a good guess.
HELPER_FUNCTIONS = frozenset(
    {"all_green", "create_guess", "create_secret", "passes_restrictions", "set_colors"}
    | {"get_code", "get_feedback", "valid_code"}
)

# The files beside the student's folder. The first says what is about to run. The others get a
# traceback if the process crashes, or ends itself for taking too long. The client fills all three
# with this many zero bytes, so that writing to them needs no room on the disk.
STEP_FILE, CRASH_FILE, TIMEOUT_FILE = "step", "crash", "timeout"
TRACE_FILE_BYTES = 4096


class GameRecipe(NamedTuple):
    """What is needed to build a game again in another process."""

    # A built-in game's name, or FILE.py:NAME.
    address: str
    options: Mapping[str, int | str]


class Setup(NamedTuple):
    """All that a student's process is told as it starts."""

    submission: Submission
    # The folder that holds the copy of the student's files.
    folder: Path
    # The processor time for each top-level statement, and for each call of a checked function.
    seconds: float
    # The top-level statements that ended an earlier process, which must not run again. Each is
    # known by a label such as " (hw.py, line 3)".
    skip: list[str]
    # What `random` is seeded with as the files load.
    seed: int


class Unavailable(NamedTuple):
    """Why one of the functions to be checked cannot be called."""

    status: Literal["missing", "error"]
    # An error message or a hint. It may be empty.
    message: str


class Loaded(NamedTuple):
    """What came of running a student's files."""

    unavailable: dict[str, Unavailable]
    # The errors of top-level statements.
    errors: list[str]
    # Other remarks for the student.
    notes: list[str]
    ran_out_of_time: bool
    # For each function that was found, the others of the exercise that its code names.
    uses: dict[str, list[str]]


class CallRules(NamedTuple):
    """Which function to call, and the terms on which it runs."""

    name: str
    # The reference functions that it may call.
    helpers: frozenset[str] = frozenset()
    # The functions that it may not call, whether the student's own or the reference's.
    forbidden: tuple[str, ...] = ()
    # Whether its answer is what it makes of its arguments, and not what it returns.
    in_place: bool = False
    # Whether what it prints is to be recorded.
    records_printing: bool = False
    # One call may take this many times the usual limit.
    time_factor: float = 1
    # Whether its answers are text. A program in another language writes those without quotes.
    returns_text: bool = False


class CallRequest(NamedTuple):
    """One input to try a function on."""

    arguments: tuple[Any, ...]
    # How many times to call it with these arguments. Only a random function needs more than one.
    draws: int = 1
    # More calls to make, as far as they fit in the time that one call is allowed.
    extra_draws: int = 0
    # The lines to type when it asks for input, or None if it should not ask.
    typed: tuple[str, ...] | None = None
    # In a dialogue, the student's functions to replace, each with the answers to give in turn.
    stand_ins: Mapping[str, tuple[Any, ...]] | None = None


class Event(NamedTuple):
    """One step of a dialogue."""

    kind: Literal["printed", "typed", "called"]
    # The text, or the name of the stand-in that was called.
    text: str
    arguments: tuple[Any, ...] = ()


class CallRecord(NamedTuple):
    """What a function did with one input."""

    # What each call returned.
    answers: list[Any]
    # What cut the calls short, with its line. It is empty if nothing did.
    error: str = ""
    error_kind: ErrorKind = ErrorKind.OTHER
    # Whether the error makes further calls useless, as running out of time or memory does.
    fatal: bool = False
    # The arguments after a call that changed them in place, or None if no call did.
    changed_arguments: Any = None
    # Whether the function was seen to call `random.seed`.
    called_seed: bool = False
    # What each call printed, if the rules ask for that.
    printed: tuple[str, ...] = ()
    # All that happened, in order, if the request had lines to type.
    dialogue: tuple[Event, ...] = ()
    # The processor time of the calls, if this was the only input.
    seconds: float = 0


class Turn(NamedTuple):
    """What a whole program did, from its start or from a line of input until it next stopped."""

    printed: str
    # Whether it has ended. Otherwise it is waiting for input.
    ended: bool
    # The error that ended it, with its line. It is empty if there was none.
    error: str = ""
    error_kind: ErrorKind = ErrorKind.OTHER
