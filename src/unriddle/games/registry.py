"""The table of built-in games, and the functions that find one by its name.

Listing a game here is all that it takes to offer it in every front end, and to run the shared
tests on it.
"""

import re
from typing import Any

from unriddle.games.equations.focdle import FOCDLE
from unriddle.games.equations.mathler import MATHLER
from unriddle.games.equations.nerdle import INSTANT_NERDLE, MAXI_NERDLE, NERDLE
from unriddle.games.game_type import GameType
from unriddle.games.pegs.bagels import BAGELS
from unriddle.games.pegs.bulls_and_cows import BULLS_AND_COWS
from unriddle.games.pegs.mastermind import MASTERMIND
from unriddle.games.presets import PRESETS
from unriddle.games.words.absurdle import ABSURDLE
from unriddle.games.words.fibble import FIBBLE
from unriddle.games.words.jotto import JOTTO
from unriddle.games.words.wordle import DISTINCT_WORDLE, WORDLE
from unriddle.model import Game
from unriddle.util.errors import BadOption, quoted
from unriddle.util.text import join_words

# The games that have rules of their own.
_BASE_TYPES = (
    WORDLE,
    DISTINCT_WORDLE,
    FIBBLE,
    ABSURDLE,
    JOTTO,
    NERDLE,
    MAXI_NERDLE,
    INSTANT_NERDLE,
    MATHLER,
    FOCDLE,
    MASTERMIND,
    BULLS_AND_COWS,
    BAGELS,
)
# By name, in the order in which users see them. Each game is followed by its presets.
GAME_TYPES = {
    kind.name: kind
    for base in _BASE_TYPES
    for kind in (base, *(preset for preset in PRESETS if preset.base == base.name))
}

# How alike an unknown name and a game's must be, from 0 to 1, for that game to be suggested.
_MIN_LIKENESS = 0.75
# A longer text is no misspelt name, and would be slow to compare.
_MAX_NAME_LENGTH = 40


def game_type(name: str) -> GameType:
    """Return the built-in type of game with this name. Case and separators make no difference."""
    key = _without_separators(str(name))
    for kind in GAME_TYPES.values():
        if _without_separators(kind.name) == key:
            return kind
    if similar := _similar_names(key):
        remedy = f"did you mean {join_words(similar, 'or')}?"
    else:
        remedy = f"the games are {', '.join(GAME_TYPES)}"
    raise BadOption(f"there is no game {quoted(name)}; {remedy}")


def _without_separators(name: str) -> str:
    """Return a name in lower case, without its spaces, underscores and dashes."""
    return re.sub(r"[\s_\u2010-\u2015-]", "", name.lower())


def _similar_names(key: str) -> list[str]:
    """Return the names that an unknown one is most like, or else those that it is a part of."""
    # Imported late, since only a mistake needs it.
    from difflib import SequenceMatcher

    if not 3 <= len(key) <= _MAX_NAME_LENGTH:
        return []
    keys = {name: _without_separators(name) for name in GAME_TYPES}
    # The same letters in another order, as in "quordel" and "nerdle mini", are the surest sign.
    reordered = [name for name in keys if sorted(keys[name]) == sorted(key)]
    containing = [name for name in keys if key in keys[name]]
    likeness = {name: SequenceMatcher(None, key, keys[name]).ratio() for name in keys}
    best = max(likeness.values())
    closest = [name for name in keys if likeness[name] == best >= _MIN_LIKENESS]
    return reordered or closest or containing


def game(name: str, /, **options: Any) -> Game:
    """Return the built-in game of this name, as in `game("wordle", length=6, mode="hard")`.

    The keywords are its options, which the command `unriddle games` lists.
    """
    return game_type(name).game(options)
