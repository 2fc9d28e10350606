"""The built-in words that a class knows, and that a teacher can hand out."""

import re
from contextlib import suppress
from functools import cache
from pathlib import Path

import numpy as np

from unriddle.games.registry import game
from unriddle.model import Game, Listing
from unriddle.util.errors import BadOption

_UNFIT = Path(__file__).parents[1] / "data" / "english" / "unfit.txt"
_FEWEST = 300


def familiar(hosted: Listing) -> Listing:
    """The likeliest of a game's fair secrets, which hold no slur or obscenity to begin with."""
    if hosted.weights is not None and len(hosted):
        hosted = hosted.take(hosted.weights >= hosted.weights[hosted.likeliest(_FEWEST)[-1]])
    return hosted.take(np.array([not _unfit().fullmatch(word) for word in hosted], bool))


def everyday_guesses(own: Game, words: Listing) -> Listing | None:
    """Familiar words in the letters of a teacher's, if most of those are of the game's language."""
    if "answers" not in own.list_names:
        return None
    with suppress(BadOption):  # There may be none of this length.
        ours = game(own.name, length=own.length, language=own.options.get("language"))
        known, hosted = ours.guesses.listed(), ours.hosted and ours.hosted.listed()
        assert known and hosted
        if 2 * sum(known.index(word) is not None for word in words) > len(words):
            alphabet, letters = own.alphabet, set(own.symbols)
            spelt = [
                word
                for word in familiar(hosted)
                if len(split := alphabet.split(word)) == own.length
                and letters.issuperset(split)
                and alphabet.join(split) == word
            ]
            return Listing(alphabet, alphabet.encode_all(spelt, own.length))
    return None


@cache
def _unfit() -> re.Pattern[str]:
    entries = re.sub("#.*", "", _UNFIT.read_text("ascii")).split()
    return re.compile("|".join(entries).replace("*", ".*"))
