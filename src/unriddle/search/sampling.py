"""Guesses for peg games that are too large to search in full, by climbing against a sample."""

from dataclasses import dataclass

import numpy as np

from unriddle.core.alphabet import Codes
from unriddle.core.draws import draw
from unriddle.core.position import Position
from unriddle.core.space import CodeSpace, sort_keys
from unriddle.kernels.pegs import Costs, anneal, climb
from unriddle.search.advice import Advice
from unriddle.spaces.pegs import PegSpace, read_clues

# Many guesses climb against a small sample, then the best few against a large one.
SMALL_SAMPLE = 1500
LARGE_SAMPLE = 12_000
FINALISTS = 2
# The clues that one pass of all the climbers may work out, and the bounds on their number.
CLIMB_WORK = 2_000_000
CLIMBERS = 6, 64
SWEEPS = 6
# How many candidates are weighed as guesses.
CANDIDATES = 1000
# With fewer distinct candidates than this in hand, and more at large, near misses stand in.
THIN = 40
NEAR_MISSES = 600
ANNEALING_STEPS = 4000

# Costs are in these fractions of a guess.
_GUESS = 1 << 16
SLOPE = 0.3
KNEE = 20


def advise(position: Position, top: int, threads: int) -> Advice:
    game, space, seed = position.game, position.candidates, position.seed
    listing = space.listed()
    size = space.census().size
    whole = listing is not None and size <= LARGE_SAMPLE
    drawn = listing.codes if listing is not None and whole else space.sample(LARGE_SAMPLE, seed)
    shown = drawn if listing is None and len(drawn) else None
    secrets, starts = drawn, _distinct(drawn[: 4 * CANDIDATES])
    if whole:
        secrets = starts = drawn[np.argsort(draw(size, 2**62, seed), kind="stable")]
    elif size < 2 * len(starts):
        secrets, whole = starts, True
    elif len(starts) < THIN:
        secrets, size = _near_misses(position, threads), max(size, NEAR_MISSES)
        if not len(starts):
            # In strict mode these are not legal, but nothing known is nearer.
            starts = _distinct(secrets)[: 10 if game.mode == "strict" else None]
    scales = _Scales(position, size, whole, threads)
    guesses = scales.ranked(starts[:CANDIDATES], secrets[:SMALL_SAMPLE])
    if game.mode != "strict" and len(secrets) > 2:
        guesses = scales.improved(guesses, secrets)
    elif len(secrets) > SMALL_SAMPLE:
        guesses = scales.ranked(guesses[:100], secrets)
    played = {guess for guess, _ in position.moves}
    best = [game.alphabet.decode(guess) for guess in guesses[: max(top, 1) + len(played)]]
    fresh = [guess for guess in best if guess not in played or position.won] or best
    return Advice(fresh[: max(top, 1)], shown)


@dataclass(frozen=True)
class _Scales:
    """Weighs guesses by the guesses that their parts are expected to need."""

    position: Position
    # How many candidates there are, and whether the secrets in hand are taken to be all of them.
    size: int
    whole: bool
    threads: int

    def ranked(self, starts: Codes, secrets: Codes, sweeps: int = 0) -> Codes:
        """The distinct guesses that climbing reaches, best first."""
        game = self.position.game
        costs = _part_costs(len(secrets), max(1, self.size / len(secrets)))
        guesses, totals = climb(
            starts,
            secrets,
            costs,
            0 if self.whole else int(costs[1]),
            symbols=len(game.symbols),
            repeats=_repeats(game.guesses),
            sweeps=sweeps,
            seed=self.position.seed,
            threads=self.threads,
        )
        return _distinct(guesses[np.argsort(totals, kind="stable")])

    def improved(self, candidates: Codes, secrets: Codes) -> Codes:
        game, few = self.position.game, secrets[:SMALL_SAMPLE]
        steps = game.length * (len(game.symbols) + game.length // 2)
        count = int(np.clip(CLIMB_WORK // (steps * (len(few) + 200)), *CLIMBERS))
        anywhere = game.secrets.sample(count - len(candidates[: count // 2]), self.position.seed)
        climbed = self.ranked(np.vstack((candidates[: count // 2], anywhere)), few, SWEEPS)
        guesses = self.ranked(np.vstack((candidates[:50], climbed)), secrets)
        if len(secrets) == len(few):
            return guesses
        return _distinct(np.vstack((self.ranked(guesses[:FINALISTS], secrets, 2), guesses)))


def _part_costs(count: int, scale: float) -> Costs:
    """For each n to `count`, the guesses that n secrets need, if each stands for `scale`.

    A handful can nearly always be told apart at once; beyond that, each guess divides them.
    """
    members = np.arange(count + 1)
    sizes = np.maximum(members * scale, 1)
    each = 2 - 1 / sizes + SLOPE * np.log2(1 + (sizes - 1) / KNEE)
    costs: Costs = np.rint(each * _GUESS).astype(np.int64) * members
    return costs


def _near_misses(position: Position, threads: int) -> Codes:
    """Codes that would have given nearly the clues seen, nearest first."""
    game = position.game
    clues = read_clues(game.alphabet, game.length, _repeats(game.secrets), position.moves)
    starts = game.secrets.sample(2 * NEAR_MISSES, position.seed)
    codes, misfits = anneal(clues, starts, ANNEALING_STEPS, position.seed, threads)
    return codes[np.argsort(misfits, kind="stable")[:NEAR_MISSES]]


def _repeats(space: CodeSpace | None) -> bool:
    return isinstance(space, PegSpace) and space.repeats


def _distinct(codes: Codes) -> Codes:
    return codes[np.sort(np.unique(sort_keys(codes), return_index=True)[1])]
