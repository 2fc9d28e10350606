"""Defines `Task`, which says how one function of a programming exercise is to be judged.

For example, `Task(count_cows, [("123", "321"), ("123", "145")])` asks that a student's `count_cows`
gives the same answers as the teacher's on these two inputs.
"""

import io
import random
from collections.abc import Callable, Iterable, Sequence
from contextlib import redirect_stdout
from copy import deepcopy
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from unriddle.classroom._student_process.calling import CallRequest
from unriddle.classroom._student_process.plain_data import to_plain
from unriddle.util.errors import BadOption, quoted

# It is called as `test(got, *arguments)`, where `got` is what the student's function gave.
_Test = Callable[..., object]


class Case(NamedTuple):
    """One input of a task, with what the teacher's reference function does with it."""

    arguments: tuple[Any, ...]
    # How many times the student's function is called with these arguments.
    draws: int
    # What the reference returns, copied into built-in types by `to_plain`, as students' answers
    # are.
    answer: Any
    # The arguments after the reference has run. They differ only if it changes them in place.
    arguments_after: Any

    @property
    def request(self) -> CallRequest:
        """The part of the case that a student's process may be told."""
        return CallRequest(self.arguments, self.draws)


@dataclass(frozen=True)
class Task:
    """One function that students must write, and how it is judged.

    Attributes:
        reference: A right function. The students' function must have its name. If it changes its
            arguments, those are judged and not its answer.
        inputs: A tuple of arguments for each call.
        mistakes: A function `(got, *arguments)` for each common mistake, the most particular first.
            It says whether that mistake would give the wrong answer `got`, and its docstring is
            what the student reads. After an error, `got` is an `Exception`.
        allows: A function `(got, *arguments)` that says whether an answer is right. It is needed
            where other answers than the reference's are right too.
        draws: For a random function, the number of calls for each input, or a function of the
            arguments that gives that number.
        patterns: Like `mistakes`, but `got` is the list of all the answers to one input, and any
            that holds fails the function. A docstring of two paragraphs says first what was
            expected.
        otherwise: The inputs for a function that refuses the smallest of `inputs` as unrealistic.
    """

    reference: Callable[..., object]
    inputs: Iterable[tuple[Any, ...]]
    _: KW_ONLY
    mistakes: Sequence[_Test] = ()
    allows: _Test | None = None
    draws: int | Callable[..., int] = 1
    patterns: Sequence[_Test] = ()
    otherwise: Sequence[tuple[Any, ...]] = ()

    def __post_init__(self) -> None:
        for test in (*self.mistakes, *self.patterns):
            if not test.__doc__:
                raise BadOption(f"{test.__name__} needs a docstring that explains the mistake")
        if self._is_random and not self.allows:
            raise BadOption(f"{self._name} is random, so its task needs `allows`")

    # The rest is for this package's marking code. The underscores keep it out of teachers' sight.

    @property
    def _name(self) -> str:
        return self.reference.__name__

    @property
    def _is_random(self) -> bool:
        return self.draws != 1

    @cached_property
    def _fallback(self) -> "Task | None":
        """The same task on the inputs of `otherwise`, or None if there are none."""
        if not self.otherwise:
            return None
        return replace(self, inputs=self.otherwise, otherwise=())

    @cached_property
    def _works_in_place(self) -> bool:
        """Whether the reference changes its arguments, so that they are judged, not its answer."""
        return any(case.arguments_after != to_plain(case.arguments) for case in self._cases)

    @cached_property
    def _cases(self) -> list[Case]:
        """A case for each distinct input, shortest first, so the first to fail is the clearest."""
        by_text = {repr(arguments): arguments for arguments in self.inputs}
        if not by_text or not all(isinstance(arguments, tuple) for arguments in by_text.values()):
            raise BadOption(f"the inputs of {self._name} must be tuples of arguments, one or more")
        return [self._make_case(by_text[text]) for text in sorted(by_text, key=len)]

    def _make_case(self, arguments: tuple[Any, ...]) -> Case:
        """Run the reference on one input. Raise BadOption if the teacher's own code goes wrong."""
        working_copy = deepcopy(arguments)
        try:
            if self._is_random:
                random.seed(repr(arguments))  # So that the sample answer is the same in every run.
            with redirect_stdout(io.StringIO()):
                answer = to_plain(self.reference(*working_copy))
            draws = self.draws(*arguments) if callable(self.draws) else self.draws
            allowed = not self.allows or self.allows(answer, *arguments)
        except Exception as error:
            cause = f"{type(error).__name__}: {error}"
            raise BadOption(
                f"the task {self._name} fails on {quoted(arguments)}: {cause}"
            ) from None
        if not allowed:
            raise BadOption(f"{self._name} gives {quoted(answer)}, which its own task refuses")
        return Case(arguments, draws, answer, to_plain(working_copy))


def prepare_cases(tasks: Iterable[Task]) -> None:
    """Work out and cache the cases of these tasks. Call this before starting any threads.

    Running a reference seeds `random` and redirects standard output, which all threads share.
    """
    for task in tasks:
        _ = task._cases
        if task._fallback:
            _ = task._fallback._cases
