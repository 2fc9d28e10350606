"""What a caller asks of the evaluator: which figures, and how much time to spend on them."""

from enum import Enum
from typing import NamedTuple

# The most guesses that are compared at one position, and the fewest that get a close look.
MOST_ROWS = 100
CLOSE_ROWS = 10


class Scope(Enum):
    """Which guesses to value, beside those that are asked about."""

    NO_OTHERS = "no others"
    # The best of all, and the best that is welcome as a suggestion.
    BEST = "best"
    # Those, and their runners-up. The best are the same as with BEST.
    TABLE = "table"


class Effort(NamedTuple):
    """A trade of time for accuracy. It never changes the question, nor a figure that is exact."""

    # A multiple of the usual budget of work.
    work: float = 1
    # If given, only positions with so few candidates are searched, or with four times as many if
    # one is a favourite. The rest get the quickest of estimates.
    search_up_to: int | None = None
    # Whether so many positions of the game are to come that one table of all its clues pays.
    in_bulk: bool = False
    # Whether to search each part of a position that is too large to search whole. An opening in
    # the book is valued as the book did it instead.
    searches_parts: bool = False
    uses_book: bool = True

    @property
    def is_quick(self) -> bool:
        return self.search_up_to is not None


USUAL = Effort()
