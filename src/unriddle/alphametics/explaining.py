"""A sum's argument as plain data that any front end can step through."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from unriddle.alphametics import wording
from unriddle.alphametics.addition import Addition, addition_of
from unriddle.alphametics.arguing import Argument, Told
from unriddle.alphametics.grading import HARDEST, grade_for
from unriddle.alphametics.puzzle import Puzzle, read
from unriddle.alphametics.reasoning import Knowledge
from unriddle.alphametics.solving import MAX_BUDGET
from unriddle.alphametics.wording import how_many
from unriddle.alphametics.working import Working
from unriddle.util.errors import check_number

DEFAULT_BUDGET = 300_000_000
DEFAULT_STEPS = 2000
ONLY_SUMS = "Only sums and differences, in one equation, are explained step by step."

_CHARACTER_COST = 100

Kind = Literal["rules", "deduction", "split", "case", "contradiction", "solution"]


@dataclass(frozen=True)
class Step:
    """Unknowns are letters, blanks such as "?1", and carries: "c1" is the one out of the units."""

    kind: Kind
    text: str
    case: dict[str, int]  # What is assumed here, outermost first.
    facts: dict[str, tuple[int, ...]]  # The values that the step leaves for some unknowns.
    known: dict[str, int]  # Every unknown with one value left, after the step.
    columns: tuple[int, ...] = ()  # Those that it reads, from 1 at the units.

    @property
    def depth(self) -> int:
        """How far to indent it."""
        return len(self.case) - (self.kind == "case")


@dataclass(frozen=True)
class Explanation:
    steps: tuple[Step, ...]
    grade: str | None  # "easy", "medium", "hard" or "fiendish"; None where it is not known.
    complete: bool  # Whether the steps go through every case.
    summary: str


def explain(
    puzzle: str,
    *,
    base: int = 10,
    max_digit: int | None = None,
    lone_zero: bool = False,
    fixed: Mapping[str, int] | None = None,
    max_steps: int = DEFAULT_STEPS,
    budget: int = DEFAULT_BUDGET,
) -> Explanation:
    """The steps that a person would follow. A puzzle that is not a sum gets none."""
    parsed = read(puzzle, base=base, max_digit=max_digit, lone_zero=lone_zero, fixed=fixed)
    return explanation_of(parsed, max_steps, budget)


def explanation_of(puzzle: Puzzle, max_steps: int, budget: int) -> Explanation:
    max_steps = check_number("the number of steps", max_steps, 1, 10**6)
    budget = check_number("the budget", budget, 0, MAX_BUDGET)
    if obstacle := puzzle.obstacle():
        step = Step("contradiction", f"There is no solution: {obstacle}.", {}, {}, {})
        return Explanation((step,), None, True, "No solution.")
    addition = addition_of(puzzle)
    if addition is None:
        return Explanation((), None, False, ONLY_SUMS)
    working, argument = Working(addition), Argument(addition, budget // 2, max_steps)
    facts = {addition.name(n): addition.values(n, addition.start[n]) for n in _shown(addition)}
    steps = [
        Step(
            "rules", wording.opening(working), {}, facts, _known(addition, argument.reasoner.start)
        )
    ]
    moves, finished = argument.whole()
    size = len(str(puzzle))
    for told in moves:
        if len(steps) >= max_steps or size * len(steps) * _CHARACTER_COST > budget // 2:
            finished = False
            break
        steps.append(_step(working, told))
    grade = grade_for(argument.refuted)
    if not finished:
        summary = f"Stopped after {how_many(len(steps), 'step')}, with more to go."
        sure = grade == HARDEST
        return Explanation(
            tuple(steps), grade if sure else None, False, summary + f" Grade: {grade}." * sure
        )
    kinds = [step.kind for step in steps]
    solutions = how_many(kinds.count("solution"), "solution")
    effort = f"{how_many(len(steps), 'step')} and {how_many(kinds.count('case'), 'case')}"
    summary = f"{solutions.capitalize()}, in {effort}. Grade: {grade}."
    return Explanation(tuple(steps), grade, True, summary)


def _shown(addition: Addition) -> list[int]:
    """All unknowns but the carries into the first column and out of the last, which are 0."""
    return [n for n in range(len(addition.start) - 1) if n != addition.digits]


def _known(addition: Addition, so_far: Knowledge) -> dict[str, int]:
    values = so_far.known(addition)
    return {addition.name(n): values[n] for n in _shown(addition) if n in values}


def _step(working: Working, told: Told) -> Step:
    addition, move = working.addition, told.move
    kind: Kind = "deduction" if move.kept else "contradiction"
    if move.reason == "split" or move.reason == "case" or move.reason == "solution":
        kind = move.reason
    facts = {}
    if kind not in ("contradiction", "solution"):
        facts[addition.name(move.unknown)] = addition.values(move.unknown, move.kept)
    read = (move.equation, move.equation.link) if move.equation else ()
    return Step(
        kind,
        wording.sentence(working, told),
        {addition.name(unknown): addition.values(unknown, bit)[0] for unknown, bit in told.case},
        facts,
        _known(addition, told.after),
        tuple(sorted(each.column + 1 for each in read if each)),
    )
