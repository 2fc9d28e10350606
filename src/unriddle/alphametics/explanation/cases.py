"""Builds the whole proof of an alphametic sum, splitting into cases where deduction gets stuck.

A proof is a tree of *branches*, found by depth-first search. Each branch is a chain of deductions
that ends in a contradiction, a solution or a *split*. A split has a branch for each value that one
variable (a digit or carry) may still take, and each of those starts by supposing its value. So the
finished proof both finds every solution and shows that there is no other.

From `deduce`: a `Deduction` leaves one `variable` only the values in the bit set `kept`, which is
empty for a contradiction. `Knowledge` has every variable's *domain*, the bit set of the values that
it may still take. The `Reasoner` finds the next deduction. From `pruning`: a `Trail` lists
deductions, each with the knowledge before it, and `prune` drops those that nothing later needs.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from math import inf
from typing import NamedTuple

from unriddle.alphametics.bitsets import members
from unriddle.alphametics.explanation.addition import Addition
from unriddle.alphametics.explanation.deduce import Deduction, Knowledge, Reasoner
from unriddle.alphametics.explanation.pruning import Premises, Trail, prune

# The most splits within one another. It keeps the search inside Python's limit on recursion.
_MAX_DEPTH = 200

# The suppositions in force, outermost first: each a variable, and the bit set of its one value.
Case = tuple[tuple[int, int], ...]


class ProofStep(NamedTuple):
    """A deduction as it is told, with what the reader knows before it and after it."""

    case: Case
    deduction: Deduction
    before: Knowledge
    after: Knowledge


@dataclass
class _Branch:
    """A chain of deductions and, if it ends in a split, the branch for each of the cases."""

    deductions: list[Deduction]
    premises: Premises  # What it needs from the steps before it.
    cases: list["_Branch"] = field(default_factory=list)
    has_solution: bool = False
    finished: bool = True  # False if a limit stopped it, or one of its cases.


class ProofBuilder:
    """Searches for the proof of one sum, within a `budget` of work and a limit on steps.

    The budget is in the units of `Reasoner.work`. For each split found, `cases_ruled_out` counts
    all of its cases but one. That count gives the sum's grade of difficulty.
    """

    def __init__(self, addition: Addition, budget: float = inf, max_steps: float = inf) -> None:
        self.addition = addition
        self.reasoner = Reasoner(addition)
        self.cases_ruled_out = 0
        self._budget = budget
        self._steps_left = max_steps

    def build(self) -> tuple[Iterator[ProofStep], bool]:
        """Return the steps of the proof in order, and whether they reach its end."""
        root = self._explore(self.reasoner.initial, supposition=None, depth=0)
        return self._steps_of(root, (), self.reasoner.initial), root.finished

    def count_cases(self, limit: int) -> int:
        """Return how many cases the whole proof rules out, or some number past `limit`.

        No steps are kept. The C++ `count_cases` gives the same count faster, for most sums.
        """
        count = 0
        unexplored = [self.reasoner.initial]
        while unexplored and count <= limit:
            last, knowledge = self._deduce_from(unexplored.pop())[-1]
            if last.reason == "split":
                count += last.kept.bit_count() - 1
                unexplored += [self.reasoner.apply(knowledge, case) for case in _cases_of(last)]
        return count

    def steps_to_next_digit(self) -> list[ProofStep]:
        """Return the steps to the first digit that follows, or else to where deduction stops."""
        trail = self._deduce_from(self.reasoner.initial, stop_at_digit=True)
        premises = Premises(list(self.addition.initial_domains))
        branch = _Branch(prune(self.reasoner, trail, premises), premises)
        return list(self._steps_of(branch, (), self.reasoner.initial))

    def _deduce_from(
        self, knowledge: Knowledge, first: Deduction | None = None, stop_at_digit: bool = False
    ) -> Trail:
        """Return the deductions, from any `first`, up to a contradiction, solution or split.

        They stop sooner if the budget runs out or, with `stop_at_digit`, once a digit is settled.
        """
        trail: Trail = []
        while self.reasoner.work <= self._budget:
            deduction = first if first and not trail else self.reasoner.next_deduction(knowledge)
            trail.append((deduction, knowledge))
            is_digit = not self.addition.is_carry(deduction.variable)
            settles_digit = is_digit and deduction.kept.bit_count() == 1
            if deduction.ends_branch or (stop_at_digit and settles_digit):
                break
            knowledge = self.reasoner.apply(knowledge, deduction)
        return trail

    def _explore(self, start: Knowledge, supposition: Deduction | None, depth: int) -> _Branch:
        """Return the pruned branch that follows from a supposition, with all its cases."""
        trail: Trail = []
        if self._steps_left > 0 and depth < _MAX_DEPTH:
            trail = self._deduce_from(start, supposition)
        if not trail or not trail[-1][0].ends_branch:
            # A limit stopped it. With no conclusion to prune towards, everything may be needed.
            deductions = [deduction for deduction, _ in trail]
            return _Branch(deductions, Premises(list(start.domains)), finished=False)

        last, knowledge = trail[-1]
        premises = Premises(list(self.addition.initial_domains))
        cases: list[_Branch] = []
        if last.reason == "split":
            self.cases_ruled_out += last.kept.bit_count() - 1
            for supposed in _cases_of(last):
                case = self._explore(knowledge, supposed, depth + 1)
                cases.append(case)
                premises.add(case.premises)
                if not case.finished:
                    break
            # Wrong cases go first, so that the right one can be what is left.
            cases.sort(key=lambda case: (not case.finished, case.has_solution))

        deductions = prune(self.reasoner, trail, premises)
        self._steps_left -= len(deductions)
        has_solution = last.reason == "solution" or any(case.has_solution for case in cases)
        finished = all(case.finished for case in cases)
        return _Branch(deductions, premises, cases, has_solution, finished)

    def _steps_of(self, branch: _Branch, case: Case, knowledge: Knowledge) -> Iterator[ProofStep]:
        """Yield the steps of a branch, and then those of its cases.

        Each deduction is worked out again, since some of those before it may have been pruned.
        """
        for deduction in branch.deductions:
            if deduction.reason == "case":
                case = (*case, (deduction.variable, deduction.kept))
            elif deduction.reason not in ("last case", "split", "solution"):
                kept = self.reasoner.rederive(deduction, knowledge.domains)
                deduction = deduction._replace(kept=kept)
                if _tells_nothing(deduction, knowledge):
                    continue
            after = knowledge
            if not deduction.ends_branch:
                after = self.reasoner.apply(knowledge, deduction)
            yield ProofStep(case, deduction, knowledge, after)
            knowledge = after

        # If every other case has failed, the last is no longer a supposition but a fact.
        if branch.cases and branch.finished:
            *earlier, last = branch.cases
            if not any(other.has_solution for other in earlier):
                last.deductions[0] = last.deductions[0]._replace(reason="last case")
        for case_branch in branch.cases:
            yield from self._steps_of(case_branch, case, knowledge)


def _cases_of(split: Deduction) -> list[Deduction]:
    """Return a supposition for each value of the variable that is split on."""
    return [Deduction("case", split.variable, 1 << value) for value in members(split.kept)]


def _tells_nothing(deduction: Deduction, knowledge: Knowledge) -> bool:
    """Return whether a deduction rules nothing out, and states no contradiction or new digit."""
    if not deduction.kept or deduction.kept != knowledge.domains[deduction.variable]:
        return False
    # A "last digit" step narrows nothing, but announces a letter's one remaining digit. That is
    # news unless the letter is already `placed`.
    return deduction.reason != "last digit" or deduction.variable in knowledge.placed
