"""Calls a student's function on a list of inputs, and records what it did as plain data.

Nothing is judged here, because this code runs beside the student's and must not know the right
answers. `_judging` compares the records with what was expected.

*Plain* data has only built-in types and is of limited size, so it is safe to send and compare.
MAX_ITEMS limits the items of its collections. A `Watchdog` raises TimeLimitExceeded in code that
has used up its processor time.
"""

import pickle
import random
import sys
import time
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import islice
from types import FrameType
from typing import Any, NamedTuple

from unriddle.classroom import focdle, markposition
from unriddle.classroom._student_process.console import Screen, using_console
from unriddle.classroom._student_process.error_kinds import ErrorKind, classify_error
from unriddle.classroom._student_process.failures import explain_failure
from unriddle.classroom._student_process.fair_play import (
    barring,
    functions_named,
    references_except,
)
from unriddle.classroom._student_process.plain_data import MAX_ITEMS, to_plain, to_plain_with_size
from unriddle.classroom._student_process.protocol import CallRecord, CallRequest, CallRules, Event
from unriddle.classroom._student_process.watchdog import (
    InputRequested,
    TimeLimitExceeded,
    Watchdog,
)

# All the calls of a function together may take this many times as long as one call may.
TOTAL_TIME_FACTOR = 20
# A dialogue in which a stand-in is called this often is taken to be endless.
_MAX_EVENTS = 1000


class Subject(NamedTuple):
    """A student's function, with what is known of the code around it."""

    function: Callable[..., object]
    # How messages name each of the student's files, by the name that it was compiled under.
    places: Mapping[str, str]
    # The global variables of those files.
    namespaces: Sequence[dict[str, Any]]


def record_calls(
    subject: Subject,
    rules: CallRules,
    requests: Sequence[CallRequest],
    seconds: float,
    seed: int,
    announce: Callable[[str], None] = lambda label: None,
) -> list[CallRecord]:
    """Call the function on each input in turn, and return a record for each.

    There are fewer records than requests after a fatal error, or once the answers are very long.

    Each call may use `seconds` of processor time. `random` is seeded from `seed` and the input, so
    that the same work always gets the same result. Before each call, `announce` is given the index
    of the input, so that a crash of the whole process can be traced to it.
    """
    # Students' Mastermind code may keep marks in this helper module. Clear any that are left over.
    markposition.reset_all_to_not_counted()
    records: list[CallRecord] = []
    watchdog = Watchdog(seconds, subject.places)
    total_seconds = TOTAL_TIME_FACTOR * seconds
    started = time.process_time()
    deadline = started + total_seconds
    most_draws = max((request.draws for request in requests), default=0)
    barred = references_except(rules.helpers)
    barred |= functions_named(rules.forbidden, [*subject.namespaces, vars(focdle)])

    def before_call() -> float:
        announce(str(len(records)))
        now = watchdog.restart()
        if now > deadline:
            raise TimeoutError(f"its calls took over {total_seconds:g} s in all")
        return now

    # Extra draws may use only the first half of the time for all the calls.
    session = _Session(subject, rules, seed, seconds, deadline - total_seconds / 2, before_call)
    try:
        with barring(barred), watchdog:
            for request in requests:
                # Watch for `random.seed` only on the inputs that are called most often.
                records.append(_Recorder(session, request, request.draws == most_draws).record())
                if records[-1].fatal:
                    break
        if len(requests) == 1:
            records[0] = records[0]._replace(seconds=time.process_time() - started)
    except TimeLimitExceeded:
        # Time may run out just after the last call. The error then replaces that call's record.
        del records[len(requests) - 1 :]
        records.append(CallRecord([], watchdog.message, ErrorKind.OUT_OF_TIME, fatal=True))
    # Answers are copied only now. So if a later call overwrites an earlier answer, that is seen,
    # just as a game that kept the answer would see it.
    return _with_plain_answers(records)


def _with_plain_answers(records: list[CallRecord]) -> list[CallRecord]:
    """Replace the records' answers by plain copies, and return the records up to MAX_ITEMS."""
    total_items = 0
    for count, record in enumerate(records, 1):
        for index, answer in enumerate(record.answers):
            record.answers[index], size = to_plain_with_size(answer)
            total_items += size
        total_items += sum(map(len, record.printed))
        if total_items > MAX_ITEMS:
            return records[:count]
    return records


class _Session(NamedTuple):
    """What all the calls of one `record_calls` share."""

    subject: Subject
    rules: CallRules
    seed: int
    # The extra draws of an input stop after this long, or at this processor time.
    extra_seconds: float
    extra_deadline: float
    # It returns the processor time.
    before_call: Callable[[], float]


