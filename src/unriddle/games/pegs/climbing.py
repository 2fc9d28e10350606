"""Find good guesses, by hill climbing, in a game like Mastermind that is too large to search.

The candidates are the codes that still fit every clue. A guess splits them into parts, one for
each clue that it could get. Its cost is the guesses that those parts are expected to need, which
is measured on a sample of the candidates. `hill_climb` starts from a guess and keeps
any small change that lowers the cost. A sweep is one pass over such changes, so a climb with no
sweeps only measures the cost.

Late in a huge game it can be hard to find any candidates. Near misses, which are codes that almost
fit the clues, then stand in for them.

Arrays of `Codes` have a row for each code, and a symbol's number in each column.

A `Board` is a game and its moves so far. A probe is a guess that is not a candidate, and so cannot
win. Strict mode forbids probes. A board's `guesses_left` includes the guess that is being chosen,
and is None if the game has no limit.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from unriddle.kernels.pegs import Costs, anneal, hill_climb
from unriddle.model import Board, Codes, CodeSpace, Game, Shortlist
from unriddle.model.space import sort_keys
from unriddle.spaces.pegs import PegSpace, encode_moves
from unriddle.util.seeded_random import random_permutation

# Many guesses climb against a small sample, and then the best few against a large one.
_SMALL_SAMPLE = 1500
_SWEEPS = 6
_LARGE_SAMPLE = 12_000
_FINALISTS = 2
_FINAL_SWEEPS = 2
# The clues that one sweep of all the climbs may work out, which sets the number of climbs.
_CLUES_PER_SWEEP = 1_000_000
_MIN_CLIMBS, _MAX_CLIMBS = 6, 32
# Trying one change has a fixed cost, which is counted as this many clues.
_OVERHEAD_PER_CHANGE = 200
# How many candidates are tried as guesses, and how many of the best are kept.
_CANDIDATES_TRIED = 1000
_CANDIDATES_KEPT = 100
# How many climbs `follow_up` makes.
_FOLLOW_UP_CLIMBS = 4
# A sample is cut to this many draws for each distinct code, since more would only repeat them.
_DRAWS_PER_DISTINCT_CODE = 12
# With fewer candidates than this found, and more believed to exist, near misses stand in for them.
_MIN_CANDIDATES_FOUND = 40
# How many near misses are kept, how many are tried as guesses if no candidate was found, and the
# steps of simulated annealing that find each.
_NEAR_MISSES = 600
_NEAR_MISSES_TRIED = 10
_ANNEALING_STEPS = 4000

# The cost of one guess. Costs are whole numbers, so this scale leaves room for fractions.
_GUESS = 1 << 16
# One guess can tell about this many secrets apart. Beyond that, each doubling of a part costs
# this fraction of a guess.
_SECRETS_TOLD_APART = 20
_GUESSES_PER_DOUBLING = 0.3
# Looking one step ahead flatters a first guess with many different symbols: the optimal openers
# of small games have fewer. So each symbol that one uses is charged this, for each secret.
_PENALTY_PER_SYMBOL = _GUESS // 100


def search(board: Board, count: int, threads: int) -> Shortlist:
    """Return up to `count` promising guesses, best first, and any sample drawn to judge them."""
    game = board.game
    if not board.moves:
        secrets = game.secrets.sample(2 * _LARGE_SAMPLE, board.seed)
        openers = _best_openers(board, secrets)[:count]
        return Shortlist([game.alphabet.decode(opener) for opener in openers], secrets)

    candidates, drawn = _sample_candidates(board, threads)
    climber = _HillClimber(
        game,
        candidates,
        # Strict mode allows only candidates, and only a candidate can win with the last guess.
        may_probe=game.mode != "strict" and board.guesses_left != 1,
        one_guess_follows=board.guesses_left == 2,
        seed=board.seed,
        threads=threads,
    )
    # Near misses can make a guess look useful although it was played, and its clue is known.
    played = {guess for guess, _ in board.moves}
    best = [game.alphabet.decode(guess) for guess in climber.best_guesses()[: count + len(played)]]
    useful = [guess for guess in best if guess not in played or guess in board.candidates]
    return Shortlist((useful or best)[:count], drawn)


def follow_up(game: Game, secrets: Codes) -> Codes:
    """Return the best guess that a brief search finds for a few secrets, as a single row."""
    climber = _HillClimber(
        game,
        _CandidateSample.of_all(secrets),
        may_probe=game.mode != "strict",
        one_guess_follows=False,
        seed=0,
        threads=1,
    )
    return climber.quick_guess()


def _best_openers(board: Board, secrets: Codes) -> Codes:
    """Return the best first guesses against a sample of the secrets, best first.

    Before any clue, guesses differ only in how often they use each symbol: AABC is as good as
    DEFF. So it is enough to try one guess for each partition of the length, such as 2 + 1 + 1.
    """
    game = board.game
    # If the first guess is also the last, it must be one that could be the secret.
    repeats = _allows_repeats(game.secrets if board.guesses_left == 1 else game.guesses)
    symbol_count = len(game.symbols)
    max_copies = game.length if repeats else 1
    partitions = list(_partitions(game.length, symbol_count, max_copies))
    # The partition (2, 1, 1) becomes the guess 0, 0, 1, 2.
    guesses = np.array([np.repeat(range(len(copies)), copies) for copies in partitions], np.uint8)

    scale = game.secrets.count().size / len(secrets)
    costs = _part_costs(len(secrets), scale, one_guess_follows=board.guesses_left == 2)
    # With no sweeps, this only costs each guess. The 0 is the cost of the secret that it wins.
    _, totals = hill_climb(guesses, secrets, costs, 0, symbols=symbol_count, repeats=repeats)
    symbols_used = np.array([len(copies) for copies in partitions])
    order = np.argsort(totals + _PENALTY_PER_SYMBOL * len(secrets) * symbols_used, kind="stable")
    # `unriddle.evaluate` will rank these by looking one step ahead too, without the penalty. So
    # leave out those that it would flatter, which have more symbols than the best.
    not_flattered = symbols_used[order] <= symbols_used[order[0]]
    openers: Codes = guesses[order[not_flattered]]
    return openers


def _partitions(total: int, max_terms: int, max_term: int) -> Iterator[tuple[int, ...]]:
    """Yield each way to write `total` as a sum within these limits, with its largest term first."""
    if not total:
        yield ()
    for first in range(1, min(total, max_term) + 1):
        # No later term exceeds the first, so a smaller first term could not reach the total.
        if first * max_terms >= total:
            for rest in _partitions(total - first, max_terms - 1, first):
                yield first, *rest


@dataclass(frozen=True)
class _CandidateSample:
    """The codes that stand for a board's candidates in a search."""

    # What guesses are costed against. These may repeat, and may be near misses.
    secrets: Codes
    # The distinct codes that are likeliest to win, which are tried as guesses.
    likely_winners: Codes
    # How many candidates `secrets` stand for.
    candidate_count: int
    # Whether `secrets` are taken to be all of the candidates.
    is_complete: bool

    @classmethod
    def of_all(cls, candidates: Codes) -> "_CandidateSample":
        """Return a sample that is every candidate."""
        return cls(candidates, candidates, len(candidates), is_complete=True)


