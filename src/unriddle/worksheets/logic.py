"""Solves a deduction puzzle by logic alone, in a game like Mastermind where any code may be secret.

A puzzle is a few *rows*, each a guess with its clue. Every step of the solution takes one row and
some known facts (see `facts`), and finds more facts. Where no row tells more, it makes a
*supposition* and refutes it, which is a proof by contradiction.

A set of codes is a bit set: a whole number with one bit for each code of the game. Rows and facts
are both turned into the sets of codes that fit them. A fact then follows if every code that is left
is in its set, so nothing here needs to know the kind of clue.

A `Fact` has a `kind`, a `symbol` and a `number`. It says that the symbol is "at" or "not at" the
place with that number, or that the secret has at "least" or at "most" that many of it. A *clue* is
the game's feedback on a guess, and a `Listing` holds the codes as rows of symbol numbers.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from operator import and_, itemgetter
from typing import NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from unriddle.model import Listing
from unriddle.worksheets.facts import Fact, FactKind

# Past any of these limits, a solution is too hard for a pupil to follow.
_MAX_SUPPOSITIONS = 3
_MAX_STEPS_TO_REFUTE = 5
_MAX_REASONS_PER_STEP = 4
# How many suppositions are tried each time that one is needed.
_SUPPOSITIONS_TRIED = 12


class Inference(NamedTuple):
    """One step of a solution: the `facts` follow from the `reasons` and the row.

    A step with no facts is a contradiction: given the reasons, no code fits the row.
    """

    row: int | None  # From 0. None if the step uses no row.
    facts: Sequence[Fact]
    reasons: Sequence[Fact] = ()
    # If it has any, the step has one fact, and these steps show that its negation is impossible.
    refutation: "Sequence[Inference]" = ()


class ClueRow(NamedTuple):
    """A row's guess, as its symbols, and the set of codes that fit its clue."""

    symbols: Sequence[str]
    fitting: int

    def bears_on(self, fact: Fact) -> bool:
        """Return whether a pupil could see the fact in this row, from the symbols of its guess.

        A row proves other things too, but only by a search that nobody would follow.
        """
        if fact.kind in ("at", "not at"):
            return self.symbols[fact.number] == fact.symbol
        copies = self.symbols.count(fact.symbol)
        if fact.kind == "most" and copies:
            return fact.number < copies
        return fact.number <= copies


def as_bitset(is_member: NDArray[np.bool_]) -> int:
    """Return the whole number in which bit n is set if `is_member[n]` is true."""
    return int.from_bytes(np.packbits(is_member, bitorder="little").tobytes(), "little")


