"""What a teacher asks for, and how a sheet's puzzles are chosen from those that a search finds."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from random import SystemRandom
from typing import Protocol, TypeVar

from unriddle.alphametics import grading
from unriddle.util.errors import Impossible, check_choice, check_number
from unriddle.util.limits import MAX_WORKSHEET_PUZZLES
from unriddle.util.text import counted, listed

GRADES = tuple(grading.GRADES)
USUAL_COUNT = 6
# A page's script can hold no larger whole number.
_LARGEST_SEED = 2**53 - 1
# A grade that is missing after this many puzzles for each one wanted is too rare to wait for.
_PATIENCE = 15
# A word that a sheet has used once is as unwelcome as so many more steps.
_REPEAT = 10


@dataclass(frozen=True)
class Order:
    count: int
    # None for a mix.
    grade: str | None
    seed: int

    @classmethod
    def read(cls, count: int, grade: str | None, seed: int | None) -> "Order":
        """Without a seed, it picks one that is short enough to copy from paper."""
        if grade is not None:
            check_choice("the grade", grade, GRADES)
        seed = SystemRandom().randrange(10**6) if seed is None else seed
        count = check_number("the count", count, 1, MAX_WORKSHEET_PUZZLES)
        return cls(count, grade, check_number("the seed", seed, 0, _LARGEST_SEED))

    @property
    def grades(self) -> Sequence[str]:
        return [self.grade] if self.grade else GRADES


class Offer(Protocol):
    @property
    def grade(self) -> str: ...

    @property
    def answer(self) -> str:
        """No two puzzles of a sheet share it."""

    @property
    def words(self) -> Sequence[str]:
        """What a sheet should not keep repeating."""

    @property
    def effort(self) -> int:
        """How many steps its explanation takes, where the grade leaves that too open."""


Offered = TypeVar("Offered", bound=Offer)


def choose(
    order: Order, searches: Iterable[Iterable[Offered]], advice: str, choices: int = 1
) -> list[Offered]:
    """Easiest first, and from so many `choices` for each puzzle if they can be had.

    A later search is begun only if those before it found too few.
    """
    wanted = list(islice(cycle(order.grades), order.count))
    found: dict[tuple[str, str], Offered] = {}
    seen, answers = Counter[str](), set[str]()
    for search in searches:
        for offered, offer in enumerate(search):
            if found.setdefault((offer.answer, offer.grade), offer) is offer:
                seen[offer.grade] += 1
            if offer.grade in order.grades:
                answers.add(offer.answer)
            settled = seen >= Counter(choices * wanted) or offered >= _PATIENCE * order.count
            if settled and len(answers) >= order.count:
                break
        if len(answers) >= order.count:
            offers = [offer for offer in found.values() if offer.grade in order.grades]
            chosen = _varied(offers, sorted(wanted, key=seen.__getitem__))
            return sorted(chosen, key=lambda offer: GRADES.index(offer.grade))
    kind = f"{order.grade} puzzle" if order.grade else "puzzle"
    others = [f"{seen[g]:,} {g}" for g in GRADES if seen[g] and g not in order.grades]
    remedies = ["a lower count"] * bool(answers) + ["another grade"] * bool(others) + [advice]
    raise Impossible(
        f"found {counted(len(answers), kind)} of the {order.count} wanted"
        + (f", besides {listed(others)}" if others else "")
        + f"; try {listed(remedies, 'or')}"
    )


def _varied(offers: list[Offered], grades: list[str]) -> Iterable[Offered]:
    uses = Counter[str]()

    def cost(offer: Offered) -> int:
        return offer.effort + _REPEAT * sum(uses[word] ** 2 for word in offer.words)

    for grade in grades:
        fitting = [offer for offer in offers if offer.grade == grade] or offers
        best = min(fitting, key=cost)
        offers = [offer for offer in offers if offer.answer != best.answer]
        uses.update(best.words)
        yield best
