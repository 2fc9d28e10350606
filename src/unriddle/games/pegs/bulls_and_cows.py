from functools import partial

from unriddle.games.game_type import GameType
from unriddle.games.pegs.family import peg_game, peg_options
from unriddle.model import Alphabet, Wording

BULLS_AND_COWS = GameType(
    "bulls-and-cows",
    "Find a number with no repeated digit from bulls and cows.",
    Wording("Bulls and Cows", "number", "digit", "bulls"),
    partial(peg_game, Alphabet(tuple("0123456789"))),
    peg_options(repeats="guesses"),
)
