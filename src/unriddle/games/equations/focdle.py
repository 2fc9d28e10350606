from dataclasses import dataclass

from unriddle.games.game_type import GameType
from unriddle.model import Board, Family, Game, Move, Shortlist, Wording
from unriddle.model.options import length_option

_TERMS = (
    "The secret joins three numbers from 1 to 99 by two of + - * %, as in Python, and ends with = "
    "and the result, which is at least 1. No number has a leading zero. A guess need not be true."
)


@dataclass(frozen=True, eq=False, repr=False)
class Focdle(Game):
    def own_search(self, moves: tuple[Move, ...], count: int, threads: int) -> Shortlist:
        from unriddle.games.equations import probing  # Late, so that other games start fast.

        return probing.search(Board(self, moves), count, threads)

    def prefers_own_search(self, moves: tuple[Move, ...]) -> bool:
        """The look-ahead tries only candidates, so it helps only where nothing else is allowed."""
        return self.mode != "strict"


def build(kind: GameType, length: int) -> Game:
    from unriddle.spaces.equations import FocdleSpace

    family = Family(candidates_only=True, has_own_search=True)
    secrets = FocdleSpace(length)
    return Focdle(
        kind.name, kind.rule(secrets.alphabet, length), family, secrets, secrets, terms=_TERMS
    )


SUMMARY = "Find an equation with two operators from tiles; any string may be guessed."
LENGTH = length_option(10, 7, 15)
FOCDLE = GameType("focdle", SUMMARY, Wording("FoCdle", "equation", "symbol"), build, (LENGTH,))