def _sample_candidates(board: Board, threads: int) -> tuple[_CandidateSample, Codes | None]:
    """Return what stands for the candidates, and the raw random draws if any were needed."""
    space = board.candidates
    count, count_is_exact = space.count()
    if count_is_exact and 0 < count <= _LARGE_SAMPLE:
        listing = space.to_listing()
        if listing is not None:
            return _CandidateSample.of_all(
                listing.codes[random_permutation(count, board.seed)]
            ), None

    drawn = space.sample(_LARGE_SAMPLE, board.seed)
    found = _distinct(drawn[: 4 * _CANDIDATES_TRIED])
    if count < 2 * len(found):  # Over half of the estimated number were found: call that all.
        return _CandidateSample.of_all(found), drawn
    if len(found) >= _MIN_CANDIDATES_FOUND:
        secrets = drawn[: _DRAWS_PER_DISTINCT_CODE * len(found)]
        return _CandidateSample(secrets, found, count, is_complete=False), drawn
    near_misses = _near_misses(board, threads)
    # Without any candidate, even strict mode must make do with the nearest codes.
    likely_winners = found if len(found) else _distinct(near_misses)[:_NEAR_MISSES_TRIED]
    count = max(count, len(near_misses))
    return _CandidateSample(near_misses, likely_winners, count, is_complete=False), drawn


def _near_misses(board: Board, threads: int) -> Codes:
    """Return codes that nearly fit the clues, nearest first, found by simulated annealing."""
    game = board.game
    clues = encode_moves(game.alphabet, game.length, _allows_repeats(game.secrets), board.moves)
    starts = game.secrets.sample(2 * _NEAR_MISSES, board.seed)
    codes, misfits = anneal(clues, starts, _ANNEALING_STEPS, board.seed, threads)
    return codes[np.argsort(misfits, kind="stable")[:_NEAR_MISSES]]


