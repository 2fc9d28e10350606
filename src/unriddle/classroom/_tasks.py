"""An exercise: the functions that it asks for, and how each is judged."""

import importlib
import io
import random
from collections.abc import Callable, Iterable, Sequence
from contextlib import redirect_stdout
from copy import deepcopy
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from unriddle.classroom._calling import Question, plain
from unriddle.util.errors import BadFile, BadOption, quoted
from unriddle.util.files import FilePath
from unriddle.util.scripts import run_file
from unriddle.util.text import listed

EXERCISES = ("focdle", "mastermind", "wordmath")

_Test = Callable[..., object]


class Case(NamedTuple):
    arguments: tuple[Any, ...]
    draws: int
    # What the reference returns, and its arguments afterwards.
    answer: Any
    after: Any

    @property
    def question(self) -> Question:
        return self.arguments, self.draws


@dataclass(frozen=True)
class Task:
    """One function that students write, under the name of `reference`.

    `inputs` has a tuple of arguments for each call. `allows(got, *arguments)` says whether an
    answer is right, where that is not just the reference's. Each of `mistakes` takes the same, and
    says whether a wrong answer is what that mistake gives; its docstring explains it.

    A random function is called `draws` times for each input, or `draws(*arguments)` times. Each of
    `patterns` takes the list of answers in place of one, and says whether it shows that mistake.

    `otherwise` has the inputs for a function that refuses the smallest of `inputs` as unrealistic.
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
        if self._random and not self.allows:
            raise BadOption(f"{self._name} is random, so its task needs `allows`")

    @property
    def _name(self) -> str:
        return self.reference.__name__

    @property
    def _random(self) -> bool:
        return self.draws != 1

    @cached_property
    def _instead(self) -> "Task | None":
        return replace(self, inputs=self.otherwise, otherwise=()) if self.otherwise else None

    @cached_property
    def _in_place(self) -> bool:
        """Then it is the arguments that are judged, not what is returned."""
        return any(case.after != plain(case.arguments) for case in self._cases)

    @cached_property
    def _cases(self) -> list[Case]:
        """Smallest first, so that the first failure is the best example."""
        inputs = {repr(arguments): arguments for arguments in self.inputs}
        if not inputs or not all(isinstance(each, tuple) for each in inputs.values()):
            raise BadOption(f"the inputs of {self._name} must be tuples of arguments, one or more")
        return [self._case(inputs[text]) for text in sorted(inputs, key=len)]

    def _case(self, arguments: tuple[Any, ...]) -> Case:
        given = deepcopy(arguments)
        try:
            if self._random:
                random.seed(repr(arguments))
            with redirect_stdout(io.StringIO()):
                answer = plain(self.reference(*given))
            draws = self.draws(*arguments) if callable(self.draws) else self.draws
            allowed = not self.allows or self.allows(answer, *arguments)
        except Exception as error:
            cause = f"{type(error).__name__}: {error}"
            raise BadOption(
                f"the task {self._name} fails on {quoted(arguments)}: {cause}"
            ) from None
        if not allowed:
            raise BadOption(f"{self._name} gives {quoted(answer)}, which its own task refuses")
        return Case(arguments, draws, answer, plain(given))


def tasks_of(exercise: FilePath) -> dict[str, Task]:
    """From a built-in exercise's name, or a file that lists its own as TASKS."""
    name = str(exercise)
    if name.lower() in EXERCISES:
        tasks = importlib.import_module(f"unriddle.classroom._exercises.{name.lower()}").TASKS
    elif name.lower().endswith(".py"):
        tasks = run_file(name, "unriddle_exercise").get("TASKS")
    else:
        raise BadOption(
            f"{quoted(name)} is no exercise: use {listed([*EXERCISES, 'FILE.py'], 'or')}"
        )
    if not (isinstance(tasks, list | tuple) and tasks and all(isinstance(t, Task) for t in tasks)):
        raise BadFile(f"{quoted(name, 200)} is no exercise: it needs TASKS, a list of Task")
    return {task._name: task for task in tasks}


def prepare(tasks: Iterable[Task]) -> None:
    """Runs the references now. They seed `random` and are kept from printing, so no thread may."""
    for task in tasks:
        _ = task._cases, task._instead and task._instead._cases
