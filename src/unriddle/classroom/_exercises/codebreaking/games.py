"""The three games of the codebreaking exercise, "wordle", "bulls" and "mastermind"."""

from functools import cache
from itertools import islice
from random import Random
from typing import Any

from unriddle.classroom import codebreaking
from unriddle.classroom.codebreaking import _game

Previous = list[tuple[str, Any]]

LENGTHS = {"wordle": (4, 5, 6), "bulls": (3, 4, 5), "mastermind": (3, 4, 5)}


def score_of(name: str, guess: str, secret: str) -> Any:
    """Return the right score of a guess in the named game."""
    return getattr(codebreaking, f"{name}_score")(guess, secret)


@cache
def all_secrets(name: str, length: int) -> list[str]:
    """Return every secret of the named game."""
    return list(_game(name, length).candidates())


def random_guess(name: str, length: int, rng: Random) -> str:
    """Return a legal guess. In Bulls and Cows it may repeat a digit, as no secret does."""
    if name == "bulls":
        return "".join(rng.choices("0123456789", k=length))
    return rng.choice(all_secrets(name, length))


def fitting(name: str, previous: Previous, length: int, count: int) -> list[str]:
    """Return the first secrets that fit, up to `count` of them."""
    return list(islice(_game(name, length).candidates(previous), count))
