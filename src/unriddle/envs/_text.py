"""A game in words, for language models."""

from typing import Any

from unriddle.envs._episodes import Episode, Settings, under_way
from unriddle.model import Game
from unriddle.util.errors import BadOption, UnriddleError
from unriddle.views import prompts


class TextEnv:
    """Takes `reward`, `split`, `max_illegal`, `exact_up_to` and, with a name, a game's options."""

    def __init__(self, game: Game | str = "wordle", **settings: Any) -> None:
        self._settings = Settings(game, **settings)
        self._prompt = prompts.prompt(self._settings.game, self._settings.max_illegal)
        self._episode: Episode | None = None

    def reset(self, seed: int | None = None) -> str:
        """Starts a game, and gives its rules. Without a seed, the last seed's games go on."""
        self._settings.dealer.seed(seed)
        self._episode = Episode(self._settings)
        return self._prompt

    def step(self, reply: str) -> tuple[str, float, bool, dict[str, Any]]:
        """The answer to a reply, its reward, whether the game is over, and the facts."""
        episode, guess, cause = under_way(self._episode), None, ""
        if not isinstance(reply, str):
            raise BadOption(f"a reply must be a string, not {type(reply).__name__}")
        try:
            guess = self._settings.referee.guess_in(reply, episode.state)
        except UnriddleError as error:
            cause = str(error)
        reward, info = episode.play(guess)
        if guess is None:
            said = prompts.refusal(cause, self._settings.max_illegal - episode.illegal)
        else:
            said = prompts.answer(self._settings.game, guess, episode.clues)
        if not (episode.won or episode.lost):
            return f"{said}\n{prompts.outlook(episode.left)}", reward, False, info
        secrets = episode.secrets
        info["secret"] = list(secrets) if len(secrets) > 1 else secrets[0]
        end = prompts.victory(len(episode.guesses)) if episode.won else prompts.defeat(secrets)
        return f"{said}\n{end}", reward, True, info
