"""A five-letter review as a whole process, beside importing NumPy."""

import sys

from harness import UNRIDDLE, in_turns, table

GAMES = ("crane moist split", "adieu story chirp berry", "fuzzy mamma queue civic loose goose")

if __name__ == "__main__":
    commands = [(*UNRIDDLE, "review", "wordle", *game.split()) for game in GAMES]
    numpy, *runs = in_turns([(sys.executable, "-c", "import numpy"), *commands], repeats=5)
    reviews = zip(GAMES, runs, strict=True)
    table(
        ("Guesses", "CPU seconds", "Times `import numpy`"),
        ((game, f"{took.cpu:.2f}", f"{took.cpu / numpy.cpu:.1f}") for game, took in reviews),
    )
