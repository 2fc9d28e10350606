"""Defines `Exercise`, which is all that students are asked to write, and how it is marked.

An exercise is made of *parts*, each of which gets one verdict. A part is usually one function, and
is usually made from a `Task`.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

from unriddle.classroom._judging import functions
from unriddle.classroom._judging.scheme import Case, Scheme, build_scheme
from unriddle.classroom._judging.spread import Traits, common_traits
from unriddle.classroom._judging.student import Console, Student
from unriddle.classroom._judging.task import Task
from unriddle.classroom._programs.lines import can_be_asked
from unriddle.classroom._student_process.protocol import CallRules
from unriddle.views.marking import PROGRAM, Verdict


class Sample(NamedTuple):
    """A call with what should come of it, as data that a self-check can use without a solution."""

    arguments: tuple[Any, ...]
    # How the outcome is compared with `expected`:
    #   "equals", "truth", "same items"   the answer, exactly, as true or false, or in any order
    #   "matches"                         the answer, by a regular expression
    #   "becomes", "prints"               the arguments after the call, or what it prints
    #   "runs"                            not at all, as the call need only end without an error
    test: Literal["equals", "truth", "same items", "matches", "becomes", "prints", "runs"]
    expected: Any = None
    # The lines to type when it asks for input.
    typed: tuple[str, ...] = ()


class Marker(NamedTuple):
    """How one function is marked."""

    judge: Callable[[Student], Verdict]
    # Calls for the self-check, which shows only some of them.
    samples: Callable[[], Sequence[Sample]]
    # Whether its calls are only arguments and answers, so that any language can be asked for them.
    is_plain: bool = True


class Part(NamedTuple):
    """One function of an exercise."""

    name: str
    # It works out the right answers, the first time that it is called. That must be before any
    # threads start.
    marker: Callable[[], Marker]
    reference: Callable[..., object]


def _no_files() -> Mapping[str, bytes]:
    return {}


@dataclass(frozen=True)
class Exercise:
    """What students are asked to write."""

    name: str
    # It is empty if the exercise is a whole program.
    parts: Sequence[Part] = ()
    judge_program: Callable[[Console], Verdict] | None = None
    # The course modules that a handout should have, of "hidden" and "markposition".
    modules: tuple[str, ...] = ()
    # It gives the data files that each student's code finds in its folder, by name.
    data_files: Callable[[], Mapping[str, bytes]] = _no_files
    # The teacher's file that defines it, unless it is built in.
    file: Path | None = None

    @property
    def function_names(self) -> list[str]:
        """The names of the functions that students write."""
        return [part.name for part in self.parts]

    @property
    def part_names(self) -> list[str]:
        """The names of all that gets a verdict."""
        return self.function_names or [PROGRAM]


def part_for(
    task: Task,
    *,
    judge: Callable[[Scheme, Student], Verdict] = functions.judge,
    sample: Callable[[Case], Sample | None] | None = None,
    helpers: Collection[str] = (),
    forbidden: tuple[str, ...] = (),
    time_factor: float = 1,
    traits: Traits = common_traits,
    spread_inputs: Sequence[tuple[Any, ...]] | None = None,
) -> Part:
    """Return the part that marks a function by a task.

    `judge` and `sample` replace the usual ways to reach a verdict, and to put a case in a
    self-check. `helpers`, `forbidden` and `time_factor` are as in `CallRules`, and the last two
    arguments as in `build_scheme`.
    """
    name = task.reference.__name__
    rules = CallRules(name, frozenset(helpers), forbidden, time_factor=time_factor)

    @cache
    def marker() -> Marker:
        scheme = build_scheme(task, rules, traits, spread_inputs)

        def samples() -> list[Sample]:
            cases = (scheme.fallback or scheme).cases  # Those are the realistic ones.
            made = (sample(case) if sample else _usual_sample(scheme, case) for case in cases)
            return [each for each in made if each]

        is_plain = not scheme.rules.in_place and not scheme.rules.records_printing
        is_plain &= all(can_be_asked(case.arguments) for case in scheme.cases)
        return Marker(lambda student: judge(scheme, student), samples, is_plain)

    return Part(name, marker, task.reference)


def _usual_sample(scheme: Scheme, case: Case) -> Sample:
    """Return a case as a sample. Only the teacher's code could judge an answer that may vary."""
    if scheme.is_random or scheme.task.allows:
        return Sample(case.arguments, "runs")
    if scheme.rules.in_place:
        return Sample(case.arguments, "becomes", case.answer)
    return Sample(case.arguments, "prints" if scheme.only_prints else "equals", case.answer)
