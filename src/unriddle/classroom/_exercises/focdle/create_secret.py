"""How a student's `create_secret(difficulty)` is marked, in the FoCdle exercise.

The function draws three values from 1 to 99 and two operators, and returns a true equation of
`difficulty` characters, such as "25+4*12=73". It may give up and return NOT_POSSIBLE.

`TASK`, at the end, ties everything together; see `Task`. Each *mistake* is a function that says
whether one wrong answer shows it. Each *pattern* says that of all the answers for one difficulty.
One that raises counts as false. Their docstrings are what the student reads, and the first
paragraph of a pattern's is shown after "Expected:".
"""

import re
from functools import cache

from unriddle.classroom._exercises.exercise import Sample, part_for
from unriddle.classroom._judging.scheme import Case
from unriddle.classroom._judging.task import Task
from unriddle.classroom.focdle import DEF_DIFFIC, MAX_VALUE, NOT_POSSIBLE, OPERATORS, create_secret
from unriddle.games.equations.focdle import LENGTH_OPTION
from unriddle.games.registry import game
from unriddle.model import CodeSpace

# The lengths that random equations most often have, where a right function seldom gives up.
COMMON_DIFFICULTIES = (10, 11)
# The number of calls for each difficulty. They are enough that a right function shows a pattern by
# chance less than once in 10⁹, which a test calculates.
DRAWS_BY_DIFFICULTY = {9: 15, 10: 120, 11: 100, 12: 20}
DRAWS_OTHERWISE = 2
# Two equal values are looked for at this length, where they are three times as common.
LONGER_DIFFICULTY = 11
LEFT_SIDE = re.compile(r"(\d+)(\D)(\d+)(\D)(\d+)=")


def is_secret(got: str, difficulty: int) -> bool:
    """Return whether the answer is a secret of this length, or NOT_POSSIBLE."""
    if got == NOT_POSSIBLE:
        return True
    length_has_secrets = LENGTH_OPTION.low <= difficulty <= LENGTH_OPTION.high
    return length_has_secrets and got in all_secrets(difficulty)


@cache
def all_secrets(difficulty: int) -> CodeSpace:
    """Return every true equation of this length, which must be from 7 to 15."""
    return game("focdle", length=difficulty).secrets


# Mistakes


def result_not_positive(got: str, difficulty: int) -> bool:
    """A result of 0 or less is accepted. The number after the = must be at least 1."""
    return int(got.split("=")[1]) <= 0


def wrong_length(got: str, difficulty: int) -> bool:
    """The secret's length is not the difficulty. Every character counts, the = and result too."""
    return "=" in got and len(got) != difficulty


def value_out_of_range(got: str, difficulty: int) -> bool:
    """A value is out of range. Each of the three must be from 1 to 99."""
    left_side = got.split("=")[0]
    for operator in OPERATORS:
        left_side = left_side.replace(operator, " ")
    return not all(1 <= int(value) <= MAX_VALUE for value in left_side.split())


# Patterns. Most look only at the default difficulty, DEF_DIFFIC (10), which has the most draws.


def is_telling(secrets: list[str], difficulty: int) -> bool:
    """Return whether these answers hold enough secrets to show how they were drawn."""
    return difficulty == DEF_DIFFIC and secrets.count(NOT_POSSIBLE) <= len(secrets) / 2


def is_varied(secrets: list[str]) -> bool:
    """Return whether the answers are more than the same few."""
    return len(set(secrets)) >= len(secrets) / 4


def always_gives_up(secrets: list[str], difficulty: int) -> bool:
    """a secret in most calls

    It gives up in every call of this difficulty. Perhaps something is kept from one call to the
    next, such as a count of trials or a stored answer, or the same numbers are drawn every time.
    """
    return difficulty in COMMON_DIFFICULTIES and set(secrets) == {NOT_POSSIBLE}


def gives_up_early(secrets: list[str], difficulty: int) -> bool:
    """a secret in most calls

    It gives up too soon, as if after the first draw. Most draws have the wrong length, so keep
    drawing, up to MAX_TRIALS times.
    """
    gives_up_often = len(secrets) / 2 < secrets.count(NOT_POSSIBLE) < len(secrets)
    return difficulty in COMMON_DIFFICULTIES and gives_up_often


def too_few_secrets(secrets: list[str], difficulty: int) -> bool:
    """a new secret in nearly every call

    The same few secrets come again and again. Each call must draw its own values and operators.
    """
    return is_telling(secrets, difficulty) and not is_varied(secrets)


def operator_never_drawn(secrets: list[str], difficulty: int) -> bool:
    """each of + - * % now and then

    One of the four operators is never drawn.
    """
    lacks_operator = not set(OPERATORS) <= set("".join(secrets))
    return is_telling(secrets, difficulty) and is_varied(secrets) and lacks_operator


def operators_tied(secrets: list[str], difficulty: int) -> bool:
    """two operators that are sometimes the same

    The two operators are always the same, or never. Each is drawn on its own.
    """
    distinct_operator_counts = {len(set(secret) & set(OPERATORS)) for secret in secrets}
    lacks_kind = not {1, 2} <= distinct_operator_counts
    has_choice = len(set(OPERATORS) & set("".join(secrets))) > 1
    return is_telling(secrets, difficulty) and is_varied(secrets) and has_choice and lacks_kind


def traits(secret: str) -> set[str] | None:
    """Return what is counted in a secret, to see that its values and operators are drawn evenly."""
    left_side = LEFT_SIDE.match(secret)
    if not left_side:  # How often a function gives up is not part of its spread.
        return None
    a, first, b, second, c = left_side.groups()
    if len(secret) == LONGER_DIFFICULTY:
        return {"two equal values"} if len({a, b, c}) < 3 else set()
    # A wrong range shows at its ends. To watch every value would take many more draws.
    found = {f"the value {value}" for value in (a, b, c) if int(value) in (1, MAX_VALUE)}
    found.add(f"the operators {first} and {second}")
    for place, value in zip(("first", "second", "third"), map(int, (a, b, c)), strict=True):
        found.add(f"a {place} value from {max(value // 10 * 10, 1)} to {value // 10 * 10 + 9}")
    return found


def sample(case: Case) -> Sample:
    """Return the form of a right answer, for the self-check."""
    (difficulty,) = case.arguments
    value = "[1-9][0-9]?"
    equation = f"(?=.{{{difficulty}}}$){value}[-+*%]{value}[-+*%]{value}=[1-9][0-9]*"
    return Sample(case.arguments, "matches", f"{equation}|{NOT_POSSIBLE}")


TASK = Task(
    create_secret,
    # Every length that has secrets, and one on each side that has none.
    [(difficulty,) for difficulty in range(LENGTH_OPTION.low - 1, LENGTH_OPTION.high + 2)],
    allows=is_secret,
    draws=lambda difficulty: DRAWS_BY_DIFFICULTY.get(difficulty, DRAWS_OTHERWISE),
    mistakes=[result_not_positive, wrong_length, value_out_of_range],
    patterns=[
        always_gives_up,
        gives_up_early,
        too_few_secrets,
        operator_never_drawn,
        operators_tied,
    ],
)
PART = part_for(
    TASK,
    sample=sample,
    helpers={"set_colors", "all_green"},
    traits=traits,
    spread_inputs=[(LONGER_DIFFICULTY,), (DEF_DIFFIC,)],
)
