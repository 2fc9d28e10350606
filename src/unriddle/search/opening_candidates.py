"""Shortlists fixed openings of one or more guesses, for the command `openers` to evaluate.

An *opening* such as CRANE, MOIST is played whatever the clues are. It splits the secrets into
*parts*: sets of secrets that give the same clues to all of its guesses. Small parts are good.

Evaluating an opening properly is slow, and 13,000 words make 84 million pairs. So this module
ranks openings by a cheap heuristic, from the sizes of their parts on a sample of the secrets. If
there are few openings it ranks them all. Otherwise it extends the best shorter ones by a guess
(a beam search), and then swaps one guess at a time in the best results (a local search).

The *pool* is the list of guesses to choose from: in a word game, only everyday words. A game is
*symmetric* if, like Mastermind, it is unchanged by renaming symbols or reordering positions.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import combinations, islice, pairwise

import numpy as np
from numpy.typing import NDArray

from unriddle.kernels.scoring import without_equivalent_guesses
from unriddle.model import Board, Codes, Listing, Position
from unriddle.search.word_tiers import WordTier, tiers_of_codes
from unriddle.util.seeded_random import random_permutation

# With no more openings than this, every one is listed.
MAX_EXHAUSTIVE_OPENINGS = 2000
# Listing meets an opening once for each order of its guesses, and three guesses have six orders.
_MAX_ORDERS = 6
# How many secrets openings are judged on: with a built-in clue rule, and with a user's slow one.
_SAMPLE_SIZE = 2500
_SLOW_RULE_SAMPLE_SIZE = _SAMPLE_SIZE // 8
# The most clues in `_ClueTable`. A slow rule's limit is divided by its `scoring_cost`.
_MAX_TABLE_CELLS = 40_000_000
# For each unit of effort and each guess after the first: how many shorter openings are extended,
# and how many times one guess of a good opening is swapped.
_EXTENSIONS, _SWAPS = 5, 3
# Of the guesses that might extend an opening, at least `_MIN_COUNTED` have their parts counted in
# full, and at least `_MIN_KEPT` are kept.
_MIN_COUNTED = 120
_MIN_KEPT = 10
# For each unit of effort: how many openings are looked at one guess further.
_FINALISTS = 60
# Costs are whole numbers of eighths of a guess.
_ONE_GUESS = 8
_HALF_A_GUESS = _ONE_GUESS // 2
# The table holds each clue in this many bits.
_CLUE_BITS = 16

# An opening, as the indices of its guesses in the pool, in ascending order.
_Opening = tuple[int, ...]


def promising_openings(
    start: Board, size: int, count: int, effort: int, on_progress: Callable[[float], None]
) -> tuple[list[tuple[str, ...]], bool]:
    """Return openings of `size` everyday guesses, best first, and whether the list is complete.

    A complete list leaves out only mirror images: openings that differ from a listed one by
    renaming symbols or reordering positions. There are at least `count` openings, if that many
    exist. `effort` multiplies the work, and `on_progress` is told the share of it that is done.

    The board `start` must have no moves, and its secrets and guesses must be few enough to list.
    """
    secrets, pool = start.candidates.to_listing(), start.guess_pool.to_listing()
    assert secrets is not None and pool is not None
    pool = pool.take(tiers_of_codes(Position.of(start), pool.codes) == WordTier.EVERYDAY)
    in_any_order = islice(
        _all_openings(start, pool, size), _MAX_ORDERS * MAX_EXHAUSTIVE_OPENINGS + 1
    )
    distinct = {frozenset(guesses): guesses for guesses in in_any_order}
    # `size` is at most three. So if the listing was cut short, it has too many distinct openings.
    complete = len(distinct) <= MAX_EXHAUSTIVE_OPENINGS
    if complete:
        # Every guess is in the pool, so `or 0` only satisfies the type checker.
        used = np.unique([pool.index(guess) or 0 for guess in set().union(*distinct)])
        pool = pool.take(used.astype(int))
    table = _ClueTable(start, pool, secrets, keep_whole_pool=complete)
    if complete:
        index_of = {guess: index for index, guess in enumerate(pool)}
        openings = [
            tuple(sorted(index_of[guess] for guess in guesses)) for guesses in distinct.values()
        ]
        openings.sort(key=table.cost)
    else:
        openings = table.search(size, max(count, _MIN_KEPT), effort, on_progress)
    return [_in_playing_order(opening, table, secrets) for opening in openings], complete


def _in_playing_order(opening: _Opening, table: "_ClueTable", secrets: Listing) -> tuple[str, ...]:
    """Return an opening's guesses with the likeliest secret first, and then the best splitter.

    The order changes only how soon each guess can win.
    """

    def weight_as_secret(guess: str) -> int:
        index = secrets.index(guess)
        if index is None:
            return 0
        return 1 if secrets.weights is None else int(secrets.weights[index])

    guesses = [table.pool[index] for index in sorted(opening, key=table.cost_alone.__getitem__)]
    return tuple(sorted(guesses, key=weight_as_secret, reverse=True))


def _all_openings(board: Board, pool: Listing, size: int) -> Iterator[tuple[str, ...]]:
    """Yield every run of `size` distinct guesses that starts with the board's, but for mirrors."""
    played = tuple(guess for guess, _ in board.moves)
    if len(played) == size:
        yield played
        return
    for guess in without_equivalent_guesses(board, pool):
        if guess not in played:
            # Mirror images depend on the guesses alone, so any clue will do.
            yield from _all_openings(board.after(guess, board.game.rule.win), pool, size)


