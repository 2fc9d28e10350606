"""The exceptions that Unriddle raises for bad input, and helpers for checking input.

Each message names the cause, and is fit to show to a user as it stands.
"""

from collections.abc import Callable
from numbers import Integral

# A message does not repeat a number as large as this, which could have thousands of digits.
_TOO_LARGE_TO_SHOW = 10**30


class UnriddleError(ValueError):
    """The base class of the errors for input that Unriddle cannot use."""


class Malformed(UnriddleError):
    """Text that cannot be read: a code of the wrong length, an unknown symbol, a garbled clue."""


class IllegalGuess(UnriddleError):
    """A well-formed guess that the game or its mode does not allow."""


class BadOption(UnriddleError):
    """An unknown game or strategy, or an option that does not apply or is out of range."""


class BadFile(UnriddleError):
    """A file that is missing, unreadable, damaged or made for something else."""


class TooLarge(UnriddleError):
    """Input past a stated limit."""


class Impossible(UnriddleError):
    """A valid request that has no answer, such as a strategy after clues that no secret fits."""


class ClusterFailed(UnriddleError):
    """A Dask cluster that cannot start a search, or that fails during one."""


class MissingExtra(UnriddleError, ImportError):
    """A feature whose optional dependencies are not installed. `extra` is their pip extra."""

    def __init__(self, extra: str) -> None:
        super().__init__(
            f"this needs the '{extra}' extra; in Unriddle's source folder, run: "
            f'pip install ".[{extra}]"'
        )


def quoted(text: object, limit: int = 60) -> str:
    """Return a user's text in quotes, for use in a message.

    It is cut to `limit` characters, and control characters are written as escapes.
    """
    shown = str(text)
    if len(shown) > limit:
        shown = shown[: limit - 1] + "…"
    return repr(shown)


def accepts(reader: Callable[..., object], *arguments: object) -> bool:
    """Return whether `reader(*arguments)` finishes without raising an `UnriddleError`."""
    try:
        reader(*arguments)
    except UnriddleError:
        return False
    return True


def check_number(name: str, value: object, low: int, high: int) -> int:
    """Return the value as a plain `int`. Raise `BadOption` unless it is from `low` to `high`.

    `name` is what the message calls the value. NumPy's integers are converted, because they can
    overflow, and because their different `repr` would give other random seeds.
    """
    if type(value) is not int:
        if isinstance(value, bool) or not isinstance(value, Integral):
            raise BadOption(f"{name} must be a whole number, not {quoted(value)}")
        value = int(value)
    if not low <= value <= high:
        shown = value if abs(value) < _TOO_LARGE_TO_SHOW else "a number this large"
        raise BadOption(f"{name} must be from {low} to the limit of {high:,}, not {shown}")
    return value


def check_choice(name: str, value: object, choices: tuple[str, ...]) -> None:
    """Raise `BadOption` unless the value is one of the choices."""
    if value not in choices:
        raise BadOption(f"{name} must be one of {', '.join(choices)}, not {quoted(value)}")
