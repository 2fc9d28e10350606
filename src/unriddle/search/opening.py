"""A fixed opening: reading it, and which of its guesses are still to come."""

from collections.abc import Sequence

from unriddle.model import Board, Game, Move
from unriddle.util.errors import BadOption, IllegalGuess, TooLarge, quoted, reads
from unriddle.util.limits import MAX_LENGTH, MAX_MOVES

# One guess, several between commas, or a list of them.
TypedOpening = str | Sequence[str]


def read_opening(game: Game, typed: TypedOpening | None) -> tuple[str, ...]:
    """Its guesses, which need not be in the list: an earlier move may have been one of them."""
    if isinstance(typed, str):
        typed = _guesses_in(game, typed)
    elif not isinstance(typed, Sequence | None):
        raise BadOption(f"an opening must be a string or a list of guesses, not {quoted(typed)}")
    if len(typed or ()) > MAX_MOVES:
        raise TooLarge(f"an opening is limited to {MAX_MOVES} guesses")
    return tuple(map(game.read_guess, typed or ()))


def check_opening(game: Game, opening: Sequence[str], moves: Sequence[Move] = ()) -> None:
    """Refuses a guess that could never be played, or a first that cannot follow these moves."""
    for turn, guess in enumerate(opening):
        if objection := game.objection(guess, () if turn else moves):
            raise IllegalGuess(objection)


def _guesses_in(game: Game, text: str) -> list[str]:
    """Commas may also stand within a guess, so each guess ends as soon as it can be read."""
    pieces = text.split(",")
    if len(pieces) == 1 or reads(game.read_code, text):
        return [text]
    if len(pieces) > MAX_MOVES * MAX_LENGTH:
        return pieces
    guesses, start = [], 0
    for end in range(1, len(pieces) + 1):
        if reads(game.read_code, guess := ",".join(pieces[start:end])):
            guesses.append(guess)
            start = end
    if start == len(pieces):
        return guesses
    # Reading fails either way, and should name what the user took for a guess.
    return pieces if any(reads(game.read_code, piece) for piece in pieces) else [text]


def still_to_play(opening: Sequence[str], board: Board, played: int = 0) -> tuple[str, ...]:
    """The rest of an opening that began after `played` moves, unless the game has left it.

    A guess that the mode forbids is passed over. No later clue could allow it again.
    """
    game, moves = board.game, board.moves
    if board.won or len(moves) < played:
        return ()
    rest = list(opening)
    for turn in range(played, len(moves) + 1):
        if game.mode != "normal":
            rest = [guess for guess in rest if not game.objection(guess, moves[:turn])]
        if turn < len(moves) and (not rest or rest.pop(0) != moves[turn].guess):
            return ()
    return tuple(rest)
