"""`auto`: the strongest method that answers at once."""

from dataclasses import replace

import numpy as np

from unriddle.core.draws import draw
from unriddle.core.position import Position
from unriddle.core.space import CodeSpace, Listing
from unriddle.search import book, one_step
from unriddle.search.advice import Advice
from unriddle.search.lookahead import can_look_ahead, look_ahead

_SAMPLED_SECRETS = 3000
_SAMPLED_GUESSES = 15_000
# Among more peg codes than this, climbing plays as well as looking ahead, and is quicker.
_CLIMBED_GUESSES = 200_000


def advise(position: Position, top: int, threads: int) -> Advice:
    stored = [] if position.moves else book.openers(position.game)
    if stored and top <= book.OPENERS:
        return Advice(stored)
    advice = search(position, top, threads)
    return advice._replace(guesses=list(dict.fromkeys(stored + advice.guesses)))


def search(position: Position, top: int, threads: int, effort: int = 1) -> Advice:
    """Without the book, which is this with more effort."""
    position = replace(position, favouring=True)
    # Imported late: most games need neither, and a hint should start fast.
    if position.game.guesses is None:
        from unriddle.search import probing

        return probing.advise(position, top, threads)
    crowded = position.game.symmetric and position.pool.census().size > _CLIMBED_GUESSES
    if not crowded and can_look_ahead(position, effort=effort):
        guesses = [forecast.guess for forecast in look_ahead(position, effort=effort)]
        if openers := _openers(position):
            guesses = [guess for guess in guesses if guess in openers]
        if len(guesses) < top:
            guesses += _by_entropy(position, top, threads, effort)
        return Advice(list(dict.fromkeys(guesses)))
    if position.game.symmetric:
        from unriddle.search import sampling

        return sampling.advise(position, top, threads)
    return Advice(_by_entropy(position, top, threads, effort))


def _openers(position: Position) -> CodeSpace | None:
    """At the start every word is a candidate, which is no reason to suggest an obscure one."""
    return None if position.moves else position.game.favoured


def _by_entropy(position: Position, top: int, threads: int, effort: int) -> list[str]:
    """One step on samples, which keeps the work bounded for a list of any size."""
    openers = _openers(position)
    candidates, pool = position.candidates.listed(), (openers or position.pool).listed()
    assert candidates is not None and pool is not None
    pool = one_step.unmirrored(position, pool)
    most = _SAMPLED_GUESSES * effort
    if len(pool) > most:
        pool = _thinned(pool, most, position.seed)
        if not openers:
            pool = pool.union(_thinned(candidates, most // 4, position.seed))
    secrets = candidates.spread(_SAMPLED_SECRETS * effort)
    return one_step.best_guesses(position, pool, secrets, "entropy", top, threads)


def _thinned(listing: Listing, count: int, seed: int) -> Listing:
    if len(listing) <= count:
        return listing
    return listing.take(np.unique(draw(count, len(listing), seed)))
