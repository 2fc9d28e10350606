"""Values guesses exactly near the end of a game with several boards, such as Quordle.

A *deal* gives each open board one of its candidates (the secrets that fit its clues), with no
secret on two boards. If one board has BILLS or FILLS and another has FILLS or HILLS, there are
three deals. When the deals are few, this module lists them all, and native code searches every line
of play against them. A *probe* is a guess that is a candidate on no board.

An *open* board is one not yet won. A deal's *weight* is how likely it is: the product of its
secrets' weights. A guess's *figures* are a `Forecast`: the guesses expected to win every board, and
the chance of doing so within the limit.
"""

from contextlib import suppress
from itertools import product
from math import prod

import numpy as np
from numpy.typing import NDArray

from unriddle.evaluate.effort import THOROUGH_GUESSES
from unriddle.evaluate.method import Comparison, Method, MethodGaveUp
from unriddle.kernels.boards import MAX_BOARDS, MAX_SECRETS
from unriddle.model import Codes, Forecast, Listing
from unriddle.search.boards.context import MultiBoardContext
from unriddle.search.word_tiers import WordTier, has_tiers

_MAX_DEALS = 600
# The most pairs of a probe and a secret. Under a user's slow clue function, each pair counts
# `scoring_cost` times. A probe counts as at least `_MIN_PAIRS_PER_PROBE`, however few secrets fit.
_MAX_PAIRS = 60_000_000
_MIN_PAIRS_PER_PROBE = 1000
# The budgets, in steps of the native search: for the best guess, for its runners-up, and for one
# guess that a caller names.
_BEST_WORK = 400_000
_RUNNERS_UP_WORK = 4 * _BEST_WORK
_NAMED_GUESS_WORK = 10 * _BEST_WORK
# A deal's weight is kept to about this many bits as a float, which would overflow at 1,024.
_MAX_PRODUCT_BITS = 500
# It is then scaled to this at most, so that weight times guesses, summed over the deals, fits the
# native search's 64-bit integers.
_MAX_DEAL_WEIGHT = 1 << 40
# More guesses than any endgame takes.
_NO_LIMIT = 1000


