"""Which guesses `auto` may suggest, where some words are too obscure or too coarse."""

import numpy as np
from numpy.typing import NDArray

from unriddle.model import Listing, Position, Weights


def suggestible(position: Position, pool: Listing) -> NDArray[np.bool_]:
    """For each guess: whether it is favoured, or no other secret is likelier."""
    space, candidates = position.game.favoured, position.candidates.listed()
    favoured = space.listed() if space else None
    if favoured is None or candidates is None:
        return np.ones(len(pool), bool)
    fit, weights = favoured.find(pool.codes) >= 0, candidates.weights
    likeliest = candidates if weights is None else candidates.take(weights == weights.max())
    places = pool.find(likeliest.codes)
    # At the start every word could win, which is no reason to suggest an obscure one.
    if position.moves or not fit[places].any():
        fit[places] = True
    return fit


def favour(position: Position, pool: Listing) -> Weights | None:
    """0 for a guess that may not be suggested. Of equal guesses, people prefer the commoner."""
    game = position.game
    secrets = game.secrets.listed() if game.family.listed_only else None
    fit = suggestible(position, pool)
    if secrets is None or secrets.weights is None:
        return None if fit.all() else fit.astype(np.uint32)
    weights = np.append(secrets.weights, np.uint32(0))[secrets.find(pool.codes)]
    return np.asarray((weights + 1) * fit, np.uint32)
