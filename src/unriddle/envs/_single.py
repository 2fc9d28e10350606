"""The Gymnasium environment that plays one game at a time.

`gymnasium.make("unriddle/Game-v0")` builds it. It joins two parts: an `Episode`, which plays by the
rules and pays the rewards, and an `Encoding`, which turns actions into guesses and clues into
numbers.

A game such as Quordle scores each guess on several *boards*, each with its own secret. A guess can
be *illegal* because it breaks the game's rules, or because hard or strict mode forbids it.
"""

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from unriddle.envs._encoding import Encoding, Observation
from unriddle.envs._episode import Episode, require_in_progress
from unriddle.envs._settings import Settings
from unriddle.model import Clue, Game
from unriddle.util.errors import accepts
from unriddle.views import prompts


class GameEnv(gymnasium.Env[Observation, Any]):
    """A code-breaking game, in which each step is one guess.

    An action is an index into `guesses`. If a game has too many guesses to list, `guesses` is None,
    and an action is an array with the index of a symbol for each position.

    An observation is a dictionary, in whose arrays 0 marks an empty cell:

    - "guesses" has a row for each turn, with each symbol's place in `game.symbols`, from 1.
    - "clues" has the same rows, with one board after another. A tile is 1 if absent, 2 if misplaced
      and 3 if exact. Counts are exact + 1 and misplaced + 1. Any other clue is one number.
    - "turn" and "illegal" count the legal and the illegal guesses so far. A row that the game
      gives, as Fibble does, counts as a turn.

    Args:
        game: A game, or the name of one.
        render_mode: "ansi" makes `render` return the game so far as text.
        **settings: `reward`, `split`, `max_illegal`, `exact_up_to` and the options of a game that
            is given by name, all as for `unriddle.envs.TextEnv`.

    Raises:
        UnriddleError: The game or a setting is bad.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012

    def __init__(
        self, game: Game | str = "wordle", render_mode: str | None = None, **settings: Any
    ) -> None:
        self._settings = Settings(game, **settings)
        self._encoding = Encoding(self._settings)
        self.action_space = self._encoding.action_space
        self.observation_space = self._encoding.observation_space
        self.render_mode = render_mode
        self._episode: Episode | None = None
        self._position = self._settings.referee.start
        # The observation's arrays, and the text for `render`. Each legal guess adds a row to both.
        self._arrays = self._encoding.blank_observation()
        self._rendered_rows: list[str] = []

    @property
    def guesses(self) -> tuple[str, ...] | None:
        """The guess that each action plays, or None if an action spells out its guess."""
        return self._encoding.guesses

    def action_masks(self) -> NDArray[np.bool_]:
        """Return a bool for each action, which says whether its guess is legal now.

        Raises:
            UnriddleError: The game's guesses cannot be listed.
        """
        return self._encoding.action_mask(self._position.longest_board).astype(bool)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Start a game with a new secret.

        Args:
            seed: Fixes the secrets of this game and those after it. Without one, the sequence of
                the last seed goes on.
            options: Ignored.

        Returns:
            An observation that is empty but for any row that the game gives, and an `info` that has
            "action_mask" if the guesses can be listed.
        """
        super().reset(seed=seed)
        self._settings.dealer.seed(seed)
        self._episode = Episode(self._settings)
        self._arrays = self._encoding.blank_observation()
        self._rendered_rows = []
        for guess, clue in self._episode.position().longest_board.moves:
            self._record_move(guess, (clue,))
        return self._observe(self._episode, {})

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Play the guess that an action stands for. An illegal one gets no clue and uses no turn.

        Returns:
            The observation, the reward, `terminated` (the game is won or lost), `truncated` (always
            false) and `info`. That has "guess", "clue", "legal" and "won", and any "action_mask".
            The reward "regret" adds "regret" and "exact".

        Raises:
            UnriddleError: No game is under way, or the action is outside the action space.
        """
        episode = require_in_progress(self._episode)
        game = self._settings.game
        codes = self._encoding.codes_of_actions([action], games=1)
        guess = game.alphabet.decode(codes[0])
        # `accepts` says whether the call raises no error. The longest board has had every guess.
        legal = accepts(game.legal_guess, guess, self._position.longest_board.moves)
        reward, info = episode.play(guess if legal else None)
        if legal:
            self._record_move(guess, episode.last_clues)
        observation, info = self._observe(episode, info)
        return observation, reward, episode.won or episode.lost, False, info

    def render(self) -> Any:
        """Return the guesses and clues so far as text, or None if there is no `render_mode`."""
        if not self.render_mode:
            return None
        return "\n".join(self._rendered_rows)

    def _record_move(self, guess: str, clues: Sequence[Clue | None]) -> None:
        """Add a row to the arrays and the text, for a guess and its clue on each board."""
        encoding, game = self._encoding, self._settings.game
        row = len(self._rendered_rows)
        self._arrays["guesses"][row] = encoding.guess_cells(game.alphabet.encode(guess)[None])[0]
        no_clue = [0] * encoding.clue_width
        cells = [encoding.clue_cells(clue) if clue else no_clue for clue in clues]
        self._arrays["clues"][row] = np.ravel(cells)
        self._rendered_rows.append(prompts.clues_message(game, guess, clues))

    def _observe(
        self, episode: Episode, info: dict[str, Any]
    ) -> tuple[Observation, dict[str, Any]]:
        """Catch up with the episode. Return a fresh observation, and `info` with any mask added."""
        self._position = episode.position()
        observation = {name: array.copy() for name, array in self._arrays.items()}
        observation["turn"] = np.int64(len(self._position.moves))
        observation["illegal"] = np.int64(episode.illegal_guesses)
        if self._encoding.listing is not None:
            info["action_mask"] = self._encoding.action_mask(self._position.longest_board)
        return observation, info
