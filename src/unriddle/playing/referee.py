"""Who holds a program to the rules: reads its replies, and says what they come to."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial

from unriddle.model import Game, Position
from unriddle.reading.replies import guess_from, marked
from unriddle.util.limits import MAX_MOVES

_REMEMBERED_GUESSES, _LONGEST_REMEMBERED = 20_000, 100


class Referee:
    """One serves every game of its kind. No answer of its own depends on a secret."""

    def __init__(self, game: Game) -> None:
        # A program might never finish, so every game needs a limit.
        self.limit = game.max_guesses or MAX_MOVES
        self.game = game if game.max_guesses else replace(game, max_guesses=self.limit)
        self.start = Position.start(self.game)
        self._read = partial(_allowed_anywhere, self.game)
        self._recall = lru_cache(_REMEMBERED_GUESSES)(self._read)

    def guess_in(self, reply: str, so_far: Callable[[], Position]) -> str:
        """The legal guess that a reply makes, or an error that names the cause."""
        text, is_marked = marked(reply)
        read = self._recall if len(text) <= _LONGEST_REMEMBERED else self._read
        guess = read(text, is_marked)
        if self.game.mode == "normal":
            return guess
        return self.game.legal_guess(guess, so_far().longest.moves)


@lru_cache(maxsize=4)
def referee_of(game: Game) -> Referee:
    return Referee(game)


def _allowed_anywhere(game: Game, text: str, is_marked: bool) -> str:
    return game.legal_guess(guess_from(game, text, is_marked))
