"""The secrets that are likeliest to be on an open board."""

import numpy as np
from numpy.typing import NDArray

from unriddle.model import Board, Codes, Listing, Position
from unriddle.search.parts import Evidence

# Secrets, likeliest first, and the chance of each.
Likeliest = tuple[tuple[str, ...], tuple[float, ...]]


def likeliest(position: Position, count: int, sample: Codes | None = None) -> Likeliest:
    """Return up to `count` secrets. Where the candidates cannot be listed, they are a sample's."""
    if position.contradicted:
        return (), ()
    if last := position.last_board:
        return _on_one_board(last, count, sample)
    if position.won:
        return (), ()
    from unriddle.search.boards.survey import Survey  # Late: most games have one board.

    survey = Survey(position)
    # This takes the boards to be independent, although their secrets differ.
    missing = np.ones(len(survey.candidates))
    for listing, copies in zip(survey.listings, np.bincount(survey.kinds), strict=True):
        missing[survey.candidates.find(listing.codes)] *= (1 - chances_of(listing)) ** copies
    best = missing.round(12).argsort(kind="stable")[:count]
    return tuple(survey.candidates[at] for at in best), tuple((1 - missing[best]).tolist())


def chances_of(listing: Listing) -> NDArray[np.float64]:
    """Return each code's share of the weight."""
    weights = np.ones(len(listing)) if listing.weights is None else listing.weights.astype(float)
    return np.asarray(weights / weights.sum())


def _on_one_board(board: Board, count: int, sample: Codes | None) -> Likeliest:
    evidence = Evidence.at(board, sample)
    secrets = tuple(evidence.likeliest(count))
    if evidence.weights is None:
        return secrets, (1 / max(1, board.candidates.count().size),) * len(secrets)
    chances = np.sort(chances_of(board.listing))[::-1]
    return secrets, tuple(chances[:count].tolist())
