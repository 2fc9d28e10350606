"""Says why an alphametic has no solution, where the cause is simple.

Most causes are found by relaxing one rule and solving again. For example, if the puzzle can be
solved once a word may start with 0, then that rule is to blame. Each cause is worded to follow
"No solution: ".

A `Puzzle` has `fixed` digits that the user gave, `leading` symbols that start a word and may not be
0, and a `max_digit` for its letters. Its *blanks* are unknown digits typed as ?, which may repeat a
digit. Its `obstacle` is a cause that needs no arithmetic, such as too many letters. A `Relation` is
one comparison, with its sides in postfix order.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from unriddle.alphametics.bitsets import highest, lowest
from unriddle.alphametics.explanation.addition import addition_of
from unriddle.alphametics.explanation.cases import ProofBuilder
from unriddle.alphametics.explanation.column_text import ColumnWriter
from unriddle.alphametics.explanation.sentences import describe_step
from unriddle.alphametics.puzzle import Puzzle, Relation, read_puzzle
from unriddle.alphametics.symbols import as_typed, fill_in, name_blanks
from unriddle.util.arithmetic import Expression, apply_operator, evaluate_postfix
from unriddle.util.errors import UnriddleError
from unriddle.util.option_names import option_name

# Each try is another search, so a puzzle that is larger than this gets none.
_MAX_EQUATION_LENGTH = 300  # Characters.
_MAX_EQUATIONS = 40
# So many leading symbols are tried, one at a time, as the one that must be 0.
_MAX_LEADING_TRIED = 40
# A longer proof, or a larger number, would not make a simple cause.
_MAX_PROOF_STEPS = 3
_PROOF_BUDGET = 5_000_000  # In the units of `budget`: about a twentieth of a second.
_MAX_NUMBER_SHOWN = 10**30

# A quick search. It returns whether a puzzle has a solution, or None if it cannot tell.
SolvableTest = Callable[[Puzzle], bool | None]


class _Bounds(NamedTuple):
    """The least and the most that an expression can be."""

    low: Fraction
    high: Fraction


def why_no_solution(puzzle: Puzzle, is_solvable: SolvableTest) -> str | None:
    """Return the simplest cause found, or None, for a puzzle that is known to have no solution."""
    if obstacle := puzzle.obstacle():
        return obstacle
    equations = puzzle.equations()
    if len(equations) > _MAX_EQUATIONS or max(map(len, equations)) > _MAX_EQUATION_LENGTH:
        return None
    return (
        _likely_misreading(puzzle, is_solvable)
        or _sides_never_meet(puzzle)
        or _blame_fixed_digits(puzzle, is_solvable)
        or _blame_leading_zero(puzzle, is_solvable)
        or _blame_max_digit(puzzle, is_solvable)
        or _short_proof(puzzle)
        or _blame_different_digits(puzzle, is_solvable)
        or _blame_one_equation(puzzle, is_solvable)
    )


def _likely_misreading(puzzle: Puzzle, is_solvable: SolvableTest) -> str | None:
    """Point out an inexact root such as √2, or an X that was probably meant as a times sign."""
    text = as_typed("; ".join(puzzle.equations()))
    for root in re.findall(r"[√∛∜]\d++(?![\w?^])", text):
        # An inexact root has no value here, so even this comparison fails.
        if is_solvable(read_puzzle(f"{root} >= 0", base=puzzle.base)) is False:
            return f"{root} is not exact"
    as_product = re.sub(r"(?<=[\w?)])X(?=[\w?(])", "*", text)
    if text.count("X") == 1 and as_product != text:
        with suppress(UnriddleError):
            if is_solvable(read_puzzle(as_product, base=puzzle.base)):
                return "X is read as a letter; to multiply, write * or ×"
    return None


def _blame_fixed_digits(puzzle: Puzzle, is_solvable: SolvableTest) -> str | None:
    if puzzle.fixed and is_solvable(replace(puzzle, fixed={})):
        return "there is one, but not with the digits given"
    return None


def _blame_leading_zero(puzzle: Puzzle, is_solvable: SolvableTest) -> str | None:
    """If a leading 0 would allow a solution, say so, and name the letter if one is enough."""
    if not is_solvable(replace(puzzle, leading=set())):
        return None
    of_longer_words = read_puzzle(str(puzzle), base=puzzle.base, lone_zero=True).leading
    if of_longer_words != puzzle.leading and is_solvable(replace(puzzle, leading=of_longer_words)):
        return f"a number of one digit would have to be 0, which {option_name('lone_zero')} allows"
    for symbol in sorted(puzzle.leading)[:_MAX_LEADING_TRIED]:
        if is_solvable(replace(puzzle, leading=puzzle.leading - {symbol})):
            return name_blanks(f"{symbol} would have to be 0, but no number may start with 0")
    return "a number would have to start with 0"


def _blame_max_digit(puzzle: Puzzle, is_solvable: SolvableTest) -> str | None:
    """Say so if the whole range of the base's digits would allow a solution."""
    top_digit = puzzle.base - 1
    if puzzle.max_digit < top_digit and is_solvable(replace(puzzle, max_digit=top_digit)):
        return f"it needs a digit above {puzzle.max_digit}"
    return None


