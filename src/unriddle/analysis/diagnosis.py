"""Finds the board that no secret fits, and diagnoses it."""

from dataclasses import replace

import numpy as np

from unriddle.analysis.repair import Diagnosis, Repair, diagnose
from unriddle.model import Board, Listing, Position
from unriddle.spaces.listed import ListedSpace


def diagnose_position(position: Position) -> Diagnosis:
    """Return the repairs of the first board that no secret fits. On several, they name it."""
    if len(position.boards) == 1:
        return diagnose(position.board)
    at = next(at for at, left in position.listings.items() if not len(left))
    game, moves = position.game, position.boards[at].moves
    secrets = Board(game).listing
    # A repair must not give it the secret of another board.
    sure = [left.codes for left in position.listings.values() if len(left) == 1]
    taken = Listing(game.alphabet, np.unique(np.concatenate([secrets.codes[:0], *sure]), axis=0))
    free = secrets.take(taken.find(secrets.codes) < 0)
    found = diagnose(Board(replace(game, secrets=ListedSpace(free)), moves))

    def named(repair: Repair) -> Repair:
        changes = [replace(change, board=at + 1) for change in repair.changes]
        return replace(repair, changes=changes, text=f"Board {at + 1}, r{repair.text[1:]}")

    # A guess is the same on every board, so one board's clues cannot show it to be a slip.
    repairs = [named(repair) for repair in found.offered if not repair.of_guess]
    suspects = [change.row for repair in repairs[:1] for change in repair.changes]
    unlisted = found.unlisted if position.widened is not position else []
    return replace(found, offered=repairs, suspects=suspects, unlisted=unlisted, board=at + 1)
