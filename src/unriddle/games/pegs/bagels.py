"""Bagels: find a number made of the digits 1 to 9, which may repeat.

A clue says "fermi" for each digit in the right place, "pica" for each in the wrong place, or
"bagels" if no digit is right.
"""

from functools import partial

from unriddle.games.game_type import GameType
from unriddle.games.pegs.family import build_peg_game, peg_options
from unriddle.model import Alphabet, Wording

BAGELS = GameType(
    "bagels",
    "Guess the four digits from the clues fermi, pica and bagels.",
    # For messages: the title, the nouns for a guess and for one symbol, and the style of clue.
    Wording("Bagels", "number", "digit", "bagels"),
    build=partial(build_peg_game, Alphabet(tuple("123456789"))),
    # By default, both the secret and the guesses may repeat a digit.
    own_options=peg_options(repeats="both"),
)
