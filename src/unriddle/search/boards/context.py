"""Prepares a position with several boards, as in Quordle, for the searches that work on it.

Each guess is played on every *open* board, which is one not yet won. A board's *candidates* are the
secrets that fit its clues, and a *probe* is a guess that is a candidate on no board. This module
gathers both, packs the boards for native code, and shortlists the guesses worth a closer look.

No two boards have the same secret, although their candidates may overlap. `position.listings` maps
each open board to its candidates, without any secret that is known to be on another board. A
`Listing` is a sorted array of distinct codes, and its `find` gives -1 for a code that it lacks.

A secret's *weight* is how likely it is, relative to the others. A listing's `weights` is None if
they are all equal. Its `systematic_sample(n)` takes up to n codes at even steps through the total
weight, so nothing is random, and a heavy code may be taken more than once.

A clue rule's `scoring_cost` is 1 if it is built in, and more for a user's Python function. The
*shortlist* is found by *screening*: ranking guesses by the entropy of their clues.
"""

from functools import cached_property
from math import isqrt

import numpy as np
from numpy.typing import NDArray

from unriddle.kernels.boards import CostCoefficients, OpenBoards
from unriddle.kernels.scoring import Measure, split_costs
from unriddle.model import Codes, Listing, Position
from unriddle.model.space import sort_keys
from unriddle.search.word_tiers import WordTier, tiers_of_codes
from unriddle.util.seeded_random import random_integers

# A guess's heuristic cost rises by `stall` times the chance that the next guess wins no board, and
# by `miss` for each board whose likeliest secret will be wrong. It falls by `bit` for each bit in
# its clues. See docs/boards.md. They were tuned on other seeds than those that are reported.
HEURISTIC_COEFFICIENTS = CostCoefficients(stall=1.0, miss=0.8, bit=0.06)
# With more open boards than this, clues come free with the wins, so winning soon matters most.
MANY_BOARDS = 8

# Beyond these numbers of a board's candidates, or of guesses, a sample stands in for them.
_MAX_CANDIDATES = 20_000
_MAX_GUESSES = 15_000
# A slow clue rule gets smaller samples. It may score this many pairs of a guess and a secret,
# divided by its cost, and its guesses are cut down to allow `_SECRETS_PER_GUESS` for each.
_SLOW_RULE_PAIRS = 60_000_000
_SECRETS_PER_GUESS = 200
# Screening may score this many pairs, but a board's sample is never cut below `_MIN_SAMPLE_SIZE`.
_SCREENING_PAIRS = 36_000_000
_MIN_SAMPLE_SIZE = 8
# How many candidates pass the screening, and how many probes.
_KEPT_GUESSES = 150
# A board with at most this many candidates is *small*. Those of them that enter the screening pass
# it whatever their entropy, because they have a good chance of winning that board.
_SMALL_BOARD = 8


