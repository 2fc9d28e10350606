"""Time `unriddle review`, which judges each guess of a finished game of Wordle.

Each review is a whole process. It is shown beside importing NumPy, which makes the ratio comparable
between machines.
"""

import sys

from harness import UNRIDDLE, in_turns, table

# The guesses of each game, of which the last is the secret.
GAMES = ("crane moist split", "adieu story chirp berry", "fuzzy mamma queue civic loose goose")


def main():
    """Print the median CPU time of each game's review."""
    baseline = sys.executable, "-c", "import numpy"
    commands = [(*UNRIDDLE, "review", "wordle", *game.split()) for game in GAMES]
    numpy, *reviews = in_turns([baseline, *commands], repeats=5)
    rows = [
        (game, f"{review.cpu:.2f}", f"{review.cpu / numpy.cpu:.1f}")
        for game, review in zip(GAMES, reviews, strict=True)
    ]
    table(("Guesses", "CPU seconds", "Times `import numpy`"), rows)


if __name__ == "__main__":
    main()
