"""Mastermind: find a row of coloured pegs, such as ROYG for red, orange, yellow and green.

A clue has a black key for each peg of the right colour in the right place, and a white key for
each other peg whose colour is right but whose place is wrong.
"""

from typing import Any

from unriddle.games.game_type import GameType
from unriddle.games.pegs.family import build_peg_game, peg_options
from unriddle.model import Alphabet, Game, Option, Wording
from unriddle.util.errors import BadOption
from unriddle.util.limits import MAX_PEG_SYMBOLS

# Each colour's letter and name, in the same order. A game with n colours has the first n.
_COLOR_LETTERS = "ROYGBPCMWKADEFHIJLNQSTUVXZ"
_COLOR_NAMES = (
    *("red", "orange", "yellow", "green", "blue", "purple", "cyan", "magenta", "white", "black"),
    *("amber", "denim", "emerald", "fuchsia", "honey", "indigo", "jade", "lime", "navy", "quartz"),
    *("silver", "teal", "umber", "violet", "xanthic", "zaffre"),
)
_DEFAULT_COLORS = 6
# Its default is None, because a user's own `symbols` may set the number instead.
_COLORS_OPTION = Option(
    "colors",
    "number",
    "How many colours the pegs come in. The usual number is 6.",
    low=1,
    high=MAX_PEG_SYMBOLS,
)


def _build(game_type: GameType, colors: int | None, **options: Any) -> Game:
    """Return Mastermind with this many colours. `options` are those of every peg game."""
    count = colors or _DEFAULT_COLORS
    alphabet = Alphabet(tuple(_COLOR_LETTERS[:count]), names=_COLOR_NAMES[:count])
    game = build_peg_game(alphabet, game_type, **options)
    if colors is not None and colors != len(game.symbols):
        raise BadOption(f"colors is {colors}, but {len(game.symbols)} symbols are given")
    return game


MASTERMIND = GameType(
    "mastermind",
    "Crack the code of four coloured pegs in ten tries.",
    # For messages: the title, the nouns for a guess and for one symbol, and the style of clue.
    Wording("Mastermind", "code", "colour", "pegs"),
    _build,
    # By default, both the secret and the guesses may repeat a colour.
    own_options=peg_options("both", _COLORS_OPTION),
    max_guesses=10,
)
