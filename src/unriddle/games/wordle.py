from pathlib import Path

from unriddle.core.alphabet import Alphabet
from unriddle.core.game import Game, Wording
from unriddle.core.limits import MAX_LENGTH
from unriddle.core.options import Option, length_option
from unriddle.core.registry import GameType
from unriddle.reading.clues import read_tiles
from unriddle.spaces.listed import ListedSpace

WORDING = Wording("Wordle", "word", "letter", "tiles", read_tiles)
OPTIONS = (
    length_option(None, 1, MAX_LENGTH),
    Option("answers", "words", "A file of the possible secrets, with weights if you have them."),
    Option("guesses", "words", "A file of further words that may be guessed."),
)


def build(length: int | None, answers: str, guesses: str | None) -> Game:
    secrets = Path(answers).read_text().split()
    words = secrets + (Path(guesses).read_text().split() if guesses else [])
    length = length or len(secrets[0])
    alphabet = Alphabet(tuple(sorted(set("".join(words)))), words=True)
    return Game(
        "wordle",
        WORDING,
        ListedSpace.of(alphabet, length, secrets),
        ListedSpace.of(alphabet, length, words),
        listed_only=True,
        options={"length": length},
    )


WORDLE = GameType("wordle", "Find a word from tiles.", build, OPTIONS, tiles=True, max_guesses=6)
