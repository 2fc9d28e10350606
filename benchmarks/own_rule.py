"""Time a first hint in a game whose clues come from a user's own Python function.

The game is examples/peaks.py, on Wordle's published answers. The baseline is plain Python that
calls the function once for every pair of words.
"""

import sys
import tempfile
from pathlib import Path

from harness import UNRIDDLE, published_lists, run, table

EXAMPLE = Path(__file__).parents[1] / "examples" / "peaks.py"
# A file that defines the game when Unriddle loads it, and is the baseline when it is run.
SOURCE = """
import pathlib, unriddle
{function}
words = pathlib.Path({words!r}).read_text().split()
game = unriddle.define_game("Peaks", secrets=words, clue=peaks, max_guesses=6)
if __name__ == "__main__":
    clues = [[peaks(guess, secret) for secret in words] for guess in words]
"""


def rows(path):
    """Yield the row of the baseline, and then one for each way to ask for a hint."""
    plain = run(sys.executable, path, repeats=3)
    yield "Every pair, in plain Python", f"{plain.cpu:.2f}", "1.00", round(plain.megabytes)
    for moves in [], ["crane:LELLE"], ["--strategy", "entropy"]:
        ours = run(*UNRIDDLE, "solve", f"{path}:game", *moves, repeats=3)
        name = f"`{' '.join(['solve', 'GAME', *moves])}`"
        yield name, f"{ours.cpu:.2f}", f"{ours.cpu / plain.cpu:.2f}", round(ours.megabytes)


if __name__ == "__main__" and (lists := published_lists()):
    blocks = EXAMPLE.read_text().split("\n\n\n")
    function = next(block for block in blocks if block.startswith("def"))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "peaks.py")
        path.write_text(SOURCE.format(function=function, words=str(lists[0])))
        table(("Wordle Peaks on 2,315 words", "CPU seconds", "Ratio", "MB"), rows(path))
