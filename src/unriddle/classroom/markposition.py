"""A set of marked positions, for students who write their own `get_feedback`."""

__all__ = ["check_if_counted", "mark_as_counted", "reset_all_to_not_counted"]

_counted: set[int] = set()


def mark_as_counted(i: int) -> None:
    _counted.add(i)


def check_if_counted(i: int) -> bool:
    return i in _counted


def reset_all_to_not_counted() -> None:
    _counted.clear()
