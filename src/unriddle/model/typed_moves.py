"""Moves as a caller gives them, before a game has read their guesses and clues."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from unriddle.model.clue import Clue
from unriddle.util.errors import Malformed, TooLarge, quoted
from unriddle.util.limits import MAX_MOVES

# A clue as a caller gives it: a Clue, a Python value such as (2, 1), or what a person would type.
TypedClue = Clue | str | float | Sequence[Clue | str | float | None]
# Moves as a caller gives them, before they are read.
TypedMoves = Iterable[tuple[str, TypedClue]]


def move_pairs(moves: object, clue_noun: str) -> Iterator[tuple[Any, Any]]:
    """Yield a caller's moves as (guess, clue) pairs, checking only their shape and their number.

    The moves may be any iterable of pairs, or a mapping. Messages call a clue a `clue_noun`.
    """
    if isinstance(moves, str) or not isinstance(moves, Iterable):
        raise Malformed(f"moves must be a list of (guess, {clue_noun}) pairs")
    items = moves.items() if isinstance(moves, Mapping) else moves
    pairs = list(islice(items, MAX_MOVES + 1))  # The iterable may be endless.
    if len(pairs) > MAX_MOVES:
        raise TooLarge(f"a game is limited to {MAX_MOVES} moves")
    for pair in pairs:
        if not isinstance(pair, tuple | list) or len(pair) != 2:
            raise Malformed(f"a move must be a (guess, {clue_noun}) pair, not {quoted(pair)}")
        yield pair[0], pair[1]