def _blame_different_digits(puzzle: Puzzle, is_solvable: SolvableTest) -> str | None:
    # Blanks may share a digit, so every letter is made into one.
    if is_solvable(replace(puzzle, letters="", blanks=puzzle.unknowns)):
        return "two letters would have to be the same digit"
    return None


def _blame_one_equation(puzzle: Puzzle, is_solvable: SolvableTest) -> str | None:
    """Name one of several equations that has no solution alone, even with leading zeros."""
    equations = puzzle.equations()
    if len(equations) == 1:
        return None
    for equation in map(as_typed, equations):
        alone = replace(read_puzzle(equation, base=puzzle.base), leading=set())
        if is_solvable(alone) is False:
            return f"{equation} is impossible even by itself"
    return None


def _short_proof(puzzle: Puzzle) -> str | None:
    """Return the whole explanation of a sum, if it takes only a few steps and no cases."""
    addition = addition_of(puzzle)
    if addition is None:
        return None
    lazy_steps, finished = ProofBuilder(addition, _PROOF_BUDGET, _MAX_PROOF_STEPS).build()
    steps = list(lazy_steps)
    if not finished or len(steps) > _MAX_PROOF_STEPS or any(step.case for step in steps):
        return None
    writer = ColumnWriter(addition)
    text = " ".join(describe_step(writer, step) for step in steps)
    text = text[: text.rindex(",")]  # This drops ", so there is no solution."
    starts_with_word = text[1].isalpha()  # A letter of the puzzle keeps its case.
    return text[0].lower() + text[1:] if starts_with_word else text


def _sides_never_meet(puzzle: Puzzle) -> str | None:
    """Name an equation in which one side is always larger than the other."""
    equations = puzzle.equations()
    # A chain such as A < B < C is several relations, which could not be matched to their text.
    # The bounds are written in decimal, so other bases are left out too.
    if len(equations) != len(puzzle.relations) or puzzle.base != 10:
        return None
    for equation, relation in zip(equations, puzzle.relations, strict=True):
        if relation.comparison == "=" and (gap := _gap_between_sides(puzzle, relation)):
            return f"in {as_typed(equation)}, {gap}" if len(equations) > 1 else gap
    return None


def _gap_between_sides(puzzle: Puzzle, relation: Relation) -> str | None:
    """Return the bounds that keep the two sides apart, in words, or None if there are none."""
    try:
        left = _bounds_of(puzzle, relation.left)
        right = _bounds_of(puzzle, relation.right)
    except (ArithmeticError, ValueError):
        return None
    if left.high < right.low:
        small_name, small, large_name, large = "left", left, "right", right
    elif right.high < left.low:
        small_name, small, large_name, large = "right", right, "left", left
    else:
        return None
    for shown in (small.high, large.low):
        if max(abs(shown.numerator), shown.denominator) > _MAX_NUMBER_SHOWN:
            return None
    most = str(small.high) if small.low == small.high else f"at most {small.high}"
    least = str(large.low) if large.low == large.high else f"at least {large.low}"
    return f"the {small_name} side is {most}, but the {large_name} is {least}"


def _bounds_of(puzzle: Puzzle, side: Expression) -> _Bounds:
    """Bound an expression by interval arithmetic, or raise ArithmeticError if that is unsound."""
    allowed = dict(zip(puzzle.unknowns, puzzle.allowed_digits(), strict=True))
    lowest_digits = {symbol: lowest(digits) for symbol, digits in allowed.items()}
    highest_digits = {symbol: highest(digits) for symbol, digits in allowed.items()}

    def of_word(word: str) -> _Bounds:
        low = int(fill_in(word, lowest_digits), puzzle.base)
        high = int(fill_in(word, highest_digits), puzzle.base)
        return _Bounds(Fraction(low), Fraction(high))

    def of_operation(operator: str, left: _Bounds, right: _Bounds) -> _Bounds:
        # The extremes lie at the ends of the operands only if the operation is monotonic.
        is_monotonic = {"/": right.low > 0, "^": left.low >= 1, "%": False}.get(operator, True)
        if not is_monotonic:
            raise ArithmeticError
        corners = [Fraction(apply_operator(operator, *ends)) for ends in product(left, right)]
        return _Bounds(min(corners), max(corners))

    return evaluate_postfix(side, of_word, of_operation)
