"""The environment that plays a game in words, for language models.

An `Episode` plays by the rules and pays the rewards, and `views.prompts` has the wording. This
module finds the guess in a model's reply, and puts the answer together.
"""

from typing import Any

from unriddle.envs._episode import Episode, require_in_progress
from unriddle.envs._settings import Settings
from unriddle.model import Game
from unriddle.util.errors import BadOption, UnriddleError
from unriddle.views import prompts


class TextEnv:
    """A code-breaking game as a conversation. `reset` gives the rules, and `step` answers a reply.

        env = TextEnv("mastermind", reward="regret")
        rules = env.reset(seed=1)
        answer, reward, done, info = env.step("I will try <guess>RROY</guess>")

    The secret is in no answer and no `info` until the game is over. `copy.deepcopy` forks a game
    cheaply.

    Args:
        game: A game, or the name of one, or "FILE.py:NAME" for your own. A game without a guess
            limit gets one of 200.
        reward: What a step is paid. "win" (the default) pays 1 for a win, and "guesses" -1 for each
            guess. "information" pays the bits that the clue gave. "regret" pays minus the guesses
            that the move is expected to cost beyond those of the best play.
        split: The secrets to draw from: "all" (the default), a fixed fifth for "test", or the rest
            for "train".
        max_illegal: The number of replies without a legal guess that loses a game, 3 by default.
        exact_up_to: Regret is found by an exact search where at most this many secrets remain, 30
            by default. Elsewhere it may be estimated.
        **settings: Any other keywords are the options of a game that is given by name, such as
            `length` or `mode`.

    Raises:
        UnriddleError: The game or a setting is bad.
    """

    def __init__(self, game: Game | str = "wordle", **settings: Any) -> None:
        self._settings = Settings(game, **settings)
        self._rules = prompts.rules_prompt(self._settings.game, self._settings.max_illegal)
        self._episode: Episode | None = None

    def reset(self, seed: int | None = None) -> str:
        """Start a game with a new secret.

        Args:
            seed: Fixes the secrets of this game and those after it. Without one, the sequence of
                the last seed goes on.

        Returns:
            The rules, as a prompt for the model. They are the same whatever the secret, but
            are followed by the first row in a game that gives one, such as Fibble.

        Raises:
            UnriddleError: The seed is not a whole number from 0 to 2**128.
        """
        self._settings.dealer.seed(seed)
        self._episode = Episode(self._settings)
        if not self._settings.game.given_rows:
            return self._rules
        return f"{self._rules}\n{prompts.given_rows_message(self._episode.position())}"

    def step(self, reply: str) -> tuple[str, float, bool, dict[str, Any]]:
        """Play the guess in a model's reply. A reply with no legal guess uses no turn.

        Args:
            reply: The model's whole reply. The guess is the last `<guess>crane</guess>`, or else
                the last `[crane]`, or else the last line. Anything before `</think>` is ignored.

        Returns:
            A tuple of `(answer, reward, done, info)`. The answer is the text for the model: its
            clue, or why the reply cannot be used. `done` says whether the game is won or lost.
            `info` has "guess", "clue", "legal" and "won", and "secret" once the game is over. A
            game with a given row or with lies then adds the "seed" that drew them. The reward
            "regret" adds "regret" and "exact".

        Raises:
            UnriddleError: No game is under way, or the reply is not a string.
        """
        settings = self._settings
        episode = require_in_progress(self._episode)
        if not isinstance(reply, str):
            raise BadOption(f"a reply must be a string, not {type(reply).__name__}")

        try:
            guess = settings.referee.read_reply(reply, episode.position)
        except UnriddleError as error:
            reward, info = episode.play(None)
            chances_left = settings.max_illegal - episode.illegal_guesses
            feedback = prompts.refusal_message(str(error), chances_left)
        else:
            reward, info = episode.play(guess)
            feedback = prompts.clues_message(settings.game, guess, episode.last_clues)

        if episode.won:
            status = prompts.victory_message(len(episode.guesses))
        elif episode.lost:
            status = prompts.defeat_message(episode.secrets)
        else:
            status = prompts.guesses_left_message(episode.guesses_left)
        done = episode.won or episode.lost
        if done:
            secrets = episode.secrets
            info["secret"] = list(secrets) if len(secrets) > 1 else secrets[0]
            if settings.game.needs_seed:
                info["seed"] = episode.seed
        return f"{feedback}\n{status}", reward, done, info
