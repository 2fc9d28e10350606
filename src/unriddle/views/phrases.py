"""Small pieces that the views share."""

from dataclasses import dataclass

from unriddle.model import Count, Game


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
