"""Time `unriddle solve` against the adversary, and report the win that it finds and proves.

Each run is a whole process, which starts with nothing worked out.
"""

import json

from harness import UNRIDDLE, published_lists, run, table

# Each position's name, and its arguments.
POSITIONS = (
    ("Absurdle, built-in list", ("absurdle",)),
    ("Absurdle, built-in list, after ADIEU", ("absurdle", "adieu:Y----")),
    ("Absurdle, built-in list, 6 letters", ("absurdle", "--length", "6")),
    ("Mastermind", ("mastermind", "--adversary")),
    ("Bulls and Cows", ("bulls-and-cows", "--adversary")),
    ("Nerdle", ("nerdle", "--adversary")),
)


def measure(name, arguments):
    """Return a row with the shortest win found, its proved lower bound, and the median cost."""
    result = run(*UNRIDDLE, "solve", *arguments, "--json", repeats=3)
    line = json.loads(result.output)["line"]
    guesses = [move["guess"].upper() for move in line["moves"]]
    figures = len(guesses), line["lower_bound"], f"{result.cpu:.2f}", f"{result.megabytes:.0f}"
    return name, ", ".join(guesses), *figures


def main():
    """Print a row for each position."""
    positions = list(POSITIONS)
    if lists := published_lists():
        absurdle = "absurdle", "--answers", lists[0], "--guesses", lists[1]
        positions[:0] = [
            ("Absurdle, published lists", absurdle),
            ("Absurdle, published lists, hard mode", (*absurdle, "--mode", "hard")),
            ("Absurdle, published lists, after FUZZY", (*absurdle, "fuzzy:-----")),
        ]
    header = "Position", "Win", "Guesses", "Proved at least", "CPU seconds", "MB"
    table(header, (measure(*position) for position in positions))


if __name__ == "__main__":
    main()
