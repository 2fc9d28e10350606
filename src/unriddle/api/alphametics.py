"""The web page's requests about an alphametic, such as SEND + MORE = MONEY.

Each public function is a route: it takes a request's body, and returns a dataclass whose fields are
the keys of the JSON reply. Its docstring is the route's description for users. A *blank* is an
unknown digit that was typed as ?, and is named ?1, ?2 and so on in reading order.
"""

from dataclasses import dataclass
from itertools import islice
from typing import Literal, NotRequired

from unriddle import alphametics
from unriddle.alphametics.drawing import as_layout
from unriddle.alphametics.explanation.addition import addition_of
from unriddle.alphametics.explanation.column_text import ColumnWriter
from unriddle.alphametics.explanation.steps import DEFAULT_STEPS, Explanation, explain_puzzle
from unriddle.alphametics.hints import Check, Hint
from unriddle.alphametics.notation.layout import Layout, Row, is_one_equation
from unriddle.alphametics.notation.statements import Statement, equations_of
from unriddle.alphametics.puzzle import Rules, read_puzzle
from unriddle.alphametics.solving import Solution, digits_with_blanks
from unriddle.alphametics.symbols import as_typed, public_name
from unriddle.api.bodies import Body, ShortText

# The work that one request may take, in the solver's own steps: about a second.
_BUDGET = 100_000_000
_MAX_SOLUTIONS = 100


class PuzzleBody(Body):
    """A puzzle as it was typed, with any of the rules that `alphametics.solve` takes."""

    puzzle: str
    base: NotRequired[int]
    max_digit: NotRequired[int | None]
    lone_zero: NotRequired[bool]


class DigitsBody(PuzzleBody, total=False):
    """A puzzle with the `digits` that a person has filled in, in the order in which they did."""

    digits: dict[ShortText, int]


@dataclass(frozen=True)
class PuzzleLine:
    """One line to draw: a whole equation, or one row of some arithmetic in columns."""

    sign: str  # "", an operator, or "=" for a row that goes under a ruled line.
    text: str
    symbols: list[str]  # Those of `text`, with each blank by its name.
    shift: int  # How many columns left of the units it ends.
    divisor: list[str]  # The divisor's symbols, if this is the dividend of a long division.
    part: int  # Which equation or layout of the puzzle it belongs to, from 0.


@dataclass(frozen=True)
class PuzzleLayout:
    """A puzzle as it was read, ready to be drawn."""

    letters: list[str]  # In the order in which they first appear.
    max_digit: int
    columns: bool  # Whether the whole puzzle is one piece of arithmetic in columns.
    lines: list[PuzzleLine]
    blanks: list[str]
    carries: Literal["carry", "borrow"] | None  # None unless it is a sum in columns.


@dataclass(frozen=True)
class FoundSolutions:
    """Some or all of a puzzle's solutions."""

    solutions: list[dict[str, int]]  # The digit of each letter.
    complete: bool  # Whether there are no more.
    reason: str | None  # Why there are none, if the cause is simple.
    blanks: list[dict[str, int]]  # For each solution, the digit of each blank.


def lay_out_alphametic(body: PuzzleBody) -> PuzzleLayout:
    """Return how to draw a puzzle, with its letters in the order in which they appear."""
    puzzle = read_puzzle(body["puzzle"], **_rules(body))
    in_columns = as_layout(puzzle)
    parts = [in_columns] if in_columns else map(_rows_of, puzzle.statements)
    lines = [_line(row, part) for part, rows in enumerate(parts) for row in rows]
    letters = set(puzzle.letters)
    addition = addition_of(puzzle) if in_columns else None
    return PuzzleLayout(
        letters=[symbol for symbol in dict.fromkeys(str(puzzle)) if symbol in letters],
        max_digit=puzzle.max_digit,
        columns=bool(in_columns),
        lines=lines,
        blanks=_names(puzzle.blanks),
        carries=ColumnWriter(addition).carry_noun if addition else None,
    )


def _rows_of(statement: Statement) -> Layout:
    """Return the rows for one of several statements. A single equation takes a single row."""
    if isinstance(statement, str) or is_one_equation(statement):
        return [Row("", equations_of(statement)[0])]
    return statement


def _line(row: Row, part: int) -> PuzzleLine:
    text, symbols = as_typed(row.word), _names(row.word)
    return PuzzleLine(row.sign, text, symbols, row.shift, _names(row.divisor), part)


def _names(symbols: str) -> list[str]:
    return list(map(public_name, symbols))


def solve_alphametic(body: PuzzleBody) -> FoundSolutions:
    """Return the first 100 solutions that about a second of work finds."""
    search = alphametics.solve(body["puzzle"], budget=_BUDGET, **_rules(body))
    # Asking for one more lets the search finish, if there are exactly as many as the limit.
    found = list(islice(search, _MAX_SOLUTIONS + 1))[:_MAX_SOLUTIONS]
    solutions = [dict(solution) for solution in found]
    blanks = [_blank_digits(solution) for solution in found]
    return FoundSolutions(solutions, search.complete, search.reason, blanks)


def _blank_digits(solution: Solution) -> dict[str, int]:
    digits = digits_with_blanks(solution)
    return {public_name(symbol): digits[symbol] for symbol in digits if symbol not in solution}


def check_alphametic(body: DigitsBody) -> Check:
    """Return whether a person's digits are right so far, and if not, which is to blame."""
    return alphametics.check(body["puzzle"], body.get("digits", {}), budget=_BUDGET, **_rules(body))


def hint_alphametic(body: DigitsBody) -> Hint:
    """Return a letter to fill in, or one to take back, with the reason."""
    return alphametics.hint(body["puzzle"], body.get("digits", {}), budget=_BUDGET, **_rules(body))


def explain_alphametic(body: PuzzleBody) -> Explanation:
    """Return the first 2,000 steps that a person would follow to solve a sum."""
    return explain_puzzle(read_puzzle(body["puzzle"], **_rules(body)), DEFAULT_STEPS, _BUDGET)


def _rules(body: PuzzleBody) -> Rules:
    """Return the request's rules, with the defaults for those that it leaves out."""
    return {
        "base": body.get("base", 10),
        "max_digit": body.get("max_digit"),
        "lone_zero": body.get("lone_zero", False),
    }
