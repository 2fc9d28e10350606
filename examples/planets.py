"""Find the planet by comparing columns. Try: unriddle play examples/planets.py:game"""

import unriddle

# The place from the Sun, the diameter in thousands of kilometres, and whether it has rings.
PLANETS = {
    "Mercury": (1, 5, 0), "Venus": (2, 12, 0), "Earth": (3, 13, 0), "Mars": (4, 7, 0),
    "Jupiter": (5, 140, 1), "Saturn": (6, 116, 1), "Uranus": (7, 51, 1), "Neptune": (8, 49, 1),
}  # fmt: skip


def compare_values(guessed, actual):
    if guessed == actual:
        return "same"
    return "higher" if actual > guessed else "lower"


def compare(guess, secret):
    """Return whether the secret's distance, size and rings are higher, lower or the same."""
    return tuple(map(compare_values, PLANETS[guess], PLANETS[secret]))


game = unriddle.define_game("Planets", secrets=PLANETS.keys(), clue=compare)