class _ClueTable:
    """The clue of every guess for each secret of a sample, and the search that uses them."""

    def __init__(
        self, start: Board, pool: Listing, secrets: Listing, *, keep_whole_pool: bool
    ) -> None:
        self.rule = rule = start.game.rule
        self.symmetric = start.game.family.symmetric
        sample_size = _SAMPLE_SIZE if rule.scoring_cost == 1 else _SLOW_RULE_SAMPLE_SIZE
        self.sample = np.unique(secrets.systematic_sample(sample_size), axis=0)
        self.random_order = np.asarray(random_permutation(len(self.sample), start.seed))

        max_guesses = max(_MIN_COUNTED, _MAX_TABLE_CELLS // (len(self.sample) * rule.scoring_cost))
        if len(pool) > max_guesses and not keep_whole_pool:
            pool = pool.take(np.sort(random_permutation(len(pool), start.seed)[:max_guesses]))
        self.pool = pool
        self.can_win = secrets.find(pool.codes) >= 0

        # A part of n secrets needs n - 1 guesses beyond one for each secret, if the next guess
        # tells them all apart. That gets less likely as n grows, which n * log2(n) allows for.
        sizes = np.arange(1, len(self.sample) + 1)
        costs = _ONE_GUESS * (sizes - 1) + np.rint(sizes * np.log2(sizes))
        self.cost_by_part_size = np.append(0, costs).astype(int)

        clues = self._clues_of(pool.codes)
        # For each guess: minus the number of its parts, so that the best splitters sort first.
        self.cost_alone = [-np.count_nonzero(np.bincount(row)) for row in clues]
        # Indexed by [secret, guess].
        self.clues_by_secret = np.ascontiguousarray(clues.T)

    def _clues_of(self, guesses: Codes) -> NDArray[np.uint16]:
        """Return numbers indexed by [guess, secret], equal within a row where the clues are."""
        table = np.empty((len(guesses), len(self.sample)), np.uint16)
        for row, guess in zip(table, guesses, strict=True):
            clues = self.rule.score_many(guess, self.sample)
            if clues.max() < 1 << _CLUE_BITS:
                row[:] = clues  # Small numbers can stand as they are, which saves a sort.
            else:
                row[:] = np.unique(clues, return_inverse=True)[1]
        return table

    @cached_property
    def clues_within_sample(self) -> NDArray[np.uint16]:
        """The clue of each sampled secret, played as a guess, for each other."""
        return self._clues_of(self.sample)

    def part_numbers(self, opening: _Opening) -> NDArray[np.intp]:
        """Return a number for each secret, shared by those that the opening does not tell apart."""
        parts = np.zeros(len(self.sample), np.intp)
        for guess in opening:
            part_and_clue = parts << _CLUE_BITS | self.clues_by_secret[:, guess]
            parts = np.unique(part_and_clue, return_inverse=True)[1]
        return parts

    def cost(self, opening: _Opening) -> int:
        """Return the heuristic cost of an opening, from the sizes of its parts. Lower is better."""
        sizes = np.bincount(self.part_numbers(opening))
        return int(self.cost_by_part_size[sizes].sum()) - self._saved_by_wins(opening)

    def cost_with_follow_up(self, opening: _Opening) -> int:
        """Return a slower, better cost, which asks how well each part's best member splits it."""
        parts = self.part_numbers(opening)
        sizes = np.bincount(parts)
        secrets_by_part = np.argsort(parts, kind="stable")
        starts = sizes.cumsum() - sizes
        # All but one secret of each part need a second guess.
        cost = _ONE_GUESS * (len(parts) - len(sizes)) - self._saved_by_wins(opening)
        # Parts of one size are handled together, in arrays indexed by [part, guess, secret].
        for size in np.unique(sizes[sizes > 2]).tolist():
            members = secrets_by_part[starts[sizes == size, None] + np.arange(size)]
            clues = np.sort(self.clues_within_sample[members[:, :, None], members[:, None, :]])
            repeated_clues = np.count_nonzero(clues[..., 1:] == clues[..., :-1], axis=2)
            # For each part: the secrets that need a third guess, after its best member is played.
            unsettled = repeated_clues.min(axis=1)
            # A probe, which cannot win, costs extra but does better where the members do badly.
            by_member = _ONE_GUESS * unsettled
            by_probe = _HALF_A_GUESS + _HALF_A_GUESS * unsettled
            cost += int(np.minimum(by_member, by_probe).sum())
        return cost

    def _saved_by_wins(self, opening: _Opening) -> int:
        """Return the cost that is saved because some of the opening's own guesses may win.

        A win at its last guess saves one guess, at the one before it two, and so on. The guesses
        that can win are played first.
        """
        winners = int(self.can_win[list(opening)].sum())
        return _ONE_GUESS * sum(range(len(opening), len(opening) - winners, -1))

    def best_additions(self, opening: _Opening, count: int) -> list[int]:
        """Return about `count` guesses that make the most parts when added to the opening."""
        parts = self.part_numbers(opening)
        # Screen every guess cheaply, by how many random pairs within a part it fails to separate.
        order = self.random_order[np.argsort(parts[self.random_order], kind="stable")]
        failures = np.zeros(len(self.pool), np.uint16)
        for one, other in pairwise(order.tolist()):
            if parts[one] == parts[other]:
                failures += self.clues_by_secret[one] == self.clues_by_secret[other]
        survivors = np.argsort(failures, kind="stable")[: max(_MIN_COUNTED, 2 * count)]
        # Count the survivors' parts in full, as the distinct pairs of an old part and a new clue.
        part_and_clue = self.clues_by_secret[:, survivors].T | parts << _CLUE_BITS
        keys = np.sort(part_and_clue.astype(np.uint32, order="C"))
        part_counts = np.count_nonzero(keys[:, 1:] != keys[:, :-1], axis=1)
        best = survivors[np.argsort(-part_counts, kind="stable")[: count + len(opening)]]
        return [guess for guess in best.tolist() if guess not in opening]

    def search(
        self, size: int, count: int, effort: int, on_progress: Callable[[float], None]
    ) -> list[_Opening]:
        """Return good openings of `size` guesses, best first, built up one guess at a time."""
        singles = np.argsort(self.cost_alone, kind="stable")
        best: list[_Opening] = [(guess,) for guess in singles.tolist()]
        if self.symmetric:
            best = self._ranked({opening: self.cost(opening) for opening in best})
        for length in range(1, size):
            # Each step adds a guess to a *base*, which is an opening of `length` guesses.
            costs: dict[_Opening, int] = {}
            tried_bases: set[_Opening] = set()
            # Longer openings have more local optima, and each step is cheaper.
            steps = effort * (_EXTENSIONS + _SWAPS * length**3)
            for step in range(steps):
                bases: Iterable[_Opening]
                if step < effort * _EXTENSIONS:
                    # The best shorter openings share most guesses, and would all lead to the same
                    # result. So take only those that have no guess in common with an earlier base.
                    used_guesses = set().union(*tried_bases)
                    bases = filter(used_guesses.isdisjoint, best)
                else:
                    # Drop one guess from a good result, to look for a better in its place.
                    ranked = self._ranked(costs)
                    bases = (base for found in ranked for base in combinations(found, length))
                base = next((base for base in bases if base not in tried_bases), best[0])
                tried_bases.add(base)
                for guess in self.best_additions(base, count):
                    opening = tuple(sorted((*base, guess)))
                    if opening not in costs:
                        costs[opening] = self.cost(opening)
                on_progress((length - 1 + (step + 1) / steps) / (size - 1))
            best = self._ranked(costs)
        finalist_count = effort * _FINALISTS
        if size == 1:
            finalist_count //= 4  # One guess leaves large parts, which are slow to look into.
        return sorted(best[: max(count, finalist_count)], key=self.cost_with_follow_up)

    def _ranked(self, costs: dict[_Opening, int]) -> list[_Opening]:
        """Return the openings, cheapest first. A symmetric game keeps only one of each cost."""
        ranked = sorted(costs, key=costs.__getitem__)
        if not self.symmetric:
            return ranked
        # Openings of one cost are mostly mirror images.
        first_of_cost: dict[int, _Opening] = {}
        for opening in ranked:
            first_of_cost.setdefault(costs[opening], opening)
        return list(first_of_cost.values())
