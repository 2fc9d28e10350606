from functools import partial

from unriddle.core.game import Wording
from unriddle.core.registry import GameType
from unriddle.games.words import OPTIONS, word_game
from unriddle.reading.clues import read_tiles

WORDING = Wording("Distinct Wordle", "word", "letter", "tiles", read_tiles)

DISTINCT_WORDLE = GameType(
    "distinct-wordle",
    "Find a word with no repeated letter from tiles.",
    partial(word_game, "distinct-wordle", WORDING, repeats=False),
    OPTIONS,
    WORDING,
    max_guesses=6,
)
