"""Checks the points that a teacher gives the parts of an exercise."""

from collections.abc import Mapping
from numbers import Real

from unriddle.classroom._exercises.exercise import Exercise
from unriddle.util.errors import BadOption, quoted
from unriddle.util.text import join_words

_MAX_POINTS = 1_000_000


def check_points(exercise: Exercise, points: Mapping[str, float]) -> dict[str, float]:
    """Return the points by the parts' exact names, whatever their case, or raise BadOption."""
    names = {name.casefold(): name for name in exercise.part_names}
    checked: dict[str, float] = {}
    for typed, worth in points.items():
        name = typed if typed in exercise.part_names else names.get(typed.casefold())
        if name is None:
            choices = join_words(exercise.part_names, "or")
            raise BadOption(f"{quoted(typed)} cannot be given points: name {choices}")
        if not isinstance(worth, Real) or not 0 <= worth <= _MAX_POINTS:
            raise BadOption(
                f"the points of {name} must be from 0 to {_MAX_POINTS:,}, not {quoted(worth)}"
            )
        checked[name] = int(worth) if worth == int(worth) else float(worth)
    return checked
