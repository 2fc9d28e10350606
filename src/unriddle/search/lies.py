"""Says which tile of each row lies, in a game such as Fibble, where exactly one does.

A tile's *place* is its position in the row, counted from 0. A winning row has no lie, and nor has
any row of an ordinary game.
"""

import numpy as np

from unriddle.model import Board
from unriddle.search.likeliest import chances_of

# Rounding to this many places makes a certain lie's chance exactly 1.
_DECIMALS = 10


def lie_chances(board: Board) -> list[list[float] | None]:
    """Return, for each move, the chance that each of its tiles lies, given all the clues.

    A move has None if it has no lie, or if no secret fits the clues.
    """
    rule = board.game.rule
    by_move: list[list[float] | None] = [None] * len(board.moves)
    if not rule.lies_in_one_tile or board.contradicted:
        return by_move
    candidates = board.listing
    for row, move in enumerate(board.moves):
        if move.clue != rule.win:
            places = rule.lying_places(move, candidates.codes)
            chances = np.bincount(places, chances_of(candidates), rule.length)
            by_move[row] = chances.round(_DECIMALS).tolist()
    return by_move


def true_lies(board: Board, secret: str) -> list[int | None]:
    """Return the place of each move's lie, or None if it has none. The secret must fit."""
    rule = board.game.rule
    if not rule.lies_in_one_tile:
        return [None] * len(board.moves)
    code = board.game.alphabet.encode(secret)[None]
    return [
        None if move.clue == rule.win else int(rule.lying_places(move, code)[0])
        for move in board.moves
    ]
