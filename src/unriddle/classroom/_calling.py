"""Calls a student's function, and records what it did as plain data."""

import math
import pickle
import random
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from itertools import islice
from numbers import Integral
from types import FrameType
from typing import Any, NamedTuple

from unriddle.classroom import markposition
from unriddle.classroom._watching import Overdue, Prompted, Stopwatch
from unriddle.util.scripts import failure_in

# The arguments of a call, and how often to make it.
Question = tuple[tuple[Any, ...], int]

# All the calls of a function together may take this many times as long as one.
LONGEST_IN_ALL = 20
_MOST_ITEMS = 100_000
_DEEPEST = 20


class Unplain(NamedTuple):
    """Stands for an object that is no number, text or collection of them."""

    text: str
    truth: bool

    def __repr__(self) -> str:
        return self.text

    def __bool__(self) -> bool:
        return self.truth


class Conduct(NamedTuple):
    """What a function did with one input."""

    answers: list[Any]
    # What cut the calls short, with its line, and whether more calls would be of no use.
    error: str = ""
    fatal: bool = False
    # The arguments afterwards, if they changed.
    changed: Any = None
    seeded: bool = False


def call_each(
    function: Callable[..., object],
    questions: Sequence[Question],
    seconds: float,
    places: Mapping[str, str],
    announce: Callable[[str], None] = lambda label: None,
) -> list[Conduct]:
    """It stops after a fatal error, or once the answers are very long.

    `announce` is told the number of the input before each call.
    """
    markposition.reset_all_to_not_counted()
    done: list[Conduct] = []
    stopwatch, latest = Stopwatch(seconds, places), time.process_time() + LONGEST_IN_ALL * seconds

    most = max((draws for _, draws in questions), default=0)

    def before_call() -> None:
        announce(str(len(done)))
        stopwatch.restart()
        if time.process_time() > latest:
            raise TimeoutError(f"its calls took over {LONGEST_IN_ALL * seconds:g} s in all")

    try:
        with stopwatch:
            for arguments, draws in questions:
                done.append(_call(function, arguments, draws, draws == most, places, before_call))
                if done[-1].fatal:
                    break
    except Overdue:
        done[len(questions) - 1 :] = []  # Time may run out just after the last call.
        done.append(Conduct([], stopwatch.verdict, fatal=True))
    # Only now, so that an answer that a later call overwrites is seen as a game would see it.
    conducts, room = [], _MOST_ITEMS
    for conduct in done:
        sized = [_plain_and_size(answer) for answer in conduct.answers]
        conducts.append(conduct._replace(answers=[answer for answer, _ in sized]))
        if (room := room - sum(size for _, size in sized)) < 0:
            break
    return conducts


def _call(
    function: Callable[..., object],
    arguments: tuple[Any, ...],
    draws: int,
    watched: bool,
    places: Mapping[str, str],
    before_call: Callable[[], None],
) -> Conduct:
    answers, changed, seeded = [], None, False

    def notice_seeding(frame: FrameType, event: str, _: object) -> None:
        nonlocal seeded
        if event == "call" and frame.f_code is random.Random.seed.__code__:
            seeded |= frame.f_locals["self"] is random.seed.__self__  # type: ignore[attr-defined]

    random.seed(repr(arguments))
    packed, profiler = pickle.dumps(arguments), sys.getprofile()
    try:
        for draw in range(draws):
            given = pickle.loads(packed)
            before_call()
            # Watching is slow, so it is for one call, and not the first, which may build tables.
            if watching := watched and draw == 1:
                sys.setprofile(notice_seeding)
            try:
                answer = function(*given)
                lazy = isinstance(answer, Iterator)
                answers.append(list(islice(answer, _MOST_ITEMS)) if lazy else answer)  # type: ignore[call-overload]
            finally:
                if watching:
                    sys.setprofile(profiler)
            if given != arguments:
                changed = plain(given)
    except (Overdue, KeyboardInterrupt):
        raise
    except BaseException as error:
        said = failure_in(places, error, function)
        if isinstance(error, Prompted):
            said = said.replace("Prompted", "asks for input, where it should use its arguments")
        return Conduct(
            answers, said, isinstance(error, MemoryError | TimeoutError | RecursionError)
        )
    return Conduct(answers, changed=changed, seeded=seeded)


def plain(value: Any) -> Any:
    """The value in built-in types alone, cut short if it is huge, and the same in every run."""
    return _plain_and_size(value)[0]


def _plain_and_size(value: Any) -> tuple[Any, int]:
    room = _MOST_ITEMS

    def items(values: Iterable[Any], depth: int) -> list[Any]:
        nonlocal room
        taken = list(islice(values, max(room, 0) if depth < _DEEPEST else 0))
        room -= len(taken)
        return [convert(each, depth + 1) for each in taken]

    def convert(value: Any, depth: int) -> Any:
        if isinstance(value, str):
            return str.__getitem__(value, slice(_MOST_ITEMS))
        if value is None or isinstance(value, bool):
            return value
        if isinstance(value, int | Integral) and abs(int(value)) < 10**100:
            return int(value)
        if isinstance(value, float) and math.isfinite(value):
            return float(value)
        if isinstance(value, tuple):
            return tuple(items(value, depth))
        if isinstance(value, list | range | Sequence):
            return items(value, depth)
        if isinstance(value, Mapping):
            return dict(items(value.items(), depth))
        if isinstance(value, Set):
            return set(items(value, depth))
        if type(value).__module__ == "numpy":
            return convert(value.tolist(), depth)
        return Unplain(f"<{type(value).__name__}>", bool(value))

    try:
        return convert(value, 0), _MOST_ITEMS - room
    except Exception:
        return Unplain(f"<{type(value).__name__}>", True), 0
