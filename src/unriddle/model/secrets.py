"""A game's secret, which on several boards is one code for each."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, cast

from unriddle.model.game import Game
from unriddle.model.position import Position
from unriddle.util.errors import BadOption, Malformed

if TYPE_CHECKING:
    from unriddle.model.boards import State


def together(secrets: Iterable[str]) -> str:
    """The boards' secrets as one, which is how hosts and codes keep them. No code has a tab."""
    return "\t".join(secrets)


def apart(secret: str) -> list[str]:
    return secret.split("\t")


def read_secrets(game: Game, typed: object, read: Callable[[str], str]) -> str:
    """One secret for each board, between commas or in a list."""
    if game.boards == 1:
        return read(cast(str, typed))
    if isinstance(typed, str):
        ways = ([*filter(str.strip, typed.split(between))] for between in ("\t", ",", ";", None))
        typed = next((way for way in ways if len(way) == game.boards), [typed])
    if not isinstance(typed, list | tuple) or len(typed) != game.boards:
        within = ", and spaces within each" * game.alphabet.named
        raise Malformed(f"give {game.boards} secrets, with commas between them{within}")
    secrets = [read(each.strip() if isinstance(each, str) else each) for each in typed]
    if len(set(secrets)) < len(secrets):
        raise Malformed("the secrets of the boards must differ")
    return together(secrets)


def check_secret(state: "State", secret: str) -> None:
    """Refuses a secret that would not have given these clues."""
    positions = [state] if isinstance(state, Position) else state.positions
    for board, (position, each) in enumerate(zip(positions, apart(secret), strict=True), 1):
        try:
            for row, (guess, clue) in enumerate(position.moves, 1):
                state.game.check_clue(row, guess, clue, each)
        except BadOption as error:
            if state is position:
                raise
            raise BadOption(f"on board {board}, {error}; secrets go in the boards' order") from None
