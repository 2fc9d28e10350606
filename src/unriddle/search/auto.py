"""`auto`: the strongest method that answers at once."""

from dataclasses import replace

import numpy as np

from unriddle.core.alphabet import Codes
from unriddle.core.draws import draw
from unriddle.core.position import Position
from unriddle.core.space import Listing
from unriddle.search import one_step
from unriddle.search.advice import Advice

_SAMPLED_SECRETS = 4000
_SAMPLED_GUESSES = 20_000


def advise(position: Position, top: int, threads: int) -> Advice:
    position = replace(position, favouring=True)
    if position.game.guesses is None:
        from unriddle.search import probing

        return probing.advise(position, top, threads)
    if position.game.symmetric:
        from unriddle.search import sampling

        return sampling.advise(position, top, threads)
    return Advice(_by_entropy(position, top, threads))


def _by_entropy(position: Position, top: int, threads: int) -> list[str]:
    """One step on samples, which keeps the work bounded for a list of any size."""
    candidates, pool = position.candidates.listed(), position.pool.listed()
    assert candidates is not None and pool is not None
    if len(pool) > _SAMPLED_GUESSES:
        some_candidates = _thinned(candidates, _SAMPLED_GUESSES // 4, position.seed)
        pool = _thinned(pool, _SAMPLED_GUESSES, position.seed).union(some_candidates)
    return one_step.best_guesses(position, pool, _spread(candidates), "entropy", top, threads)


def _thinned(listing: Listing, count: int, seed: int) -> Listing:
    if len(listing) <= count:
        return listing
    return listing.take(np.unique(draw(count, len(listing), seed)))


def _spread(candidates: Listing) -> Codes:
    """Candidates at even steps through their total weight, so that heavy ones repeat."""
    if candidates.weights is None and len(candidates) <= _SAMPLED_SECRETS:
        return candidates.codes
    weights = np.ones(len(candidates)) if candidates.weights is None else candidates.weights
    edges = weights.cumsum(dtype=np.int64)
    steps = (2 * np.arange(_SAMPLED_SECRETS) + 1) * edges[-1] // (2 * _SAMPLED_SECRETS)
    return candidates.codes.take(edges.searchsorted(steps, side="right"), axis=0)
