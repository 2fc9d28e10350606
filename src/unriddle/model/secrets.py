"""Reading the secrets of a game, one for each board, and checking them against its clues."""

from collections.abc import Callable
from typing import Any

from unriddle.model.game import Game
from unriddle.model.position import Position, Secrets
from unriddle.util.errors import BadOption, Malformed


def read_secrets(game: Game, typed: Any, read: Callable[[str], str]) -> Secrets:
    """Return one secret for each board, from a list or from text with commas between them."""
    if not isinstance(typed, list | tuple):
        typed = _split(typed, game.boards) if isinstance(typed, str) else [typed]
    if len(typed) != game.boards:
        if game.boards == 1:
            raise Malformed(f"give one secret, not {len(typed)}")
        within = ", and spaces within each" if game.alphabet.named else ""
        raise Malformed(f"give {game.boards} secrets, with commas between them{within}")
    secrets = tuple(map(read, typed))
    if len(set(secrets)) < len(secrets):
        raise Malformed("the secrets of the boards must differ")
    return secrets


def _split(text: str, count: int) -> list[str]:
    """Cut the text at the first kind of separator that gives `count` pieces, or leave it whole."""
    if count > 1:
        for separator in "\t", ",", ";", None:
            pieces = [piece.strip() for piece in text.split(separator) if piece.strip()]
            if len(pieces) == count:
                return pieces
    return [text]


def check_secrets(position: Position, secrets: Secrets) -> None:
    """Refuse secrets that would not have given these clues."""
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
