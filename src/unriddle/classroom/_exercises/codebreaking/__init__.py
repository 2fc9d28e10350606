"""The marking scheme of the codebreaking exercise, which has two functions for each of three games.

    GAME_score(guess, secret)        gives the clue
    GAME_guess(previous, length)     answers "guess CODE", "solution CODE" or "none"

`previous` is a list of `(guess, score)`. The reference functions are in
`unriddle.classroom.codebreaking`.
"""

from unriddle.classroom._exercises.codebreaking.games import LENGTHS
from unriddle.classroom._exercises.codebreaking.guessing import guess_part
from unriddle.classroom._exercises.codebreaking.scoring import score_part
from unriddle.classroom._exercises.exercise import Exercise
from unriddle.classroom.codebreaking import _words


def data_files() -> dict[str, bytes]:
    """Return the word list of Distinct Wordle, as the file that students' code reads."""
    words = [word for length in LENGTHS["wordle"] for word in _words(length)]
    return {"words.txt": "".join(f"{word}\n" for word in words).encode()}


EXERCISE = Exercise(
    "codebreaking",
    [make_part(name) for name in LENGTHS for make_part in (score_part, guess_part)],
    data_files=data_files,
)
