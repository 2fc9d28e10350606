"""Times finding all solutions of published alphametics, beside OR-Tools CP-SAT; then composing.

Both solvers run in this process on one thread, and their times include parsing and model building.
CP-SAT gets a sum as one linear constraint, and any other equation as cross-multiplied products.
The two must find the same solutions. The results are printed as tables.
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
from unriddle.alphametics.puzzle import read_puzzle
from unriddle.util.arithmetic import COMPARISONS, evaluate_postfix

PUBLISHED = Path(__file__).parents[1] / "tests/alphametics/published.json"
GREEK = """alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho
sigma tau upsilon phi chi psi omega"""
# A long division that Richard Feynman set. Each ? is an unknown digit.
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

# CP-SAT works in 64-bit integers, so it is given no longer word and no larger product.
MAX_WORD_LENGTH = 15
MAX_PRODUCT = 2**62
# A longer puzzle is cut short in the table.
MAX_LABEL_LENGTH = 50
# Without --each, the table lists a puzzle that takes Unriddle more milliseconds than this.
SLOW_MS = 0.5
TIME_HEADINGS = "Unriddle, ms", "CP-SAT, ms", "Ratio"


class CannotModel(Exception):
    """The puzzle has a number or an operation that the CP-SAT model cannot express."""


class Bounded(NamedTuple):
    """A whole number or a linear expression of CP-SAT, with the least and most that it can be."""

    value: object
    low: int
    high: int

    @property
    def is_constant(self):
        return self.low == self.high


ONE = Bounded(1, 1, 1)


class Ratio(NamedTuple):
    """The value of an expression, kept as a fraction because CP-SAT has only integers."""

    numerator: Bounded
    denominator: Bounded = ONE  # Always positive, so cross-multiplying keeps an inequality true.


class CpSatSolver(cp_model.CpSolverSolutionCallback):
    """A CP-SAT model of one puzzle, and the callback that collects its solutions."""

    def __init__(self, text, rules):
        super().__init__()
        self.puzzle = puzzle = read_puzzle(text, **rules)
        self.model = model = cp_model.CpModel()
        self.found = []
        self.digits = {}
        for unknown in puzzle.unknowns:
            least = 1 if unknown in puzzle.leading else 0
            self.digits[unknown] = model.new_int_var(least, puzzle.max_digit, "")
        model.add_all_different(self.digits[letter] for letter in puzzle.letters)
        for relation in puzzle.relations:
            left = evaluate_postfix(relation.left, self.value_of_word, self.calculate)
            right = evaluate_postfix(relation.right, self.value_of_word, self.calculate)
            scaled_left, scaled_right = self.cross_multiply(left, right)
            model.add(COMPARISONS[relation.comparison](scaled_left.value, scaled_right.value))

    def value_of_word(self, word):
        """Return a word's value: a constant, or the sum of its digits times their place values."""
        base = self.puzzle.base
        if len(word) > MAX_WORD_LENGTH:
            raise CannotModel
        if word.isdigit():
            number = int(word, base)
            return Ratio(Bounded(number, number, number))
        digits = [int(symbol) if symbol.isdigit() else self.digits[symbol] for symbol in word]
        place_values = [base**place for place in reversed(range(len(word)))]
        value = cp_model.LinearExpr.weighted_sum(digits, place_values)
        low = place_values[0] if word[0] in self.puzzle.leading else 0
        return Ratio(Bounded(value, low, base ** len(word) - 1))

    def multiply(self, left, right):
        """Return the product of two Bounded numbers, as a new variable if neither is constant."""
        if right is ONE:
            return left
        if left is ONE:
            return right
        corners = [x * y for x in (left.low, left.high) for y in (right.low, right.high)]
        low, high = min(corners), max(corners)
        if max(-low, high) >= MAX_PRODUCT:
            raise CannotModel
        if left.is_constant or right.is_constant:
            return Bounded(left.value * right.value, low, high)
        product = self.model.new_int_var(low, high, "")
        factors = [self.as_variable(left), self.as_variable(right)]
        self.model.add_multiplication_equality(product, factors)
        return Bounded(product, low, high)

    def as_variable(self, number):
        """Return a new variable that equals a Bounded number."""
        variable = self.model.new_int_var(number.low, number.high, "")
        self.model.add(variable == number.value)
        return variable

    def cross_multiply(self, left, right):
        """Return the numerators of two ratios over their common denominator."""
        return (
            self.multiply(left.numerator, right.denominator),
            self.multiply(right.numerator, left.denominator),
        )

    def calculate(self, operator, left, right):
        """Return the ratio `left operator right`, or raise CannotModel."""
        if operator == "*":
            numerator = self.multiply(left.numerator, right.numerator)
            return Ratio(numerator, self.multiply(left.denominator, right.denominator))
        if operator == "/" and right.numerator.low > 0:
            return self.calculate("*", left, Ratio(right.denominator, right.numerator))
        if operator == "^":
            return self.power(left, right)
        if operator not in ("+", "-"):
            raise CannotModel
        x, y = self.cross_multiply(left, right)
        if operator == "-":
            y = Bounded(-y.value, -y.high, -y.low)
        numerator = Bounded(x.value + y.value, x.low + y.low, x.high + y.high)
        return Ratio(numerator, self.multiply(left.denominator, right.denominator))

    def power(self, base, exponent):
        """Return a power by repeated multiplication. The exponent must be a positive constant."""
        times = exponent.numerator
        if exponent.denominator is not ONE or not times.is_constant or times.low <= 0:
            raise CannotModel
        result = base
        for _ in range(times.low - 1):
            result = self.calculate("*", result, base)
        return result

    def on_solution_callback(self):
        letters = self.puzzle.letters
        self.found.append({letter: self.value(self.digits[letter]) for letter in letters})

    def solutions(self):
        """Return every solution, as a dict of the letters' digits."""
        solver = cp_model.CpSolver()
        solver.parameters.enumerate_all_solutions = True
        solver.parameters.num_workers = 1
        if solver.solve(self.model, self) == cp_model.MODEL_INVALID:
            raise CannotModel
        return self.found


