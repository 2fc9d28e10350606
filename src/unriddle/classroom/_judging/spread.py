"""Compares how two random functions spread their answers.

Answers may be too many to compare one by one, so *traits* are counted: statements that are true of
some answers, such as "'R' in place 2". A trait gives a function away if the student's share of it
differs from the reference's by more than chance explains. The test is Fisher's exact test, which
holds for samples of any size.
"""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from statistics import quantiles
from typing import Any, NamedTuple

from unriddle.views.marking import format_value

# It gives the traits of an answer. None means that the answer is not to be counted at all.
Traits = Callable[[Any], Iterable[str] | None]

# A function that draws as the reference does is failed on one input with at most this chance.
FALSE_ALARM_CHANCE = 1e-11
# A trait is worth a closer look, with more draws, if it is as far out as this. So is one that never
# came, though it should have come more often than this.
_SUSPICIOUS_CHANCE = 1e-3
_MISSED_HITS = 2
# Only so many of an answer's items are looked at.
_MAX_ITEMS = 20
# Numbers are also counted by which of this many ranges of the reference's they are in.
_RANGES = 10
_NUMBER = re.compile(r"\d{2,}")


class Difference(NamedTuple):
    """A trait that a student's answers have too often or too seldom."""

    trait: str
    hits: int
    # The number of answers that were counted, and how many of them should have the trait.
    total: int
    expected: float
    # The chance of a count so far out, in that direction, if the two functions drew alike.
    chance: float
    # The number of traits that were compared, any of which could have been the furthest out.
    comparisons: int
    # Whether any trait is far enough out that more draws might prove a difference.
    is_suspicious: bool = False

    @property
    def is_proved(self) -> bool:
        """Whether luck is ruled out, allowing for every trait and both directions."""
        return 2 * self.comparisons * self.chance < FALSE_ALARM_CHANCE


def common_traits(answer: Any) -> set[str]:
    """Return the traits that any answer has: its value, and what it holds where."""
    # The answer of a function that works in place is the tuple of its arguments.
    if isinstance(answer, tuple) and len(answer) == 1:
        (answer,) = answer
    traits = {f"the answer {format_value(answer)}"}
    if isinstance(answer, str | list | tuple):
        items = [format_value(item) for item in answer[:_MAX_ITEMS]]
        traits.add(f"a length of {len(answer)}")
        traits.update(f"{item} somewhere" for item in items)
        traits.update(f"{item} in place {place}" for place, item in enumerate(items, 1))
        if len(set(items)) < len(items):
            traits.add("the same item twice")
    elif isinstance(answer, set | dict):
        traits.update(f"{format_value(item)} somewhere" for item in list(answer)[:_MAX_ITEMS])
    if isinstance(answer, str):
        traits.update(f"the number {number}" for number in _NUMBER.findall(answer)[:_MAX_ITEMS])
    return traits


class Spread:
    """The counts of the traits in a large sample of a reference's answers to one input."""

    def __init__(self, answers: Sequence[Any], traits: Traits) -> None:
        self._traits = traits
        numbers = [answer for answer in answers if type(answer) in (int, float)]
        self._bounds = []
        if len(set(numbers)) > _RANGES:
            self._bounds = [float(f"{bound:.3g}") for bound in quantiles(numbers, n=_RANGES)]
        self._counts, self._total = self._count(answers)

    def greatest_difference(self, answers: Sequence[Any]) -> Difference | None:
        """Return the trait in which these answers differ most from the reference's, if any."""
        counts, total = self._count(answers)
        if not total or not self._total:
            return None
        traits = sorted(counts.keys() | self._counts.keys())
        differences = []
        for trait in traits:
            count, theirs = counts[trait], self._counts[trait]
            chance = _tail_chance(count, total, count + theirs, total + self._total)
            expected = total * theirs / self._total
            differences.append(Difference(trait, count, total, expected, chance, len(traits)))
        if not differences:
            return None
        greatest = min(differences, key=lambda difference: difference.chance)
        lacks_trait = any(not each.hits and each.expected > _MISSED_HITS for each in differences)
        return greatest._replace(is_suspicious=lacks_trait or greatest.chance < _SUSPICIOUS_CHANCE)

    def _count(self, answers: Sequence[Any]) -> tuple[Counter[str], int]:
        """Return how many answers have each trait, and how many answers were counted."""
        counts: Counter[str] = Counter()
        total = 0
        by_text = {repr(answer): answer for answer in answers}
        for text, copies in Counter(map(repr, answers)).items():
            answer = by_text[text]
            traits = self._traits(answer)
            if traits is None:
                continue
            traits = set(traits)
            if type(answer) in (int, float):
                traits.update(f"an answer over {low:g}" for low in self._bounds if answer > low)
            for trait in traits:
                counts[trait] += copies
            total += copies
        return counts, total


def _tail_chance(hits: int, draws: int, marked: int, population: int) -> float:
    """Return the hypergeometric chance of `hits`, or of a number further from the mean.

    That is for `draws` items taken from a `population`, of which `marked` count as hits.
    """
    if hits * population > draws * marked:  # Too many hits are too few misses.
        hits, marked = draws - hits, population - marked
    unmarked = population - marked
    term = math.exp(
        _log_choose(marked, hits)
        + _log_choose(unmarked, draws - hits)
        - _log_choose(population, draws)
    )
    total = 0.0
    # Each term follows from the one before. They shrink, until they no longer change the sum.
    while total + term > total:
        total += term
        term *= hits * (unmarked - draws + hits) / ((marked - hits + 1) * (draws - hits + 1))
        hits -= 1
    return total


def _log_choose(n: int, k: int) -> float:
    return math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1)
