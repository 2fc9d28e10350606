"""Clues as people type them."""

from unriddle.core.clue import MARKS, Clue, tile_clue
from unriddle.core.errors import Malformed, quoted


def read_tiles(text: str, length: int) -> Clue:
    if len(text) != length or set(text) - set(MARKS):
        raise Malformed(f"{quoted(text)} is not {length} tiles")
    return tile_clue(text)


def read_counts(text: str, length: int) -> Clue:
    exact, _, misplaced = text.partition(",")
    if not (exact.isdecimal() and misplaced.isdecimal()) or int(exact) + int(misplaced) > length:
        raise Malformed(f"{quoted(text)} is not a pair of counts")
    return Clue(int(exact), int(misplaced))


def read_bulls(text: str, length: int) -> Clue:
    """Counts in Bulls and Cows, where B may mean bulls or, beside A, cows."""
    return read_counts(text, length)
