"""The marking scheme of the WordMath exercise, which is a program that solves alphametics.

`solving` marks the functions that do the work, `asking` the two that talk to the user, and
`main_loop` the one that joins them. The reference functions are in `unriddle.classroom.wordmath`.
"""

from unriddle.classroom._exercises.exercise import Exercise
from unriddle.classroom._exercises.wordmath.asking import GET_PUZZLE, MENU
from unriddle.classroom._exercises.wordmath.main_loop import MAIN
from unriddle.classroom._exercises.wordmath.solving import (
    LETTERS_IN,
    PERMUTATIONS,
    SOLVE_PUZZLE,
    SWAP,
)

EXERCISE = Exercise(
    "wordmath", [LETTERS_IN, PERMUTATIONS, SWAP, SOLVE_PUZZLE, MENU, GET_PUZZLE, MAIN]
)
