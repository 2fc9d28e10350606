"""Calls a student's function on a list of inputs, and records what it did as plain data.

Nothing is judged here, because this code runs beside the student's and must not know the right
answers. `_marking.judging` compares the records with what was expected.

*Plain* data has only built-in types and is of limited size, so it is safe to pickle and compare.
MAX_ITEMS limits the items of its collections. A `Watchdog` raises TimeLimitExceeded in code that
has used up its processor time.
"""

import pickle
import random
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice
from types import FrameType
from typing import Any, NamedTuple

from unriddle.classroom import markposition
from unriddle.classroom._student_process.error_kinds import ErrorKind, classify_error
from unriddle.classroom._student_process.plain_data import MAX_ITEMS, to_plain, to_plain_with_size
from unriddle.classroom._student_process.watchdog import (
    InputRequested,
    TimeLimitExceeded,
    Watchdog,
)
from unriddle.util.errors import UnriddleError
from unriddle.util.user_scripts import describe_failure

# All the calls of a function together may take this many times as long as one call may.
TOTAL_TIME_FACTOR = 20


class CallRequest(NamedTuple):
    """One input to try a function on."""

    arguments: tuple[Any, ...]
    # How many times to call it with these arguments. Only a random function needs more than one.
    draws: int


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


def record_calls(
    function: Callable[..., object],
    requests: Sequence[CallRequest],
    seconds: float,
    places: Mapping[str, str],
    announce: Callable[[str], None] = lambda label: None,
) -> list[CallRecord]:
    """Call the function on each input in turn, and return a record for each.

    There are fewer records than requests after a fatal error, or once the answers are very long.

    Each call may use `seconds` of processor time. `places` has the student's file names as keys,
    and is used to give errors a line. Before each call, `announce` is given the index of the input,
    so that a crash of the whole process can be traced to it.
    """
    # Students' Mastermind code may keep marks in this helper module. Clear any that are left over.
    markposition.reset_all_to_not_counted()
    records: list[CallRecord] = []
    watchdog = Watchdog(seconds, places)
    total_seconds = TOTAL_TIME_FACTOR * seconds
    deadline = time.process_time() + total_seconds
    most_draws = max((request.draws for request in requests), default=0)

    def before_call() -> None:
        announce(str(len(records)))
        watchdog.restart()
        if time.process_time() > deadline:
            raise TimeoutError(f"its calls took over {total_seconds:g} s in all")

    try:
        with watchdog:
            for request in requests:
                # Watch for `random.seed` only on the inputs that are called most often.
                detect_seeding = request.draws == most_draws
                records.append(
                    _record_input(function, request, detect_seeding, places, before_call)
                )
                if records[-1].fatal:
                    break
    except TimeLimitExceeded:
        # Time may run out just after the last call. The error then replaces that call's record.
        del records[len(requests) - 1 :]
        records.append(CallRecord([], watchdog.message, fatal=True))
    # Answers are copied only now. So if a later call overwrites an earlier answer, that is seen,
    # just as a game that kept the answer would see it.
    return _with_plain_answers(records)


def _with_plain_answers(records: list[CallRecord]) -> list[CallRecord]:
    """Return the records with plain copies of their answers, ending once those pass MAX_ITEMS."""
    plain_records = []
    total_items = 0
    for record in records:
        answers = []
        for answer in record.answers:
            copy, size = to_plain_with_size(answer)
            answers.append(copy)
            total_items += size
        plain_records.append(record._replace(answers=answers))
        if total_items > MAX_ITEMS:
            break
    return plain_records


def _record_input(
    function: Callable[..., object],
    request: CallRequest,
    detect_seeding: bool,
    places: Mapping[str, str],
    before_call: Callable[[], None],
) -> CallRecord:
    """Make all the calls that one request asks for, each with a fresh copy of the arguments."""
    answers: list[Any] = []
    changed_arguments = None
    called_seed = False

    def notice_seeding(frame: FrameType, event: str, _: object) -> None:
        nonlocal called_seed
        if event == "call" and frame.f_code is random.Random.seed.__code__:
            # Seeding a generator of one's own is harmless. Only the module's shared one counts.
            shared_generator = random.seed.__self__  # type: ignore[attr-defined]
            called_seed |= frame.f_locals["self"] is shared_generator

    random.seed(repr(request.arguments))  # So that the same work always gets the same result.
    pickled_arguments = pickle.dumps(request.arguments)
    previous_profiler = sys.getprofile()
    try:
        for draw in range(request.draws):
            arguments = pickle.loads(pickled_arguments)
            before_call()
            # Profiling is slow, so only the second call is watched: the first may be busy filling a
            # cache. A function that is called once for each input is never watched.
            profiling = detect_seeding and draw == 1
            if profiling:
                sys.setprofile(notice_seeding)
            try:
                answer = function(*arguments)
                if isinstance(answer, Iterator):
                    answer = list(islice(answer, MAX_ITEMS))
                answers.append(answer)
            finally:
                if profiling:
                    sys.setprofile(previous_profiler)
            if arguments != request.arguments:
                changed_arguments = to_plain(arguments)
    except (TimeLimitExceeded, KeyboardInterrupt):
        raise
    except BaseException as error:
        return CallRecord(
            answers,
            _describe_error(error, function, places),
            classify_error(error, places),
            fatal=isinstance(error, MemoryError | TimeoutError | RecursionError),
        )
    return CallRecord(answers, changed_arguments=changed_arguments, called_seed=called_seed)


def _describe_error(
    error: BaseException, function: Callable[..., object], places: Mapping[str, str]
) -> str:
    """Return a message for the student about an error in their function, with its line."""
    if isinstance(error, InputRequested):
        explained = UnriddleError("asks for input, where it should use its arguments")
        error = explained.with_traceback(error.__traceback__)
    return describe_failure(places, error, function)
