from unriddle.core.arithmetic import value_of
from unriddle.core.errors import Malformed
from unriddle.core.game import Game, Wording
from unriddle.core.options import length_option
from unriddle.core.registry import GameType
from unriddle.reading.clues import read_tiles
from unriddle.spaces.equations import nerdle_secrets

WORDING = Wording("Nerdle", "equation", "symbol", "tiles", read_tiles)


def fault(guess: str) -> str | None:
    """Any true equation may be played, with leading zeros and signs."""
    if guess.count("=") != 1:
        return "is not an equation: it needs exactly one '='"
    try:
        left, right = map(value_of, guess.split("="))
    except Malformed:
        return "is not an equation: a number is missing"
    if left is None or right is None:
        return "divides by zero"
    return None if left == right else f"is not true: the left side is {left}"


def build(length: int) -> Game:
    secrets = nerdle_secrets(length)
    return Game("nerdle", WORDING, secrets, secrets, fault)


NERDLE = GameType(
    "nerdle",
    "Find an equation from tiles; every guess is a true equation.",
    build,
    (length_option(8, 5, 8),),
    WORDING,
    max_guesses=6,
)
