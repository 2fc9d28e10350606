"""The marking scheme of the FoCdle exercise, with a module for each function that students write.

FoCdle is like Wordle, but the secret is an equation such as "25+4*12=73". The reference functions
are in `unriddle.classroom.focdle`.
"""

from unriddle.classroom._exercises.exercise import Exercise
from unriddle.classroom._exercises.focdle import (
    create_guess,
    create_secret,
    passes_restrictions,
    set_colors,
)

EXERCISE = Exercise(
    "focdle",
    [create_secret.PART, set_colors.PART, passes_restrictions.PART, create_guess.PART],
    modules=("hidden",),
)