@dataclass(frozen=True)
class _HillClimber:
    """One search for the guesses whose parts are expected to need the fewest further guesses."""

    game: Game
    sample: _CandidateSample
    # Whether a guess need not be a candidate. If it must be one, there is no climbing.
    may_probe: bool
    # Whether the guess limit allows only one guess after this one.
    one_guess_follows: bool
    seed: int
    threads: int

    def best_guesses(self) -> Codes:
        """Return distinct guesses, best first: good candidates, and where climbs have led."""
        secrets = self.sample.secrets
        small_sample = secrets[:_SMALL_SAMPLE]
        guesses, _ = self._rank(self.sample.likely_winners[:_CANDIDATES_TRIED], small_sample)
        guesses = guesses[:_CANDIDATES_KEPT]
        # With one or two secrets, no probe beats guessing one of them.
        if self.may_probe and len(secrets) > 2:
            starts = self._starts(guesses, self._affordable_climbs(len(small_sample)))
            climbed, _ = self._rank(starts, small_sample, _SWEEPS)
            guesses = np.vstack((guesses, climbed))
        guesses, _ = self._rank(guesses, secrets)
        if self.may_probe and len(secrets) > len(small_sample):
            finalists, _ = self._rank(guesses[:_FINALISTS], secrets, _FINAL_SWEEPS)
            guesses = np.vstack((finalists, guesses))
        return _distinct(guesses)

    def quick_guess(self) -> Codes:
        """Return the best candidate if it tells all the secrets apart, or else the best climb."""
        secrets = self.sample.secrets
        guesses, lowest_cost = self._rank(secrets, secrets)
        # Even a probe that tells all the secrets apart costs one more guess for each of them.
        if self.may_probe and lowest_cost > len(secrets) * _GUESS:
            guesses, _ = self._rank(self._starts(guesses, _FOLLOW_UP_CLIMBS), secrets, _SWEEPS)
        best: Codes = guesses[0]
        return best

    def _affordable_climbs(self, sample_size: int) -> int:
        """Return how many climbs against a sample of this size fit the budget of work."""
        length = self.game.length
        # A sweep tries each symbol in each position, and swaps about each pair of positions.
        changes = length * (len(self.game.symbols) + length // 2)
        climbs = _CLUES_PER_SWEEP // (changes * (sample_size + _OVERHEAD_PER_CHANGE))
        return min(max(climbs, _MIN_CLIMBS), _MAX_CLIMBS)

    def _starts(self, ranked: Codes, count: int) -> Codes:
        """Return `count` guesses to climb from: up to half the best of `ranked`, then random."""
        random_codes = _random_codes(self.game.secrets, self.seed + 1)
        return np.vstack((ranked[: count // 2], random_codes))[:count]

    def _rank(self, starts: Codes, secrets: Codes, sweeps: int = 0) -> tuple[Codes, int]:
        """Return where each start is after `sweeps` of climbing, best first, and the best cost."""
        is_complete = self.sample.is_complete
        # Here `secrets` are all the candidates, so the costs need no scaling and can be reused.
        if is_complete and len(secrets) < _SMALL_SAMPLE:
            costs = self._unscaled_costs[: len(secrets) + 1]
        else:
            scale = max(1, self.sample.candidate_count / len(secrets))
            costs = _part_costs(len(secrets), scale, self.one_guess_follows)
        # In a partial sample, a code stands for many. So a guess that equals it is charged as for
        # any other part with one member, and not as for a win.
        cost_of_win = 0 if is_complete else int(costs[1])
        guesses, totals = hill_climb(
            starts,
            secrets,
            costs,
            cost_of_win,
            symbols=len(self.game.symbols),
            repeats=_allows_repeats(self.game.guesses),
            sweeps=sweeps,
            seed=self.seed,
            threads=self.threads,
        )
        return guesses[np.argsort(totals, kind="stable")], int(totals.min())

    @cached_property
    def _unscaled_costs(self) -> Costs:
        """The cost of each size of part, when each secret stands only for itself."""
        return _part_costs(len(self.sample.secrets), 1, self.one_guess_follows)


@lru_cache(maxsize=8)
def _random_codes(space: CodeSpace, seed: int) -> Codes:
    return space.sample(_MAX_CLIMBS, seed)


def _part_costs(sample_size: int, scale: float, one_guess_follows: bool) -> Costs:
    """Return the cost of a part with n sampled secrets, for each n from 0 to `sample_size`.

    That is the guesses that its members need in all, if each stands for `scale` candidates. A part
    of 3 needs at best 1 + 2 + 2 guesses, which is 2 - 1/3 for each member. Larger parts add a
    term that grows with their logarithm.
    """
    members = np.arange(sample_size + 1, dtype=np.int64)
    if one_guess_follows:
        # All but one member of a part are lost. Each costs two more guesses, so that a loss
        # outweighs the guess that a win now would save.
        lost = np.maximum(members - 1, 0)
        return np.asarray((members + 2 * lost) * _GUESS, np.int64)
    sizes = np.maximum(members * scale, 1)
    doublings = np.log2(1 + (sizes - 1) / _SECRETS_TOLD_APART)
    guesses_per_member = 2 - 1 / sizes + _GUESSES_PER_DOUBLING * doublings
    costs: Costs = np.rint(guesses_per_member * _GUESS).astype(np.int64) * members
    return costs


def _allows_repeats(space: CodeSpace) -> bool:
    """Return whether a code of this space may use a symbol more than once."""
    return isinstance(space, PegSpace) and space.repeats


def _distinct(codes: Codes) -> Codes:
    """Return the first copy of each code, in their order."""
    _, first_indexes = np.unique(sort_keys(codes), return_index=True)
    return codes[np.sort(first_indexes)]
