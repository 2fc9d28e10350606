"""Why a puzzle has no solution, where the cause is simple."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import product

from unriddle.alphametics import wording
from unriddle.alphametics.addition import addition_of
from unriddle.alphametics.arguing import Argument
from unriddle.alphametics.puzzle import Puzzle, Relation, read, spoken, written
from unriddle.alphametics.working import Working
from unriddle.util.arithmetic import Expression, calculate, fold
from unriddle.util.errors import UnriddleError

_LONGEST = 300
_MOST_EQUATIONS = 40
_MOST_STEPS = 3
_BUDGET = 5_000_000

_Span = tuple[Fraction, Fraction]


def cause(puzzle: Puzzle, is_solvable: Callable[[Puzzle], bool | None]) -> str | None:
    """For a puzzle that is known to have none."""
    if obstacle := puzzle.obstacle():
        return obstacle
    lines = puzzle.equations()
    if len(lines) > _MOST_EQUATIONS or max(map(len, lines)) > _LONGEST:
        return None
    if found := _misread(puzzle, is_solvable):
        return found
    if len(lines) == len(puzzle.relations):  # A chain such as A < B < C is several.
        for line, relation in zip(lines, puzzle.relations, strict=True):
            if found := _sizes(puzzle, relation):
                return f"in {written(line, {})}, {found}" if lines[1:] else found
    if puzzle.fixed and is_solvable(replace(puzzle, fixed={})):
        return "there is one, but not with the digits given"
    if is_solvable(replace(puzzle, leading=set())):
        lone = read(str(puzzle), base=puzzle.base, lone_zero=True).leading
        if lone != puzzle.leading and is_solvable(replace(puzzle, leading=lone)):
            return "a number of one digit would have to be 0, which --lone-zero allows"
        for first in sorted(puzzle.leading)[:_MOST_EQUATIONS]:
            if is_solvable(replace(puzzle, leading=puzzle.leading - {first})):
                return spoken(f"{first} would have to be 0, but no number may start with 0")
        return "a number would have to start with 0"
    if puzzle.max_digit < puzzle.base - 1 and is_solvable(
        replace(puzzle, max_digit=puzzle.base - 1)
    ):
        return f"it needs a digit above {puzzle.max_digit}"
    if found := _by_columns(puzzle):
        return found
    if is_solvable(replace(puzzle, letters="", blanks=puzzle.unknowns)):
        return "two letters would have to be the same digit"
    for line in lines if lines[1:] else ():
        alone = read(written(line, {}), base=puzzle.base)
        alone.leading = set()
        if is_solvable(alone) is False:
            return f"{written(line, {})} is impossible even by itself"
    return None


def _misread(puzzle: Puzzle, is_solvable: Callable[[Puzzle], bool | None]) -> str | None:
    """Whether the puzzle means something other than its writer may think."""
    text = written("; ".join(puzzle.equations()), {})
    for root in re.findall(r"[√∛∜]\d++(?![\w?^])", text):
        if is_solvable(read(f"{root} >= 0", base=puzzle.base)) is False:
            return f"{root} is not exact"
    times = re.sub(r"(?<=[\w?)])X(?=[\w?(])", "*", text)
    if text.count("X") == 1 and times != text:
        with suppress(UnriddleError):
            if is_solvable(read(times, base=puzzle.base)):
                return "X is read as a letter; to multiply, write * or ×"
    return None


def _sizes(puzzle: Puzzle, relation: Relation) -> str | None:
    """Whether one side of an equation is always the larger."""
    if relation.comparison != "=" or puzzle.base != 10:
        return None
    with suppress(ArithmeticError, ValueError):
        left, right = (_span(puzzle, side) for side in (relation.left, relation.right))
        for small, large, names in (
            (left, right, ("left", "right")),
            (right, left, ("right", "left")),
        ):
            if small[1] < large[0]:
                most, least = _told(small, "most", small[1]), _told(large, "least", large[0])
                return f"the {names[0]} side is {most}, but the {names[1]} is {least}"
    return None


def _told(span: _Span, end: str, value: Fraction) -> str:
    if max(abs(value.numerator), value.denominator) > 10**30:
        raise ValueError
    return str(value) if span[0] == span[1] else f"at {end} {value}"


def _span(puzzle: Puzzle, side: Expression) -> _Span:
    allowed = dict(zip(puzzle.unknowns, puzzle.allowed(), strict=True))
    lowest = {symbol: (left & -left).bit_length() - 1 for symbol, left in allowed.items()}
    highest = {symbol: left.bit_length() - 1 for symbol, left in allowed.items()}

    def worth(word: str) -> _Span:
        low, high = (Fraction(int(written(word, end), puzzle.base)) for end in (lowest, highest))
        return low, high

    def combine(symbol: str, left: _Span, right: _Span) -> _Span:
        # Extremes are at the corners only where the operation never turns round.
        steady = {"/": right[0] > 0, "^": left[0] >= 1, "%": False}.get(symbol, True)
        if not steady:
            raise ArithmeticError
        corners = [Fraction(calculate(symbol, *pair)) for pair in product(left, right)]
        return min(corners), max(corners)

    return fold(side, worth, combine)


def _by_columns(puzzle: Puzzle) -> str | None:
    """The whole explanation of a sum, if it is very short."""
    if addition := addition_of(puzzle):
        moves, finished = Argument(addition, _BUDGET, _MOST_STEPS).whole()
        told = list(moves)
        if finished and len(told) <= _MOST_STEPS and not any(each.case for each in told):
            text = " ".join(wording.sentence(Working(addition), each) for each in told)
            return text[0].lower() * text[1].isalpha() + text[text[1].isalpha() : text.rindex(",")]
    return None