class MultiBoardContext:
    """What the searches need to know of a position whose open boards all have candidates."""

    def __init__(self, position: Position) -> None:
        self.position, self.game = position, position.game
        # The distinct lists of candidates. Boards that have had the same clues share one object.
        by_id = {id(listing): listing for listing in position.listings.values()}
        self.listings = list(by_id.values())
        # For each open board: the index of its candidates in `listings`.
        indices = [list(by_id).index(id(listing)) for listing in position.listings.values()]
        self.listing_of_board = np.array(indices, np.int32)
        self.boards_per_listing = np.bincount(self.listing_of_board)
        self.board_count = len(indices)

        left = position.guesses_left  # This is None if the game has no limit.
        # The boards' secrets differ, so one guess can win several boards only if the rule has
        # *classes* of secrets that count as equal, such as 1+2=3 and 2+1=3. A rule without classes
        # gives None for `class_numbers` of any codes, so asking about one code is enough.
        one_win_per_guess = self.game.rule.class_numbers(self.listings[0].codes[:1]) is None
        too_few_guesses = one_win_per_guess and left is not None and left < self.board_count
        # Whether the game can no longer be won within its guess limit.
        self.hopeless = left == 0 or too_few_guesses
        # The limit to play for, or None. Once the game is lost, only its length matters.
        self.guesses_left = None if self.hopeless else left

    @cached_property
    def candidates(self) -> Listing:
        """The secrets that fit any open board, each once. They always have weights."""
        codes = np.concatenate([listing.codes for listing in self.listings])
        first_copies = np.unique(sort_keys(codes), return_index=True)[1]
        weights = np.concatenate(
            [
                np.ones(len(listing), np.uint32) if listing.weights is None else listing.weights
                for listing in self.listings
            ]
        )
        return Listing(self.game.alphabet, codes[first_copies], weights[first_copies])

    @cached_property
    def open_boards(self) -> OpenBoards:
        """The open boards as native code takes them. A large board is cut down to a sample."""
        rule, listings = self.game.rule, self.listings
        if rule.scoring_cost == 1:
            max_size = _MAX_CANDIDATES
        else:
            # The secrets are also played as guesses, so n of them in all make n * n pairs.
            max_size = isqrt(_SLOW_RULE_PAIRS // rule.scoring_cost) // len(listings)
        secrets = self.candidates
        if max(map(len, listings)) > max_size:
            samples = [
                listing.codes
                if len(listing) <= max_size
                else listing.systematic_sample(max(2, max_size))
                for listing in listings
            ]
            secrets = secrets.take(np.unique(secrets.find(np.concatenate(samples))))
        assert secrets.weights is not None
        weights = secrets.weights.astype(float)
        candidate_lists = []
        for listing in listings:
            indices = secrets.find(listing.codes)
            indices = indices[indices >= 0]  # The others were left out of the sample.
            likeliest_first = indices[np.argsort(-weights[indices], kind="stable")]
            candidate_lists.append(likeliest_first.astype(np.int32))
        return OpenBoards(rule, secrets.codes, weights, candidate_lists, self.listing_of_board)

    @cached_property
    def probes(self) -> Listing:
        """The guesses that cannot win a board, and that the game and its options allow."""
        game = self.game
        # `game.probes` is the user's restriction: None for no restriction, "everyday" or "none".
        # `preferred_probes` holds the everyday words, and is None if no guess is preferred.
        allowed = game.preferred_probes if game.probes and game.preferred_probes else game.guesses
        pool = allowed.to_listing()
        # There are no probes if the guesses are too many to list, which makes `pool` None, or if
        # only candidates may be guessed. The latter holds with "none", and in games such as FoCdle
        # that allow too many guesses to search. It is the same on every board, so any can be asked.
        if pool is None or self.position.longest_board.candidates_only:
            return self.candidates.take(np.arange(0))
        winners = pool.find(self.candidates.codes)
        return Listing(pool.alphabet, np.delete(pool.codes, winners[winners >= 0], axis=0))

    def at_least(self, guesses: Listing, tier: WordTier) -> Listing:
        """Return the guesses whose tier is at least this one.

        A tier says how fit a word is to suggest. From the lowest, the tiers are coarse, rare and
        everyday. In a game without words, every guess counts as everyday.
        """
        return guesses.take(tiers_of_codes(self.position, guesses.codes) >= tier)

    @cached_property
    def shortlist(self) -> Codes:
        """Promising everyday guesses, with the lowest heuristic cost first."""
        candidates = self._screened(self.at_least(self.candidates, WordTier.EVERYDAY))
        probes = self._screened(self.at_least(self.probes, WordTier.EVERYDAY))
        codes = np.concatenate([candidates, probes])
        return codes[self.heuristic_costs(codes).argsort(kind="stable")]

    def heuristic_costs(self, guesses: Codes) -> NDArray[np.float64]:
        """Return a quick cost for each guess, roughly in guesses. Lower is better."""
        # The terms for misses and bits are sums over the boards. With many boards, doubt matters
        # less, so those sums are scaled down to count as much as two average boards would.
        share = 1 if self.board_count <= MANY_BOARDS else 2 / self.board_count
        coefficients = HEURISTIC_COEFFICIENTS._replace(
            miss=share * HEURISTIC_COEFFICIENTS.miss, bit=share * HEURISTIC_COEFFICIENTS.bit
        )
        # Rounding keeps floating-point noise from deciding ties.
        return self.open_boards.guess_costs(guesses, coefficients).round(9)

    def one_step_costs(
        self, guesses: Codes, measure: Measure, sample_size: int | None = None
    ) -> NDArray[np.float64]:
        """Return each guess's cost by a measure such as entropy, summed over the boards.

        Lower is better. Each board's cost is divided by the number of its secrets that were scored.
        Those are all its candidates or, given a `sample_size`, a sample of at most that size.
        """
        total = np.zeros(len(guesses))
        for listing, board_count in zip(self.listings, self.boards_per_listing, strict=True):
            secrets = (
                listing.codes if sample_size is None else listing.systematic_sample(sample_size)
            )
            if len(listing) > 1:  # No guess can split a single candidate.
                costs = split_costs(self.game.rule, guesses, secrets, measure)
                total += costs * (board_count / len(secrets))
        return total

    def _screened(self, pool: Listing) -> Codes:
        """Return the guesses of the pool with the best entropy, and those that fit small boards.

        A pool that is too large is first cut down at random, which may drop guesses of either kind.
        """
        rule_cost = self.game.rule.scoring_cost
        affordable = _SLOW_RULE_PAIRS // rule_cost // _SECRETS_PER_GUESS
        max_guesses = min(_MAX_GUESSES, max(_KEPT_GUESSES, affordable))
        if len(pool) > max_guesses:
            pool = pool.take(np.unique(random_integers(max_guesses, len(pool), self.position.seed)))
        if len(pool) <= _KEPT_GUESSES:
            return pool.codes
        sample_size = _SCREENING_PAIRS // rule_cost // max_guesses // len(self.listings)
        costs = self.one_step_costs(pool.codes, "entropy", max(_MIN_SAMPLE_SIZE, sample_size))
        best = costs.argsort(kind="stable")[:_KEPT_GUESSES]
        small = [listing.codes for listing in self.listings if len(listing) <= _SMALL_BOARD]
        no_codes = pool.codes[:0]  # `concatenate` needs at least one array.
        likely_wins = pool.find(np.concatenate([no_codes, *small]))
        return pool.codes[np.union1d(best, likely_wins[likely_wins >= 0])]
