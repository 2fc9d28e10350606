"""`auto`: the strongest method that answers at once."""

from dataclasses import replace

import numpy as np

from unriddle.kernels.scoring import split_costs, unmirrored
from unriddle.model import Codes, CodeSpace, Listing, Position, Shortlist
from unriddle.search import book, one_step
from unriddle.search.lookahead import can_look_ahead, look_ahead
from unriddle.util.draws import draw, shuffled

_SAMPLED_SECRETS = 3000
_SAMPLED_GUESSES = 15_000
# The pairs that one step may weigh, each counted by the cost of its rule.
_WEIGHED_PAIRS = 60_000_000
_FEWEST_JUDGES = 32


def advise(position: Position, top: int, threads: int) -> Shortlist:
    stored = [] if position.moves else book.openers(position.game)
    if stored and top <= book.OPENERS:
        return Shortlist(stored[:top])
    advice = search(position, top, threads)
    return advice._replace(guesses=list(dict.fromkeys(stored + advice.guesses))[:top])


def search(position: Position, top: int, threads: int, effort: int = 1) -> Shortlist:
    """Without the book, which is this with more effort."""
    position = replace(position, favouring=True)
    family = position.game.family
    own_search = family.prefers_search and family.prefers_search(position)
    if not own_search and can_look_ahead(position, effort=effort):
        guesses = [forecast.guess for forecast in look_ahead(position, effort=effort)]
        if openers := _openers(position):
            guesses = [guess for guess in guesses if guess in openers]
        if len(guesses) < top:
            guesses += _by_entropy(position, top, threads, effort)
        return Shortlist(list(dict.fromkeys(guesses)))
    if family.search:
        return family.search(position, top, threads)
    return Shortlist(_by_entropy(position, top, threads, effort))


def _openers(position: Position) -> CodeSpace | None:
    """At the start every word is a candidate, which is no reason to suggest an obscure one."""
    return None if position.moves else position.game.favoured


def _by_entropy(position: Position, top: int, threads: int, effort: int) -> list[str]:
    """One step on samples, which keeps the work bounded for a list of any size."""
    openers = _openers(position)
    candidates, pool = position.candidates.listed(), (openers or position.pool).listed()
    assert candidates is not None and pool is not None
    pool = unmirrored(position, pool)
    most = _SAMPLED_GUESSES * effort
    if len(pool) > most:
        pool = _thinned(pool, most, position.seed)
        if not openers:
            pool = pool.union(_thinned(candidates, most // 4, position.seed))
    secrets = candidates.spread(_SAMPLED_SECRETS * effort)
    pairs = _WEIGHED_PAIRS * effort**2 // position.game.rule.cost
    if len(pool) * len(secrets) > pairs:
        secrets = secrets[shuffled(len(secrets), position.seed)]
        pool = _finalists(position, pool, secrets, pairs // 6)
    return one_step.best_guesses(position, pool, secrets, "entropy", top, threads)


def _finalists(position: Position, pool: Listing, secrets: Codes, pairs: int) -> Listing:
    """Where clues are dear, guesses race: each heat weighs a quarter as many on more secrets."""
    pool = _thinned(pool, pairs // _FEWEST_JUDGES, position.seed)
    while len(pool) * len(secrets) > pairs:
        judges = secrets[: pairs // len(pool)]
        costs = split_costs(position.game.rule, pool.codes, judges, "entropy")
        kept = max(len(pool) // 4, pairs // len(secrets))
        pool = pool.take(np.sort(costs.argsort(kind="stable")[:kept]))
    return pool


def _thinned(listing: Listing, count: int, seed: int) -> Listing:
    if len(listing) <= count:
        return listing
    return listing.take(np.unique(draw(count, len(listing), seed)))
