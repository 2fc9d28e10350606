"""The routes for alphametics."""

from dataclasses import dataclass
from itertools import islice

from pydantic import Field

from unriddle import alphametics
from unriddle.alphametics.drawing import Row, columns
from unriddle.alphametics.explaining import Explanation
from unriddle.alphametics.hints import Check, Hint
from unriddle.alphametics.puzzle import Rules, read
from unriddle.web.bodies import Body, Typed
from unriddle.web.routing import post, router

routes = router("alphametics")

# About a second.
_BUDGET = 100_000_000
_MOST_SOLUTIONS = 100
_MOST_STEPS = 500


class PuzzleBody(Body):
    puzzle: str = Field(examples=["SEND + MORE = MONEY"])
    base: int = 10
    max_digit: int | None = None
    lone_zero: bool = False

    def rules(self) -> Rules:
        return {"base": self.base, "max_digit": self.max_digit, "lone_zero": self.lone_zero}


class DigitsBody(PuzzleBody):
    digits: dict[Typed, int] = Field({}, description="The letters filled in, in that order.")


@dataclass(frozen=True)
class Line:
    sign: str
    text: str


@dataclass(frozen=True)
class Layout:
    """A puzzle as read: a sum in `columns`, whose total has the sign "=", or its equations."""

    letters: list[str]
    max_digit: int
    columns: bool
    lines: list[Line]


@dataclass(frozen=True)
class Solved:
    """`complete` says that there are no more solutions; `reason`, why there are none."""

    solutions: list[dict[str, int]]
    complete: bool
    reason: str | None


@post(routes, "/alphametic/layout")
def layout(body: PuzzleBody) -> Layout:
    """How to draw a puzzle, with its letters in the order in which they appear."""
    puzzle = read(body.puzzle, **body.rules())
    rows = columns(puzzle) or [Row("", statement) for statement in puzzle.statements]
    known = set(puzzle.letters)
    letters = [letter for letter in dict.fromkeys(str(puzzle)) if letter in known]
    return Layout(letters, puzzle.max_digit, rows[-1][0] == "=", [Line(*row) for row in rows])


@post(routes, "/alphametic/solve", "slow")
def solve_alphametic(body: PuzzleBody) -> Solved:
    """The first 100 solutions that bounded work finds."""
    search = alphametics.solve(body.puzzle, budget=_BUDGET, **body.rules())
    found = [dict(solution) for solution in islice(search, _MOST_SOLUTIONS + 1)]
    return Solved(found[:_MOST_SOLUTIONS], search.complete, search.reason)


@post(routes, "/alphametic/check", "slow")
def check_alphametic(body: DigitsBody) -> Check:
    """How a person's digits stand."""
    return alphametics.check(body.puzzle, body.digits, budget=_BUDGET, **body.rules())


@post(routes, "/alphametic/hint", "slow")
def hint_alphametic(body: DigitsBody) -> Hint:
    """A letter to fill in, or one to take back, with the reason."""
    return alphametics.hint(body.puzzle, body.digits, budget=_BUDGET, **body.rules())


@post(routes, "/alphametic/explain", "slow")
def explain_alphametic(body: PuzzleBody) -> Explanation:
    """The first 500 steps that a person would follow."""
    return alphametics.explain(body.puzzle, max_steps=_MOST_STEPS, budget=_BUDGET, **body.rules())
