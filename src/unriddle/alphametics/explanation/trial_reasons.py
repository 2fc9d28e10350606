"""Words a step of an alphametic's proof that goes through the ways to fill a column.

It may say: "With the digits that are left, that can only be 5 + 7 = 12 or 6 + 7 = 13."

The step narrows one variable, its *subject*. A *way* has a value for each variable of the column,
in the order of its equation. Sentences are returned without their capital and full stop, which
`sentences` adds.

`step` is a `ColumnStep`. Its `kept` and `removed` are bit sets of the subject's values, and
`others` are the column's other unknown variables. An equation's variables end with the carry in and
the carry out, and its `link` is a second column that has been substituted into it, if any.
`MAX_NAMED` and `MAX_WAYS` cap how many values and ways a sentence lists.
"""

from itertools import combinations
from typing import NamedTuple

from unriddle.alphametics.bitsets import members
from unriddle.alphametics.explanation.column_rules import MAX_WAYS, ways_to_fill
from unriddle.alphametics.explanation.column_step import ColumnStep
from unriddle.alphametics.explanation.column_text import MAX_NAMED
from unriddle.util.text import join_words

_Way = tuple[int, ...]


class _Clash(NamedTuple):
    """A way in which a removed value would add up, but only by giving two letters one digit."""

    value: int  # The subject's.
    equal_pairs: set[tuple[int, int]]  # The letters, by their indexes in the equation.


def trial_reasons(step: ColumnStep) -> list[str]:
    """Return the sentences that show why the removed values fail, as plainly as can be."""
    ways, clashes = _ways_and_clashes(step)
    if same_digit := _one_pair_always_clashes(step, clashes):
        return [same_digit]

    open_digits = [digit for digit in step.equation.variables[:-2] if digit not in step.known]
    max_listed = MAX_WAYS if len(open_digits) > 2 else MAX_NAMED
    if 0 < len(ways) <= max_listed and len(open_digits) > 1 and not step.equation.link:
        return [_list_ways(step, ways)]

    # With no way at all, the reader must be reminded of every value that the subject had.
    partners = [digit for digit in open_digits if digit != step.subject]
    if len(partners) == 1 and step.removed.bit_count() <= MAX_NAMED:
        recalled = [] if ways else [step.subject]
        recalled += filter(step.addition.is_carry, step.others)
        failures = [_why_value_fails(step, value, partners[0]) for value in members(step.removed)]
        return [*map(step.state_domain, recalled), *failures]

    recalled = step.others if ways else sorted([*step.others, step.subject])
    verdict = "none of those fit"
    if ways:
        verdict += f" if {step.name(step.subject)} is {step.value_list(step.subject, step.removed)}"
    if ways and clashes:
        verdict += ","
    if clashes:
        verdict += " unless two letters are the same digit"
    return ["; ".join(map(step.state_domain, recalled)), verdict]


def _ways_and_clashes(step: ColumnStep) -> tuple[list[_Way], list[_Clash]]:
    """Return the ways to fill the column with different letters, and the clashes."""
    letter_pairs = list(combinations(range(step.addition.letters_in(step.equation)), 2))
    ways, clashes = [], []
    for way in ways_to_fill(step.equation, step.own_domains):
        equal_pairs = {
            (first, second) for first, second in letter_pairs if way[first] == way[second]
        }
        value = way[step.subject_index]
        if not equal_pairs:
            ways.append(way)
        elif step.removed >> value & 1:
            clashes.append(_Clash(value, equal_pairs))
    return ways, clashes


def _one_pair_always_clashes(step: ColumnStep, clashes: list[_Clash]) -> str | None:
    """Return a sentence that names two letters, if every removed value would make them equal."""
    if not clashes or {clash.value for clash in clashes} != set(members(step.removed)):
        return None
    always_equal = set.intersection(*(clash.equal_pairs for clash in clashes))
    if not always_equal:
        return None
    letters = join_words(step.name(step.equation.variables[index]) for index in min(always_equal))
    opening = _if_subject_were(step, step.removed) if step.kept else "then"
    return f"{opening} {letters} would be the same digit"


def _list_ways(step: ColumnStep, ways: list[_Way]) -> str:
    """Return a sentence that writes out each way in numbers."""
    offsets, columns = step.addition.offsets, []
    for way in ways:
        pairs = zip(step.equation.variables, way, strict=True)
        values = {variable: bit + offsets[variable] for variable, bit in pairs}
        columns.append(step.writer.as_numbers(step.equation, step.known | values))
    distinct = dict.fromkeys(columns)
    return f"with the digits that are left, that can only be {join_words(distinct, 'or')}"


def _why_value_fails(step: ColumnStep, value: int, partner: int) -> str:
    """Return what goes wrong with one value, where `partner` is the only other unknown digit."""
    opening, name = _if_subject_were(step, 1 << value), step.name(partner)
    needed = step.values_that_fit(partner, subject_domain=1 << value)
    if not needed:
        return f"{opening} no digit would fit {name}"
    objections = []
    if unavailable := needed & ~step.domains[partner]:
        objections.append(step.why_unavailable(partner, unavailable))
    if unavailable != needed:
        objections.append("letters must differ")
    values = step.value_list(partner, needed)
    return f"{opening} {name} would be {values}, but {join_words(objections)}"


def _if_subject_were(step: ColumnStep, values: int) -> str:
    return f"if {step.name(step.subject)} were {step.value_list(step.subject, values)},"
