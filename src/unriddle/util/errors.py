"""Errors for bad input. Each message names the cause and is fit to show to a user."""

from collections.abc import Callable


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
