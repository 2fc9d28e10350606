"""Small pieces that the views share."""

from dataclasses import dataclass
from math import ceil, log10

from unriddle.model import Count, Game

_MOST_NINES = 5


@dataclass(frozen=True)
class Figures:
    """A table. `align` has "<" or ">" for each column."""

    header: list[str]
    rows: list[list[str]]
    align: str


def remain(game: Game, count: Count) -> str:
    """Such as "1 word remains" or "About 2,400,000 codes remain"."""
    noun = game.wording.code
    if count.exact and count.size <= 1:
        return f"1 {noun} remains" if count.size else f"No {noun} fits these clues"
    if not count.size:
        return f"No {noun} that fits has been found, but the search was cut short"
    return f"{str(count).capitalize()} {noun}s remain"


def percent(chance: float) -> str:
    """0% and 100% are kept for certainty."""
    chance = round(chance, 12)
    if chance in (0, 1) or 0.095 <= chance <= 0.99:
        return f"{chance:.0%}"
    if chance < 0.5:
        return f"{chance:.1%}" if chance >= 0.001 else "<0.1%"
    digits = min(ceil(-log10(1 - chance)) - 2, _MOST_NINES)
    return f"{min(chance, 1 - 0.1 ** (digits + 2)):.{digits}%}"


def narrowed_by_probes(game: Game) -> str:
    """Return a sentence on what the option `probes` does to the figures, or nothing."""
    if not game.probes:
        return ""
    allowed = "guesses that could win"
    if game.probes == "everyday":
        allowed = f"everyday words and {allowed}"
    return f"With --probes {game.probes}, the figures are for play with only {allowed}."
