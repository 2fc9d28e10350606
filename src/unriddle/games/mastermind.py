from unriddle.core.alphabet import Alphabet
from unriddle.core.clue import Clue
from unriddle.core.errors import BadOption
from unriddle.core.game import Game, Wording
from unriddle.core.limits import MAX_LENGTH, MAX_PEG_SYMBOLS
from unriddle.core.options import Option, length_option
from unriddle.core.registry import GameType
from unriddle.games.pegs import SYMBOLS, peg_game, repeats_option
from unriddle.reading.clues import read_counts

LETTERS = "ROYGBPCMWKADEFHIJLNQSTUVXZ"
NAMES = (
    *("red", "orange", "yellow", "green", "blue", "purple", "cyan", "magenta", "white", "black"),
    *("amber", "denim", "emerald", "fuchsia", "honey", "indigo", "jade", "lime", "navy", "quartz"),
    *("silver", "teal", "umber", "violet", "xanthic", "zaffre"),
)
USUAL_COLORS = 6


def say_clue(clue: Clue) -> str:
    return f"{clue.exact} black, {clue.misplaced} white"


WORDING = Wording("Mastermind", "code", "colour", "pegs", read_counts, say_clue)


def build(length: int, colors: int | None, symbols: str | None, repeats: str) -> Game:
    count = colors or USUAL_COLORS
    usual = Alphabet(tuple(LETTERS[:count]), names=NAMES[:count])
    game = peg_game("mastermind", WORDING, usual, length, symbols, repeats)
    if colors not in (None, len(game.symbols)):
        raise BadOption(f"colors is {colors}, but {len(game.symbols)} symbols are given")
    return game


MASTERMIND = GameType(
    "mastermind",
    "Find a code of coloured pegs from black and white keys.",
    build,
    (
        length_option(4, 1, MAX_LENGTH),
        Option("colors", "number", "How many colours; 6 unless given.", None, 1, MAX_PEG_SYMBOLS),
        SYMBOLS,
        repeats_option("both"),
    ),
    WORDING,
    max_guesses=10,
)
