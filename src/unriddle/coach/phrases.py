"""Small pieces of English that the coach's messages share."""

from collections.abc import Sequence

from unriddle.core.game import Game
from unriddle.core.space import Census


def figure(census: Census) -> str:
    """A size, with no more digits than are known."""
    if census.exact:
        return f"{census.size:,}"
    if census.size >= 10**12:
        return f"about {census.size:.1e}".replace("e+", "e")
    return f"about {round(census.size, 2 - len(str(census.size))):,}"


def remain(game: Game, census: Census) -> str:
    """Such as "1 word remains" or "About 2,400,000 codes remain"."""
    noun = game.wording.code
    if census.exact and census.size <= 1:
        return f"1 {noun} remains" if census.size else f"No {noun} fits these clues"
    if not census.size:
        return f"No {noun} that fits has been found, but the search was cut short"
    return f"{figure(census).capitalize()} {noun}s remain"


def some(codes: Sequence[str], total: int | None) -> str:
    """The codes, and how many of `total` they leave out."""
    if total is None:
        return ", ".join(codes) + " and more"
    return ", ".join(codes) + f" and {total - len(codes):,} more" * (total > len(codes))


def shown(game: Game, code: str) -> str:
    """A code or symbol within a sentence. Capitals set a word apart, where they spell it alike."""
    upper = code.upper()
    return upper if game.alphabet.words and upper.lower() == code else code
