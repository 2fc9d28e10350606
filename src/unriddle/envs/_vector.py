"""The Gymnasium environment that plays many games at once, for fast training.

`gymnasium.make_vec("unriddle/Game-v0", num_envs=N)` builds it. It follows the same rules as
`GameEnv` in `_single.py`, and tests compare the two. But it keeps every game's state in NumPy
arrays, and scores all the guesses of a step in one call of native code.

In those arrays, a guess or a secret is a *code*: a row of small integers. A game may have several
boards, each with its own secret, and a board is *open* until it is won. Hard and strict mode are
rules under which earlier clues forbid some guesses.
"""

from functools import cached_property
from math import prod
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from unriddle.envs._clue_table import ClueTable
from unriddle.envs._encoding import Encoding, Observation
from unriddle.envs._settings import Settings
from unriddle.kernels.scoring import hard_mode_allows
from unriddle.model import ClueNumbers, Codes, Game, Position
from unriddle.model.clue import CLUE_SEPARATOR
from unriddle.util.errors import BadOption, TooLarge, UnriddleError, accepts, check_number

Array = NDArray[Any]
# One bool for each game.
Flags = NDArray[np.bool_]

_MAX_GAMES = 1 << 20
# The most cells in the observations of all the games together.
_MAX_CELLS = 1_000_000_000


