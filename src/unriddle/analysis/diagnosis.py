"""Diagnosing a position whose clues no secret fits, on any number of boards.

`analysis.repair` finds the likeliest typing mistakes on one board. This module extends that to
games such as Quordle, where each guess is scored on several boards, each with a different secret.
It picks the board that is at fault, and offers only repairs to that board's clues.

A *repair* is a change to the typed clues or guesses after which some secret fits. A board's
*candidates* are the secrets that fit its clues, and `Position.listings` has those of each *open*
board: one that is not yet won.
"""

from dataclasses import replace

import numpy as np

from unriddle.analysis.repair import Diagnosis, Repair, diagnose_board
from unriddle.model import Board, Listing, Position
from unriddle.spaces.listed import ListedSpace


def diagnose_position(position: Position) -> Diagnosis:
    """Return the diagnosis of the first board that no secret fits. There must be such a board.

    On several boards, the diagnosis and each of its repairs name that board, counting from 1.
    """
    if len(position.boards) == 1:
        return diagnose_board(position.board)

    index = next(index for index, candidates in position.listings.items() if not len(candidates))
    board_number = index + 1
    # The boards' secrets differ, so a repair must not give this board the secret of another.
    game = replace(position.game, secrets=ListedSpace(_unclaimed_secrets(position)))
    diagnosis = diagnose_board(Board(game, position.boards[index].moves))

    # A guess is the same on every board, so one board's clues cannot show it to be mistyped.
    repairs = [
        _with_board_number(repair, board_number)
        for repair in diagnosis.offered
        if not repair.changes_guess
    ]
    # The rows to highlight are those that the first repair, which is the likeliest, would change.
    suspects = [change.row for change in repairs[0].changes] if repairs else []
    # `diagnosis.unlisted` has words that fit the clues, but are not in the answer list. They are
    # worth naming only if they leave no board contradicted.
    # `widened` lets such words be the secret, and is the position itself if that does not help.
    can_play_on = position.widened is not position
    unlisted = diagnosis.unlisted if can_play_on else []
    return replace(
        diagnosis, offered=repairs, suspects=suspects, unlisted=unlisted, board=board_number
    )


def _unclaimed_secrets(position: Position) -> Listing:
    """Return the game's secrets, without any that is the only candidate left on an open board."""
    game = position.game
    secrets = Board(game).listing
    # The empty slice gives the array its shape when no board is down to one candidate.
    claimed_codes = [secrets.codes[:0]]
    claimed_codes += [listing.codes for listing in position.listings.values() if len(listing) == 1]
    claimed = Listing(game.alphabet, np.unique(np.concatenate(claimed_codes), axis=0))
    is_unclaimed = claimed.find(secrets.codes) < 0  # `find` gives -1 for a code that is absent.
    return secrets.take(is_unclaimed)


def _with_board_number(repair: Repair, board_number: int) -> Repair:
    """Return the repair with its board named: "Row 2 ..." becomes "Board 3, row 2 ..."."""
    changes = [replace(change, board=board_number) for change in repair.changes]
    text = f"Board {board_number}, {repair.text[0].lower()}{repair.text[1:]}"
    return replace(repair, changes=changes, text=text)
