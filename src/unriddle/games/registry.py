"""The table of built-in games, and the functions that find one by its name.

Listing a game here is all that it takes to offer it in every front end, and to run the shared
tests on it.
"""

from typing import Any

from unriddle.games.equations.focdle import FOCDLE
from unriddle.games.equations.nerdle import NERDLE
from unriddle.games.game_type import GameType
from unriddle.games.pegs.bagels import BAGELS
from unriddle.games.pegs.bulls_and_cows import BULLS_AND_COWS
from unriddle.games.pegs.mastermind import MASTERMIND
from unriddle.games.words.jotto import JOTTO
from unriddle.games.words.wordle import DISTINCT_WORDLE, WORDLE
from unriddle.model import Game
from unriddle.util.errors import BadOption, quoted

# By name, in the order in which users see them.
GAME_TYPES = {
    kind.name: kind
    for kind in (WORDLE, DISTINCT_WORDLE, JOTTO, NERDLE, FOCDLE, MASTERMIND, BULLS_AND_COWS, BAGELS)
}


def game_type(name: str) -> GameType:
    """Return the built-in type of game with this name, in any case and with "_" or "-"."""
    key = str(name).strip().lower().replace("_", "-")
    if key not in GAME_TYPES:
        raise BadOption(f"there is no game {quoted(name)}; the games are {', '.join(GAME_TYPES)}")
    return GAME_TYPES[key]


def game(name: str, /, **options: Any) -> Game:
    """Return the built-in game of this name, as in `game("wordle", length=6, mode="hard")`.

    The keywords are its options, which the command `unriddle games` lists.
    """
    return game_type(name).game(options)
