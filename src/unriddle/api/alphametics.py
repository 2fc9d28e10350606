"""Requests for alphametics."""

from dataclasses import dataclass
from itertools import islice
from typing import Literal, NotRequired

from unriddle import alphametics
from unriddle.alphametics.addition import addition_of
from unriddle.alphametics.drawing import columns
from unriddle.alphametics.explaining import DEFAULT_STEPS, Explanation, explanation_of
from unriddle.alphametics.figures import Figure, SumRow, is_short
from unriddle.alphametics.hints import Check, Hint
from unriddle.alphametics.puzzle import Rules, equations_of, name_of, read, written
from unriddle.alphametics.solving import every_digit
from unriddle.alphametics.typed import Statement
from unriddle.alphametics.working import Working
from unriddle.api.bodies import Body, Typed

# About a second.
_BUDGET = 100_000_000
_MOST_SOLUTIONS = 100


class PuzzleBody(Body):
    puzzle: str
    base: NotRequired[int]
    max_digit: NotRequired[int | None]
    lone_zero: NotRequired[bool]


class DigitsBody(PuzzleBody, total=False):
    """`digits` are the letters filled in, in that order."""

    digits: dict[Typed, int]


@dataclass(frozen=True)
class PuzzleLine:
    """An equation, or a row of a layout, which ends `shift` columns left of the units."""

    sign: str
    text: str
    symbols: list[str]  # Those of `text`, with each blank by its name.
    shift: int
    divisor: list[str]
    part: int  # The rows of one layout share it.


@dataclass(frozen=True)
class PuzzleLayout:
    """A puzzle as read: in `columns`, where the sign "=" marks a row under a rule, or equations."""

    letters: list[str]
    max_digit: int
    columns: bool
    lines: list[PuzzleLine]
    blanks: list[str]
    carries: Literal["carry", "borrow"] | None  # None unless it is a sum.


@dataclass(frozen=True)
class Solved:
    """`complete` says that there are no more solutions; `reason`, why there are none."""

    solutions: list[dict[str, int]]
    complete: bool
    reason: str | None
    blanks: list[dict[str, int]]  # For each solution.


def layout(body: PuzzleBody) -> PuzzleLayout:
    """How to draw a puzzle, with its letters in the order in which they appear."""
    puzzle = read(body["puzzle"], **_rules(body))
    whole = columns(puzzle)
    lines = [
        PuzzleLine(
            row.sign, written(row.word, {}), _names(row.word), row.shift, _names(row.divisor), n
        )
        for n, rows in enumerate([whole] if whole else map(_rows, puzzle.statements))
        for row in rows
    ]
    known = set(puzzle.letters)
    letters = [letter for letter in dict.fromkeys(str(puzzle)) if letter in known]
    addition = addition_of(puzzle) if whole else None
    carries = Working(addition).carry if addition else None
    return PuzzleLayout(
        letters, puzzle.max_digit, bool(whole), lines, _names(puzzle.blanks), carries
    )


def _rows(statement: Statement) -> Figure:
    if isinstance(statement, str) or is_short(statement):
        return [SumRow("", equations_of(statement)[0])]
    return statement


def _names(text: str) -> list[str]:
    return list(map(name_of, text))


def solve_alphametic(body: PuzzleBody) -> Solved:
    """The first 100 solutions that bounded work finds."""
    search = alphametics.solve(body["puzzle"], budget=_BUDGET, **_rules(body))
    found = list(islice(search, _MOST_SOLUTIONS + 1))[:_MOST_SOLUTIONS]
    blanks = [
        {name_of(c): d for c, d in every_digit(each).items() if c not in each} for each in found
    ]
    return Solved(list(map(dict, found)), search.complete, search.reason, blanks)


def check_alphametic(body: DigitsBody) -> Check:
    """How a person's digits stand."""
    return alphametics.check(body["puzzle"], body.get("digits", {}), budget=_BUDGET, **_rules(body))


def hint_alphametic(body: DigitsBody) -> Hint:
    """A letter to fill in, or one to take back, with the reason."""
    return alphametics.hint(body["puzzle"], body.get("digits", {}), budget=_BUDGET, **_rules(body))


def explain_alphametic(body: PuzzleBody) -> Explanation:
    """The first 2,000 steps that a person would follow."""
    return explanation_of(read(body["puzzle"], **_rules(body)), DEFAULT_STEPS, _BUDGET)


def _rules(body: PuzzleBody) -> Rules:
    base, lone_zero = body.get("base", 10), body.get("lone_zero", False)
    return {"base": base, "max_digit": body.get("max_digit"), "lone_zero": lone_zero}
