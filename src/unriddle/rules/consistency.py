"""Test whether clues that count matching symbols are consistent with each other.

When no listed word fits a player's clues, either a clue is wrong or the secret is missing from the
word list. If some string fits them all, however far it is from being a word, the second is
possible. For example, no string shares three letters with CAT and none with ACT.
"""

from collections.abc import Sequence
from typing import NamedTuple

# The search gives up after comparing a partial string with a guess this many times.
_MAX_COMPARISONS = 300_000
# Stands for any symbol that no guess has used.
_UNTRIED = ""


class CountedGuess(NamedTuple):
    """A guess, and how many of its symbols the secret must match."""

    symbols: list[str]
    # How many are in the secret, in any position. Each symbol of the secret matches at most one.
    # Either count is None if the clue does not give it.
    shared: int | None
    # How many are in the same position.
    exact: int | None

    def is_reachable(self, positions: int) -> bool:
        """Return whether this many positions are enough for the counts, and none is overshot."""
        return 0 <= (self.shared or 0) <= positions and 0 <= (self.exact or 0) <= positions

    def remaining_after(self, prefix: list[str], symbol: str) -> "CountedGuess":
        """Return the counts that are still to be matched once `symbol` is appended to `prefix`."""
        shared, exact = self.shared, self.exact
        if shared is not None and self.symbols.count(symbol) > prefix.count(symbol):
            shared -= 1
        if exact is not None and self.symbols[len(prefix)] == symbol:
            exact -= 1
        return CountedGuess(self.symbols, shared, exact)


def some_string_fits(rows: Sequence[CountedGuess], length: int) -> bool:
    """Return whether a string of this length gives every guess its counts.

    This is a backtracking search with a limit on its work, so False may also mean that it gave up.
    """
    symbols = [_UNTRIED, *sorted({symbol for row in rows for symbol in row.symbols})]
    order_matters = any(row.exact is not None for row in rows)
    comparisons = 0

    def can_complete(prefix: list[str], remaining: Sequence[CountedGuess]) -> bool:
        """Return whether the positions after `prefix` can supply the `remaining` matches."""
        nonlocal comparisons
        comparisons += len(rows)
        positions_left = length - len(prefix)
        if not all(row.is_reachable(positions_left) for row in remaining):
            return False
        if positions_left == 0:
            return True
        if comparisons > _MAX_COMPARISONS:
            return False
        # If order does not matter, it is enough to try the strings whose symbols are sorted.
        first = symbols.index(prefix[-1]) if prefix and not order_matters else 0
        for symbol in symbols[first:]:
            after = [row.remaining_after(prefix, symbol) for row in remaining]
            if can_complete([*prefix, symbol], after):
                return True
        return False

    return can_complete([], rows)
