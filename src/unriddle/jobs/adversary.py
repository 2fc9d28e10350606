"""Works out how a game against the adversary ended, so that its guesses alone can be reviewed.

The adversary has no fixed secret, but some secret always fits all the clues that it gave. A review
takes such a secret, from which those clues follow.

A game that was played elsewhere had another list of answers than the built-in one, and so may have
had other clues than our adversary gives.
"""

from collections.abc import Sequence

from unriddle.model import Board, Clue, Game
from unriddle.util.errors import quoted

# An adversary concedes only its last secret. With another list, up to this many of ours may fit.
_MAX_SECRETS_AT_A_WIN = 4


def infer_secret(
    game: Game, rows: Sequence[tuple[str, Clue | None]], notices: list[str]
) -> str | None:
    """Return a secret that explains the rows, or None if the last guess is to be taken for it.

    A row without a clue gets the adversary's. Any assumption is added to `notices`.
    """
    board = Board(game)
    for guess, clue in rows:
        if board.won or board.widened.contradicted:
            break
        board = board.after(guess, clue or board.widened.adversary_clue(guess))
    is_won = board.won and len(board.moves) == len(rows)
    if not is_won and _was_won_elsewhere(game, rows):
        notices.append(
            f"{quoted(rows[-1][0])} is taken to have won against another list of answers; "
            "if it did not, give its clue"
        )
        return None
    if board.won:
        return next(iter(game.winning_secrets(board.moves)), None)
    secret = next(iter(board.widened.adversary_candidates), None)
    if secret is not None:
        notices.append(f"the game is not won; {quoted(secret)} is a secret that still fits")
    return secret


def _was_won_elsewhere(game: Game, rows: Sequence[tuple[str, Clue | None]]) -> bool:
    """Return whether an adversary with other answers could well have conceded the last guess."""
    *earlier, (last_guess, last_clue) = rows
    if not game.open_ended or last_clue is not None:
        return False
    board = Board(game)
    for guess, typed_clue in earlier:
        clue = game.clue_for(guess, last_guess)
        if guess == last_guess or typed_clue not in (None, clue):
            return False
        board = board.after(guess, clue)
    if game.adversary_secrets is None:
        return board.candidates.count().size <= _MAX_SECRETS_AT_A_WIN
    return game.narrow(game.adversary_secrets, board.moves).count().size <= _MAX_SECRETS_AT_A_WIN
