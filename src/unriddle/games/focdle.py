from unriddle.core.game import Game, Wording
from unriddle.core.options import length_option
from unriddle.core.registry import GameType
from unriddle.reading.clues import read_tiles
from unriddle.spaces.equations import FocdleSpace

WORDING = Wording("FoCdle", "equation", "symbol", "tiles", read_tiles)
LENGTH = length_option(10, 7, 15)


def build(length: int) -> Game:
    return Game("focdle", WORDING, FocdleSpace(length), None)


FOCDLE = GameType(
    "focdle",
    "Find an equation with two operators from tiles; any string may be guessed.",
    build,
    (LENGTH,),
    WORDING,
)
