from functools import partial

from unriddle.games.game_type import GameType
from unriddle.games.pegs.family import peg_game, peg_options
from unriddle.model import Alphabet, Wording

BAGELS = GameType(
    "bagels",
    "Find a number of digits 1 to 9 from fermi, pica and bagels.",
    Wording("Bagels", "number", "digit", "bagels"),
    partial(peg_game, Alphabet(tuple("123456789"))),
    peg_options(repeats="both"),
)
