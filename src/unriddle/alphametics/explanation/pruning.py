"""Drops the deductions that the proof of an alphametic sum does not need.

The reasoner narrows whatever it can, and much of that is never used. If it showed that A cannot be
3, but every later step would hold even with 3 allowed, then the reader can be spared that step.

This is a backward slice. It walks from the last deduction to the first, keeping track of what the
steps kept so far take for granted, and keeps an earlier step only if it supplies some of that. As
in `deduce`, a *domain* is the bit set of the values that a variable (a digit or carry) may take.

A `Deduction` leaves one `variable` only the values `kept`. Its `reason` is "case" for a
supposition, and "last digit" where it only announces a letter's one remaining digit. To *place* a
letter is to settle its digit. `Reasoner.rederive` returns what the same reasoning would keep, given
other domains. `initial_domains` are those before any deduction.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from unriddle.alphametics.bitsets import members
from unriddle.alphametics.explanation.deduce import Deduction, Knowledge, Reasoner

# A chain of deductions, each with what was known just before it.
Trail = list[tuple[Deduction, Knowledge]]


@dataclass
class Premises:
    """What some later steps take for granted."""

    # For each variable, the widest domain with which those steps still hold.
    tolerated: list[int]
    # The variables whose values they write into their working, which must have been stated.
    cited: set[int] = field(default_factory=set)

    def add(self, other: "Premises") -> None:
        """Take for granted all that `other` does, as well."""
        pairs = zip(self.tolerated, other.tolerated, strict=True)
        self.tolerated = [ours & theirs for ours, theirs in pairs]
        self.cited |= other.cited


def prune(reasoner: Reasoner, trail: Trail, premises: Premises) -> list[Deduction]:
    """Return, in order, the trail's last deduction and those that it or the `premises` rest on.

    `premises` comes in as what the steps after the trail need. It is changed in place to what is
    needed before the trail.
    """
    addition = reasoner.addition
    letters, tolerated = range(addition.letter_count), premises.tolerated
    needed = []
    for deduction, (domains, _) in reversed(trail):
        if deduction.reason == "solution":
            tolerated[: addition.digit_count] = domains[: addition.digit_count]
            premises.cited.update(letters)
            needed.append(deduction)
            continue

        variable, kept = deduction.variable, deduction.kept
        places_letter = variable in letters and kept.bit_count() == 1
        # Placing a letter also takes its digit from the other letters, which may be what is needed.
        placing_is_needed = places_letter and (
            variable in premises.cited
            or any(
                domains[other] & kept & ~tolerated[other] for other in letters if other != variable
            )
        )
        is_last = deduction is trail[-1][0]
        if is_last or deduction.reason == "case" or placing_is_needed:
            goal = kept
        elif domains[variable] & ~tolerated[variable]:
            goal = tolerated[variable]  # It need only remove the values that are not tolerated.
        else:
            continue
        needed.append(deduction)

        # What this step supplies is no longer needed from those before it.
        if places_letter and goal == kept:
            for letter in letters:
                tolerated[letter] |= kept & addition.initial_domains[letter]
            premises.cited.discard(variable)
        tolerated[variable] = addition.initial_domains[variable]
        if deduction.reason != "case":  # A supposition rests on nothing.
            _add_premises_of(reasoner, deduction, domains, goal, premises)
    return needed[::-1]


def _add_premises_of(
    reasoner: Reasoner, deduction: Deduction, domains: Sequence[int], goal: int, premises: Premises
) -> None:
    """Add to `premises` the least that a deduction needs, to leave its variable within `goal`.

    Values that had been ruled out are put back greedily, for as long as the deduction still works.
    """
    addition = reasoner.addition
    widened = list(domains)

    def try_putting_back(variable: int, values: int) -> bool:
        widened[variable] |= values
        still_works = not reasoner.rederive(deduction, widened) & ~goal
        if not still_works:
            widened[variable] &= ~values
        return still_works

    for variable in dict.fromkeys(deduction.variables_read):
        ruled_out = addition.initial_domains[variable] & ~domains[variable]
        # A known value is always used, since working is easier to follow with numbers in it.
        if domains[variable].bit_count() == 1 and deduction.reason != "last digit":
            premises.cited.add(variable)
        elif ruled_out and not try_putting_back(variable, ruled_out):
            # A carry may have very many values, so no more are tried than a digit has.
            for value in members(ruled_out)[: addition.puzzle.base]:
                try_putting_back(variable, 1 << value)
        premises.tolerated[variable] &= widened[variable]
