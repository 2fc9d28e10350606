"""Requests for alphametics."""

from dataclasses import dataclass
from itertools import islice
from typing import NotRequired

from unriddle import alphametics
from unriddle.alphametics.drawing import SumRow, columns
from unriddle.alphametics.explaining import Explanation, explanation_of
from unriddle.alphametics.hints import Check, Hint
from unriddle.alphametics.puzzle import Rules, read
from unriddle.api.bodies import Body, Typed

# About a second.
_BUDGET = 100_000_000
_MOST_SOLUTIONS = 100
_MOST_STEPS = 500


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
    sign: str
    text: str


@dataclass(frozen=True)
class PuzzleLayout:
    """A puzzle as read: a sum in `columns`, whose total has the sign "=", or its equations."""

    letters: list[str]
    max_digit: int
    columns: bool
    lines: list[PuzzleLine]


@dataclass(frozen=True)
class Solved:
    """`complete` says that there are no more solutions; `reason`, why there are none."""

    solutions: list[dict[str, int]]
    complete: bool
    reason: str | None


def layout(body: PuzzleBody) -> PuzzleLayout:
    """How to draw a puzzle, with its letters in the order in which they appear."""
    puzzle = read(body["puzzle"], **_rules(body))
    rows = columns(puzzle) or [SumRow("", statement) for statement in puzzle.statements]
    known = set(puzzle.letters)
    letters = [letter for letter in dict.fromkeys(str(puzzle)) if letter in known]
    lines = [PuzzleLine(*row) for row in rows]
    return PuzzleLayout(letters, puzzle.max_digit, lines[-1].sign == "=", lines)


def solve_alphametic(body: PuzzleBody) -> Solved:
    """The first 100 solutions that bounded work finds."""
    search = alphametics.solve(body["puzzle"], budget=_BUDGET, **_rules(body))
    found = [dict(solution) for solution in islice(search, _MOST_SOLUTIONS + 1)]
    return Solved(found[:_MOST_SOLUTIONS], search.complete, search.reason)


def check_alphametic(body: DigitsBody) -> Check:
    """How a person's digits stand."""
    return alphametics.check(body["puzzle"], body.get("digits", {}), budget=_BUDGET, **_rules(body))


def hint_alphametic(body: DigitsBody) -> Hint:
    """A letter to fill in, or one to take back, with the reason."""
    return alphametics.hint(body["puzzle"], body.get("digits", {}), budget=_BUDGET, **_rules(body))


def explain_alphametic(body: PuzzleBody) -> Explanation:
    """The first 500 steps that a person would follow."""
    return explanation_of(read(body["puzzle"], **_rules(body)), _MOST_STEPS, _BUDGET)


def _rules(body: PuzzleBody) -> Rules:
    base, lone_zero = body.get("base", 10), body.get("lone_zero", False)
    return {"base": base, "max_digit": body.get("max_digit"), "lone_zero": lone_zero}
