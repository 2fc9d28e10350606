"""A helper that the Mastermind exercise gives to students who write their own `get_feedback`.

It remembers which positions of a code have already earned a black or white key, so that no peg is
counted twice. The marks last until they are reset.
"""

__all__ = ["check_if_counted", "mark_as_counted", "reset_all_to_not_counted"]

_counted_positions: set[int] = set()


def mark_as_counted(i: int) -> None:
    """Mark position `i` as counted."""
    _counted_positions.add(i)


def check_if_counted(i: int) -> bool:
    """Return whether position `i` has been marked since the last reset."""
    return i in _counted_positions


def reset_all_to_not_counted() -> None:
    """Remove every mark."""
    _counted_positions.clear()
