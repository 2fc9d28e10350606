"""One column of a sum as a teacher writes it on the board. Values are decimal, in every base."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Literal

from unriddle.alphametics.addition import Addition, Equation
from unriddle.alphametics.puzzle import Term, terms_of
from unriddle.util.text import listed

_COLUMNS = (
    *("units", "tens", "hundreds", "thousands", "ten-thousands", "hundred-thousands"),
    *("millions", "ten-millions", "hundred-millions"),
)
_MOST_WRITTEN = 8
# As many values as are named one by one.
FEW = 3

# The value of each unknown that has only one left.
Known = Mapping[int, int]


def choices(values: Sequence[int], word: str = "or") -> str:
    """Such as "0, 2 or 5 to 9"."""
    parts: list[object] = []
    for _, group in groupby(enumerate(values), lambda pair: pair[1] - pair[0]):
        run = [value for _, value in group]
        parts += [f"{run[0]} to {run[-1]}"] if len(run) > FEW else run
    return listed(parts, word).replace("-", "−")


class Working:
    def __init__(self, addition: Addition) -> None:
        self.addition, puzzle = addition, addition.puzzle
        self.base = puzzle.base
        left, _, right = puzzle.relations[0]
        work, total = (terms_of(side, 1, self.base) or [] for side in (left, right))
        sign = addition.sign
        if [m for m, _ in work] == [1] and [m for m, _ in total] != [1]:
            work, total, sign = total, work, -sign
        if all(m < 0 for m, _ in work):
            work, total = ([(-m, word) for m, word in side] for side in (work, total))
            sign = -sign
        self.work, self.total = work, total
        self.borrows = sign < 0
        self.carry: Literal["carry", "borrow"] = "borrow" if self.borrows else "carry"
        self.carried = "borrowed" if self.borrows else "carried"
        # Whether each column makes one digit, and never goes below 0 unless it borrows.
        self.is_plain = [m for m, _ in total] == [1] and min(addition.floor) >= 0

    def column(self, number: int) -> str:
        if number < (len(_COLUMNS) if self.base == 10 else 1):
            return f"the {_COLUMNS[number]} column"
        return f"column {number + 1} from the right"

    def passing(self, carry: int) -> str:
        """Such as "into the tens column"."""
        return f"{'from' if self.borrows else 'into'} {self.column(carry - self.addition.digits)}"

    def name(self, unknown: int, within: Equation | None = None) -> str:
        if unknown < self.addition.digits:
            return self.addition.puzzle.unknowns[unknown]
        if within and unknown == within.unknowns[-2]:
            return f"the {self.carry}"
        return f"the {self.carry} {self.passing(unknown)}"

    def as_drawn(self, equation: Equation, known: Known) -> str:
        """Such as "S + 1 + the carry = 10 + O"."""
        work, total = self.sides(equation, known)
        if (out := known.get(equation.unknowns[-1])) is None:
            if not self.is_plain:
                return f"{_sum(work)} and {_sum(total)} differ by a multiple of {self.base}"
            if self.borrows:
                return f"{_sum(work)} = {_sum(total)}, perhaps after borrowing"
            return f"{_sum(work)} ends in {_sum(total)}"
        side = work if self.borrows else total
        if out and self.is_plain and side and side[0][0] == 1 and side[0][1].isdigit():
            side[0] = 1, str(out * self.base + int(side[0][1]))
        elif out:
            side.insert(0 if out > 0 else len(side), (out // abs(out), str(abs(out) * self.base)))
        if work == [(1, "the carry")]:
            return f"only the carry is there to make {_sum(total)}"
        return f"{_sum(work)} = {_sum(total)}"

    def with_numbers(self, equation: Equation, known: Known) -> str:
        """A full column, such as "7 + 5 + 1 = 13"."""
        return self.as_drawn(equation, known).replace(f"the {self.carried} ", "")

    def sides(self, equation: Equation, known: Known) -> tuple[list[Term], list[Term]]:
        """What the column adds or takes away, its carry included; and what that makes."""
        work, total = (
            self._terms(side, equation.column, known) for side in (self.work, self.total)
        )
        sign, carry = -1 if self.borrows else 1, known.get(equation.unknowns[-2])
        if carry is None:
            work.append((sign, f"the {self.carry}"))
        elif carry:
            work.append((sign, f"the {self.carried} {carry}".replace("-", "−")))
        return work, total

    def _terms(self, side: list[Term], column: int, known: Known) -> list[Term]:
        terms = [(m, word[-1 - column]) for m, word in side if column < len(word)]
        if len(terms) > _MOST_WRITTEN:
            tally: Counter[str] = Counter()
            for multiple, symbol in terms:
                tally[symbol] += multiple
            terms = [(multiple, symbol) for symbol, multiple in tally.items() if multiple]
        place = self.addition.puzzle.unknowns.find
        return [(m, str(known.get(place(symbol), symbol))) for m, symbol in terms]

    def cancels(self, equation: Equation, known: Known) -> bool:
        """Whether an open digit stands on both sides of the column."""
        work, total = self.sides(equation, known)
        terms = [*work, *((-m, symbol) for m, symbol in total)]
        gains, losses = ({s for m, s in terms if m * sign > 0} for sign in (1, -1))
        return bool(equation.link) or any(not symbol.isdigit() for symbol in gains & losses)

    def simplified(
        self, equation: Equation, left: Sequence[int], known: Known, digits: bool = False
    ) -> str:
        """Such as "N = E + 1", or "R and the carry make 9". `digits` keeps the known ones apart."""
        floor = self.addition.floor
        *unknowns, out = equation.unknowns
        terms, constant = [], equation.constant
        for unknown, weight in zip(unknowns, equation.weights, strict=False):
            if digits and known.get(unknown) and unknown < self.addition.digits:
                terms.append((weight, str(known[unknown])))
                continue
            constant += weight * (known.get(unknown, 0) - floor[unknown])
            if unknown not in known:
                terms.append((weight, self.name(unknown, equation)))
        totals = [
            (v - floor[out]) * self.base - constant for v in self.addition.values(out, left[out])
        ]
        mixed = len({weight > 0 for weight, _ in terms}) > 1
        if terms and (max(totals) < 0 if mixed else terms[0][0] < 0):
            terms, totals = [(-m, name) for m, name in terms], [-n for n in reversed(totals)]
        ours = [(m, name) for m, name in terms if m > 0]
        theirs = [(-m, name) for m, name in terms if m < 0]
        totals = totals if theirs else [n for n in totals if n >= 0] or totals
        options = [_sum([*theirs, *[(-1 if n < 0 else 1, str(abs(n)))] * bool(n)]) for n in totals]
        if len(options) > FEW and not theirs:
            return f"{_sum(ours)} ends in {totals[0] % self.base}"
        if len(options) > FEW:
            return f"{_sum(ours)} and {options[0]} differ by a multiple of {self.base}"
        if theirs or len(ours) < 2:
            return f"{_sum(ours)} {'=' if theirs else 'is'} {listed(options, 'or')}"
        return f"{listed(_sum([term]) for term in ours)} make {listed(options, 'or')}"


def _sum(terms: list[Term]) -> str:
    parts = [f"{'−' if m < 0 else '+'} {f'{abs(m)} × ' * (abs(m) != 1)}{name}" for m, name in terms]
    text = " ".join(parts)
    if text.startswith("+") or text[2:].isdigit():
        return text[0].strip("+") + text[2:]
    return f"0 {text}".strip()
