"""Helps a person who is filling in an alphametic by hand: checks their digits, and gives hints.

Both treat the person's digits as further fixed digits of the puzzle, and solve that. Such a puzzle
is called an *attempt* here. The order of the digits matters: where they leave no solution, the one
that is blamed is the first that did so.

*Blanks* are unknown digits typed as ?. A *symbol* is a letter or a blank as the puzzle holds it:
`public_name` turns a blank into a key such as "?1", and `name_blanks` does the like within a
sentence. A `budget` bounds the work, and 100,000,000 is about a second.

If the puzzle is a sum, its `Addition` has an equation for each column, over numbered variables (the
digits and carries). A variable's *domain* is the bit set of the values that it may still take.
`ProofBuilder` reasons from those, and reaches a *split* where it would have to try cases.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, Unpack

from unriddle.alphametics.bitsets import highest
from unriddle.alphametics.budget import DEFAULT_BUDGET, check_budget
from unriddle.alphametics.explanation.addition import Addition, addition_of
from unriddle.alphametics.explanation.cases import ProofBuilder, ProofStep
from unriddle.alphametics.explanation.column_rules import narrow_by_bounds
from unriddle.alphametics.explanation.column_text import ColumnWriter, list_values
from unriddle.alphametics.explanation.sentences import describe_step
from unriddle.alphametics.explanation.steps import ONLY_SUMS
from unriddle.alphametics.puzzle import Puzzle, Rules, read_puzzle
from unriddle.alphametics.solving import Solution, Solutions, digits_with_blanks
from unriddle.alphametics.symbols import name_blanks, public_name


@dataclass(frozen=True)
class Check:
    """How a person's digits stand. Its fields are also its keys in JSON."""

    # "broken": the digits break a rule or a filled column. "dead-end": they break none yet, but
    # no solution has them. "unknown": the budget ran out.
    status: Literal["solved", "possible", "broken", "dead-end", "unknown"]
    text: str
    letters: tuple[str, ...] = ()  # Those to blame, when broken.
    # When broken or at a dead end: the first letter, in the order given, that leaves no solution.
    wrong: str | None = None
    # What the filled columns carry, from "c1" out of the units.
    carries: dict[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Hint:
    """The next thing for a person to do. Its fields are also its keys in JSON."""

    # A "deduction" holds in every solution; a "reveal" is taken from one. Both name a letter and
    # its digit. A "take-back" names a letter alone. "unknown": the budget ran out.
    kind: Literal["deduction", "reveal", "take-back", "solved", "no-solution", "unknown"]
    text: str
    letter: str | None = None
    digit: int | None = None


class _Mistake(NamedTuple):
    """A digit that a person filled in, and why it is wrong."""

    symbol: str
    digit: int
    reason: str
    # False if a search gave up before it could clear the earlier digits, so one of those may be
    # the wrong one.
    certain: bool = True


def check(
    puzzle: str, digits: Mapping[str, int], *, budget: int = DEFAULT_BUDGET, **rules: Unpack[Rules]
) -> Check:
    """Return how a person's digits stand, for some or all letters, under the rules of `solve`."""
    budget = check_budget(budget)
    parsed = read_puzzle(puzzle, **rules)
    attempt = replace(parsed, fixed=parsed.fixed_with(digits))
    carries, wrong_column = _check_filled_columns(attempt)
    verdict = _check_rules(attempt) or wrong_column or _check_by_search(attempt, budget)
    verdict = replace(verdict, carries=carries)
    if verdict.status not in ("broken", "dead-end"):
        return verdict

    mistake = _first_mistake(parsed, attempt, budget // 2)
    if mistake is None or not mistake.certain:
        return verdict
    if verdict.status == "dead-end":
        text = f"{mistake.symbol} = {mistake.digit} is wrong: {mistake.reason}."
        verdict = replace(verdict, text=name_blanks(text))
    return replace(verdict, wrong=public_name(mistake.symbol))


def _check_rules(attempt: Puzzle) -> Check | None:
    """Return a verdict if the digits break a rule, such as that letters differ."""
    if broken := attempt.broken_rule():
        return Check("broken", f"{broken.text}.", tuple(map(public_name, broken.unknowns)))
    return None


def _check_filled_columns(attempt: Puzzle) -> tuple[dict[str, int], Check | None]:
    """Return the carries that a sum's filled columns make, and a verdict if one of them is wrong.

    A column is wrong only if no carry that could come into it would put it right.
    """
    addition = addition_of(attempt)
    if addition is None:
        return {}, None
    domains = addition.initial_domains.copy()
    known = {attempt.unknowns.index(symbol): digit for symbol, digit in attempt.fixed.items()}
    carries: dict[str, int] = {}
    for equation in addition.columns:
        *digits, carry_in, carry_out = equation.variables
        if domains[carry_in].bit_count() == 1:
            (known[carry_in],) = addition.values(carry_in, domains[carry_in])
        if not all(digit in known for digit in digits):
            continue

        is_last = equation is addition.columns[-1]
        domains[carry_out] = narrow_by_bounds(equation, equation.own_domains(domains))[-1]
        if not domains[carry_out]:
            if is_last:
                known[carry_out] = 0
            writer = ColumnWriter(addition)
            column = writer.column_name(equation.column).capitalize()
            text = f"{column} is wrong: it says that {writer.as_drawn(equation, known)}."
            return carries, Check("broken", name_blanks(text), tuple(map(addition.name, digits)))
        if domains[carry_out].bit_count() == 1 and not is_last:
            (carries[addition.name(carry_out)],) = addition.values(carry_out, domains[carry_out])
    return carries, None


def _check_by_search(attempt: Puzzle, budget: int) -> Check:
    """Return the verdict on digits that break nothing on their face, by looking for a solution."""
    solutions = Solutions(attempt, budget)
    all_filled = len(attempt.fixed) == len(attempt.unknowns)
    if next(solutions, None) is not None:
        return Check("solved", "Solved.") if all_filled else Check("possible", "Right so far.")
    if not solutions.complete:
        return Check("unknown", "No rule is broken so far, but the search did not finish.")
    if all_filled:
        return Check("broken", "The arithmetic does not work out.")
    return Check("dead-end", "No solution has these digits.")


def _first_mistake(puzzle: Puzzle, attempt: Puzzle, budget: int) -> _Mistake | None:
    """Return the first digit of a failed attempt, in the order given, that leaves no solution.

    Return None if the puzzle has no solution even without the person's digits.
    """
    entries = list(attempt.fixed.items())
    given_count = len(puzzle.fixed)  # The puzzle's own fixed digits come first.

    def with_first(count: int) -> Puzzle:
        return replace(puzzle, fixed=dict(entries[:count]))

    count = given_count
    earlier_digits_fit = False
    while count < len(entries):
        solutions = Solutions(with_first(count), budget // len(entries))
        has_solution = next(solutions, None) is not None
        if not has_solution and solutions.complete:
            break
        earlier_digits_fit = has_solution
        count += 1
    if count == given_count:
        return None

    symbol, digit = entries[count - 1]
    if broken := with_first(count).broken_rule():
        return _Mistake(symbol, digit, broken.text)
    if count - 1 > given_count:
        reason = "no solution has it along with your earlier digits"
        if not earlier_digits_fit:
            return _Mistake(symbol, digit, f"{reason}, one of which may be wrong", certain=False)
        return _Mistake(symbol, digit, reason)
    return _Mistake(symbol, digit, "no solution has it")


def hint(
    puzzle: str,
    digits: Mapping[str, int] | None = None,
    *,
    budget: int = DEFAULT_BUDGET,
    **rules: Unpack[Rules],
) -> Hint:
    """Return the next step for a person who has filled in `digits`, under the rules of `solve`."""
    return hint_for(read_puzzle(puzzle, **rules), digits or {}, budget)


def hint_for(puzzle: Puzzle, digits: Mapping[str, int], budget: int) -> Hint:
    """Return a hint for a puzzle that has been read.

    A wrong digit is taken back. Otherwise the next digit is deduced if it can be, or else revealed.
    """
    half_budget = check_budget(budget) // 2
    attempt = replace(puzzle, fixed=puzzle.fixed_with(digits))
    solutions = Solutions(attempt, half_budget)
    solution = next(solutions, None)
    if solution is None and solutions.complete:
        return _hint_at_dead_end(puzzle, attempt, half_budget)
    unfilled = [symbol for symbol in attempt.unknowns if symbol not in attempt.fixed]
    if solution is not None and not unfilled:
        return Hint("solved", "Solved: every digit is in its place.")

    addition = addition_of(attempt)
    if addition is None:
        commonest = max(unfilled, key=str(attempt).count, default="")
        return _reveal(solution, commonest, preface=ONLY_SUMS)

    steps = ProofBuilder(addition, half_budget).steps_to_next_digit()
    if steps and steps[-1].deduction.reason == "split":
        return _reveal_split(addition, steps[-1], solution)
    if steps and _settles_digit(addition, steps[-1]):
        return _deduction_hint(addition, steps)
    return _reveal(solution, unfilled[0] if unfilled else "", preface="")


def _hint_at_dead_end(puzzle: Puzzle, attempt: Puzzle, budget: int) -> Hint:
    """Return a hint for an attempt with no solution: blame one digit, or else the puzzle."""
    if mistake := _first_mistake(puzzle, attempt, budget):
        text = f"Take back {mistake.symbol} = {mistake.digit}: {mistake.reason}."
        return Hint("take-back", name_blanks(text), public_name(mistake.symbol))
    solutions = Solutions(puzzle, budget)
    next(solutions, None)  # The search finds its `reason` as it runs.
    if solutions.reason:
        return Hint("no-solution", f"The puzzle has no solution: {solutions.reason}.")
    return Hint("no-solution", "The puzzle has no solution.")


def _settles_digit(addition: Addition, step: ProofStep) -> bool:
    """Return whether a step leaves a letter or blank exactly one value."""
    deduction = step.deduction
    if deduction.reason == "solution" or addition.is_carry(deduction.variable):
        return False
    return deduction.kept.bit_count() == 1


def _deduction_hint(addition: Addition, steps: list[ProofStep]) -> Hint:
    """Return the digit that the last step settles, with a line for each step that leads to it."""

    def reads_unfilled_digit(step: ProofStep) -> bool:
        return any(
            step.before.domains[variable].bit_count() > 1
            for variable in step.deduction.variables_read
            if not addition.is_carry(variable)
        )

    *earlier, last = steps
    # The carry of a filled column needs no telling.
    told = [*filter(reads_unfilled_digit, earlier), last]
    writer = ColumnWriter(addition)
    text = "\n".join(describe_step(writer, step) for step in told)
    letter = addition.name(last.deduction.variable)
    return Hint("deduction", text, letter, highest(last.deduction.kept))


def _reveal_split(addition: Addition, split: ProofStep, solution: Solution | None) -> Hint:
    """Return a hint that names a digit whose cases could be tried, and reveals the right one."""
    domains, variable = split.before.domains, split.deduction.variable
    if addition.is_carry(variable):  # A person fills in digits, not carries.
        digits = range(addition.digit_count)
        open_digits = [digit for digit in digits if domains[digit].bit_count() > 1]
        variable = min(open_digits, key=lambda digit: domains[digit].bit_count())
    symbol = addition.puzzle.unknowns[variable]
    values = list_values(addition.values(variable, domains[variable]))
    preface = f"No digit follows directly, so try cases: {symbol} is {values}."
    return _reveal(solution, symbol, preface)


def _reveal(solution: Solution | None, symbol: str, preface: str) -> Hint:
    """Return a hint with a symbol's digit in a solution, or say that none was found in time."""
    if solution is None:
        text = f"{preface} The search for a hint did not finish."
        return Hint("unknown", name_blanks(text).strip())
    digit = digits_with_blanks(solution)[symbol]
    text = f"{preface} There is a solution with {symbol} = {digit}."
    return Hint("reveal", name_blanks(text).strip(), public_name(symbol), digit)
