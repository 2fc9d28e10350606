"""Proves each step of a sum's explanation from those before it, with nothing of the engine's."""

import re
from collections import Counter
from itertools import count
from math import prod


class Sum:
    """Words with their multiples, which add up to 0. A word is a list of names and numbers."""

    def __init__(self, text, base=10, max_digit=None, lone_zero=False, fixed=None):
        self.base, self.terms, blanks = base, [], count(1)
        for side, part in zip(
            (1, -1), re.split("=+", re.sub("[ ()]", "", text).replace("+-", "-")), strict=True
        ):
            for sign, term in re.findall(r"([-+]?)([^-+]+)", part):
                *times, word = term.split("*")[:: -1 if re.search(r"\*\d+$", term) else 1]
                symbols = [f"?{next(blanks)}" if c == "?" else c for c in word]
                multiple = side * int(f"{sign}1") * (int(times[0], base) if times else 1)
                self.terms.append((multiple, symbols))
        if sum(multiple for multiple, _ in self.terms) < 0:
            self.terms = [(-multiple, word) for multiple, word in self.terms]
        self.width = max(len(word) for _, word in self.terms)
        names = {name for _, word in self.terms for name in word if not name.isdigit()}
        self.letters = sorted(name for name in names if name[0] != "?")
        top = base - 1 if max_digit is None else max_digit
        self.start = {name: set(range(base if name[0] == "?" else top + 1)) for name in names}
        for _, word in self.terms:
            if word[0] in names and (word[1:] or not lone_zero):
                self.start[word[0]].discard(0)
        for name, digit in (fixed or {}).items():
            self.start[name] &= {digit}
        self.start["c0"] = self.start[f"c{self.width}"] = {0}

    def column(self, number):
        """Weights by name, and a constant. Columns count from 1."""
        weights, constant = Counter({f"c{number - 1}": 1, f"c{number}": -self.base}), 0
        for multiple, word in self.terms:
            for name in word[::-1][number - 1 : number]:
                if name.isdigit():
                    constant += multiple * int(name)
                else:
                    weights[name] += multiple
        return weights, constant

    def with_carries(self, digits):
        values = {**digits, "c0": 0}
        for number in range(1, self.width + 1):
            weights, total = self.column(number)
            total += sum(weight * values.get(name, 0) for name, weight in weights.items())
            values[f"c{number}"] = total // self.base
        return values

    def can_fill(self, columns, left):
        """Whether the columns can be filled from these values. With many, letters may be equal."""
        equations = [self.column(number) for number in columns]
        names = sorted({name for weights, _ in equations for name in weights})
        differ = (
            prod(len(left[name]) for name in names if any(w[name] for w, _ in equations)) < 10**6
        )
        states = {(frozenset(), *(constant for _, constant in equations))}
        for name in names:
            weights = [each[name] for each, _ in equations]
            own = differ and any(weights) and name in self.letters
            states = {
                (
                    used | {v} if own else used,
                    *(t + w * v for t, w in zip(totals, weights, strict=True)),
                )
                for used, *totals in states
                for v in left[name]
                if not (own and v in used)
            }
        return any(not any(totals) for _, *totals in states)

    def can_differ(self, left):
        owners = {}

        def seat(letter, tried):
            for digit in left[letter] - tried:
                if digit not in tried:
                    tried.add(digit)
                    if digit not in owners or seat(owners[digit], tried):
                        owners[digit] = letter
                        return True
            return False

        return all(seat(letter, set()) for letter in self.letters) and all(left.values())

    def possible(self, step, left):
        return self.can_fill(step.columns, left) if step.columns else self.can_differ(left)

    def told(self, left, name, values):
        """A letter that is given its digit takes it from the others."""
        left = left | {name: set(values)}
        if len(values) == 1 and name in self.letters:
            left |= {other: left[other] - left[name] for other in self.letters if other != name}
        return left


class Unfinished(Exception):
    pass


def prove(puzzle, explanation):
    """The solutions that the steps reach. If they are complete, there are no others."""
    opening, *steps = explanation.steps
    steps.reverse()
    left, found = dict(puzzle.start), []
    for name, digits in puzzle.start.items():
        if len(digits) == 1 and name in opening.known:
            left = puzzle.told(left, name, digits)
    if opening.kind == "contradiction":
        assert not puzzle.can_differ(left)
        return []
    for number in range(1, puzzle.width):
        if not all(left.values()):  # Then there is no solution, and any claim holds of all.
            break
        weights, constant = puzzle.column(number)
        del weights[f"c{number}"]
        ends = [[weight * value for value in left[name]] for name, weight in weights.items()]
        totals = range(constant + sum(map(min, ends)), constant + sum(map(max, ends)) + 1)
        left[f"c{number}"] = {total // puzzle.base for total in totals if not total % puzzle.base}
    assert all(left.get(name, set()) <= set(values) for name, values in opening.facts.items())
    left |= {name: set(values) for name, values in opening.facts.items()}

    def take():
        if not steps:
            raise Unfinished
        return steps.pop()

    def follow(case, left):
        while (step := take()).kind not in ("contradiction", "solution"):
            assert step.case == case, step
            ((name, values),) = step.facts.items()
            if step.kind == "split":
                assert left[name] <= set(values), step
                if not (values := cases(case, left, name, set(values))):
                    return
                assert take().facts == {name: tuple(values)}
                assert len(values) == 1
            else:
                assert step.kind == "deduction"
                gone = left[name] - set(values)
                assert not gone or not puzzle.possible(step, left | {name: gone}), step
            left = puzzle.told(left, name, values)
        assert step.case == case, step
        if step.kind == "contradiction":
            assert not puzzle.possible(step, left), step
            return
        digits = {name: min(left[name]) for name in left if not re.fullmatch(r"c\d+", name)}
        assert all(len(left[name]) == 1 for name in digits), step
        found.append(digits)

    def cases(case, left, name, values):
        """The values that no case supposed."""
        while values and steps and steps[-1].kind == "case":
            step = take()
            values.remove(value := step.case[name])
            assert step.case == case | {name: value}, step
            follow(step.case, puzzle.told(left, name, {value}))
        return values

    try:
        follow({}, left)
        assert not steps
    except Unfinished:
        assert not explanation.complete
    return found
