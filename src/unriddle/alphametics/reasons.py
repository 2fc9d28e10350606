"""The working of a step that reads a column: why it leaves an unknown only some values."""

from itertools import combinations

from unriddle.alphametics.addition import MOST_WAYS, Equation, balancing, members
from unriddle.alphametics.arguing import Told
from unriddle.alphametics.working import FEW, Working, choices
from unriddle.util.text import listed


class ColumnReasons:
    def __init__(self, working: Working, told: Told, equation: Equation) -> None:
        self.working, self.addition, self.equation = working, working.addition, equation
        self.move, self.left = told.move, told.before.left
        self.known = told.before.known(self.addition)
        self.sets, self.place = equation.pick(self.left), equation.unknowns.index(told.move.unknown)
        self.gone = self.sets[self.place] & ~self.move.kept
        *inner, self.out = equation.unknowns
        self.others = [n for n in inner if n not in self.known and n != self.move.unknown]
        # The carry out goes without saying, unless something is known of it.
        if self.left[self.out] != self.addition.start[self.out] and self.out not in self.known:
            self.others += [self.out] * (self.out != self.move.unknown)
        self.cancels = working.cancels(equation, self.known)

    def all(self) -> list[str]:
        working, equation, said = self.working, self.equation, []
        if link := equation.link:
            tie = working.simplified(link, self.left, self.known)
            said.append(f"{working.column(link.column)} says that {tie}")
        said.append(f"in {working.column(equation.column)}, {self._total() or self._column()}")
        if self._total() or self.move.unknown in self.known:
            return said
        if self.move.reason == "parity" and self._doubled():
            return [*said, *self._parity()]
        if not self.others:
            rest, stated = self._alone(), said[-1].rpartition(", so ")[2]
            if rest and rest[0].startswith(repeated := f"that means {stated}, but"):
                said[-1] += ", but" + rest.pop(0).removeprefix(repeated)
            return said + rest
        return [*said, *(self._bounds() if self.move.reason == "bounds" else self._trial())]

    def _name(self, unknown: int) -> str:
        return self.working.name(unknown, self.equation)

    def _values(self, unknown: int, left: int) -> str:
        return choices(self.addition.values(unknown, left))

    def _is(self, unknown: int) -> str:
        return f"{self._name(unknown)} is {self._values(unknown, self.left[unknown])}"

    def _any(self, unknown: int) -> int:
        """Every value of its kind."""
        is_digit = unknown < self.addition.digits
        return (1 << self.working.base) - 1 if is_digit else self.addition.start[unknown]

    def _fitting(self, unknown: int, own: int | None = None) -> int:
        """The values, ruled out or not, with which an unknown fills the column.

        `own` stands in for those that the step's unknown has left.
        """
        sets, place = list(self.sets), self.equation.unknowns.index(unknown)
        sets[self.place], sets[place] = own or 0, self._any(unknown)
        return sum({1 << way[place] for way in self.addition.ways(self.equation, sets)})

    def _with_carry(self, bit: int) -> str:
        out = bit + self.addition.floor[self.out]
        return self.working.with_numbers(self.equation, self.known | {self.out: out})

    def _total(self) -> str | None:
        """Such as "7 + 5 = 12", where that is all there is to say."""
        working, equation = self.working, self.equation
        work, _ = working.sides(equation, self.known)
        if not (working.is_plain and self.move.kept and self.out not in self.known):
            return None
        if equation.link or not all(name[-1].isdigit() for _, name in work):
            return None
        out, digit = divmod(sum(m * int(name.split()[-1]) for m, name in work), working.base)
        made = working.total[0][1][::-1][equation.column : equation.column + 1]
        filled = {n: digit for n in equation.unknowns if self._name(n) == made}
        filled[self.out] = abs(out)
        text = working.as_drawn(equation, filled | self.known)
        return f"we must borrow to make {text}" if working.borrows and out else text

    def _column(self) -> str:
        """As it is drawn, and then simplified if that helps."""
        working, equation, known = self.working, self.equation, self.known
        drawn = working.as_drawn(equation, known)
        if not self.move.kept and not drawn.startswith("only"):
            drawn = "we need " + drawn.replace(" ends ", " to end ").replace(
                " differ ", " to differ "
            )
        if all(n in known for n in equation.unknowns[:-1]):
            if not self.move.kept:
                return drawn
            return f"{drawn}, so {self._with_carry(self.move.kept.bit_length() - 1)}"
        numbers = sum(term.isdigit() for term in drawn.replace(" × ", "×").split())
        tidier = self.out in known and self.others and numbers > 1 and not self._side_total()
        if not (self.cancels or tidier):
            return drawn
        # With one unknown left, adding the numbers up would give the conclusion twice.
        shown = bool(equation.link) and not self.others
        return f"{drawn}, so {working.simplified(equation, self.left, known, shown)}"

    def _side_total(self) -> tuple[int, int] | None:
        """The least and most that an addition's column comes to, where that gives the bound."""
        working, left = self.working, self.left
        if self.move.reason != "bounds" or self.cancels or working.borrows or not working.is_plain:
            return None
        weights = dict(zip(self.equation.unknowns, self.equation.weights, strict=True))
        if weights[self.move.unknown] > 0 or sum(weights[n] > 0 for n in self.others) < 2:
            return None
        work, _ = working.sides(self.equation, self.known)
        if any(m < 0 for m, _ in work):
            return None
        ranges = {self._name(n): self.addition.values(n, left[n]) for n in self.others}
        terms = [(m, ranges.get(name) or [int(name.split()[-1])]) for m, name in work]
        return sum(m * each[0] for m, each in terms), sum(m * each[-1] for m, each in terms)

    def _bounds(self) -> list[str]:
        unknown, kept = self.move.unknown, self.move.kept
        if unknown != self.out and len(self.others) == 1:
            (other,), fitting = self.others, self._fitting(unknown)
            if self.left[other].bit_count() <= FEW and fitting and not kept & ~fitting:
                return [self._is(other), *self._makes(fitting)]
        low, high = balancing(self.equation, self.sets)[self.place]
        had = members(self.sets[self.place])
        # The bound on each side where values are lost: 1 for those that are too large.
        ends = {
            side: end for side, end in ((-1, low), (1, high)) if side * (had[-(side > 0)] - end) > 0
        }
        said = [listed(facts)] if (facts := self._extremes(list(ends))) else []
        if unknown == self.out and self.gone.bit_count() < FEW and not self.equation.link:
            return [*said, f"that rules out {listed(map(self._with_carry, members(self.gone)))}"]
        within = members(self._any(unknown))
        fitting = sum(1 << n for n in within if ends.get(-1, n) <= n <= ends.get(1, n))
        floor = self.addition.floor[unknown]
        limits = listed(_at(side, end + floor) for side, end in ends.items())
        if not fitting:
            return [*said, f"{self._name(unknown)} would have to be {limits}"]
        return [*said, *self._makes(fitting, limits * (fitting.bit_count() >= FEW))]

    def _extremes(self, sides: list[int]) -> list[str]:
        """The largest or smallest values of the others, which set the bounds on these sides."""
        weights = dict(zip(self.equation.unknowns, self.equation.weights, strict=True))
        total, facts = self._side_total(), []
        if total and sides[1:]:
            facts.append(f"that sum is between {total[0]} and {total[1]}")
        elif total:
            facts.append(f"that sum is {_at(sides[0], total[sides[0] > 0])}")
        for other in self.others:
            values = self.addition.values(other, self.left[other])
            end = sides[0] if weights[other] * weights[self.move.unknown] < 0 else -sides[0]
            if total and weights[other] > 0:
                continue
            if sides[1:]:
                facts.append(self._is(other))
            elif end > 0 or values[0]:
                facts.append(f"{self._name(other)} is {_at(end, values[-(end > 0)])}")
        return facts

    def _alone(self) -> list[str]:
        unknown, kept = self.move.unknown, self.move.kept
        fitting = self._fitting(unknown)
        if kept & ~fitting:
            return self._bounds()
        if fitting or unknown == self.out:
            return self._makes(fitting) if fitting else []
        return [f"no {'digit' if unknown < self.addition.digits else self.working.carry} does that"]

    def _makes(self, fitting: int, limits: str = "") -> list[str]:
        """What fits the column, and why any of that is not kept."""
        unknown, kept = self.move.unknown, self.move.kept
        lost = fitting & ~kept
        said = f"that means {self._name(unknown)} is {limits or self._values(unknown, fitting)}"
        if kept.bit_count() > FEW >= self.gone.bit_count():  # The step names only those that go.
            return [said]
        return [f"{said}, but {self._why_not(unknown, lost)}"] if lost else []

    def _why_not(self, unknown: int, lost: int) -> str:
        addition = self.addition
        if lost.bit_count() > FEW or unknown >= addition.digits:
            return f"we know that {self._is(unknown)}"
        taken = {v for n, v in self.known.items() if max(n, unknown) < addition.letters}
        causes = {value: "taken" if value in taken else "ruled out" for value in members(lost)}
        parts = []
        if 0 in causes and self._name(unknown) in addition.puzzle.leading:
            parts.append(f"{self._name(unknown)} cannot be 0 as it starts a number")
            del causes[0]
        for cause in "taken", "ruled out":
            if values := [value for value in causes if causes[value] == cause]:
                parts.append(f"{listed(values)} {'are' if values[1:] else 'is'} {cause}")
        return listed(parts)

    def _doubled(self) -> list[str]:
        pairs = zip(self.equation.unknowns[:-2], self.equation.weights, strict=False)
        return [
            f"{abs(w)} × {self._name(n)}" for n, w in pairs if n not in self.known and not w % 2
        ]

    def _parity(self) -> list[str]:
        doubled, unknown = self._doubled(), self.move.unknown
        said = f"{listed(doubled)} {'are' if doubled[1:] else 'is'} even"
        sets = list(self.sets)
        sets[self.place] = 3
        fitting = self.addition.by_parity(self.equation, sets)[self.place]
        if fitting not in (1, 2):
            return [f"{said}, so one side is odd and the other even"]
        kind = "odd" if self.addition.values(unknown, fitting)[0] % 2 else "even"
        said += f", so {self._name(unknown)} is {kind}"
        return [said] if self.move.kept else [f"{said}, but we know that {self._is(unknown)}"]

    def _trial(self) -> list[str]:
        addition, equation, unknown = self.addition, self.equation, self.move.unknown
        letters = range(addition.letters_in(equation))
        ways, clashes = [], []
        for way in addition.ways(equation, self.sets):
            if not (
                equal := {pair for pair in combinations(letters, 2) if way[pair[0]] == way[pair[1]]}
            ):
                ways.append(way)
            elif self.gone >> way[self.place] & 1:
                clashes.append((way[self.place], equal))
        always = set.intersection(*(equal for _, equal in clashes)) if clashes else set()
        if always and {value for value, _ in clashes} == set(members(self.gone)):
            pair = listed(self._name(equation.unknowns[n]) for n in min(always))
            lead = self._supposing(self.gone) if self.move.kept else "then"
            return [f"{lead} {pair} would be the same digit"]
        still = [n for n in equation.unknowns[:-2] if n not in self.known]
        few = len(ways) <= MOST_WAYS and (len(still) > 2 or len(ways) <= FEW)
        if ways and few and len(still) > 1 and not equation.link:
            places = [dict(zip(equation.unknowns, way, strict=True)) for way in ways]
            filled = [{n: v + addition.floor[n] for n, v in each.items()} for each in places]
            sums = dict.fromkeys(
                self.working.with_numbers(equation, self.known | v) for v in filled
            )
            return [f"with the digits that are left, that can only be {listed(sums, 'or')}"]
        partners = [n for n in still if n != unknown]
        carries = [self._is(n) for n in self.others if n >= addition.digits]
        if len(partners) == 1 and self.gone.bit_count() <= FEW:
            tried = [self._failure(bit, partners[0]) for bit in members(self.gone)]
            return [*[self._is(unknown)] * (not ways), *carries, *tried]
        facts = [self._is(n) for n in sorted({*self.others, *[unknown] * (not ways)})]
        without = " unless two letters are the same digit" * bool(clashes)
        which = f" if {self._name(unknown)} is {self._values(unknown, self.gone)}" * bool(ways)
        return [
            "; ".join(facts),
            f"none of those fit{which}{',' * bool(which and without)}{without}",
        ]

    def _supposing(self, values: int) -> str:
        return f"if {self._name(self.move.unknown)} were {self._values(self.move.unknown, values)},"

    def _failure(self, bit: int, partner: int) -> str:
        """What goes wrong with one value, when the column has only one other open digit."""
        start, name = self._supposing(1 << bit), self._name(partner)
        if not (needed := self._fitting(partner, 1 << bit)):
            return f"{start} no digit would fit {name}"
        why = []
        if lost := needed & ~self.left[partner]:
            why.append(self._why_not(partner, lost))
        why += ["letters must differ"] * (lost != needed)
        return f"{start} {name} would be {self._values(partner, needed)}, but {listed(why)}"


def _at(side: int, value: int) -> str:
    return f"at {'most' if side > 0 else 'least'} {value}".replace("-", "−")
