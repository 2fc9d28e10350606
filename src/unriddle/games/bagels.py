from functools import partial

from unriddle.core.alphabet import Alphabet
from unriddle.core.clue import Clue
from unriddle.core.game import Wording
from unriddle.core.limits import MAX_LENGTH
from unriddle.core.options import length_option
from unriddle.core.registry import GameType
from unriddle.games.pegs import SYMBOLS, peg_game, repeats_option
from unriddle.reading.clues import read_bagels


def say_clue(clue: Clue) -> str:
    return " ".join(["fermi"] * clue.exact + ["pica"] * clue.misplaced) or "bagels"


WORDING = Wording("Bagels", "number", "digit", "bagels", read_bagels, say_clue)

BAGELS = GameType(
    "bagels",
    "Find a number of digits 1 to 9 from fermi, pica and bagels.",
    partial(peg_game, "bagels", WORDING, Alphabet(tuple("123456789"))),
    (length_option(4, 1, MAX_LENGTH), SYMBOLS, repeats_option("both")),
    WORDING,
)
