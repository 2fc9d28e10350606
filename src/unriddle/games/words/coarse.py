"""English words that are never suggested as probes, because they may offend."""

from functools import cache

from unriddle.games.words.english import FOLDER, slurs


@cache
def coarse_english() -> frozenset[str]:
    """Return the slurs, and the words that scripts/make_coarse_words.py has listed as coarse."""
    return slurs() | frozenset((FOLDER / "coarse.txt").read_text("ascii").split())
