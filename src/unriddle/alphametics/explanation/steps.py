"""Explains an alphametic sum, as plain data that any front end can step through.

`cases` finds the proof, in which digits and carries are numbered variables and their values are bit
sets. This module turns each of its steps into a `Step`, with a text and with names that a program
can use. The fields of `Step` and `Explanation` are also their keys in JSON.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from unriddle.alphametics.budget import DEFAULT_BUDGET, check_budget
from unriddle.alphametics.counts import counted_or_no
from unriddle.alphametics.explanation.addition import Addition, addition_of
from unriddle.alphametics.explanation.cases import ProofBuilder, ProofStep
from unriddle.alphametics.explanation.column_text import ColumnWriter
from unriddle.alphametics.explanation.deduce import Deduction, Knowledge
from unriddle.alphametics.explanation.grading import HARDEST_GRADE, grade_for_cases
from unriddle.alphametics.explanation.sentences import describe_rules, describe_step
from unriddle.alphametics.puzzle import Puzzle, read_puzzle
from unriddle.util.errors import check_number

DEFAULT_STEPS = 2000
MAX_STEPS = 10**6
ONLY_SUMS = "Only sums and differences, in one equation, are explained step by step."

# Wording one step costs this much of the budget for each character of the puzzle.
_COST_PER_CHARACTER = 100

# "rules" is the first step. A "split" lists the values to try where nothing more follows, and a
# "case" supposes one of them.
StepKind = Literal["rules", "deduction", "split", "case", "contradiction", "solution"]


@dataclass(frozen=True)
class Step:
    """One step of an explanation.

    The keys of `case`, `facts` and `known` name unknowns: letters, blanks ("?1" is the puzzle's
    first ?), and carries ("c1" is the one out of the units column).
    """

    kind: StepKind
    text: str
    case: dict[str, int]  # What is assumed here, outermost first.
    facts: dict[str, tuple[int, ...]]  # The values that the step leaves for some unknowns.
    known: dict[str, int]  # Every unknown with one value left, after the step.
    columns: tuple[int, ...] = ()  # Those that it reads, from 1 at the units.

    @property
    def depth(self) -> int:
        """How far to indent it. The step that opens a case is not yet inside that case."""
        return len(self.case) - 1 if self.kind == "case" else len(self.case)


@dataclass(frozen=True)
class Explanation:
    """The steps for a puzzle, how hard it is, and a line that sums them up."""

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
    """Return the steps that a person would follow to solve a sum.

    Any other puzzle gets none, unless there is a simple reason why it has no solution.

    As in `solve`, letters take the digits from 0 to `max_digit`, `lone_zero` lets a word of one
    letter be 0, and `fixed` gives some letters their digits. The explanation is not `complete` if
    it reaches `max_steps`, or uses up its `budget` of work (100,000,000 is about a second).
    """
    parsed = read_puzzle(puzzle, base=base, max_digit=max_digit, lone_zero=lone_zero, fixed=fixed)
    return explain_puzzle(parsed, max_steps, budget)


def explain_puzzle(puzzle: Puzzle, max_steps: int, budget: int) -> Explanation:
    """Explain a puzzle that has been read. Half of the budget is for proof, and half for words."""
    max_steps = check_number("the number of steps", max_steps, 1, MAX_STEPS)
    half_budget = check_budget(budget) // 2
    # An obstacle needs no arithmetic to see, such as more letters than there are digits.
    if obstacle := puzzle.obstacle():
        step = Step("contradiction", f"There is no solution: {obstacle}.", {}, {}, {})
        return Explanation((step,), grade=None, complete=True, summary="No solution.")
    addition = addition_of(puzzle)
    if addition is None:
        return Explanation((), grade=None, complete=False, summary=ONLY_SUMS)

    writer = ColumnWriter(addition)
    builder = ProofBuilder(addition, half_budget, max_steps)
    steps = [_rules_step(writer, builder.reasoner.initial)]
    proof, complete = builder.build()
    cost_per_step = len(str(puzzle)) * _COST_PER_CHARACTER
    previous = None
    for proof_step in proof:
        if len(steps) >= max_steps or len(steps) * cost_per_step > half_budget:
            complete = False
            break
        steps.append(_public_step(writer, proof_step, previous))
        previous = proof_step

    grade = grade_for_cases(builder.cases_ruled_out)
    return _finished(steps, grade) if complete else _unfinished(steps, grade)


def _finished(steps: list[Step], grade: str) -> Explanation:
    """Return an explanation that goes through every case, with its summary."""
    kinds = [step.kind for step in steps]
    solutions = counted_or_no(kinds.count("solution"), "solution")
    effort = f"{counted_or_no(len(steps), 'step')} and {counted_or_no(kinds.count('case'), 'case')}"
    summary = f"{solutions.capitalize()}, in {effort}. Grade: {grade}."
    return Explanation(tuple(steps), grade, complete=True, summary=summary)


def _unfinished(steps: list[Step], grade_so_far: str) -> Explanation:
    """Return an explanation that was cut short. It has a grade only if that could not rise."""
    grade = grade_so_far if grade_so_far == HARDEST_GRADE else None
    summary = f"Stopped after {counted_or_no(len(steps), 'step')}, with more to go."
    if grade:
        summary += f" Grade: {grade}."
    return Explanation(tuple(steps), grade, complete=False, summary=summary)


def _rules_step(writer: ColumnWriter, initial: Knowledge) -> Step:
    """Return the first step, which has the values that the rules allow each unknown."""
    addition = writer.addition
    facts = {
        addition.name(variable): addition.values(variable, initial.domains[variable])
        for variable in _shown_variables(addition)
    }
    known = _known_by_name(addition, initial)
    return Step("rules", describe_rules(writer), case={}, facts=facts, known=known)


def _public_step(writer: ColumnWriter, step: ProofStep, previous: ProofStep | None) -> Step:
    """Return a step of the proof with its text, and with names in place of variables' numbers."""
    addition, deduction = writer.addition, step.deduction
    kind = _kind_of(deduction)
    case = {
        addition.name(variable): addition.values(variable, bit)[0] for variable, bit in step.case
    }
    facts = {}
    if kind not in ("contradiction", "solution"):
        values = addition.values(deduction.variable, deduction.kept)
        facts[addition.name(deduction.variable)] = values
    columns = []
    if equation := deduction.equation:
        columns.append(equation.column + 1)
        if equation.link:
            columns.append(equation.link.column + 1)
    known = _known_by_name(addition, step.after)
    text = describe_step(writer, step, previous)
    return Step(kind, text, case, facts, known, tuple(sorted(columns)))


def _kind_of(deduction: Deduction) -> StepKind:
    if deduction.reason == "split" or deduction.reason == "case" or deduction.reason == "solution":
        return deduction.reason
    return "deduction" if deduction.kept else "contradiction"


def _shown_variables(addition: Addition) -> list[int]:
    """Return all variables but the first and last carries, which are always 0."""
    inner_carries = [equation.carry_in for equation in addition.columns[1:]]
    return [*range(addition.digit_count), *inner_carries]


def _known_by_name(addition: Addition, knowledge: Knowledge) -> dict[str, int]:
    """Return the value of each shown variable that has only one, by its name."""
    values = knowledge.known_values(addition)
    shown = _shown_variables(addition)
    return {addition.name(variable): values[variable] for variable in shown if variable in values}
