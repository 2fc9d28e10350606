"""A game declares its options once; command-line flags and web forms derive from them."""

from dataclasses import dataclass
from numbers import Integral
from typing import Literal

from unriddle.core.errors import BadOption, quoted


@dataclass(frozen=True)
class Option:
    name: str
    # "words" is a path or an iterable of words.
    kind: Literal["number", "choice", "text", "words"]
    help: str
    # None where the game works it out from the other options.
    default: int | str | None = None
    low: int = 0
    high: int = 0
    choices: tuple[str, ...] = ()

    @property
    def flag(self) -> str:
        return "--" + self.name.replace("_", "-")

    def read(self, value: object, game: str) -> object:
        if self.kind == "number":
            return check_number(f"{self.name} in {game}", value, self.low, self.high)
        if self.kind == "choice":
            check_choice(f"{self.name} in {game}", value, self.choices)
        return value


def check_number(name: str, value: object, low: int, high: int) -> int:
    """The value as a plain int. NumPy's would overflow, and would give other seeds."""
    if type(value) is not int:
        if isinstance(value, bool) or not isinstance(value, Integral):
            raise BadOption(f"{name} must be a whole number, not {quoted(value)}")
        value = int(value)
    if not low <= value <= high:
        shown = value if abs(value) < 10**30 else "a number this large"
        raise BadOption(f"{name} must be from {low} to the limit of {high:,}, not {shown}")
    return value


def check_choice(name: str, value: object, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise BadOption(f"{name} must be one of {', '.join(choices)}, not {quoted(value)}")


def length_option(default: int | None, low: int, high: int) -> Option:
    return Option("length", "number", "Symbols in a code.", default, low, high)
