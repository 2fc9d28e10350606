from functools import partial

from unriddle.core.game import Wording
from unriddle.core.registry import GameType
from unriddle.games.words import OPTIONS, word_game
from unriddle.reading.clues import read_tiles

WORDING = Wording("Wordle", "word", "letter", "tiles", read_tiles)

WORDLE = GameType(
    "wordle",
    "Find a word from tiles.",
    partial(word_game, "wordle", WORDING, repeats=True),
    OPTIONS,
    WORDING,
    max_guesses=6,
)
