"""Replays a tree in the edition of the game that it was made for."""

from contextlib import suppress

from unriddle.model import Board, Position
from unriddle.stored.editions import difference, earlier_editions
from unriddle.trees.verify import Replay, replay
from unriddle.util.errors import UnriddleError
from unriddle.util.files import FilePath


def replay_in_its_edition(
    path: FilePath, board: Board, limit: int | None, encoding: str | None = None
) -> Replay:
    """Return the replay in the latest edition that the tree suits, or else in today's game."""
    try:
        today: Replay | UnriddleError = replay(path, board, limit, encoding)
    except UnriddleError as error:
        today = error
    if isinstance(today, Replay) and _suits(today):
        return today
    for edition in earlier_editions(board.game):
        with suppress(UnriddleError):
            old = replay(path, Position.read(edition, board.moves).board, limit, encoding)
            if _suits(old):
                old.notices.append(f"the tree {difference(edition)}")
                return old
    if isinstance(today, UnriddleError):
        raise today
    return today


def _suits(result: Replay) -> bool:
    """A JSON tree names its game. One in plain text can only show it by winning every secret."""
    if result.fingerprint is None:
        return result.valid
    return result.fingerprint == result.board.fingerprint
