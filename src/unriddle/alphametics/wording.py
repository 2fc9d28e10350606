"""Puts the moves of an argument into sentences. Values are written in decimal, in every base."""

from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import groupby
from operator import or_

from unriddle.alphametics.addition import Addition, Equation, members
from unriddle.alphametics.puzzle import Term, spelling
from unriddle.alphametics.reasoning import Deduction
from unriddle.util.text import counted, listed

_MOST_WAYS = 4


def how_many(count: int, noun: str) -> str:
    return counted(count, noun) if count else f"no {noun}s"


def choices(values: Sequence[int], word: str = "or") -> str:
    """Such as "0, 2 or 5 to 9"."""
    parts: list[object] = []
    for _, group in groupby(enumerate(values), lambda pair: pair[1] - pair[0]):
        run = [value for _, value in group]
        parts += [f"{run[0]} to {run[-1]}"] if len(run) > 3 else run
    return listed(parts, word)


def opening(addition: Addition) -> str:
    """What the rules say before any column is read."""
    puzzle = addition.puzzle
    sentences = []
    plain = str(puzzle).replace(" ", "").replace("==", "=").replace("*", "×")
    if (written := _as_sum(addition.terms)).replace(" ", "") != plain:
        sentences.append(f"Read it as {written}.")
    if puzzle.fixed:
        sentences.append(f"Given: {listed(f'{c} = {d}' for c, d in puzzle.fixed.items())}.")
    if puzzle.max_digit < puzzle.base - 1:
        sentences.append(f"The digits go up to {puzzle.max_digit}.")
    if leading := sorted(puzzle.leading - puzzle.fixed.keys()):
        sentences.append(f"No word starts with 0, so {listed(leading)} cannot be 0.")
    carries = range(addition.letters + 1, addition.letters + addition.width)
    if carries:
        sentences.append("Columns are counted from the right, and c1 is the carry out of column 1.")
        sizes = _states(addition, {n: addition.start[n] for n in carries}, "is", "are")
        sentences.append(f"From the most and least that each column can hold, {sizes}.")
        if min(addition.floor) < 0:
            sentences.append("A negative carry is a borrow.")
    return " ".join(sentences) or "Each letter is a different digit."


def sentence(addition: Addition, move: Deduction) -> str:
    names = [addition.name(unknown) for unknown in move.about]
    if move.rule == "solution":
        digits = known(addition, move.before, range(addition.letters))
        return f"Solution: {str(addition.puzzle).translate(spelling(digits))}."
    if move.rule == "case":
        ((unknown, value),) = move.changes.items()
        return f"Suppose {addition.name(unknown)} = {addition.values(unknown, value)[0]}."
    if move.rule == "split":
        values = addition.values(move.about[0], move.before[move.about[0]])
        return f"Nothing more follows directly. {names[0]} is {choices(values)}: try each."
    if move.equation:
        reason = _column_reason(addition, move, move.equation)
    elif move.rule == "last digit":
        other = "" if move.fails else "other "
        reason = f"every {other}digit that {names[0]} could be is taken"
    else:
        shared = members(reduce(or_, (move.before[letter] for letter in move.about)))
        reason = f"{listed(names)} have only {choices(shared, 'and')} between them"
        if move.rule == "only letter":
            reason += ", and no other of them can take it"
    if move.fails:
        return f"That is impossible, because {reason}."
    return f"{_conclusion(addition, move)}, because {reason}."


def known(addition: Addition, left: Sequence[int], unknowns: Iterable[int]) -> dict[str, int]:
    """Those of the unknowns that have one value left."""
    return {
        addition.name(n): addition.values(n, left[n])[0]
        for n in unknowns
        if left[n].bit_count() == 1
    }


def _conclusion(addition: Addition, move: Deduction) -> str:
    kept: dict[int, int] = {}
    lost: dict[int, int] = {}
    for unknown, now in sorted(move.changes.items(), key=lambda item: item[1].bit_count() > 1):
        gone = move.before[unknown] & ~now
        if now.bit_count() > 3 and gone.bit_count() <= 2:
            lost[unknown] = gone
        else:
            kept[unknown] = now
    parts = _clauses(addition, kept, "must be", "must be")
    return _joined(parts + _clauses(addition, lost, "cannot be", "cannot be"))


def _states(addition: Addition, sets: dict[int, int], one: str, many: str) -> str:
    return _joined(_clauses(addition, sets, one, many))


def _clauses(addition: Addition, sets: dict[int, int], one: str, many: str) -> list[str]:
    alike: dict[tuple[int, ...], list[str]] = {}
    for unknown, values in sets.items():
        alike.setdefault(addition.values(unknown, values), []).append(addition.name(unknown))
    return [
        f"{listed(names)} {many if names[1:] else one} {choices(values)}"
        for values, names in alike.items()
    ]


def _joined(clauses: list[str]) -> str:
    return "; ".join(clauses) if any("," in clause for clause in clauses) else listed(clauses)


def _column_reason(addition: Addition, move: Deduction, equation: Equation) -> str:
    first, last = equation.columns[0] + 1, equation.columns[-1] + 1
    place = (
        f"column {first} reads" if first == last else f"columns {last} and {first} together read"
    )
    values = known(addition, move.before, range(addition.letters))
    values |= known(addition, move.before, equation.unknowns[-2:])
    text = f"{place} {reading(addition, equation, values)}"
    sets = equation.pick(move.before)
    open_sets = {n: s for n, s in zip(equation.unknowns, sets, strict=True) if s.bit_count() > 1}
    ways = addition.ways(equation, sets) if move.rule == "ways" else []
    if len(open_sets) > 1 or (open_sets and move.fails):
        text += f", where {_states(addition, open_sets, 'is', 'are')}"
    if 1 < len(ways) <= _MOST_WAYS and len(open_sets) > 1:
        names = [addition.name(unknown) for unknown in equation.unknowns]
        filled = (values | dict(zip(names, way, strict=True)) for way in ways)
        text += (
            f". It works only as {listed((reading(addition, equation, v) for v in filled), 'or')}"
        )
    elif move.rule == "ways" and sum(n < addition.letters for n in open_sets) > 1:
        text += ", and no two letters are equal"
    return text


def reading(addition: Addition, equation: Equation, values: dict[str, int]) -> str:
    """The columns as an equation, with the values that are known filled in."""
    base, columns = addition.puzzle.base, equation.columns
    carry_in, carry_out = map(addition.name, equation.unknowns[-2:])
    terms: dict[tuple[bool, int, str], int] = {}
    for multiple, word in addition.terms:
        for column in reversed(columns):
            if column < len(word):
                key = (multiple > 0, column, word[-1 - column])
                terms[key] = terms.get(key, 0) + multiple * base ** (column - columns.start)
    parts = [(times, str(values.get(symbol, symbol))) for (_, _, symbol), times in terms.items()]
    for weight, carry in ((1, carry_in), (equation.weights[-1], carry_out)):
        if carry not in values:
            parts.append((weight, carry))
        elif values[carry]:
            parts.append((1 if weight > 0 else -1, str(abs(weight) * values[carry])))
    return _as_sum(parts)


def _as_sum(terms: list[Term]) -> str:
    def side(sign: int) -> str:
        shown = [word if m == sign else f"{abs(m)}×{word}" for m, word in terms if m * sign > 0]
        return " + ".join(shown).replace("+ -", "- ") or "0"

    return f"{side(1)} = {side(-1)}"
