"""The FoCdle exercise's constants, which `hidden` gives without loading the engine."""

DEF_DIFFIC = 10
GREEN = "green"
YELLO = "yellow"
GREYY = "grey"
MAX_VALUE = 99
OPERATORS = "+-*%"
EQUALITY = "="
DIGITS = "0123456789"
GCOUNT_MAX = 10
MAX_TRIALS = 20
NOT_POSSIBLE = "No FoCdle found of that difficulty"
