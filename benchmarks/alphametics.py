"""All solutions of published alphametics, beside OR-Tools CP-SAT; then composing.

Both solvers run in this process on one thread, and their times include parsing and model building.
CP-SAT gets a sum as one linear constraint, and any other equation as cross-multiplied products.
"""

import argparse
import json
import statistics
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from harness import UNRIDDLE, run, table
from ortools.sat.python import cp_model

from unriddle.alphametics import solve
from unriddle.alphametics.puzzle import read
from unriddle.util.arithmetic import COMPARISONS, fold

PUBLISHED = Path(__file__).parents[1] / "tests/alphametics/published.json"
GREEK = """alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho
sigma tau upsilon phi chi psi omega"""
FEYNMAN = """
         ??A?
?A? ) ????A??
      ??AA
       ???A
        ??A
        ????
        ?A??
         ????
         ????
"""


class CannotModel(Exception):
    pass


class Bounded(NamedTuple):
    value: object
    low: int
    high: int


ONE = Bounded(1, 1, 1)


class Peer(cp_model.CpSolverSolutionCallback):
    """A CP-SAT model, in which each value is a fraction of two Bounded numbers."""

    def __init__(self, text, rules):
        super().__init__()
        self.puzzle = puzzle = read(text, **rules)
        self.model = model = cp_model.CpModel()
        self.digits = {
            letter: model.new_int_var(int(letter in puzzle.leading), puzzle.max_digit, "")
            for letter in puzzle.unknowns
        }
        self.found = []
        model.add_all_different(self.digits[letter] for letter in puzzle.letters)
        for left, comparison, right in puzzle.relations:
            (a, b), (c, d) = (fold(side, self.word, self.combine) for side in (left, right))
            model.add(COMPARISONS[comparison](self.times(a, d).value, self.times(c, b).value))

    def word(self, word):
        base = self.puzzle.base
        if len(word) > 15:
            raise CannotModel
        if word.isdigit():
            return Bounded(*[int(word, base)] * 3), ONE
        digits = [int(c) if c.isdigit() else self.digits[c] for c in word]
        units = [base**place for place in reversed(range(len(word)))]
        value = cp_model.LinearExpr.weighted_sum(digits, units)
        return Bounded(value, units[0] * (word[0] in self.puzzle.leading), units[0] * base - 1), ONE

    def times(self, a, b):
        if ONE is a or ONE is b:
            return a if ONE is b else b
        corners = [x * y for x in a[1:] for y in b[1:]]
        low, high = min(corners), max(corners)
        if max(-low, high) >= 2**62:
            raise CannotModel
        if a.low == a.high or b.low == b.high:
            return Bounded(a.value * b.value, low, high)
        product = self.model.new_int_var(low, high, "")
        self.model.add_multiplication_equality(product, [self.variable(a), self.variable(b)])
        return Bounded(product, low, high)

    def variable(self, number):
        variable = self.model.new_int_var(number.low, number.high, "")
        self.model.add(variable == number.value)
        return variable

    def combine(self, symbol, left, right):
        (a, b), (c, d) = left, right
        if symbol == "*":
            return self.times(a, c), self.times(b, d)
        if symbol == "/" and c.low > 0:
            return self.times(a, d), self.times(b, c)
        if symbol == "^" and d is ONE and c.low == c.high > 0:
            result = left
            for _ in range(c.low - 1):
                result = self.combine("*", result, left)
            return result
        if symbol not in "+-":
            raise CannotModel
        x, y = self.times(a, d), self.times(c, b)
        if symbol == "-":
            y = Bounded(-y.value, -y.high, -y.low)
        return Bounded(x.value + y.value, x.low + y.low, x.high + y.high), self.times(b, d)

    def on_solution_callback(self):
        self.found.append(
            {letter: self.value(self.digits[letter]) for letter in self.puzzle.letters}
        )

    def solutions(self):
        solver = cp_model.CpSolver()
        solver.parameters.enumerate_all_solutions = True
        solver.parameters.num_workers = 1
        if solver.solve(self.model, self) == cp_model.MODEL_INVALID:
            raise CannotModel
        return self.found


def timed(job, repeats):
    """The median CPU time in milliseconds, and the solutions in a standard order."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        found = job()
        times.append(1000 * (time.process_time() - start))
    return statistics.median(times), sorted(sorted(each.items()) for each in found)


class Measure(NamedTuple):
    group: str
    puzzle: str
    ours: float
    peer: float | None


def measure(case, repeats):
    text, rules = case["puzzle"], case["rules"]
    puzzle = read(text, **rules)
    ours, found = timed(lambda: list(solve(text, **rules)), repeats)
    assert len(found) == case["count"], text
    try:
        peer, expected = timed(lambda: Peer(text, rules).solutions(), repeats)
        assert found == expected, text
    except CannotModel:
        peer = None
    sums = all(relation.terms(puzzle.base) for relation in puzzle.relations)
    group = "other bases" if puzzle.base != 10 else "sums" if sums else "products"
    name = text if len(text) <= 50 else f"{text[:35]}… ({text.count('+') + 1} addends)"
    name = f"`{name if sums else text[:50]}`" + "".join(f", {k} {v}" for k, v in rules.items())
    return Measure(group, name, ours, peer)


def totals(measures):
    for group in ("sums", "products", "other bases"):
        both = [m for m in measures if m.group == group and m.peer]
        ours, peer = sum(m.ours for m in both), sum(m.peer for m in both)
        least = min(m.peer / m.ours for m in both)
        slowest = max(m.ours for m in measures if m.group == group)
        ratios = f"{peer / ours:.0f}×", f"{least:.1f}×"
        yield group, len(both), f"{ours:.1f}", f"{peer:,.0f}", *ratios, f"{slowest:.1f}"


def composing():
    with tempfile.TemporaryDirectory() as folder:
        words = Path(folder, "greek.txt")
        words.write_text("\n".join(GREEK.split()))
        total = 0
        for addends in range(2, 7):
            done = run(*UNRIDDLE, "alphametic", "compose", words, "--addends", addends, "--json")
            total += done.cpu
            yield addends, json.loads(done.output)["count"], f"{done.cpu:.2f}"
        yield "all five", "", f"{total:.2f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--each", action="store_true", help="list every puzzle")
    options = parser.parse_args()
    cases = json.loads(PUBLISHED.read_bytes())["puzzles"]
    measures = [measure(case, options.repeats) for case in cases]
    header = "Unriddle, ms", "CP-SAT, ms", "Ratio"
    table(("Group", "Puzzles", *header, "Least ratio", "Our slowest, ms"), totals(measures))
    table(
        ("Puzzle", *header),
        (
            (m.puzzle, f"{m.ours:.2f}")
            + ((f"{m.peer:,.1f}", f"{m.peer / m.ours:.0f}×") if m.peer else ("no model", ""))
            for m in measures
            if options.each or not m.peer or m.ours > 0.5 or m.puzzle == "`SEND + MORE = MONEY`"
        ),
    )
    _, _, ours, peer = measure({"puzzle": FEYNMAN, "rules": {}, "count": 1}, options.repeats)
    whole = min(run(*UNRIDDLE, "alphametic", "solve", FEYNMAN).cpu for _ in range(options.repeats))
    row = "Feynman's", f"{ours:.2f}", f"{peer:,.1f}", f"{peer / ours:.0f}×", f"{1000 * whole:.0f}"
    table(("Long division", *header, "Our whole command, ms"), [row])
    table(("Greek letters: addends", "Puzzles", "CPU seconds, whole command"), composing())


if __name__ == "__main__":
    main()
