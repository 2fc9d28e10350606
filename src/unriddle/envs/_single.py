"""One game at a time, for Gymnasium."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from unriddle.envs._episodes import Episode, Settings, under_way
from unriddle.envs._spaces import Encoding, Observation
from unriddle.model import Game
from unriddle.util.errors import reads
from unriddle.views.prompts import answer


class GameEnv(gymnasium.Env[Observation, Any]):
    """A win terminates a game, and a loss truncates it."""

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012

    def __init__(
        self, game: Game | str = "wordle", render_mode: str | None = None, **settings: Any
    ) -> None:
        self._settings = Settings(game, **settings)
        self._encoding = encoding = Encoding(self._settings)
        self.action_space, self.observation_space = (
            encoding.action_space,
            encoding.observation_space,
        )
        self.render_mode = render_mode
        self._episode: Episode | None = None
        self._lines: list[str] = []
        self._state, self._seen = self._settings.referee.start, encoding.blank()

    @property
    def guesses(self) -> tuple[str, ...] | None:
        """What each action plays, unless an action spells its guess."""
        return self._encoding.guesses

    def action_masks(self) -> NDArray[np.bool_]:
        return self._encoding.mask(self._state.longest).astype(bool)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self._settings.dealer.seed(seed)
        self._episode, self._seen = Episode(self._settings), self._encoding.blank()
        self._lines = []
        return self._observed(self._episode, {})

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        episode, game, encoding = under_way(self._episode), self._settings.game, self._encoding
        codes = encoding.codes([action], 1)
        guess, row = game.alphabet.decode(codes[0]), len(episode.guesses)
        legal = reads(game.legal_guess, guess, self._state.longest.moves)
        reward, info = episode.play(guess if legal else None)
        if legal:
            self._seen["guesses"][row] = encoding.symbols(codes)[0]
            cells = [
                encoding.cells(clue) if clue else [0] * encoding.width for clue in episode.clues
            ]
            self._seen["clues"][row] = np.ravel(cells)
            self._lines.append(answer(game, guess, episode.clues))
        observation, info = self._observed(episode, info)
        return observation, reward, episode.won, episode.lost, info

    def render(self) -> Any:
        return self.render_mode and "\n".join(self._lines)

    def _observed(
        self, episode: Episode, info: dict[str, Any]
    ) -> tuple[Observation, dict[str, Any]]:
        self._state = episode.state()
        seen = {name: cells.copy() for name, cells in self._seen.items()}
        seen |= {"turn": np.int64(len(self._state.moves)), "illegal": np.int64(episode.illegal)}
        if self._encoding.listing is not None:
            info["action_mask"] = self._encoding.mask(self._state.longest)
        return seen, info
