"""Solve, explain and compose alphametics: arithmetic with letters, such as SEND + MORE = MONEY.

Each letter stands for a different digit, and no word starts with 0. A puzzle may also have
*blanks*, typed as ?, which are unknown digits that need not differ from any other.

- `notation` turns typed text into statements, and `puzzle` turns those into a `Puzzle`.
- `solving` finds the solutions, with the help of `search`. `no_solution` says why there are none.
- `explanation` works through a sum as a person would, and grades it.
- `hints` helps a person who is filling in the digits by hand.
- `composition` makes new puzzles from a list of words.
- `drawing` shows a puzzle as text or HTML.
"""

from unriddle.alphametics.composition.compose import compose, compose_doubly_true
from unriddle.alphametics.explanation.steps import explain
from unriddle.alphametics.hints import check, hint
from unriddle.alphametics.solving import solve

__all__ = ["check", "compose", "compose_doubly_true", "explain", "hint", "solve"]
