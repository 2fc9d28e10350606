"""Defines `Task`, which says how one function of a programming exercise is to be judged.

For example, `Task(count_cows, [("123", "321"), ("123", "145")])` asks that a student's `count_cows`
gives the same answers as the teacher's on these two inputs.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from unriddle.util.errors import BadOption

# It is called as `test(got, *arguments)`, where `got` is what the student's function gave.
Test = Callable[..., object]


@dataclass(frozen=True)
class Task:
    """One function that students must write, and how it is judged.

    Attributes:
        reference: A right function. The students' function must have its name. If it changes its
            arguments, those are judged and not its answer. If it prints, that is judged too.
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
        spread: Whether a random function's answers must be spread as the reference's are.
        otherwise: The inputs for a function that refuses the smallest of `inputs` as unrealistic.
    """

    reference: Callable[..., object]
    inputs: Iterable[tuple[Any, ...]]
    _: KW_ONLY
    mistakes: Sequence[Test] = ()
    allows: Test | None = None
    draws: int | Callable[..., int] = 1
    patterns: Sequence[Test] = ()
    spread: bool = True
    otherwise: Sequence[tuple[Any, ...]] = ()

    def __post_init__(self) -> None:
        for test in (*self.mistakes, *self.patterns):
            if not test.__doc__:
                raise BadOption(f"{test.__name__} needs a docstring that explains the mistake")
        if self.draws != 1 and not self.allows and not self.spread:
            raise BadOption(f"{self.reference.__name__} is random, so its task needs `allows`")
