"""What hard mode demands of a guess."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

from unriddle.core.clue import ABSENT, EXACT

Mode = Literal["normal", "hard", "strict"]


class Demands(NamedTuple):
    fixed: dict[int, str]
    copies: Counter[str]


def hard_demands(guess: Sequence[str], tiles: str) -> Demands:
    """After one row: the symbols that must stay in place, and the least number of each."""
    row = list(zip(guess, tiles, strict=True))
    return Demands(
        {place: symbol for place, (symbol, mark) in enumerate(row) if mark == EXACT},
        Counter(symbol for symbol, mark in row if mark != ABSENT),
    )


def unmet_demand(guess: Sequence[str], demands: Demands) -> str | None:
    for place, symbol in demands.fixed.items():
        if guess[place] != symbol:
            return f"{symbol!r} must stay in position {place + 1}"
    for symbol, copies in demands.copies.items():
        if guess.count(symbol) < copies:
            return f"the guess must use {symbol!r}" + f" {copies} times" * (copies > 1)
    return None
