"""Guesses for peg games that are too large to search in full, by climbing against a sample."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from unriddle.kernels.pegs import Costs, anneal, climb
from unriddle.model import Board, Codes, CodeSpace, Game, Shortlist
from unriddle.model.space import sort_keys
from unriddle.spaces.pegs import PegSpace, read_clues
from unriddle.util.draws import shuffled

# Many guesses climb against a small sample, then the best few against a large one.
_SMALL_SAMPLE = 1500
_LARGE_SAMPLE = 12_000
_FINALISTS = 2
# The clues that one pass of all the climbers may work out, and the bounds on their number.
_CLIMB_WORK = 1_000_000
_CLIMBERS = 6, 32
_SWEEPS = 6
# How many candidates are weighed as guesses.
_CANDIDATES = 1000
# How many guesses climb in search of a follow-up.
_FOLLOWERS = 4
# With fewer candidates than this in hand, and more at large, near misses stand in for them.
_THIN = 40
_NEAR_MISSES = 600
_ANNEALING_STEPS = 4000

# Costs are in these fractions of a guess.
_GUESS = 1 << 16
# Beyond the few secrets that one guess tells apart, each doubling costs part of a guess.
_TOLD_APART = 20
_PER_DOUBLING = 0.3
# One step flatters an opener with many symbols: the optimal openers of small games have fewer.
_PER_SYMBOL = _GUESS // 100


def advise(board: Board, top: int, threads: int) -> Shortlist:
    game = board.game
    if not board.moves:
        secrets = game.secrets.sample(2 * _LARGE_SAMPLE, board.seed)
        return Shortlist(list(map(game.alphabet.decode, _openers(board, secrets)[:top])), secrets)
    suspects, sample = _suspects(board, threads)
    left = board.guesses_left
    free = game.mode != "strict" and left != 1
    climber = _Climber(game, suspects, free, left == 2, board.seed, threads)
    guesses = climber.best()
    # Near misses can make a guess look useful although its clue is known.
    played = {guess for guess, _ in board.moves}
    best = [game.alphabet.decode(guess) for guess in guesses[: top + len(played)]]
    fresh = [guess for guess in best if guess not in played or guess in board.candidates]
    return Shortlist((fresh or best)[:top], sample)


def follow_up(game: Game, secrets: Codes) -> Codes:
    """Return the best guess that a brief search finds for a few secrets."""
    free = game.mode != "strict"
    return _Climber(game, _Suspects.exactly(secrets), free, False, 0, 1).brief_best()


def _openers(board: Board, secrets: Codes) -> Codes:
    """Before any clue, guesses differ only in how often they use each symbol."""
    game, left = board.game, board.guesses_left
    repeats = _repeats(game.secrets if left == 1 else game.guesses)
    symbols = len(game.symbols)
    patterns = list(_patterns(game.length, symbols, game.length if repeats else 1))
    guesses = np.array([np.repeat(range(len(copies)), copies) for copies in patterns], np.uint8)
    costs = _part_costs(len(secrets), game.secrets.count().size / len(secrets), left == 2)
    totals = climb(guesses, secrets, costs, 0, symbols=symbols, repeats=repeats)[1]
    used = np.array([len(copies) for copies in patterns])
    order = np.argsort(totals + _PER_SYMBOL * len(secrets) * used, kind="stable")
    # The evaluator judges these by one step too, so those that it would flatter are left out.
    kept: Codes = guesses[order[used[order] <= used[order[0]]]]
    return kept


def _patterns(length: int, symbols: int, most: int) -> Iterator[tuple[int, ...]]:
    """The ways to share out the positions among symbols, largest share first."""
    if not length:
        yield ()
    for copies in range(1, min(length, most) + 1):
        if copies * symbols >= length:
            yield from ((copies, *rest) for rest in _patterns(length - copies, symbols - 1, copies))


@dataclass(frozen=True)
class _Suspects:
    # What guesses are judged on, in no order, and the distinct codes that are likeliest to win.
    secrets: Codes
    winners: Codes
    # How many candidates the secrets stand for, and whether they are taken to be all of them.
    size: int
    whole: bool

    @classmethod
    def exactly(cls, codes: Codes) -> "_Suspects":
        return cls(codes, codes, len(codes), whole=True)


def _suspects(board: Board, threads: int) -> tuple[_Suspects, Codes | None]:
    """Also the sample, where the candidates are not listed."""
    space, seed = board.candidates, board.seed
    size, exact = space.count()
    if exact and 0 < size <= _LARGE_SAMPLE and (listing := space.listed()) is not None:
        return _Suspects.exactly(listing.codes[shuffled(size, seed)]), None
    sample = space.sample(_LARGE_SAMPLE, seed)
    found = _distinct(sample[: 4 * _CANDIDATES])
    if size < 2 * len(found):
        return _Suspects.exactly(found), sample
    if len(found) >= _THIN:
        return _Suspects(sample[: 12 * len(found)], found, size, whole=False), sample
    near = _near_misses(board, threads)
    # Without a candidate even strict mode must make do with the nearest codes.
    winners = found if len(found) else _distinct(near)[:10]
    return _Suspects(near, winners, max(size, len(near)), whole=False), sample


def _near_misses(board: Board, threads: int) -> Codes:
    """Codes that would have given nearly the clues seen, nearest first."""
    game, seed = board.game, board.seed
    clues = read_clues(game.alphabet, game.length, _repeats(game.secrets), board.moves)
    starts = game.secrets.sample(2 * _NEAR_MISSES, seed)
    codes, misfits = anneal(clues, starts, _ANNEALING_STEPS, seed, threads)
    return codes[np.argsort(misfits, kind="stable")[:_NEAR_MISSES]]


@dataclass(frozen=True)
class _Climber:
    """Weighs a guess by the guesses that its parts are expected to need."""

    game: Game
    suspects: _Suspects
    # Whether a guess need not be a candidate.
    free: bool
    # Whether only one guess will follow.
    closing: bool
    seed: int
    threads: int

    def best(self) -> Codes:
        secrets = self.suspects.secrets
        few = secrets[:_SMALL_SAMPLE]
        guesses = self._ranked(self.suspects.winners[:_CANDIDATES], few)[0][:100]
        if self.free and len(secrets) > 2:
            steps = self.game.length * (len(self.game.symbols) + self.game.length // 2)
            count = int(np.clip(_CLIMB_WORK // (steps * (len(few) + 200)), *_CLIMBERS))
            starts = np.vstack((guesses[: count // 2], self._anywhere))[:count]
            guesses = np.vstack((guesses, self._ranked(starts, few, _SWEEPS)[0]))
        guesses = self._ranked(guesses, secrets)[0]
        if self.free and len(secrets) > len(few):
            guesses = np.vstack((self._ranked(guesses[:_FINALISTS], secrets, 2)[0], guesses))
        return _distinct(guesses)

    def brief_best(self) -> Codes:
        """Return the best candidate or, unless it tells all apart, the best of a few climbs."""
        secrets = self.suspects.secrets
        guesses, cost = self._ranked(secrets, secrets)
        if self.free and cost > len(secrets) * _GUESS:
            starts = np.vstack((guesses[: _FOLLOWERS // 2], self._anywhere))[:_FOLLOWERS]
            guesses = self._ranked(starts, secrets, _SWEEPS)[0]
        best: Codes = guesses[0]
        return best

    def _ranked(self, starts: Codes, secrets: Codes, sweeps: int = 0) -> tuple[Codes, int]:
        """The guesses that climbing reaches, best first, and the cost of the best."""
        whole, size = self.suspects.whole, self.suspects.size
        if whole and len(secrets) < _SMALL_SAMPLE:
            costs = self._plain_costs[: len(secrets) + 1]
        else:
            costs = _part_costs(len(secrets), max(1, size / len(secrets)), self.closing)
        guesses, totals = climb(
            starts,
            secrets,
            costs,
            0 if whole else int(costs[1]),
            symbols=len(self.game.symbols),
            repeats=_repeats(self.game.guesses),
            sweeps=sweeps,
            seed=self.seed,
            threads=self.threads,
        )
        return guesses[np.argsort(totals, kind="stable")], int(totals.min())

    @property
    def _anywhere(self) -> Codes:
        return _random_starts(self.game.secrets, self.seed + 1)

    @cached_property
    def _plain_costs(self) -> Costs:
        return _part_costs(len(self.suspects.secrets), 1, self.closing)


@lru_cache(maxsize=8)
def _random_starts(secrets: CodeSpace, seed: int) -> Codes:
    return secrets.sample(_CLIMBERS[1], seed)


def _part_costs(count: int, scale: float, closing: bool) -> Costs:
    """For each n to `count`, the guesses that n secrets need, if each stands for `scale`."""
    members = np.arange(count + 1, dtype=np.int64)
    if closing:
        # All but one of a part are lost, which outweighs the guess that a win would save.
        return np.asarray((members + 2 * np.maximum(members - 1, 0)) * _GUESS, np.int64)
    sizes = np.maximum(members * scale, 1)
    each = 2 - 1 / sizes + _PER_DOUBLING * np.log2(1 + (sizes - 1) / _TOLD_APART)
    costs: Costs = np.rint(each * _GUESS).astype(np.int64) * members
    return costs


def _repeats(space: CodeSpace) -> bool:
    return isinstance(space, PegSpace) and space.repeats


def _distinct(codes: Codes) -> Codes:
    return codes[np.sort(np.unique(sort_keys(codes), return_index=True)[1])]