class GameVectorEnv(VectorEnv[Observation, Array, Array]):
    """Many code-breaking games with the same rules, which each take one guess at every step.

    Actions and observations are those of the environment for one game, with a first axis over the
    games. A game that has ended starts again at its next step, whose action is ignored.

    Args:
        num_envs: The number of games.
        game: A game, or the name of one.
        **settings: `reward`, `split`, `max_illegal`, `exact_up_to` and the options of a game that
            is given by name, all as for `unriddle.envs.TextEnv`. The rewards "information" and
            "regret" are worked out one game at a time, and so are far slower than the others.

    Raises:
        UnriddleError: The game or a setting is bad, a `render_mode` is given, or the observations
            would be too large.
    """

    metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP, "render_modes": []}  # noqa: RUF012

    def __init__(self, num_envs: int = 1, game: Game | str = "wordle", **settings: Any) -> None:
        if settings.pop("render_mode", None):
            raise BadOption("the vector form draws nothing; give no render_mode")
        self.num_envs = check_number("num_envs", num_envs, 1, _MAX_GAMES)
        self._settings = Settings(game, **settings)
        self._game = self._settings.game
        games, boards, max_guesses = self.num_envs, self._game.boards, self._settings.max_guesses
        # A turn holds one guess, and a clue of about the same length for each board.
        cells_per_turn = self._game.length * (boards + 1)
        if games * max_guesses * cells_per_turn > _MAX_CELLS:
            raise TooLarge("the observations would be too large; lower num_envs or max_guesses")

        self._encoding = Encoding(self._settings)
        self._clue_table = ClueTable(self._game.rule, self._encoding)
        self.single_action_space = self._encoding.action_space
        self.single_observation_space = self._encoding.observation_space
        self.action_space = batch_space(self.single_action_space, games)
        self.observation_space = batch_space(self.single_observation_space, games)

        self._has_been_reset = False
        # The arrays of the current observation, which are updated in place.
        self._arrays = self._encoding.blank_observation(games)
        # This has the shape (games, boards, code length).
        self._secrets = self._settings.dealer.deal(games)
        # What draws each game's given rows, and any clues that are a matter of chance.
        self._seeds = np.zeros(games, np.uint64)
        # The codes of the legal guesses. Rows from a game's "turn" onwards mean nothing.
        self._played = np.zeros((games, max_guesses, self._secrets.shape[2]), np.uint8)
        self._board_is_open = np.ones((games, boards), bool)
        self._game_is_over = np.zeros(games, bool)
        # Some games as `Position` objects, by index. These are slow to make, so they are made
        # only when a reward, a mask or a check of legality needs them.
        self._positions: dict[int, Position] = {}

    @property
    def guesses(self) -> tuple[str, ...] | None:
        """The guess that each action plays, or None if an action spells out its guess."""
        return self._encoding.guesses

    def action_masks(self) -> NDArray[np.bool_]:
        """Return which actions are legal now, as bools of shape (games, actions).

        In normal mode every action is legal, and the result is a read-only view of a single row.

        Raises:
            UnriddleError: The game's guesses cannot be listed.
        """
        if self._game.mode == "normal":
            row = self._encoding.action_mask(self._settings.referee.start.longest_board).astype(
                bool
            )
            return np.broadcast_to(row, (self.num_envs, len(row)))
        boards = (self._position(index).longest_board for index in range(self.num_envs))
        return np.array([self._encoding.action_mask(board) for board in boards], bool)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Start new games, with new secrets.

        Args:
            seed: Fixes the secrets of these games and those after them. Without one, the sequence
                of the last seed goes on.
            options: May have "reset_mask", an array with a bool for each game, to restart only
                some of them.

        Returns:
            The observations, and an empty `info`.

        Raises:
            UnriddleError: The seed or the mask is bad.
        """
        self._settings.dealer.seed(seed)
        super().reset(seed=seed)
        every_game = np.ones(self.num_envs, bool)
        reset_mask = np.asarray((options or {}).get("reset_mask", every_game))
        if reset_mask.shape != (self.num_envs,) or reset_mask.dtype != bool:
            raise BadOption("reset_mask must be an array with one bool for each game")
        self._restart(np.flatnonzero(reset_mask))
        self._has_been_reset = True
        return self._observation(), {}

    def step(self, actions: Array) -> tuple[Observation, Array, Flags, Flags, dict[str, Any]]:
        """Play one action in each game. An illegal guess gets no clue and uses no turn.

        Returns:
            The observations, the rewards, `terminated` (the game is won or lost), `truncated`
            (always false) and `info`, each with an item for every game. `info` has "guess", "clue",
            "legal" and "won", and the reward "regret" adds "regret" and "exact". As is usual in
            Gymnasium, each key has a mask such as "_guess", which is false for a game that has just
            restarted.

        Raises:
            UnriddleError: `reset` has not been called, or an action is outside the action space.
        """
        if not self._has_been_reset:
            raise UnriddleError("no game is under way; call reset first")
        settings, arrays = self._settings, self._arrays
        codes = self._encoding.codes_of_actions(actions, self.num_envs)
        playing = ~self._game_is_over
        legal = playing & self._are_legal(codes)
        self._restart(np.flatnonzero(self._game_is_over))

        clue_texts = self._play_guesses(codes, legal)
        arrays["turn"] += legal
        arrays["illegal"] += playing & ~legal
        guesses_left = settings.max_guesses - arrays["turn"]
        won = np.asarray(~self._board_is_open.any(axis=1))
        lost = ~won & ((guesses_left == 0) | (arrays["illegal"] == settings.max_illegal))
        self._game_is_over = won | lost

        guess_texts = self._guess_texts(np.asarray(actions), codes)
        guess_texts[~legal] = ""
        info = {"guess": guess_texts, "clue": clue_texts, "legal": legal, "won": won}
        if settings.rewards.needs_positions:
            rewards, extra_info = self._rewards_from_positions(playing, legal, lost)
            info |= extra_info
        else:
            rewards = settings.rewards.for_outcome(legal, won, lost, guesses_left)
        info |= {f"_{key}": playing.copy() for key in info}
        return self._observation(), rewards, won | lost, np.zeros(self.num_envs, bool), info

    def _observation(self) -> Observation:
        """Return a copy of the observation, which later steps will not change."""
        return {name: array.copy() for name, array in self._arrays.items()}

    def _restart(self, indices: Array) -> None:
        """Give the games at these indices new secrets, and clear their moves."""
        if not len(indices):
            return
        _assign_blocks(self._secrets, 1, indices, self._settings.dealer.deal(len(indices)))
        self._board_is_open[indices] = True
        self._game_is_over[indices] = False
        if self._positions:
            for index in indices.tolist():
                self._positions.pop(index, None)
        for array in self._arrays.values():
            _assign_blocks(array, 1, indices, np.zeros_like(array[:1]))
        if self._game.needs_seed:
            self._seeds[indices] = self._settings.dealer.deal_seeds(len(indices))
        if self._game.given_rows:
            for index in indices.tolist():
                self._give_rows(index)

    def _give_rows(self, index: int) -> None:
        """Fill in the rows that one game plays for the agent. Such a game has one board."""
        alphabet, arrays = self._game.alphabet, self._arrays
        secret = alphabet.decode(self._secrets[index, 0])
        position = self._settings.referee.start.with_given_rows((secret,), int(self._seeds[index]))
        for row, (guess, clue) in enumerate(position.board.moves):
            self._played[index, row] = alphabet.encode(guess)
            arrays["guesses"][index, row] = self._encoding.guess_cells(self._played[index])[row]
            arrays["clues"][index, row] = self._encoding.clue_cells(clue)
        arrays["turn"][index] = len(position.moves)
        self._positions[index] = position

    def _are_legal(self, codes: Codes) -> Flags:
        """Return whether each game allows its guess, after the moves that it has had."""
        game = self._game
        if self._encoding.listing is None or (game.adversary and game.mode != "normal"):
            # A guess that is spelled out may break any rule, and an adversary's clues follow from
            # no secret. So each guess is put to the game itself.
            return np.array([self._is_legal(index, code) for index, code in enumerate(codes)])
        legal = np.ones(self.num_envs, bool)
        if game.mode == "normal":
            return legal

        # Pair each game's new guess with every one of its earlier moves. These modes have only
        # one board.
        is_played = np.arange(self._settings.max_guesses) < self._arrays["turn"][:, np.newaxis]
        games, turns = np.nonzero(is_played)
        earlier = self._played[games, turns]
        secrets = self._secrets[games, 0]
        guesses = codes[games]
        if game.mode == "hard":
            # In hard mode, the guess must keep exact symbols in place, and reuse misplaced ones.
            allowed = hard_mode_allows(game.rule, earlier, secrets, guesses)
        else:
            # In strict mode, the guess must give each earlier guess the clue that the secret gave.
            allowed = game.rule.score_pairs(earlier, secrets) == game.rule.score_pairs(
                earlier, guesses
            )
        legal[games[~allowed]] = False
        return legal

    def _is_legal(self, index: int, code: Codes) -> bool:
        """Return whether one game allows a guess, by the slow but complete check."""
        game = self._game
        moves_matter = game.mode != "normal" or game.given_rows
        moves = self._position(index).longest_board.moves if moves_matter else ()
        return accepts(game.legal_guess, game.alphabet.decode(code), moves)

    def _play_guesses(self, codes: Codes, legal: Flags) -> Array:
        """Score and record the legal guesses, and close the boards that they win.

        Return each game's clues as text, which is empty where the guess is not legal.
        """
        table, games, boards = self._clue_table, self.num_envs, self._game.boards
        clue_numbers = self._clue_numbers(codes, legal)
        # Multiplying by False selects the table's row 0, which stands for no clue.
        gets_clue = self._board_is_open & legal[:, np.newaxis]
        clue_rows = table.rows_of(clue_numbers).reshape(games, boards) * gets_clue
        self._board_is_open &= ~table.wins.take(clue_rows)

        # Every game writes to the row of its current turn, which is faster than selecting some.
        # For a guess that is not legal, the observation gets zeros where it already has zeros.
        guess_cells = self._encoding.guess_cells(codes)
        _assign_blocks(guess_cells, 1, np.flatnonzero(~legal), np.zeros_like(guess_cells[:1]))
        clue_cells = table.cells.take(clue_rows, axis=0).reshape(games, -1)
        current_rows = np.arange(games) * self._settings.max_guesses + self._arrays["turn"]
        _assign_blocks(self._played, 2, current_rows, codes)
        _assign_blocks(self._arrays["guesses"], 2, current_rows, guess_cells)
        _assign_blocks(self._arrays["clues"], 2, current_rows, clue_cells)

        texts = table.texts.take(clue_rows)
        if boards == 1:
            return texts[:, 0]
        return np.where(legal, [CLUE_SEPARATOR.join(row) for row in texts], "")

    def _clue_numbers(self, codes: Codes, legal: Flags) -> ClueNumbers:
        """Return the numeric clue that each game's guess is given on each of its boards."""
        game, rule = self._game, self._game.rule
        guess_per_board = codes.repeat(game.boards, axis=0) if game.boards > 1 else codes
        numbers = rule.score_pairs(guess_per_board, self._secrets.reshape(guess_per_board.shape))
        # These two kinds of game have one board.
        if rule.by_chance:
            return rule.outcomes(numbers).draw(self._seeds, self._arrays["turn"])
        if game.adversary:
            for index in np.flatnonzero(legal).tolist():
                # An adversary pays no heed to the secret that it is passed.
                clue = self._position(index).board.clue_in_play(
                    game.alphabet.decode(codes[index]), ""
                )
                numbers[index] = rule.encode_clue(clue)
        return numbers

    def _guess_texts(self, actions: Array, codes: Codes) -> Array:
        """Return a new array with each game's guess as text."""
        if self._encoding.listing is None:
            return np.array([self._game.alphabet.decode(code) for code in codes])
        return self._text_of_action.take(actions)

    @cached_property
    def _text_of_action(self) -> Array:
        return np.array(self.guesses)

    def _position(self, index: int) -> Position:
        """Return one game as a `Position`, after bringing it up to date."""
        decode = self._game.alphabet.decode
        position = self._positions.get(index, self._settings.referee.start)
        secrets = tuple(decode(code) for code in self._secrets[index])
        turn = self._arrays["turn"][index]
        for code in self._played[index, len(position.moves) : turn]:
            position = position.after_guess(decode(code), secrets, int(self._seeds[index]))
        self._positions[index] = position
        return position

    def _rewards_from_positions(
        self, playing: Flags, legal: Flags, lost: Flags
    ) -> tuple[Array, dict[str, Array]]:
        """Return the step's "information" or "regret" rewards, and what they add to `info`."""
        rewards = np.zeros(self.num_envs)
        info: dict[str, Array] = {}
        if self._settings.rewards.kind == "regret":
            info["regret"] = np.zeros(self.num_envs)
            info["exact"] = np.zeros(self.num_envs, bool)
            if self._game.probes:
                info["probes"] = np.full(self.num_envs, self._game.probes)
        for index in np.flatnonzero(playing).tolist():
            # This runs at every step, so the stored position lacks only this step's guess.
            before = self._positions.get(index, self._settings.referee.start)
            after = self._position(index) if legal[index] else None
            rewards[index], game_info = self._settings.rewards.for_move(before, after, lost[index])
            for key, value in game_info.items():
                info[key][index] = value
        return rewards, info


def _assign_blocks(array: Array, leading_axes: int, indices: Array, values: Array) -> None:
    """Do `array[indices] = values`, where the indices run over the leading axes, flattened.

    `values` has one block for each index along its first axis, or a single block for them all.
    NumPy indexes whole blocks far faster when it sees each as one opaque item.
    """
    values = values.astype(array.dtype, copy=False)
    _as_opaque_blocks(array, leading_axes)[indices] = _as_opaque_blocks(values, 1)


def _as_opaque_blocks(array: Array, leading_axes: int) -> Array:
    """Return a flat view of a contiguous array, in which the later axes make up one item."""
    block_bytes = array.itemsize * prod(array.shape[leading_axes:])
    return array.reshape(-1).view(f"V{block_bytes}")
