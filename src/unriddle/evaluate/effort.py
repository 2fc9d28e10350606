"""What a caller asks of `evaluate`: which guesses to value, and how much work to spend on them.

To *value* a guess is to find its expected number of guesses and its chance of winning. That is done
by a search where one is affordable, and otherwise by an estimate. Work is counted in steps and not
in seconds, so the same request gives the same answer on any machine.
"""

from enum import Enum
from typing import NamedTuple

# The most guesses that are compared at one position, and so the most rows in a table of advice.
MAX_COMPARED_GUESSES = 100
# At least this many of the best are valued thoroughly. The rest may get only a quick estimate.
THOROUGH_GUESSES = 10


class Scope(Enum):
    """Which guesses to value, beside those that the caller names."""

    NO_OTHERS = "no others"
    # The best of all, and the best that is fit to suggest: an everyday word, and not an obscure
    # one.
    BEST = "best"
    # Those, and enough runners-up to fill a table of advice. The best are the same as with BEST.
    TABLE = "table"


class Effort(NamedTuple):
    """A trade of time for accuracy. It never changes the question, nor a figure that is exact."""

    # A multiple of the usual budget of work.
    work: float = 1
    # If given, only positions with at most this many secrets left are searched, or with four times
    # as many if one is much likelier than the rest. Others get the quickest of estimates, unless
    # `in_bulk` makes a search cheap.
    search_up_to: int | None = None
    # Whether so many positions of this game are to come that it pays to compute the clue of every
    # guess for every secret once, and share them.
    in_bulk: bool = False
    # For a position that is too large to search whole: whether to search the position after each
    # clue (a *part*), instead of estimating it. A first guess that the opening book covers is
    # valued in the book's way, whatever this says.
    searches_parts: bool = False
    # Whether the first guess may come from the opening book, which is computed ahead of time.
    uses_book: bool = True

    @property
    def is_quick(self) -> bool:
        """Whether only small positions are searched."""
        return self.search_up_to is not None


DEFAULT_EFFORT = Effort()
