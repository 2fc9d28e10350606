"""A sum's argument as plain data that any front end can step through."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from unriddle.alphametics import wording
from unriddle.alphametics.addition import Addition, addition_of
from unriddle.alphametics.puzzle import Puzzle, read
from unriddle.alphametics.reasoning import HARDEST, Case, Deduction, Reasoner
from unriddle.alphametics.solving import MAX_BUDGET
from unriddle.alphametics.wording import how_many
from unriddle.util.errors import check_number

DEFAULT_BUDGET = 300_000_000
DEFAULT_STEPS = 2000
ONLY_SUMS = "Only sums and differences, in one equation, are explained step by step."

_CHARACTER_COST = 100

Kind = Literal["rules", "deduction", "split", "case", "contradiction", "solution"]


@dataclass(frozen=True)
class Step:
    """Unknowns are letters, and carries: "c1" is the carry out of column 1, the units."""

    kind: Kind
    text: str
    case: dict[str, int]  # What is assumed here, outermost first.
    facts: dict[str, tuple[int, ...]]  # The values that the step leaves for some unknowns.
    known: dict[str, int]  # Every unknown with one value left, after the step.
    columns: tuple[int, ...] = ()  # Those that it reads.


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
        step = Step("contradiction", f"That is impossible, because {obstacle}.", {}, {}, {})
        return Explanation((step,), None, True, "No solution.")
    addition = addition_of(puzzle)
    if addition is None:
        return Explanation((), None, False, ONLY_SUMS)
    unknowns = _shown(addition)
    facts = {addition.name(n): addition.values(n, addition.start[n]) for n in unknowns}
    known = wording.known(addition, addition.start, unknowns)
    steps = [Step("rules", wording.opening(addition), {}, facts, known)]
    reasoner = Reasoner(addition)
    size = sum(map(len, puzzle.statements))
    for case, move, left in reasoner.moves():
        if len(steps) >= max_steps or reasoner.work + size * len(steps) * _CHARACTER_COST > budget:
            grade = HARDEST if reasoner.grade() == HARDEST else None
            summary = f"Stopped after {how_many(len(steps), 'step')}, with more to go."
            summary += f" Grade: {grade}." * bool(grade)
            return Explanation(tuple(steps), grade, False, summary)
        steps.append(_step(addition, case, move, left))
    solutions = how_many(sum(step.kind == "solution" for step in steps), "solution")
    effort = f"{how_many(len(steps), 'step')} and {how_many(reasoner.cases, 'case')}"
    summary = f"{solutions.capitalize()}, in {effort}. Grade: {reasoner.grade()}."
    return Explanation(tuple(steps), reasoner.grade(), True, summary)


def _shown(addition: Addition) -> list[int]:
    """All unknowns but the carries into the first column and out of the last, which are 0."""
    return [n for n in range(len(addition.start) - 1) if n != addition.letters]


def _step(addition: Addition, case: Case, move: Deduction, left: list[int]) -> Step:
    kind: Kind = "contradiction" if move.fails else "deduction"
    if move.rule == "split" or move.rule == "case" or move.rule == "solution":
        kind = move.rule
    changes = {n: left[n] for n in move.about} if kind == "split" else move.changes
    return Step(
        kind,
        wording.sentence(addition, move),
        {addition.name(unknown): value for unknown, value in case},
        {addition.name(n): addition.values(n, now) for n, now in changes.items() if not move.fails},
        wording.known(addition, left, _shown(addition)),
        tuple(column + 1 for column in move.equation.columns) if move.equation else (),
    )
