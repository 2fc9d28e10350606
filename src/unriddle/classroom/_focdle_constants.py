"""The constants of the FoCdle exercise, under the names that its course fixes.

FoCdle is like Wordle, but the secret is an equation such as "25+4*12=73". The constants are kept
apart from `focdle` so that a student's process can have them without loading NumPy. Every
upper-case name here becomes part of the `hidden` module that students import.
"""

# The default difficulty, which is the length of the secret.
DEF_DIFFIC = 10

# The colours of a tile: right place, wrong place, and no further copy in the secret.
GREEN = "green"
YELLO = "yellow"
GREYY = "grey"

# The largest of the three values on the left side of an equation.
MAX_VALUE = 99
OPERATORS = "+-*%"
EQUALITY = "="
DIGITS = "0123456789"

# How many guesses that do not fit the colours are sent back in one turn before one is played.
GCOUNT_MAX = 10
# How many random equations a student's `create_secret` may try before it returns NOT_POSSIBLE.
MAX_TRIALS = 20
NOT_POSSIBLE = "No FoCdle found of that difficulty"
