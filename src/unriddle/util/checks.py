"""Checks of a caller's arguments."""

from numbers import Integral

from unriddle.util.errors import BadOption, quoted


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
