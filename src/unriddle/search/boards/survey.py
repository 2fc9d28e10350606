"""What the searches over several boards share: the candidates, and the guesses worth a look."""

from functools import cached_property
from math import isqrt

import numpy as np
from numpy.typing import NDArray

from unriddle.kernels.boards import Charges, OpenBoards
from unriddle.kernels.scoring import Measure, split_costs
from unriddle.model import Codes, CodeSpace, Listing
from unriddle.model.boards import Boards
from unriddle.model.space import sort_keys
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

    def __init__(self, boards: Boards) -> None:
        self.boards, self.game = boards, boards.game
        shared = {id(listing): listing for listing in boards.open.values()}
        self.listings = list(shared.values())
        self.kinds = np.array([list(shared).index(id(e)) for e in boards.open.values()], np.int32)
        left, count = boards.guesses_left, len(self.kinds)
        self.hopeless = left is not None and left < count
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
        """The guesses that cannot win, and that `auto` may suggest."""
        return self._others(self.game.favoured or self.game.guesses)

    @property
    def every_probe(self) -> Listing:
        return self.probes if self.game.probes else self._others(self.game.guesses)

    @cached_property
    def winners(self) -> Listing:
        """The candidates that may be suggested: those that are favoured, or a board's likeliest."""
        favoured = self.game.favoured.listed() if self.game.favoured else None
        if favoured is None:
            return self.candidates
        fit = favoured.find(self.candidates.codes) >= 0
        if self.boards.moves or not fit.any():
            tops = [listing.codes[listing.likeliest(1)] for listing in self.listings]
            fit[self.candidates.find(np.concatenate(tops))] = True
        return self.candidates.take(fit)

    @cached_property
    def shortlist(self) -> Codes:
        """Guesses in the order of a quick judgement."""
        codes = np.concatenate([self._sifted(self.winners), self._sifted(self.probes)])
        share = 1 if len(self.kinds) <= MANY else 2 / len(self.kinds)
        charges = CHARGES._replace(miss=share * CHARGES.miss, bit=share * CHARGES.bit)
        return codes[self.open.judge(codes, charges).round(9).argsort(kind="stable")]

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

    def _others(self, space: CodeSpace) -> Listing:
        pool = None if self.boards.longest.candidates_only else space.listed()
        pool = self.candidates if pool is None else pool
        places = pool.find(self.candidates.codes)
        return Listing(pool.alphabet, np.delete(pool.codes, places[places >= 0], axis=0))

    def _sifted(self, pool: Listing) -> Codes:
        cost = self.game.rule.cost
        most = min(_MOST_GUESSES, max(_KEPT, _DEAR_PAIRS // cost // 200))
        if len(pool) > most:
            pool = pool.take(np.unique(draw(most, len(pool), self.boards.seed)))
        if len(pool) <= _KEPT:
            return pool.codes
        judges = max(8, _SIFTED_PAIRS // cost // most // len(self.listings))
        best = self.summed(pool.codes, "entropy", judges).argsort(kind="stable")[:_KEPT]
        # A small board's candidates are worth a look for their chance alone.
        small = [listing.codes for listing in self.listings if len(listing) <= 8]
        gambles = pool.find(np.concatenate([pool.codes[:0], *small]))
        return pool.codes[np.union1d(best, gambles[gambles >= 0])]
