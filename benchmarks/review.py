"""A five-letter review as a whole process, beside importing NumPy."""

import sys

from harness import UNRIDDLE, run, table

GAMES = ("crane moist split", "adieu story chirp berry", "fuzzy mamma queue civic loose goose")

if __name__ == "__main__":
    numpy = run(sys.executable, "-c", "import numpy", repeats=5).cpu
    reviews = (
        (game, run(*UNRIDDLE, "review", "wordle", *game.split(), repeats=5)) for game in GAMES
    )
    table(
        ("Guesses", "CPU seconds", "Times `import numpy`"),
        ((game, f"{took.cpu:.2f}", f"{took.cpu / numpy:.1f}") for game, took in reviews),
    )
