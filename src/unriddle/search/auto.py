"""`auto`: the strongest method that answers at once."""

from dataclasses import replace

import numpy as np

from unriddle.kernels.scoring import Measure, split_costs, unmirrored
from unriddle.model import Codes, Listing, Position, Shortlist
from unriddle.search import book, one_step
from unriddle.search.lookahead import MOST_FORECASTS, can_look_ahead, look_ahead
from unriddle.search.parts import Evidence
from unriddle.search.probes import suggestible
from unriddle.util.draws import draw, shuffled

_SAMPLED_SECRETS = 3000
_SAMPLED_GUESSES = 15_000
# The pairs that one step may weigh, each counted by the cost of its rule.
_WEIGHED_PAIRS = 60_000_000
_FEWEST_JUDGES = 32
_FINALISTS = 10


def advise(position: Position, top: int, threads: int) -> Shortlist:
    stored = book.opening(position)
    if stored.guesses and top <= book.OPENERS:
        return stored._replace(guesses=stored.guesses[:top])
    advice = search(position, top, threads)
    if not stored.guesses:
        return advice
    return stored._replace(guesses=list(dict.fromkeys(stored.guesses + advice.guesses))[:top])


def search(position: Position, top: int, threads: int, effort: int = 1) -> Shortlist:
    """Without the book, which is this with more effort."""
    position, left = replace(position, favouring=True), position.guesses_left
    if left == 1 and position.candidates.listed() is not None:
        return Shortlist(Evidence.at(position).best_bets(top), settled=True)
    if can_look_ahead(position, effort=effort):
        advice = look_ahead(position, top, effort=effort)
        more = one_step_ahead(position, top, threads, effort) if top > MOST_FORECASTS else []
        return advice._replace(guesses=list(dict.fromkeys(advice.guesses + more)))
    own_search, count = position.game.family.search, max(top, _FINALISTS * (left == 2))
    if own_search:
        advice = own_search(position, count, threads)
    else:
        advice = Shortlist(one_step_ahead(position, count, threads, effort))
    if left == 2:
        # The parts now give the chance of winning outright.
        evidence, finalists = Evidence.at(position, advice.sample), advice.guesses[:_FINALISTS]
        advice.guesses[:_FINALISTS] = sorted(finalists, key=lambda g: evidence.estimate(g, 1).order)
    return advice


def one_step_ahead(
    position: Position, top: int, threads: int, effort: int = 1, judges: int = _SAMPLED_SECRETS
) -> list[str]:
    """On samples, which keeps the work bounded for a list of any size."""
    candidates, pool = position.candidates.listed(), position.pool.listed()
    assert candidates is not None and pool is not None
    pool = pool.take(suggestible(position, pool))
    pool = unmirrored(position, pool)
    most = _SAMPLED_GUESSES * effort
    if len(pool) > most:
        winners = _thinned(pool.take(candidates.find(pool.codes) >= 0), most // 4, position.seed)
        pool = _thinned(pool, most, position.seed).union(winners)
    secrets = candidates.spread(judges * effort)
    pairs = _WEIGHED_PAIRS * effort**2 // position.game.rule.cost
    if len(pool) * len(secrets) > pairs:
        secrets = secrets[shuffled(len(secrets), position.seed)]
        pool = _finalists(position, pool, secrets, pairs // 6)
    # With one guess to follow, each part is one more secret that can be won.
    measure: Measure = "most-parts" if position.guesses_left == 2 else "entropy"
    return one_step.best_guesses(position, pool, secrets, measure, top, threads)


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
