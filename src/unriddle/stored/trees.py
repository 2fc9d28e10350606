"""Check a saved strategy against the edition of the game that it was made for.

A strategy is saved as a tree, which holds the guess to make after every series of clues. To replay
it is to play it against every secret. A tree that was made for an earlier word list would fail on
the words that have been added since, so earlier editions of the game are tried too.

An edition is the game as some release built it, with that release's word list.
"""

from contextlib import suppress

from unriddle.model import Board, Position
from unriddle.stored.editions import describe_edition, earlier_editions
from unriddle.trees.verify import Replay, replay
from unriddle.util.errors import UnriddleError
from unriddle.util.files import FilePath


def replay_in_its_edition(
    path: FilePath, board: Board, limit: int | None, encoding: str | None = None
) -> Replay:
    """Return the replay of the tree at `path`, in the latest edition that it was made for.

    If it suits none, the outcome is that of the current game, whether a replay or an error.
    `limit` is the most guesses that the tree may take, and `board` is the game with any moves that
    come before the tree. A tree that loses raises no error: the replay's `fault` says what failed.
    """
    current: Replay | UnriddleError
    try:
        current = replay(path, board, limit, encoding)
    except UnriddleError as error:
        current = error
    if isinstance(current, Replay) and current.valid and _is_for_this_game(current):
        return current
    for edition in earlier_editions(board.game):
        with suppress(UnriddleError):
            earlier_board = Position.read(edition, board.moves).board
            earlier = replay(path, earlier_board, limit, encoding)
            # Editions that differ only in their legal guesses share a fingerprint.
            is_ambiguous = edition.fingerprint == board.game.fingerprint
            if _is_for_this_game(earlier) and (earlier.valid or not is_ambiguous):
                earlier.notices.append(f"the tree {describe_edition(edition)}")
                return earlier
    if isinstance(current, UnriddleError):
        raise current
    return current


def _is_for_this_game(result: Replay) -> bool:
    """Return whether the tree was made for the game that it was replayed in.

    A JSON tree names its game by a fingerprint, which is a digest of the rules and lists. One in
    plain text can only show it by winning against every secret.
    """
    if result.fingerprint is None:
        return result.valid
    return result.fingerprint == result.board.fingerprint
