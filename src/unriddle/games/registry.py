"""Finds a game by its name. Listing one here enrols it in every front end and shared test."""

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

GAME_TYPES = {
    kind.name: kind
    for kind in (WORDLE, DISTINCT_WORDLE, JOTTO, NERDLE, FOCDLE, MASTERMIND, BULLS_AND_COWS, BAGELS)
}


def game_type(name: str) -> GameType:
    key = str(name).strip().lower().replace("_", "-")
    if key not in GAME_TYPES:
        raise BadOption(f"there is no game {quoted(name)}; the games are {', '.join(GAME_TYPES)}")
    return GAME_TYPES[key]


def game(name: str, /, **options: Any) -> Game:
    """The game of this name. The keywords are its options, which `unriddle games` lists."""
    return game_type(name).game(options)
