"""Errors for bad input, and checks. Each message names the cause and is fit to show to a user."""

from collections.abc import Callable
from numbers import Integral


class UnriddleError(ValueError):
    """Input that Unriddle cannot use."""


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
    """A true "no", such as a tree for moves that no secret fits. The input itself is sound."""


class ClusterFailed(UnriddleError):
    """A Dask cluster that cannot run a search, or can no longer."""


class MissingExtra(UnriddleError, ImportError):
    """A feature whose optional dependencies are not installed."""

    def __init__(self, extra: str) -> None:
        super().__init__(
            f"this needs the '{extra}' extra; in Unriddle's source folder, run: "
            f'pip install ".[{extra}]"'
        )


def quoted(text: object, limit: int = 60) -> str:
    """A user's text for a message: short, with control characters spelled out."""
    shown = str(text)
    return repr(shown if len(shown) <= limit else shown[: limit - 1] + "…")


def reads(reader: Callable[..., object], *arguments: object) -> bool:
    """Whether the reader accepts its input."""
    try:
        reader(*arguments)
    except UnriddleError:
        return False
    return True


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
