"""Words a step of an alphametic's proof that argues from the largest and smallest values.

For the column A + B = 10 + C it may say: "B is at most 5. That means A is at least 5."

The step narrows one variable, its *subject*. Sets of values are bit sets. Sentences are returned
without their capital and full stop, which `sentences` adds.

`step` is a `ColumnStep`. Its `domains` hold the values that each variable (a digit or carry, by
number) may still take, `kept` and `removed` divide the subject's, and `others` are the column's
other unknown variables. Bit n of a set means the value n plus the variable's offset, which is 0 but
for some carries. A variable's *weight* is its coefficient in the column's equation. `equation.link`
is a second column that has been substituted into this one, if any. `MAX_NAMED` is the most values
that a sentence names one by one.
"""

from collections.abc import Sequence
from typing import Literal

from unriddle.alphametics.bitsets import highest, lowest, members, union
from unriddle.alphametics.explanation.column_rules import implied_bounds
from unriddle.alphametics.explanation.column_step import ColumnStep
from unriddle.alphametics.explanation.column_text import MAX_NAMED
from unriddle.util.text import join_words

# Which kind of bound: "at least" or "at most".
_Side = Literal["least", "most"]
_OTHER_SIDE: dict[_Side, _Side] = {"least": "most", "most": "least"}


def bound_reasons(step: ColumnStep) -> list[str]:
    """Return the sentences that show why the column bounds the subject."""
    subject = step.subject
    # If only one other variable is open and it has few values, naming them is plainer than a bound.
    if not step.is_about_carry_out and len(step.others) == 1:
        (other,) = step.others
        fitting = step.values_that_fit(subject)
        if step.domains[other].bit_count() <= MAX_NAMED and fitting and not step.kept & ~fitting:
            return [step.state_domain(other), *step.what_fits(fitting)]

    bounds = _bounds_that_bite(step)
    extremes = _extremes_of_others(step, list(bounds))
    sentences = [join_words(extremes)] if extremes else []
    removes_few = step.removed.bit_count() < MAX_NAMED
    if step.is_about_carry_out and removes_few and not step.equation.link:
        columns = map(step.with_carry_out, members(step.removed))
        return [*sentences, f"that rules out {join_words(columns)}"]

    fitting = union(
        1 << value
        for value in members(step.full_domain(subject))
        if bounds.get("least", value) <= value <= bounds.get("most", value)
    )
    offset = step.addition.offsets[subject]
    limits = join_words(_write_bound(side, bound + offset) for side, bound in bounds.items())
    if not fitting:
        return [*sentences, f"{step.name(subject)} would have to be {limits}"]
    if fitting.bit_count() < MAX_NAMED:
        return [*sentences, *step.what_fits(fitting)]
    return [*sentences, *step.what_fits(fitting, described_as=limits)]


def range_of_operands(step: ColumnStep) -> tuple[int, int] | None:
    """Return the least and most that the column's operands add up to, if the step argues from that.

    It does so in an ordinary addition, when it bounds the result or the carry out and at least two
    operands are unknown.
    """
    writer = step.writer
    if step.rule != "bounds" or step.has_cancellation or writer.borrows or not writer.is_ordinary:
        return None
    weights = step.equation.weight_by_variable()  # An operand's is positive.
    if weights[step.subject] > 0 or sum(weights[other] > 0 for other in step.others) < 2:
        return None
    operands, _ = writer.sides(step.equation, step.known)  # (multiple, text) pairs.
    if any(multiple < 0 for multiple, _ in operands):
        return None

    values_by_name = {
        step.name(other): step.addition.values(other, step.domains[other]) for other in step.others
    }
    least = most = 0
    for multiple, text in operands:
        # A known operand's text ends with its value, as in "7" or "the carried 1".
        values = values_by_name.get(text) or [int(text.split()[-1])]
        least += multiple * values[0]
        most += multiple * values[-1]
    return least, most


def _bounds_that_bite(step: ColumnStep) -> dict[_Side, int]:
    """Return the column's bound on the subject, for each side on which that rules values out."""
    low, high = implied_bounds(step.equation, step.own_domains)[step.subject_index]
    domain = step.domains[step.subject]
    bounds: dict[_Side, int] = {}
    if lowest(domain) < low:
        bounds["least"] = low
    if highest(domain) > high:
        bounds["most"] = high
    return bounds


def _extremes_of_others(step: ColumnStep, sides: list[_Side]) -> list[str]:
    """Return clauses with the other variables' extremes, which bound the subject on these sides."""
    weights = step.equation.weight_by_variable()
    operand_range = range_of_operands(step)
    on_both_sides = len(sides) == 2
    clauses = []
    if operand_range and on_both_sides:
        clauses.append(f"that sum is between {operand_range[0]} and {operand_range[1]}")
    elif operand_range:
        clauses.append(f"that sum is {_write_extreme(sides[0], operand_range)}")

    for other in step.others:
        if operand_range and weights[other] > 0:
            continue  # It is part of that sum.
        if on_both_sides:
            clauses.append(step.state_domain(other))
            continue
        # Across the equals sign, the two rise together. On one side, one falls as the other rises.
        rises_with_subject = weights[other] * weights[step.subject] < 0
        side = sides[0] if rises_with_subject else _OTHER_SIDE[sides[0]]
        values = step.addition.values(other, step.domains[other])
        if side == "most" or values[0] != 0:  # "At least 0" goes without saying.
            clauses.append(f"{step.name(other)} is {_write_extreme(side, values)}")
    return clauses


def _write_extreme(side: _Side, rising_values: Sequence[int]) -> str:
    return _write_bound(side, rising_values[-1] if side == "most" else rising_values[0])


def _write_bound(side: _Side, value: int) -> str:
    return f"at {side} {value}".replace("-", "−")