class _Recorder:
    """Makes all the calls that one request asks for, each with a fresh copy of the arguments."""

    def __init__(self, session: _Session, request: CallRequest, detect_seeding: bool) -> None:
        self._session = session
        self._subject = session.subject
        self._request = request
        self._detect_seeding = detect_seeding
        has_screen = session.rules.records_printing or request.typed is not None
        self._screen = Screen() if has_screen else None
        self._lines_to_type = iter(request.typed or ())
        self._answers: list[Any] = []
        self._printed: list[str] = []
        self._events: list[Event] = []
        self._changed_arguments = None
        self._called_seed = False

    def record(self) -> CallRecord:
        """Make the calls, and return the record."""
        message, kind, is_fatal = "", ErrorKind.OTHER, False
        try:
            if self._screen:
                keyboard = None if self._request.typed is None else self._type_line
                with using_console(self._screen, keyboard), self._using_stand_ins():
                    self._make_calls()
            else:
                self._make_calls()
        except (TimeLimitExceeded, KeyboardInterrupt):
            raise
        except BaseException as error:
            function, places, _ = self._subject
            message, kind = explain_failure(places, error, function), classify_error(error, places)
            is_fatal = isinstance(error, MemoryError | TimeoutError | RecursionError)
            is_fatal |= kind is ErrorKind.BORROWED
        if self._request.typed is not None:
            self._note_printing()
        return CallRecord(
            self._answers,
            message,
            kind,
            is_fatal,
            self._changed_arguments,
            self._called_seed,
            tuple(self._printed),
            tuple(self._events),
        )

    def _make_calls(self) -> None:
        session, request = self._session, self._request
        pickled_arguments = pickle.dumps(request.arguments)
        random.seed(zlib.crc32(pickled_arguments, session.seed))
        extra_deadline = session.extra_deadline
        for draw in range(request.draws + request.extra_draws):
            arguments = pickle.loads(pickled_arguments)
            now = session.before_call()
            if draw == 0:
                extra_deadline = min(extra_deadline, now + session.extra_seconds)
            if draw >= request.draws and now > extra_deadline:
                break
            # Profiling is slow, so only the second call is watched: the first may be busy filling a
            # cache. A function that is called once for each input is never watched.
            answer = self._call(arguments, is_watched=self._detect_seeding and draw == 1)
            self._answers.append(arguments if session.rules.in_place else answer)
            if self._screen and request.typed is None:
                self._printed.append(self._screen.take())
            if not session.rules.in_place and arguments != request.arguments:
                self._changed_arguments = to_plain(arguments)

    def _call(self, arguments: Sequence[object], is_watched: bool) -> object:
        """Return the function's answer. If it `is_watched`, note any call of `random.seed`."""
        previous_profiler = sys.getprofile()
        if is_watched:
            sys.setprofile(self._notice_seeding)
        try:
            answer = self._subject.function(*arguments)
            return list(islice(answer, MAX_ITEMS)) if isinstance(answer, Iterator) else answer
        finally:
            if is_watched:
                sys.setprofile(previous_profiler)

    def _notice_seeding(self, frame: FrameType, event: str, _: object) -> None:
        if event == "call" and frame.f_code is random.Random.seed.__code__:
            # Seeding a generator of one's own is harmless. Only the module's shared one counts.
            shared_generator = random.seed.__self__  # type: ignore[attr-defined]
            self._called_seed |= frame.f_locals["self"] is shared_generator

    def _note_printing(self) -> None:
        """Add what has been printed since the last event to the dialogue."""
        if self._screen and (text := self._screen.take()):
            self._events.append(Event("printed", text))

    def _type_line(self) -> str:
        self._note_printing()
        line = next(self._lines_to_type, None)
        if line is None:
            raise InputRequested
        self._events.append(Event("typed", line))
        return line

    @contextmanager
    def _using_stand_ins(self) -> Iterator[None]:
        """Replace those of the student's functions that the request names, in the `with` block."""
        stand_ins = self._request.stand_ins or {}
        replacements = {name: self._stand_in(name, answers) for name, answers in stand_ins.items()}
        originals = [
            (namespace, {name: namespace[name] for name in stand_ins if name in namespace})
            for namespace in self._subject.namespaces
        ]
        try:
            for namespace, _ in originals:
                namespace.update(replacements)
            yield
        finally:
            for namespace, functions in originals:
                for name in stand_ins:
                    namespace.pop(name, None)
                namespace.update(functions)

    def _stand_in(self, name: str, answers: tuple[Any, ...]) -> Callable[..., object]:
        """Return a function that notes its calls, and gives these answers, the last for ever."""
        waiting = list(answers)

        def stand_in(*arguments: object, **keywords: object) -> object:
            self._note_printing()
            if len(self._events) >= _MAX_EVENTS:
                raise InputRequested
            self._events.append(Event("called", name, to_plain((*arguments, *keywords.values()))))
            return waiting.pop(0) if len(waiting) > 1 else waiting[0]

        return stand_in
