from typing import Any

from unriddle.games.game_type import GameType
from unriddle.games.pegs.family import peg_game, peg_options
from unriddle.model import Alphabet, Game, Option, Wording
from unriddle.util.errors import BadOption
from unriddle.util.limits import MAX_PEG_SYMBOLS

LETTERS = "ROYGBPCMWKADEFHIJLNQSTUVXZ"
NAMES = (
    *("red", "orange", "yellow", "green", "blue", "purple", "cyan", "magenta", "white", "black"),
    *("amber", "denim", "emerald", "fuchsia", "honey", "indigo", "jade", "lime", "navy", "quartz"),
    *("silver", "teal", "umber", "violet", "xanthic", "zaffre"),
)
USUAL_COLORS = 6
COLORS = Option("colors", "number", "How many colours; 6 unless given.", None, 1, MAX_PEG_SYMBOLS)


def build(kind: GameType, colors: int | None, **options: Any) -> Game:
    count = colors or USUAL_COLORS
    game = peg_game(Alphabet(tuple(LETTERS[:count]), names=NAMES[:count]), kind, **options)
    if colors not in (None, len(game.symbols)):
        raise BadOption(f"colors is {colors}, but {len(game.symbols)} symbols are given")
    return game


MASTERMIND = GameType(
    "mastermind",
    "Find a code of coloured pegs from black and white keys.",
    Wording("Mastermind", "code", "colour", "pegs"),
    build,
    peg_options("both", COLORS),
    max_guesses=10,
)