class Endgame(Method):
    """Searches every deal. It raises MethodGaveUp if its budget ends first."""

    name = "search"
    skips_runners_up = True

    def __init__(self, context: MultiBoardContext) -> None:
        self.context = context
        boards = context.open_boards
        candidates_by_board = [
            boards.candidate_lists[index].tolist() for index in context.listing_of_board
        ]
        deals = [deal for deal in product(*candidates_by_board) if len(set(deal)) == len(deal)]
        # Indexed by [deal, board]. Each item is an index into `context.candidates`.
        self.deals = np.array(deals, np.uint8).reshape(-1, context.board_count)
        self.deal_weights = _whole_products(boards.weights[self.deals])

    @classmethod
    def if_small_enough(cls, context: MultiBoardContext) -> "Endgame | None":
        """Return the method for this position, or None if the search cannot take it."""
        sizes = [len(listing) for listing in context.position.listings.values()]
        secret_count, rule = len(context.candidates), context.game.rule
        if len(sizes) > MAX_BOARDS or prod(sizes) > _MAX_DEALS or secret_count > MAX_SECRETS:
            return None
        # The search's bounds suppose that a guess wins for only one secret.
        if rule.class_numbers(context.candidates.codes) is not None:
            return None
        if (
            len(context.probes) * max(secret_count * rule.scoring_cost, _MIN_PAIRS_PER_PROBE)
            > _MAX_PAIRS
        ):
            return None
        endgame = cls(context)
        # Under a slow rule, `open_boards` may hold only a sample of the candidates. The search
        # would then not be exact, and the deals would not be indices into `context.candidates`.
        is_sampled = len(context.open_boards.secrets) != secret_count
        return None if is_sampled or not len(endgame.deals) else endgame

    def compare(self, *, with_runners_up: bool) -> Comparison:
        """Return the best guess of each tier of words (everyday, rare, coarse), and runners-up."""
        context = self.context
        forecasts: dict[str, Forecast] = {}
        # A certain win must be played some time, and it tells most if that is now.
        if certain := list(context.position.certain_guesses.values()):
            forecasts = dict.fromkeys(certain, self._forecasts(certain[:1], _BEST_WORK)[0])
        elif has_tiers(context.game):
            for tier in sorted(WordTier, reverse=True):
                forecasts |= self._best_guess(tier)
        else:
            forecasts = self._best_guess(WordTier.EVERYDAY)
        if with_runners_up:
            promising = map(context.game.alphabet.decode, context.shortlist[: 2 * THOROUGH_GUESSES])
            others = [guess for guess in promising if guess not in forecasts]
            # The best guesses must stand even if their runners-up cannot be afforded.
            with suppress(MethodGaveUp):
                forecasts |= zip(others, self._forecasts(others, _RUNNERS_UP_WORK), strict=True)
        return Comparison(forecasts, settled=True)

    def forecast(self, guess: str) -> Forecast:
        return self._forecasts([guess], _NAMED_GUESS_WORK)[0]

    def _best_guess(self, tier: WordTier) -> dict[str, Forecast]:
        """Return the best guess of this tier or a higher one, with its figures.

        A tie goes to the guess that is likeliest to win a board at once.
        """
        context = self.context
        candidates = context.at_least(context.candidates, tier)
        probes = context.at_least(context.probes, tier)
        # For each secret: the weight of the deals that have it on some board.
        weight_of_secret = np.bincount(
            self.deals.ravel(), self.deal_weights.repeat(context.board_count), MAX_SECRETS
        )
        win_weights = weight_of_secret[context.candidates.find(candidates.codes)]
        likeliest_first = candidates.codes[np.argsort(-win_weights, kind="stable")]
        guesses = np.concatenate([likeliest_first, probes.codes])
        costs = self._search(guesses, context.probes, _BEST_WORK, best_only=True)
        # Only a guess that beats all before it has a row other than -1, so the last such is best.
        best = np.flatnonzero(costs[:, 0] >= 0)[-1]
        lost, total = costs[best].tolist()
        return {context.game.alphabet.decode(guesses[best]): self._as_forecast(lost, total)}

    def _forecasts(self, guesses: list[str], work: int) -> list[Forecast]:
        """Return the figures of some guesses, which need not be in the game's list."""
        context, game = self.context, self.context.game
        codes = game.alphabet.encode_all(guesses, game.length)
        non_candidates = np.unique(codes[context.candidates.find(codes) < 0], axis=0)
        probes = context.probes.union(Listing(game.alphabet, non_candidates))
        costs = self._search(codes, probes, work, best_only=False)
        return [self._as_forecast(lost, total) for lost, total in costs.tolist()]

    def _search(
        self, guesses: Codes, probes: Listing, work: int, *, best_only: bool
    ) -> NDArray[np.int64]:
        """Return a row for each guess: the weight of the deals lost, and the weighted guesses.

        Each guess is a candidate or one of `probes`. With `best_only`, a guess gets -1 unless it
        beats all before it.
        """
        context = self.context
        # Native code numbers the candidates first, and then the probes.
        as_candidate = context.candidates.find(guesses)
        as_probe = len(context.candidates) + probes.find(guesses)
        numbers = np.where(as_candidate < 0, as_probe, as_candidate).astype(np.int32)
        # `context.guesses_left` is None if there is no limit, or if it can no longer be met.
        costs = context.open_boards.solve_endgame(
            probes.codes,
            self.deals,
            self.deal_weights,
            numbers,
            guesses_left=context.guesses_left or _NO_LIMIT,
            best_only=best_only,
            work=work,
        )
        if not len(costs):  # There are no rows if the work ran out.
            raise MethodGaveUp
        return costs

    def _as_forecast(self, lost: int, total: int) -> Forecast:
        """Return the expected guesses and chance of winning, given a row from `_search`."""
        weight = int(self.deal_weights.sum())
        # `hopeless` means that too few guesses are left to win every board. The search then ignored
        # the limit, so `lost` is 0.
        chance = 0 if self.context.hopeless else 1 - lost / weight
        return Forecast.of(total / weight, chance, exact=True)


def _whole_products(weights: NDArray[np.float64]) -> NDArray[np.int64]:
    """Return positive whole numbers that are in proportion to the products of the rows."""
    # The product of many boards' weights would overflow. Halving them all changes no ratio.
    product_bits = int(np.log2(weights).sum(axis=1).max(initial=0))
    excess_bits = max(0, product_bits - _MAX_PRODUCT_BITS)
    products = np.ldexp(weights, -excess_bits // weights.shape[1]).prod(axis=1)
    scale = min(1, _MAX_DEAL_WEIGHT / products.max(initial=1))
    whole: NDArray[np.int64] = np.maximum(1, (products * scale).round()).astype(np.int64)
    return whole
