"""The set of secrets that a `Grammar` allows, in Nerdle, Maxi Nerdle, Mathler or a variant.

Every secret is held in one array. A set with more than `MAX_LISTED` members still says that it is
too large to list, so that searches sample it and never copy it or score all of it many times.
`unriddle.model.CodeSpace` says what each method is for.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from unriddle.model import Listing, Move, Rule
from unriddle.spaces.equation_grammar import Grammar
from unriddle.spaces.equation_listing import list_secrets
from unriddle.spaces.listed import ListedSpace
from unriddle.util.limits import MAX_LISTED


@lru_cache(maxsize=4)
def secrets_of(grammar: Grammar, target: int | None = None) -> ListedSpace:
    """Return the secrets of a grammar. One that has no result needs a `target`."""
    listing = Listing(grammar.alphabet, list_secrets(grammar, target))
    return ListedSpace(listing) if len(listing) <= MAX_LISTED else ManyEquations(listing)


class ManyEquations(ListedSpace):
    """More equations than a search may list."""

    # Drawing is cheap, and a guess may get tens of thousands of different clues.
    sample_size = 100_000

    def __init__(self, listing: Listing) -> None:
        super().__init__(listing)
        # The last rule and guess that narrowed this set, and each member's clue. Game after game
        # starts with the same guess, and scoring it would be most of each one's work.
        self._scored: tuple[Rule, str, NDArray[np.uint16]] | None = None

    def to_listing(self) -> None:  # type: ignore[override]
        return None

    def narrow(self, rule: Rule, move: Move) -> ListedSpace:
        scored = self._scored
        if scored is None or scored[:2] != (rule, move.guess):
            clues = rule.score_many(self.alphabet.encode(move.guess), self.listing.codes)
            scored = self._scored = rule, move.guess, clues.astype(np.uint16)  # Ten tiles fit.
        fitting = self.listing.take(np.flatnonzero(scored[2] == rule.encode_clue(move.clue)))
        # A poor move may leave so many that a sample judges the next guess as well, and sooner.
        if len(fitting) > 2 * self.sample_size:
            return ManyEquations(fitting)
        return ListedSpace(fitting)
