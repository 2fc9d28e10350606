"""Read the secrets that a user gives for a game, and check them against the clues played.

A user names the secrets in order to set a game or to review one. Most games have one secret. A
game such as Quordle has several *boards*, each with a different secret, which share their guesses.
"""

from collections.abc import Callable
from typing import Any

from unriddle.model.game import Game
from unriddle.model.position import Position, Secrets
from unriddle.util.errors import BadOption, Malformed, accepts
from unriddle.util.option_names import option_name

# What may stand between secrets, in the order tried. To `str.split`, None is any white space.
_SEPARATORS = "\t", ",", ";", None


def read_secrets(game: Game, typed: Any, read: Callable[[str], str]) -> Secrets:
    """Return one secret for each board, from a list or from text such as "crane,slate".

    `read` checks one secret, and returns its standard spelling. Raise `Malformed` if the number of
    secrets is wrong, or if two are the same.
    """
    if isinstance(typed, str):
        typed = _split_into(typed, game.boards)
    elif not isinstance(typed, list | tuple):
        typed = [typed]
    if len(typed) != game.boards:
        if game.boards == 1:
            raise Malformed(f"give one secret, not {len(typed)}")
        message = f"give {game.boards} secrets, with commas between them"
        if game.alphabet.has_long_symbols:
            message += ", and spaces within each"
        raise Malformed(message)
    if game.boards == 1 and _are_several_secrets(typed[0], read):
        raise Malformed(f"give one secret, or set {option_name('boards')} to the number of secrets")
    secrets = tuple(map(read, typed))
    if len(set(secrets)) < len(secrets):
        raise Malformed("the secrets of the boards must differ")
    return secrets


def _are_several_secrets(typed: Any, read: Callable[[str], str]) -> bool:
    """Return whether this is no secret, but is a list of secrets with commas between them."""
    if not isinstance(typed, str) or "," not in typed or accepts(read, typed):
        return False
    return all(accepts(read, piece.strip()) for piece in typed.split(","))


def _split_into(text: str, count: int) -> list[str]:
    """Split the text at the first separator that gives `count` pieces, or else leave it whole."""
    if count > 1:
        for separator in _SEPARATORS:
            pieces = [piece.strip() for piece in text.split(separator) if piece.strip()]
            if len(pieces) == count:
                return pieces
    return [text]


def check_secrets(position: Position, secrets: Secrets) -> None:
    """Raise `BadOption` unless each secret would have given every clue on its own board."""
    for number, (board, secret) in enumerate(zip(position.boards, secrets, strict=True), 1):
        try:
            for row, (guess, clue) in enumerate(board.moves, 1):
                position.game.check_clue(row, guess, clue, secret)
        except BadOption as error:
            if len(secrets) == 1:
                raise
            raise BadOption(
                f"on board {number}, {error}; secrets go in the boards' order"
            ) from None
