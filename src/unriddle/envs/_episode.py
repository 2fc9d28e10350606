"""One game in an environment, from the drawing of its secrets to its win or loss.

The text environment and the Gymnasium one each turn an agent's action into a guess, and leave the
rest to an `Episode`. The vector environment follows the same rules with arrays.
"""

from typing import Any

from unriddle.envs._settings import Settings
from unriddle.model import Clue, Position
from unriddle.util.errors import UnriddleError


class Episode:
    """The changing state of one game. Creating one draws its secrets.

    Attributes:
        secrets: The secret of each board. Most games have one board.
        seed: What draws any rows that the game gives, and any clues that are a matter of chance.
        guesses: The legal guesses so far, after any rows that the game gave.
        guesses_left: How many more the limit allows.
        illegal_guesses: How many illegal guesses have been made.
        last_clues: Each board's clue for the last legal guess, or None for a board won earlier.
        won: Whether every board is won.
        lost: Whether the guesses ran out, or there were too many illegal ones.
    """

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._position = settings.referee.start
        self.secrets = settings.dealer.deal_one()
        self.seed = 0
        if settings.game.needs_seed:
            self.seed = int(settings.dealer.deal_seeds(1)[0])
            self._position = self._position.with_given_rows(self.secrets, self.seed)
        self.guesses: list[str] = []
        self.guesses_left = settings.max_guesses - settings.game.given_rows
        self.illegal_guesses = 0
        self.last_clues: tuple[Clue | None, ...] = ()
        self.won = False
        self.lost = False

    def position(self) -> Position:
        """Return the guesses and clues so far, as a `Position`, which knows what secrets fit.

        It is brought up to date only on demand, since that takes as long as the rest of a step.
        """
        guesses_applied = len(self._position.moves) - self._settings.game.given_rows
        for guess in self.guesses[guesses_applied:]:
            self._position = self._position.after_guess(guess, self.secrets, self.seed)
        return self._position

    def play(self, guess: str | None) -> tuple[float, dict[str, Any]]:
        """Play one step, and return its reward and its `info` dictionary.

        `guess` must be legal. None stands for an illegal one, which gets no clue and uses no turn.
        """
        rewards = self._settings.rewards
        legal = guess is not None
        # Some rewards depend on which secrets fitted before the guess, and which fit after it.
        before = self.position() if rewards.needs_positions else None

        if guess is None:
            self.illegal_guesses += 1
            clue_text = ""
        else:
            clue_text = self._score(guess)
        too_many_illegal = self.illegal_guesses >= self._settings.max_illegal
        self.lost = not self.won and (self.guesses_left == 0 or too_many_illegal)

        info = {"guess": guess or "", "clue": clue_text, "legal": legal, "won": self.won}
        if before is None:
            return rewards.for_outcome(legal, self.won, self.lost, self.guesses_left), info
        after = self.position() if legal else None
        reward, extra_info = rewards.for_move(before, after, self.lost)
        return reward, info | extra_info

    def _score(self, guess: str) -> str:
        """Record a legal guess with its clues and whether it won, and return the clues as text."""
        game = self._settings.game
        row = game.given_rows + len(self.guesses)
        self.guesses.append(guess)
        self.guesses_left -= 1
        if game.boards == 1 and not game.adversary:
            # This gives the same as the general case below, without the cost of a position.
            clue = game.draw_clue(guess, self.secrets[0], row, self.seed)
            self.last_clues = (clue,)
            self.won = game.is_win(clue)
            return str(clue)
        position = self.position()
        move = position.moves[-1]
        self.last_clues = move.clues
        self.won = position.won
        if game.adversary:
            # It has had no secret so far, and will own up to any that fits.
            self.secrets = (next(iter(position.board.candidates)),)
        return move.written


def require_in_progress(episode: Episode | None) -> Episode:
    """Return the episode, or raise an error if none has been started or it is over."""
    if episode is None or episode.won or episode.lost:
        raise UnriddleError("no game is under way; call reset first")
    return episode
