"""What the searches over several boards share: the candidates, and the guesses worth a look."""

from functools import cached_property
from math import isqrt

import numpy as np
from numpy.typing import NDArray

from unriddle.kernels.boards import Charges, OpenBoards
from unriddle.kernels.scoring import Measure, split_costs
from unriddle.model import Codes, Listing, Position
from unriddle.model.space import sort_keys
from unriddle.search.probes import Welcome, welcome
from unriddle.util.draws import draw

# Tuned on other seeds than those reported.
CHARGES = Charges(stall=1.0, miss=0.8, bit=0.06)
# Larger boards are judged on a sample, as are all where clues are dear.
_MOST_CANDIDATES = 20_000
_MOST_GUESSES = 15_000
_DEAR_PAIRS = 60_000_000
# The pairs that sifting the whole pool may weigh, and how many of each kind of guess it keeps.
_SIFTED_PAIRS = 36_000_000
_KEPT = 150
# With more open boards than this, clues come free with the wins, so winning soon matters most.
MANY = 8


class Survey:
    """For boards that all have candidates."""

    def __init__(self, position: Position) -> None:
        self.position, self.game = position, position.game
        # Boards that have had the same clues share one listing, and are of one kind.
        shared = {id(listing): listing for listing in position.listings.values()}
        self.listings = list(shared.values())
        kinds = [list(shared).index(id(listing)) for listing in position.listings.values()]
        self.kinds = np.array(kinds, np.int32)
        left = position.guesses_left
        # One guess can win several boards only where secrets can be equal.
        one_each = self.game.rule.classes(self.listings[0].codes[:1]) is None
        self.hopeless = left == 0 or (one_each and left is not None and left < len(kinds))
        # Once the game is lost, only its length is left to play for.
        self.left = None if self.hopeless else left

    @cached_property
    def candidates(self) -> Listing:
        """Of any board."""
        codes = np.concatenate([listing.codes for listing in self.listings])
        firsts = np.unique(sort_keys(codes), return_index=True)[1]
        weights = [
            np.ones(len(e), np.uint32) if e.weights is None else e.weights for e in self.listings
        ]
        return Listing(self.game.alphabet, codes[firsts], np.concatenate(weights)[firsts])

    @cached_property
    def open(self) -> OpenBoards:
        rule, listings = self.game.rule, self.listings
        most = (
            _MOST_CANDIDATES if rule.cost == 1 else isqrt(_DEAR_PAIRS // rule.cost) // len(listings)
        )
        secrets = self.candidates
        if max(map(len, listings)) > most:
            kept = np.concatenate(
                [e.codes if len(e) <= most else e.spread(max(2, most)) for e in listings]
            )
            secrets = secrets.take(np.unique(secrets.find(kept)))
        assert secrets.weights is not None
        weights, lists = secrets.weights.astype(float), []
        for listing in listings:
            places = secrets.find(listing.codes)
            places = places[places >= 0]
            lists.append(places[np.argsort(-weights[places], kind="stable")].astype(np.int32))
        return OpenBoards(rule, secrets.codes, weights, lists, self.kinds)

    @cached_property
    def probes(self) -> Listing:
        """The guesses that cannot win, and that the game and its options allow."""
        game = self.game
        pool = (game.favoured if game.probes and game.favoured else game.guesses).listed()
        if pool is None or self.position.longest.candidates_only:
            return self.candidates.take(np.arange(0))
        places = pool.find(self.candidates.codes)
        return Listing(pool.alphabet, np.delete(pool.codes, places[places >= 0], axis=0))

    def welcome(self, guesses: Listing, level: Welcome) -> Listing:
        """Return those of the guesses that are at least this welcome as suggestions."""
        return guesses.take(welcome(self.position, guesses.codes) >= level)

    @cached_property
    def shortlist(self) -> Codes:
        """Promising everyday guesses, in the order of a quick judgement."""
        kinds = (self.welcome(each, Welcome.EVERYDAY) for each in (self.candidates, self.probes))
        codes = np.concatenate([self._sifted(each) for each in kinds])
        return codes[self.judged(codes).argsort(kind="stable")]

    def judged(self, guesses: Codes) -> NDArray[np.float64]:
        """Return the quick judgement of each guess, roughly in guesses. Lower is better."""
        share = 1 if len(self.kinds) <= MANY else 2 / len(self.kinds)
        charges = CHARGES._replace(miss=share * CHARGES.miss, bit=share * CHARGES.bit)
        return self.open.judge(guesses, charges).round(9)

    def summed(
        self, guesses: Codes, measure: Measure, judges: int | None = None
    ) -> NDArray[np.float64]:
        """A one-step cost, as a share of each board's candidates, summed over the boards."""
        total = np.zeros(len(guesses))
        for listing, copies in zip(self.listings, np.bincount(self.kinds), strict=True):
            codes = listing.codes if judges is None else listing.spread(judges)
            if len(listing) > 1:
                total += split_costs(self.game.rule, guesses, codes, measure) * (
                    copies / len(codes)
                )
        return total

    def _sifted(self, pool: Listing) -> Codes:
        cost = self.game.rule.cost
        most = min(_MOST_GUESSES, max(_KEPT, _DEAR_PAIRS // cost // 200))
        if len(pool) > most:
            pool = pool.take(np.unique(draw(most, len(pool), self.position.seed)))
        if len(pool) <= _KEPT:
            return pool.codes
        judges = max(8, _SIFTED_PAIRS // cost // most // len(self.listings))
        best = self.summed(pool.codes, "entropy", judges).argsort(kind="stable")[:_KEPT]
        # A small board's candidates are worth a look for their chance alone.
        small = [listing.codes for listing in self.listings if len(listing) <= 8]
        gambles = pool.find(np.concatenate([pool.codes[:0], *small]))
        return pool.codes[np.union1d(best, gambles[gambles >= 0])]
