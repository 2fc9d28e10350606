"""Hold a program, such as a language model, to the rules of a game that it plays in free text.

The referee finds the guess in each reply and checks that it is legal. It serves both the
environments in which programs play (`unriddle.envs`) and the grading of records of games that they
played elsewhere, so that those agree on what a reply means.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial

from unriddle.model import Game, Position
from unriddle.reading.replies import find_guess_text, read_guess_text
from unriddle.util.limits import MAX_MOVES

# Programs make the same guesses in game after game, so the reading of short texts is cached.
_CACHE_SIZE = 20_000
_MAX_CACHED_LENGTH = 100


class Referee:
    """A reader of replies for one game. It never sees a secret, so any number of plays share it.

    `game` is the game with its guess `limit` set, and `start` is its position before any move.
    """

    def __init__(self, game: Game) -> None:
        # Every play has the same rules, so what a host would draw, such as a target, is drawn once.
        game = game.for_puzzle(0)
        # A program might never finish, so every game needs a limit.
        self.limit = game.max_guesses or MAX_MOVES
        self.game = game if game.max_guesses else replace(game, max_guesses=self.limit)
        self.start = Position.start(self.game)
        self._read = partial(_read_legal_opener, self.game)
        self._read_cached = lru_cache(_CACHE_SIZE)(self._read)

    def read_reply(self, reply: str, so_far: Callable[[], Position]) -> str:
        """Return the legal guess that a reply makes, or raise an error that names the cause.

        `so_far` returns the position that the reply answers. It is called only where earlier rows
        can limit the guesses, as in hard mode.
        """
        # The text is marked if the reply put it in <guess> tags or square brackets.
        text, is_marked = find_guess_text(reply)
        read = self._read_cached if len(text) <= _MAX_CACHED_LENGTH else self._read
        guess = read(text, is_marked)
        if self.game.mode == "normal" and not self.game.given_rows:
            return guess
        # With several secrets at once, the longest board is one that has a clue for every guess.
        return self.game.legal_guess(guess, so_far().longest_board.moves)


@lru_cache(maxsize=4)
def referee_of(game: Game) -> Referee:
    """Return a shared referee for the game, so that its cache serves many plays."""
    return Referee(game)


def _read_legal_opener(game: Game, text: str, is_marked: bool) -> str:
    """Return the guess in the text, or raise an error unless it is legal before any clue."""
    return game.legal_guess(read_guess_text(game, text, is_marked))
