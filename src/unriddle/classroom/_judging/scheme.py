"""Runs a task's reference function, to work out the marking scheme for the students' functions.

A *case* is one input with the right answer to it. An *answer* is what a call returns. But if the
reference changes its arguments, the answer is the arguments after the call, and if it only prints,
the answer is what it prints.
"""

import io
import math
import random
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import redirect_stdout
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from itertools import islice
from typing import Any, NamedTuple

from unriddle.classroom._judging.spread import Spread, Traits, common_traits
from unriddle.classroom._judging.task import Task
from unriddle.classroom._student_process.plain_data import MAX_ITEMS, Placeholder, to_plain
from unriddle.classroom._student_process.protocol import CallRequest, CallRules
from unriddle.util.errors import BadOption, quoted

# The calls for each input of a reference that proves to be random, though its task does not say so.
_DEFAULT_DRAWS = 10
# A reference that uses `random` is taken to be random if this many calls do not all agree.
_CALLS_TO_SHOW_RANDOMNESS = 20
# The spread of answers is judged on at most this many inputs. It is on more if the task has no
# `allows`, since nothing else then tells a right answer from a wrong one.
_MAX_SPREAD_CASES = 8
_MAX_SPREAD_CASES_WITHOUT_ALLOWS = 24
# On each, a student's function and the reference are first called this often. That shows whether a
# closer look is needed, for which the reference is called more.
_FIRST_DRAWS = 350
_FIRST_REFERENCE_DRAWS, _CLOSER_REFERENCE_DRAWS = 2000, 8000
# A slow reference is called only for this long at a time.
_REFERENCE_SECONDS = 1
# The reference uses `random` and standard output, which all threads share.
_REFERENCE_LOCK = threading.Lock()


class Case(NamedTuple):
    """One input of a task, with what the reference does with it."""

    arguments: tuple[Any, ...]
    # How many times the student's function is called with these arguments.
    draws: int
    # The reference's answer, copied into built-in types by `to_plain`, as students' answers are.
    answer: Any
    # What the reference prints, as `tidy_printing` gives it.
    printed: str = ""
    # It gives the spread of the reference's random answers, if the students' must be spread
    # likewise. Its argument says whether this is for the closest look.
    spread: Callable[[bool], Spread] | None = None
    # Further calls, which serve only to show the spread.
    extra_draws: int = 0

    @property
    def request(self) -> CallRequest:
        """The part of the case that a student's process may be told."""
        return CallRequest(self.arguments, self.draws, self.extra_draws)


@dataclass(frozen=True)
class Scheme:
    """A task with its cases worked out, shortest first, so the first to fail is the clearest."""

    task: Task
    cases: list[Case]
    rules: CallRules
    is_random: bool
    # Whether the answer is what is printed.
    only_prints: bool
    # The same task on the inputs of `otherwise`, if there are any.
    fallback: "Scheme | None" = None

    @property
    def name(self) -> str:
        """The function's name."""
        return self.rules.name

    @cached_property
    def scale(self) -> float:
        """The size of the largest float in the right answers, or 1 if that is larger or is 0."""
        values = _values_in([case.answer for case in self.cases])
        return min(max((abs(each) for each in values if type(each) is float), default=0), 1) or 1


class _Run(NamedTuple):
    """All that one call of a reference did."""

    returned: Any
    arguments_after: Any
    has_changed_arguments: bool
    printed: str
    # Whether any call of its series drew from `random`. Only the last call says so.
    used_random: bool = False


def build_scheme(
    task: Task,
    rules: CallRules | None = None,
    traits: Traits = common_traits,
    spread_inputs: Sequence[tuple[Any, ...]] | None = None,
) -> Scheme:
    """Return the scheme of a task. Raise BadOption if the teacher's own code goes wrong.

    `rules` has the terms on which a student's function runs, and gains what the reference shows.
    `traits` and `spread_inputs` say what to count in random answers, and on which inputs. The
    task's own draws on those inputs must be enough for a first look.
    """
    name = task.reference.__name__
    by_text = {repr(arguments): arguments for arguments in task.inputs}
    if not by_text or not all(isinstance(arguments, tuple) for arguments in by_text.values()):
        raise BadOption(f"the inputs of {name} must be tuples of arguments, one or more")
    inputs = [by_text[text] for text in sorted(by_text, key=len)]

    runs = _run_reference(task, inputs)
    first_draws = 0
    if spread_inputs is None:
        first_draws = _FIRST_DRAWS
        most = _MAX_SPREAD_CASES if task.allows else _MAX_SPREAD_CASES_WITHOUT_ALLOWS
        spread_inputs = inputs[:: -math.ceil(len(inputs) / most)]
    # One call of a random reference may show nothing, as when a shuffle leaves the order as it was.
    series = []
    if runs[-1].used_random:
        series = [
            _run_reference(task, [each] * _CALLS_TO_SHOW_RANDOMNESS) for each in spread_inputs
        ]
    seen = [*runs, *(run for each in series for run in each)]
    in_place = any(run.has_changed_arguments for run in seen)
    prints = any(run.printed for run in seen)
    only_prints = prints and not in_place and all(run.returned is None for run in seen)

    def answer_of(run: _Run) -> Any:
        if only_prints:
            return run.printed
        return run.arguments_after if in_place else run.returned

    def more_answers(arguments: tuple[Any, ...], count: int) -> list[Any]:
        return list(map(answer_of, _run_reference(task, [arguments] * count, _REFERENCE_SECONDS)))

    def spread_of(arguments: tuple[Any, ...], is_closer_look: bool) -> Spread:
        count = _CLOSER_REFERENCE_DRAWS if is_closer_look else _FIRST_REFERENCE_DRAWS
        return Spread(more_answers(arguments, count), traits)

    varies = any(len({repr(answer_of(run)) for run in each}) > 1 for each in series)
    if varies and task.draws == 1 and not task.allows:
        task = replace(task, draws=_DEFAULT_DRAWS)
    is_random = task.draws != 1

    cases = []
    for arguments, run in zip(inputs, runs, strict=True):
        answer = answer_of(run)
        case = Case(arguments, _draws(task, arguments, answer), answer, run.printed)
        if is_random and task.spread and arguments in spread_inputs:
            spread = cache(partial(spread_of, arguments))
            case = case._replace(spread=spread, extra_draws=max(first_draws - case.draws, 0))
        cases.append(case)

    rules = (rules or CallRules(name))._replace(
        in_place=in_place,
        records_printing=prints,
        returns_text=all(isinstance(case.answer, str) for case in cases),
    )
    fallback = None
    if task.otherwise:
        fallback = build_scheme(replace(task, inputs=task.otherwise, otherwise=()), rules, traits)
    return Scheme(task, cases, rules, is_random, only_prints, fallback)


