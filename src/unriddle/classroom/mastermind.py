"""Reference solutions to the Mastermind exercise, under the names that its course uses.

A code is a string with one letter for each coloured peg, such as "RBGG". Students' functions of the
same names are marked against these. Students may import this module, so it does not use the engine.
"""

import random

from unriddle.util.errors import BadOption, Malformed, check_number, quoted
from unriddle.util.limits import MAX_LISTED

__all__ = ["get_code", "get_feedback", "valid_code"]


def get_code(colors: str, code_length: int) -> str:
    """Return a random code over the letters of `colors`. `random.seed` makes it repeatable."""
    # The upper limit only guards against a length that would exhaust the memory.
    check_number("code_length", code_length, 0, MAX_LISTED)
    if code_length and not colors:
        raise BadOption("a code needs at least one colour")
    return "".join(random.choice(colors) for _ in range(code_length))


def valid_code(colors: str, code_length: int, guess: str) -> bool:
    """Return whether the guess has this length and uses only these colours."""
    return len(guess) == code_length and set(guess) <= set(colors)


def get_feedback(code: str, guess: str) -> str:
    """Return a "b" for each peg in the right place, then a "w" for each in a wrong place.

    Each peg counts at most once, so the guess "BGGG" earns "bbw" from the code "RBGG".
    """
    if len(code) != len(guess):
        raise Malformed(f"{quoted(guess)} has {len(guess)} pegs, but the code has {len(code)}")
    exact = sum(peg == guessed for peg, guessed in zip(code, guess, strict=True))
    shared = sum(min(code.count(color), guess.count(color)) for color in set(code))
    return "b" * exact + "w" * (shared - exact)
