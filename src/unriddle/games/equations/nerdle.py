"""Nerdle: find an equation such as 12+35=47, from clues that are coloured as in Wordle.

Maxi Nerdle has ten symbols, with brackets, squares and cubes, as in (3+4)³=343. Instant Nerdle
gives the first row, and allows one guess.
"""

from dataclasses import replace
from typing import TYPE_CHECKING

from unriddle.games.equations.family import equation_game_type
from unriddle.spaces.equation_grammar import Grammar

if TYPE_CHECKING:
    from unriddle.games.equations.instant_nerdle import InstantNerdle


def _instant_nerdle() -> "type[InstantNerdle]":
    from unriddle.games.equations.instant_nerdle import InstantNerdle

    return InstantNerdle


NERDLE = equation_game_type(
    "Nerdle",
    "Guess the equation in six tries. Every guess must be true.",
    [Grammar(length) for length in (8, 7, 6, 5)],
)
MAXI_NERDLE = equation_game_type(
    "Maxi Nerdle",
    "Nerdle with ten symbols, brackets, squares and cubes.",
    [Grammar(10, powers="²³", max_brackets=None)],
)
INSTANT_NERDLE = replace(
    equation_game_type(
        "Instant Nerdle",
        "Unscramble one row of Nerdle's tiles, in a single guess.",
        [Grammar(8)],
        max_guesses=2,  # The given row is one of them.
        load_class=_instant_nerdle,
    ),
    fixed={"boards": 1},
)
