"""The built-in words that a class knows, and that a teacher can hand out."""

import re
from functools import cache
from pathlib import Path

import numpy as np

from unriddle.model import Listing

_UNFIT = Path(__file__).parents[1] / "data" / "english" / "unfit.txt"
_FEWEST = 300


def familiar(hosted: Listing) -> Listing:
    """The likeliest of a game's fair secrets, which hold no slur or obscenity to begin with."""
    if hosted.weights is not None and len(hosted):
        hosted = hosted.take(hosted.weights >= hosted.weights[hosted.likeliest(_FEWEST)[-1]])
    return hosted.take(np.array([not _unfit().fullmatch(word) for word in hosted], bool))


@cache
def _unfit() -> re.Pattern[str]:
    entries = re.sub("#.*", "", _UNFIT.read_text("ascii")).split()
    return re.compile("|".join(entries).replace("*", ".*"))
