"""FoCdle: find an equation such as 12+3*14=54, from clues that are coloured as in Wordle.

Unlike in Nerdle, a guess may be any string of the game's symbols. That makes far too many guesses
to list, so the game brings a search of its own, in `probing`.
"""

from dataclasses import dataclass

from unriddle.games.game_type import GameType
from unriddle.model import Board, Family, Game, Move, Shortlist, Wording
from unriddle.model.options import length_option

# What a player is told about the secrets and the guesses.
_RULES_TEXT = (
    "The secret joins three numbers from 1 to 99 by two of + - * %, as in Python, and ends with = "
    "and the result, which is at least 1. No number has a leading zero. A guess need not be true."
)


@dataclass(frozen=True, eq=False, repr=False)
class Focdle(Game):
    """A game of FoCdle, which differs from a plain `Game` in how good guesses are found."""

    def own_search(self, moves: tuple[Move, ...], count: int, threads: int) -> Shortlist:
        """Return up to `count` promising guesses after these moves, best first."""
        from unriddle.games.equations import probing  # Imported late, so other games start fast.

        return probing.search(Board(self, moves), count, threads)

    def prefers_own_search(self, moves: tuple[Move, ...]) -> bool:
        """Return whether `own_search` plays better than the general look-ahead.

        The look-ahead serves the other games, but here it could try only guesses that may be the
        secret. So it plays better only in strict mode, which allows no others.
        """
        return self.mode != "strict"


def _build(game_type: GameType, length: int) -> Game:
    """Return FoCdle with equations of this many symbols."""
    from unriddle.spaces.equations import FocdleSpace  # Imported late, so other games start fast.

    equations = FocdleSpace(length)
    return Focdle(
        game_type.name,
        game_type.rule(equations.alphabet, length),
        # The general strategies guess only equations that could be the secret, which is why
        # `guesses` holds no other strings. Those are still legal, and `own_search` tries them.
        Family(candidates_only=True, has_own_search=True),
        secrets=equations,
        guesses=equations,
        code_description=_RULES_TEXT,
    )


LENGTH_OPTION = length_option(default=10, low=7, high=15)
FOCDLE = GameType(
    "focdle",
    "Guess the equation. Your guesses do not have to be true.",
    Wording("FoCdle", "equation", "symbol"),
    _build,
    own_options=(LENGTH_OPTION,),
)
