"""Lists the secrets that are likeliest to be the answer, with the chance of each.

A secret's chance is its share of the weight of the candidates, which are the secrets that fit the
clues. In a game with several boards, such as Quordle, it is the chance of being on any board that
is not yet won.

A secret's *weight* is how likely it is, relative to the others. A `Listing` is a set of secrets in
an array, with their weights if they differ.
"""

import numpy as np
from numpy.typing import NDArray

from unriddle.model import Board, Codes, Listing, Position
from unriddle.search.parts import CandidateSample

# Secrets, likeliest first, and the chance of each.
SecretsAndChances = tuple[tuple[str, ...], tuple[float, ...]]


def likeliest_secrets(
    position: Position, count: int, sample: Codes | None = None
) -> SecretsAndChances:
    """Return up to `count` of the likeliest secrets, and their chances.

    Where the candidates are too many to list, the secrets come from `sample`, or from a new one.
    """
    if position.contradicted:
        return (), ()
    # This is the game's only board, or the only one that is not yet won.
    if board := position.last_board:
        return _on_one_board(board, count, sample)
    if position.won:
        return (), ()
    return _on_several_boards(position, count)


def chances_of(listing: Listing) -> NDArray[np.float64]:
    """Return each code's share of the listing's weight."""
    weights = np.ones(len(listing)) if listing.weights is None else listing.weights.astype(float)
    return np.asarray(weights / weights.sum())


def entropy_of(listing: Listing) -> float:
    """Return the doubt about which of these codes is the secret, in bits."""
    chances = chances_of(listing)
    return float(-chances @ np.log2(chances))


def _on_one_board(board: Board, count: int, sample: Codes | None) -> SecretsAndChances:
    """Return the heaviest candidates of one board, and their chances."""
    candidates = CandidateSample.at(board, sample)
    secrets = tuple(candidates.likeliest(count))
    if candidates.weights is None:
        equal_chance = 1 / max(1, board.candidates.count().size)
        return secrets, (equal_chance,) * len(secrets)
    chances = np.sort(chances_of(board.listing))[::-1]
    return secrets, tuple(chances[:count].tolist())


def _on_several_boards(position: Position, count: int) -> SecretsAndChances:
    """Return the secrets that are likeliest to be on some open board, and their chances.

    This takes the boards to be independent, although no two of them have the same secret.
    """
    # Imported late, since most games have one board.
    from unriddle.search.boards.context import MultiBoardContext

    context = MultiBoardContext(position)
    on_no_board = np.ones(len(context.candidates))
    # Boards that have had the same clues share one listing of candidates.
    for listing, board_count in zip(context.listings, context.boards_per_listing, strict=True):
        indices = context.candidates.find(listing.codes)
        on_no_board[indices] *= (1 - chances_of(listing)) ** board_count
    # Rounding keeps floating-point noise from deciding ties.
    best = on_no_board.round(12).argsort(kind="stable")[:count]
    secrets = tuple(context.candidates[index] for index in best)
    return secrets, tuple((1 - on_no_board[best]).tolist())
