from functools import partial

from unriddle.core.alphabet import Alphabet
from unriddle.core.clue import Clue
from unriddle.core.game import Wording
from unriddle.core.limits import MAX_LENGTH
from unriddle.core.options import length_option
from unriddle.core.registry import GameType
from unriddle.core.text import counted
from unriddle.games.pegs import SYMBOLS, peg_game, repeats_option
from unriddle.reading.clues import read_bulls


def say_clue(clue: Clue) -> str:
    return f"{counted(clue.exact, 'bull')}, {counted(clue.misplaced, 'cow')}"


WORDING = Wording("Bulls and Cows", "number", "digit", "bulls", read_bulls, say_clue)

BULLS_AND_COWS = GameType(
    "bulls-and-cows",
    "Find a number with no repeated digit from bulls and cows.",
    partial(peg_game, "bulls-and-cows", WORDING, Alphabet(tuple("0123456789"))),
    (length_option(4, 1, MAX_LENGTH), SYMBOLS, repeats_option("guesses")),
    WORDING,
)