def tidy_printing(text: str) -> str:
    """Return printed text without the spaces at its line ends, and without outer blank lines."""
    return "\n".join(line.rstrip() for line in text.splitlines()).strip("\n")


def _run_reference(
    task: Task, inputs: Sequence[tuple[Any, ...]], seconds: float = math.inf
) -> list[_Run]:
    """Call the reference on each input, or on as many as fit in `seconds`.

    The same inputs always get the same random numbers, and the caller's own are not disturbed.
    """
    runs: list[_Run] = []
    with _REFERENCE_LOCK, redirect_stdout(io.StringIO()) as output:
        # A reference that asks for input must fail, and not wait.
        stdin, sys.stdin = sys.stdin, io.StringIO()
        deadline = time.monotonic() + seconds
        callers_state = random.getstate()
        random.seed(f"reference {inputs[0]!r}")
        first_state = random.getstate()
        try:
            for arguments in inputs:
                runs.append(_call_once(task, arguments, output))
                if time.monotonic() > deadline:
                    break
            runs[-1] = runs[-1]._replace(used_random=random.getstate() != first_state)
        finally:
            random.setstate(callers_state)
            sys.stdin = stdin
    return runs


def _call_once(task: Task, arguments: tuple[Any, ...], output: io.StringIO) -> _Run:
    # Copying takes longer than most references do, and simple values cannot be changed anyway.
    is_simple = {str, int, float}.issuperset(map(type, arguments))
    working_copy = arguments if is_simple else deepcopy(arguments)
    try:
        answer = task.reference(*working_copy)
        returned = to_plain(
            list(islice(answer, MAX_ITEMS)) if isinstance(answer, Iterator) else answer
        )
    except Exception as error:
        raise _task_failed(task, arguments, error) from None
    printed = ""
    if output.tell():
        printed = tidy_printing(output.getvalue())
        output.seek(0)
        output.truncate()
    arguments_after = arguments if is_simple else to_plain(working_copy)
    has_changed = not is_simple and arguments_after != to_plain(arguments)
    return _Run(returned, arguments_after, has_changed, printed)


def _draws(task: Task, arguments: tuple[Any, ...], answer: object) -> int:
    """Return the number of calls for one input, having checked that the task allows `answer`."""
    try:
        draws = task.draws(*arguments) if callable(task.draws) else task.draws
        allowed = not task.allows or task.allows(answer, *arguments)
    except Exception as error:
        raise _task_failed(task, arguments, error) from None
    name = task.reference.__name__
    for value in _values_in(answer):
        if isinstance(value, Placeholder) and not value.tells_value and not task.allows:
            raise BadOption(
                f"{name} gives {value!r}, which cannot be compared; return numbers, text, or "
                "lists, tuples, sets and dicts of those"
            )
    if not allowed:
        raise BadOption(f"{name} gives {quoted(answer)}, which its own task refuses")
    return draws


def _task_failed(task: Task, arguments: tuple[Any, ...], error: Exception) -> BadOption:
    cause = f"{type(error).__name__}: {error}"
    return BadOption(
        f"the task {task.reference.__name__} fails on {quoted(arguments)}: {cause}; a reference "
        "must answer every input, without raising an error or asking for input"
    )


def _values_in(answer: Any) -> Iterator[Any]:
    """Yield the single values of an answer, however deep they are in its collections."""
    if type(answer) in (list, tuple, set, dict):
        for item in answer.items() if type(answer) is dict else answer:
            yield from _values_in(item)
    else:
        yield answer