class LogicSolver:
    """Solves puzzles over one list of codes. `work` counts the sets that it has compared."""

    def __init__(self, codes: Listing) -> None:
        self.work = 0
        self._all_codes = (1 << len(codes)) - 1
        # The set of codes that fit each fact that there could be.
        self._codes_with: dict[Fact, int] = {}
        for number, symbol in enumerate(codes.alphabet.symbols):
            is_there = codes.codes == number  # Shape: (codes, places).
            copies = is_there.sum(axis=1)
            for place in range(is_there.shape[1]):
                self._add_fact(Fact("at", symbol, place), is_there[:, place])
                self._add_fact(Fact("least", symbol, place + 1), copies > place)

    def _add_fact(self, fact: Fact, holds: NDArray[np.bool_]) -> None:
        """Record which codes fit a fact, and which fit its negation."""
        members = as_bitset(holds)
        self._codes_with[fact] = members
        self._codes_with[fact.negation] = self._all_codes ^ members

    def solve(self, rows: Sequence[ClueRow], secret: Sequence[str]) -> list[Inference] | None:
        """Return the steps from the rows to the secret, or None if they are too hard to follow."""
        goal = {Fact("at", symbol, place) for place, symbol in enumerate(secret)}
        only_secret = self._codes_fitting(goal)
        steps: list[Inference] = []
        while True:
            # Each step finds a new fact, so this limit is never reached.
            steps += self._infer(rows, _facts_of(steps), max_steps=len(self._codes_with))
            known = _facts_of(steps)
            if goal.issubset(known):
                return self._prune(steps, rows, given=[], needed=goal)
            if count_suppositions(steps) == _MAX_SUPPOSITIONS:
                return None
            refuted = self._refute_a_supposition(rows, known, only_secret)
            if refuted is None:
                return None
            steps.append(refuted)

    def _codes_fitting(self, facts: Iterable[Fact]) -> int:
        """Return the set of codes that fit all the facts."""
        return reduce(and_, map(self._codes_with.__getitem__, facts), self._all_codes)

    def _infer(self, rows: Sequence[ClueRow], given: list[Fact], max_steps: int) -> list[Inference]:
        """Return steps, with no reasons yet, until no row tells more or one is contradicted.

        A symbol's place is stated as soon as the facts alone settle it. Otherwise each step is the
        one that leaves the fewest codes.
        """
        steps: list[Inference] = []
        while len(steps) < max_steps:
            known = given + _facts_of(steps)
            possible = self._codes_fitting(known)
            for index, row in enumerate(rows):
                if not possible & row.fitting:
                    return [*steps, Inference(index, facts=())]

            self.work += len(self._codes_with)
            newly_placed, undecided = [], []
            for fact, members in self._codes_with.items():
                agreeing = possible & members
                if agreeing == possible:
                    if fact.kind == "at" and fact not in known:
                        newly_placed.append(fact)
                elif agreeing:
                    undecided.append(fact)
            options = [
                option
                for index, row in enumerate(rows)
                for option in self._inferences_from(index, row, possible, undecided)
            ]
            if newly_placed:
                steps.append(Inference(None, newly_placed))
            elif options:
                _, best = min(options, key=itemgetter(0))
                steps.append(best)
            else:
                break
        return steps

    def _inferences_from(
        self, index: int, row: ClueRow, possible: int, undecided: list[Fact]
    ) -> Iterator[tuple[int, Inference]]:
        """Yield (the number of codes left, a step) for each kind of fact that a row proves."""
        self.work += len(self._codes_with)
        fitting = row.fitting & possible
        proved = [
            fact
            for fact in filter(row.bears_on, undecided)
            if fitting & self._codes_with[fact] == fitting
        ]
        for kind in get_args(FactKind):
            if facts := [fact for fact in proved if fact.kind == kind]:
                codes_left = (possible & self._codes_fitting(facts)).bit_count()
                yield codes_left, Inference(index, facts)

    def _refute_a_supposition(
        self, rows: Sequence[ClueRow], known: list[Fact], only_secret: int
    ) -> Inference | None:
        """Return a step that refutes a false supposition, or None if none fails quickly.

        Of those that do, it takes the one whose failure rules out the most codes. `only_secret` is
        the set that holds just the secret, and is used to try only suppositions that are false.
        """
        possible = self._codes_fitting(known)
        code_counts = {
            fact: (possible & members).bit_count()
            for fact, members in self._codes_with.items()
            if not members & only_secret and possible & members
        }
        # A supposition that over two thirds of the possible codes fit is too weak to refute.
        promising = [
            fact for fact, count in code_counts.items() if 3 * count <= 2 * possible.bit_count()
        ]
        promising.sort(key=code_counts.__getitem__, reverse=True)
        for supposition in promising[:_SUPPOSITIONS_TRIED]:
            steps = self._infer(rows, [*known, supposition], _MAX_STEPS_TO_REFUTE)
            if steps and not steps[-1].facts:
                return Inference(None, [supposition.negation], refutation=steps)
        return None

    def _prune(
        self,
        steps: Sequence[Inference],
        rows: Sequence[ClueRow],
        given: list[Fact],
        needed: set[Fact],
    ) -> list[Inference] | None:
        """Return only the steps that lead to the `needed` facts, each with its reasons.

        Return None if one has too many reasons. It works backwards and changes `needed` in place: a
        step takes out the facts that it proves, and puts in its reasons. `given` is what was known
        before the first step.
        """
        kept: list[Inference] = []
        for index, step in reversed(list(enumerate(steps))):
            facts = [fact for fact in step.facts if fact in needed]
            if step.facts and not facts:
                continue
            needed.difference_update(facts)
            known = given + _facts_of(steps[:index])

            if step.refutation:
                supposition = facts[0].negation
                refutation = self._prune(step.refutation, rows, [*known, supposition], needed)
                if not refutation:
                    return None
                needed.discard(supposition)
                kept.append(step._replace(refutation=refutation))
                continue

            # These codes fit the row but not the conclusion, so the reasons must exclude them.
            counterexamples = self._all_codes if step.row is None else rows[step.row].fitting
            if facts:
                counterexamples &= ~self._codes_fitting(facts)
            reasons = self._minimal_reasons(counterexamples, known)
            if (
                step.row is not None
                and sum(map(_must_be_remembered, reasons)) > _MAX_REASONS_PER_STEP
            ):
                return None
            needed.update(reasons)
            kept.append(Inference(step.row, facts, reasons))
        return kept[::-1]

    def _minimal_reasons(self, counterexamples: int, known: list[Fact]) -> list[Fact]:
        """Return known facts that exclude these codes, dropping spare ones, the weakest first."""
        self.work += len(known) ** 2 // 2
        reasons = sorted(known, key=lambda fact: -self._codes_with[fact].bit_count())
        for fact in list(reasons):
            without_it = self._codes_fitting(other for other in reasons if other != fact)
            if not counterexamples & without_it:
                reasons.remove(fact)
        return reasons


def count_suppositions(steps: Iterable[Inference]) -> int:
    """Return how many of the steps are proofs by contradiction."""
    return sum(bool(step.refutation) for step in steps)


def _must_be_remembered(fact: Fact) -> bool:
    """Return whether a reason burdens the pupil. A symbol that is absent is simply crossed off."""
    return not (fact.kind == "most" and fact.number == 0)


def _facts_of(steps: Iterable[Inference]) -> list[Fact]:
    return [fact for step in steps for fact in step.facts]