class Timing(NamedTuple):
    """The CPU milliseconds that each solver takes for one puzzle."""

    group: str  # "sums", "products" or "other bases".
    label: str
    ours: float
    cp_sat: float | None  # None if the puzzle could not be modelled.

    def cells(self):
        """Return the cells that go under TIME_HEADINGS."""
        if not self.cp_sat:
            return f"{self.ours:.2f}", "no model", ""
        return f"{self.ours:.2f}", f"{self.cp_sat:,.1f}", f"{self.cp_sat / self.ours:.0f}×"


def timed(find_solutions, repeats):
    """Return the median CPU time in milliseconds, and the solutions in a standard order."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        solutions = find_solutions()
        times.append(1000 * (time.process_time() - start))
    return statistics.median(times), sorted(sorted(solution.items()) for solution in solutions)


def measure(case, repeats):
    """Time both solvers on an entry of published.json, and check their solutions."""
    text, rules = case["puzzle"], case["rules"]
    ours, found = timed(lambda: list(solve(text, **rules)), repeats)
    assert len(found) == case["count"], text
    try:
        cp_sat, expected = timed(lambda: CpSatSolver(text, rules).solutions(), repeats)
        assert found == expected, text
    except CannotModel:
        cp_sat = None

    puzzle = read_puzzle(text, **rules)
    is_sum = all(relation.terms(puzzle.base) for relation in puzzle.relations)
    if puzzle.base != 10:
        group = "other bases"
    elif is_sum:
        group = "sums"
    else:
        group = "products"
    return Timing(group, label_for(text, rules, is_sum), ours, cp_sat)


def label_for(text, rules, is_sum):
    """Return a puzzle's name in the table, in Markdown, with any rules that it has."""
    shown = text[:MAX_LABEL_LENGTH]
    if is_sum and len(text) > MAX_LABEL_LENGTH:
        shown = f"{text[:35]}… ({text.count('+') + 1} addends)"
    return f"`{shown}`" + "".join(f", {name} {value}" for name, value in rules.items())


def group_rows(timings):
    """Yield a row of totals for each group, over the puzzles that both solvers could take."""
    for group in ("sums", "products", "other bases"):
        in_group = [timing for timing in timings if timing.group == group]
        compared = [timing for timing in in_group if timing.cp_sat]
        ours = sum(timing.ours for timing in compared)
        cp_sat = sum(timing.cp_sat for timing in compared)
        least_ratio = min(timing.cp_sat / timing.ours for timing in compared)
        our_slowest = max(timing.ours for timing in in_group)
        ratios = f"{cp_sat / ours:.0f}×", f"{least_ratio:.1f}×"
        yield group, len(compared), f"{ours:.1f}", f"{cp_sat:,.0f}", *ratios, f"{our_slowest:.1f}"


def is_notable(timing):
    """Return whether a puzzle is listed even without --each."""
    return not timing.cp_sat or timing.ours > SLOW_MS or timing.label == "`SEND + MORE = MONEY`"


def long_division_row(repeats):
    """Return the row for Feynman's division, with the time of the whole command as well."""
    timing = measure({"puzzle": FEYNMAN, "rules": {}, "count": 1}, repeats)
    seconds = min(run(*UNRIDDLE, "alphametic", "solve", FEYNMAN).cpu for _ in range(repeats))
    return "Feynman's", *timing.cells(), f"{1000 * seconds:.0f}"


def composing_rows():
    """Yield a row for composing sums of 2 to 6 names of Greek letters, and one for the total."""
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
    """Take the measurements, and print the four tables."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=5, help="runs of each, for the median")
    parser.add_argument("--each", action="store_true", help="list every puzzle")
    options = parser.parse_args()
    cases = json.loads(PUBLISHED.read_bytes())["puzzles"]
    timings = [measure(case, options.repeats) for case in cases]

    group_headings = "Group", "Puzzles", *TIME_HEADINGS, "Least ratio", "Our slowest, ms"
    table(group_headings, group_rows(timings))
    listed = timings if options.each else filter(is_notable, timings)
    table(("Puzzle", *TIME_HEADINGS), [(timing.label, *timing.cells()) for timing in listed])
    division_headings = "Long division", *TIME_HEADINGS, "Our whole command, ms"
    table(division_headings, [long_division_row(options.repeats)])
    table(("Greek letters: addends", "Puzzles", "CPU seconds, whole command"), composing_rows())


if __name__ == "__main__":
    main()
