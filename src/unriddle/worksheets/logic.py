"""Finds a secret by logic alone, one row at a time, in a game where any code may be the secret.

A set of codes is a whole number with a bit for each, so nothing here knows the kind of clue.
"""

from collections.abc import Iterable, Sequence
from functools import reduce
from operator import and_
from typing import NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from unriddle.model import Listing
from unriddle.worksheets.facts import Fact, Relation

MOST_TRIALS = 3
_TRIALS_TRIED = 12
_LONGEST_TRIAL = 5
# More than this is too much to hold in mind for one step.
_MOST_REASONS = 4


class Inference(NamedTuple):
    """The facts follow from the reasons and the row. Without facts, the row cannot be met."""

    row: int | None
    facts: Sequence[Fact]
    reasons: Sequence[Fact] = ()
    # Where there is one, it supposes the opposite of the one fact, and ends in a contradiction.
    trial: "Sequence[Inference]" = ()


class ClueRow(NamedTuple):
    """A row's guess, and the set of codes that fit its clue."""

    symbols: Sequence[str]
    fitting: int

    def speaks_of(self, fact: Fact) -> bool:
        """A row proves other things too, but only by a search that nobody would follow."""
        if fact.relation in ("at", "not at"):
            return self.symbols[fact.number] == fact.symbol
        copies = self.symbols.count(fact.symbol)
        return fact.number <= copies - (fact.relation == "most" and copies > 0)


def as_set(members: NDArray[np.bool_]) -> int:
    return int.from_bytes(np.packbits(members, bitorder="little").tobytes(), "little")


class Logic:
    def __init__(self, codes: Listing) -> None:
        # How many sets have been compared.
        self.work = 0
        self._all = (1 << len(codes)) - 1
        self._sets: dict[Fact, int] = {}
        for number, symbol in enumerate(codes.alphabet.symbols):
            there = codes.codes == number
            copies = there.sum(axis=1)
            for place in range(there.shape[1]):
                for fact, members in (
                    (Fact("at", symbol, place), as_set(there[:, place])),
                    (Fact("least", symbol, place + 1), as_set(copies > place)),
                ):
                    self._sets |= {fact: members, fact.opposite: self._all ^ members}

    def argument(self, rows: Sequence[ClueRow], secret: Sequence[str]) -> list[Inference] | None:
        """From the codes that fit each row to the secret, unless that is too hard to follow."""
        goal = [Fact("at", symbol, place) for place, symbol in enumerate(secret)]
        answer, steps = self._fitting(goal), list[Inference]()
        while True:
            steps += self._steps(rows, _facts(steps), len(self._sets))
            if set(goal) <= set(known := _facts(steps)):
                return self._needed(steps, rows, [], set(goal))
            tried = sum(bool(step.trial) for step in steps)
            if tried == MOST_TRIALS or not (trial := self._trial(rows, known, answer)):
                return None
            steps.append(trial)

    def _fitting(self, facts: Iterable[Fact]) -> int:
        return reduce(and_, map(self._sets.__getitem__, facts), self._all)

    def _steps(self, rows: Sequence[ClueRow], known: list[Fact], most: int) -> list[Inference]:
        """Until no row tells more. Each step is the one that leaves the fewest codes."""
        steps: list[Inference] = []
        while len(steps) < most:
            left = self._fitting(stated := known + _facts(steps))
            for row, (_, fitting) in enumerate(rows):
                if not left & fitting:
                    return [*steps, Inference(row, ())]
            self.work += len(self._sets)
            kept = {fact: left & members for fact, members in self._sets.items()}
            placed = [f for f in kept if f.relation == "at" and kept[f] == left and f not in stated]
            open_ = [fact for fact, members in kept.items() if 0 != members != left]
            options = [s for row in enumerate(rows) for s in self._told(*row, left, open_)]
            if placed:
                steps.append(Inference(None, placed))
            elif options:
                steps.append(min(options, key=lambda option: option[0])[1])
            else:
                break
        return steps

    def _told(
        self, row: int, evidence: ClueRow, left: int, open_: list[Fact]
    ) -> Iterable[tuple[int, Inference]]:
        """What a row adds, one kind of fact at a time, and how many codes that leaves."""
        fitting, open_ = evidence.fitting & left, list(filter(evidence.speaks_of, open_))
        self.work += len(self._sets)
        true = [fact for fact in open_ if fitting & self._sets[fact] == fitting]
        for relation in get_args(Relation):
            if facts := [fact for fact in true if fact.relation == relation]:
                yield (left & self._fitting(facts)).bit_count(), Inference(row, facts)

    def _trial(self, rows: Sequence[ClueRow], known: list[Fact], answer: int) -> Inference | None:
        """The wrong supposition that rules out the most, of those that soon fail."""
        left = self._fitting(known)
        wrong = {
            fact: (left & members).bit_count()
            for fact, members in self._sets.items()
            if not members & answer and left & members
        }
        # A supposition that leaves most codes standing leads nowhere.
        narrow = [fact for fact in wrong if 3 * wrong[fact] <= 2 * left.bit_count()]
        for fact in sorted(narrow, key=lambda fact: -wrong[fact])[:_TRIALS_TRIED]:
            steps = self._steps(rows, [*known, fact], _LONGEST_TRIAL)
            if steps and not steps[-1].facts:
                return Inference(None, [fact.opposite], trial=steps)
        return None

    def _needed(
        self,
        steps: Sequence[Inference],
        rows: Sequence[ClueRow],
        known: list[Fact],
        used: set[Fact],
    ) -> list[Inference] | None:
        """Only the steps that lead to the `used` facts, whose reasons join them as it goes back."""
        kept: list[Inference] = []
        for at, step in reversed(list(enumerate(steps))):
            facts, before = [f for f in step.facts if f in used], known + _facts(steps[:at])
            if step.facts and not facts:
                continue
            used.difference_update(facts)
            if step.trial:
                if not (
                    trial := self._needed(step.trial, rows, [*before, facts[0].opposite], used)
                ):
                    return None
                used.discard(facts[0].opposite)
                kept.append(step._replace(trial=trial))
                continue
            against = self._all if step.row is None else rows[step.row].fitting
            reasons = self._reasons(against & ~self._fitting(facts) if facts else against, before)
            if step.row is not None and sum(map(_taxing, reasons)) > _MOST_REASONS:
                return None
            used.update(reasons)
            kept.append(Inference(step.row, facts, reasons))
        return kept[::-1]

    def _reasons(self, against: int, known: list[Fact]) -> list[Fact]:
        """Facts that rule out these codes, with none to spare. The weakest are dropped first."""
        self.work += len(known) ** 2 // 2
        reasons = sorted(known, key=lambda fact: -self._sets[fact].bit_count())
        for fact in list(reasons):
            if not against & self._fitting(other for other in reasons if other != fact):
                reasons.remove(fact)
        return reasons


def _taxing(fact: Fact) -> bool:
    """Symbols that are out can simply be crossed off."""
    return (fact.relation, fact.number) != ("most", 0)


def _facts(steps: Iterable[Inference]) -> list[Fact]:
    return [fact for step in steps for fact in step.facts]
