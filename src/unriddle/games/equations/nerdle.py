from unriddle.games.game_type import GameType
from unriddle.model import Family, Game, Wording
from unriddle.model.options import length_option
from unriddle.util.arithmetic import value_of
from unriddle.util.errors import Malformed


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


def build(kind: GameType, length: int) -> Game:
    from unriddle.spaces.equations import nerdle_secrets  # Late, so that other games start fast.

    secrets = nerdle_secrets(length)
    return Game(kind.name, kind.rule(secrets.alphabet, length), Family(), secrets, secrets, fault)


SUMMARY = "Find an equation from tiles; every guess is a true equation."
WORDING = Wording("Nerdle", "equation", "symbol")
NERDLE = GameType("nerdle", SUMMARY, WORDING, build, (length_option(8, 5, 8),), max_guesses=6)
