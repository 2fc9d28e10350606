"""Nerdle: find an equation such as 12+35=47, from clues that are coloured as in Wordle.

Maxi Nerdle has ten symbols, with brackets, squares and cubes, as in (3+4)³=343.
"""

from unriddle.games.equations.family import equation_game_type
from unriddle.spaces.equation_grammar import Grammar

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
