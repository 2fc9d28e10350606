"""Reference functions for the Mastermind exercise."""

import random

from unriddle.rules.counts import counts_for
from unriddle.util.errors import BadOption, Malformed, check_number, quoted
from unriddle.util.limits import MAX_LISTED

__all__ = ["get_code", "get_feedback", "valid_code"]


def get_code(colors: str, code_length: int) -> str:
    """A random code over the letters of `colors`. `random.seed` makes it repeatable."""
    check_number("code_length", code_length, 0, MAX_LISTED)
    if code_length and not colors:
        raise BadOption("a code needs at least one colour")
    return "".join(random.choice(colors) for _ in range(code_length))


def valid_code(colors: str, code_length: int, guess: str) -> bool:
    """Whether the guess has this length and uses only these colours."""
    return len(guess) == code_length and set(guess) <= set(colors)


def get_feedback(code: str, guess: str) -> str:
    """A "b" for each exact peg, then a "w" for each misplaced one."""
    if len(code) != len(guess):
        raise Malformed(f"{quoted(guess)} has {len(guess)} pegs, but the code has {len(code)}")
    clue = counts_for(guess, code)
    return "b" * clue.exact + "w" * clue.misplaced
