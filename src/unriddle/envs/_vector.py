"""Many games at once, as arrays. Tests hold it to the environment for one game."""

from functools import cached_property
from math import prod
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from unriddle.envs._episodes import Settings
from unriddle.envs._spaces import ClueTable, Encoding, Observation
from unriddle.kernels.scoring import hard_allows
from unriddle.model import Codes, Game, Position
from unriddle.model.clue import BETWEEN_CLUES
from unriddle.util.errors import BadOption, TooLarge, UnriddleError, check_number, reads

Array = NDArray[Any]
Flags = NDArray[np.bool_]
_MOST_CELLS = 1_000_000_000


class GameVectorEnv(VectorEnv[Observation, Array, Array]):
    """A game that has ended starts again at its next step, whose action is ignored."""

    metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP, "render_modes": []}  # noqa: RUF012

    def __init__(self, num_envs: int = 1, game: Game | str = "wordle", **settings: Any) -> None:
        if settings.pop("render_mode", None):
            raise BadOption("the vector form draws nothing; give no render_mode")
        self.num_envs = games = check_number("num_envs", num_envs, 1, 1 << 20)
        self._settings = Settings(game, **settings)
        self._game = rules = self._settings.game
        if games * self._settings.limit * rules.length * (rules.boards + 1) > _MOST_CELLS:
            raise TooLarge("the observations would be too large; lower num_envs or max_guesses")
        self._encoding = encoding = Encoding(self._settings)
        self._clues = ClueTable(rules.rule, encoding)
        self.single_action_space = encoding.action_space
        self.single_observation_space = encoding.observation_space
        self.action_space = batch_space(encoding.action_space, games)
        self.observation_space = batch_space(encoding.observation_space, games)
        self._seen, self._started = encoding.blank(games), False
        self._secrets = self._settings.dealer.deal(games)
        self._played = np.zeros((games, self._settings.limit, self._secrets.shape[2]), np.uint8)
        self._open, self._over = np.ones((games, rules.boards), bool), np.zeros(games, bool)
        # Made only when a reward or a mask needs the candidates.
        self._states: dict[int, Position] = {}

    @property
    def guesses(self) -> tuple[str, ...] | None:
        return self._encoding.guesses

    def action_masks(self) -> Flags:
        """A row for each game. In normal mode they are one row, which must not be written to."""
        start = self._settings.referee.start.longest
        if self._game.mode == "normal":
            everything = self._encoding.mask(start) != 0
            return np.broadcast_to(everything, (self.num_envs, len(everything)))
        return np.array([self._encoding.mask(self._state(at).longest) for at in self._all], bool)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        self._settings.dealer.seed(seed)
        super().reset(seed=seed)
        chosen = np.asarray((options or {}).get("reset_mask", np.ones(self.num_envs, bool)))
        if chosen.shape != (self.num_envs,) or chosen.dtype != bool:
            raise BadOption("reset_mask must be an array with one bool for each game")
        self._restart(np.flatnonzero(chosen))
        self._started = True
        return self._observation(), {}

    def step(self, actions: Array) -> tuple[Observation, Array, Flags, Flags, dict[str, Any]]:
        if not self._started:
            raise UnriddleError("no game is under way; call reset first")
        settings, seen = self._settings, self._seen
        codes, playing = self._encoding.codes(actions, self.num_envs), ~self._over
        legal = playing & self._allowed(codes)
        self._restart(np.flatnonzero(self._over))
        clues = self._answer(legal, codes)
        seen["turn"] += legal
        seen["illegal"] += playing & ~legal
        left, won = settings.limit - seen["turn"], np.asarray(~self._open.any(axis=1))
        lost = ~won & ((left == 0) | (seen["illegal"] == settings.max_illegal))
        self._over = won | lost
        guesses = self._spelled(np.asarray(actions), codes)
        guesses[~legal] = ""
        info = {"guess": guesses, "clue": clues, "legal": legal, "won": won.copy()}
        if settings.rewards.plain:
            rewards = settings.rewards.for_outcome(legal, won, lost, left)
        else:
            rewards = self._judged(playing, lost, info)
        info |= {f"_{key}": playing.copy() for key in info}
        return self._observation(), rewards, won, lost, info

    @property
    def _all(self) -> range:
        return range(self.num_envs)

    def _observation(self) -> Observation:
        return {name: cells.copy() for name, cells in self._seen.items()}

    def _restart(self, games: Array) -> None:
        if not len(games):
            return
        _put(self._secrets, 1, games, self._settings.dealer.deal(len(games)))
        self._open[games], self._over[games] = True, False
        for at in games.tolist() if self._states else ():
            self._states.pop(at, None)
        for cells in self._seen.values():
            _put(cells, 1, games, np.zeros_like(cells[:1]))

    def _allowed(self, codes: Codes) -> Flags:
        game, turns = self._game, self._seen["turn"]
        if self._encoding.listing is None:
            # A guess that is spelled out may break any rule, so each is put to the game itself.
            moves = (
                () if game.mode == "normal" else self._state(at).longest.moves for at in self._all
            )
            guesses = map(game.alphabet.decode, codes)
            pairs = zip(guesses, moves, strict=True)
            return np.array([reads(game.legal_guess, *pair) for pair in pairs])
        allowed = np.ones(self.num_envs, bool)
        if game.mode != "normal":
            games, rows = np.nonzero(np.arange(self._settings.limit) < turns[:, None])
            played, secrets, own = self._played[games, rows], self._secrets[games, 0], codes[games]
            if game.mode == "hard":
                fits = hard_allows(game.rule, played, secrets, own)
            else:
                fits = game.rule.paired(played, secrets) == game.rule.paired(played, own)
            allowed[games[~fits]] = False
        return allowed

    def _answer(self, legal: Flags, codes: Codes) -> Array:
        """Scores every guess on all its boards, and gives the clues as text."""
        table, boards, games = self._clues, self._game.boards, self.num_envs
        guesses = codes.repeat(boards, axis=0) if boards > 1 else codes
        numbers = self._game.rule.paired(guesses, self._secrets.reshape(guesses.shape))
        places = table.places(numbers).reshape(games, boards) * (self._open & legal[:, None])
        self._open &= ~table.wins.take(places)
        # An illegal guess writes zeros, where there are zeros.
        rows = np.arange(games) * self._settings.limit + self._seen["turn"]
        symbols = self._encoding.symbols(codes)
        _put(symbols, 1, np.flatnonzero(~legal), np.zeros_like(symbols[:1]))
        _put(self._played, 2, rows, codes)
        _put(self._seen["guesses"], 2, rows, symbols)
        _put(self._seen["clues"], 2, rows, table.cells.take(places, axis=0).reshape(games, -1))
        texts = table.texts.take(places)
        return (
            texts[:, 0] if boards == 1 else np.where(legal, [*map(BETWEEN_CLUES.join, texts)], "")
        )

    def _spelled(self, actions: Array, codes: Codes) -> Array:
        if self._encoding.listing is None:
            return np.array([*map(self._game.alphabet.decode, codes)])
        return self._names.take(actions)

    @cached_property
    def _names(self) -> Array:
        return np.array(self.guesses)

    def _state(self, at: int) -> Position:
        """One game as the engine knows it, brought up to date."""
        state, decode = (
            self._states.get(at, self._settings.referee.start),
            self._game.alphabet.decode,
        )
        secrets = tuple(map(decode, self._secrets[at]))
        for code in self._played[at, len(state.moves) : self._seen["turn"][at]]:
            state = state.answered(decode(code), secrets)
        self._states[at] = state
        return state

    def _judged(self, playing: Flags, lost: Flags, info: dict[str, Any]) -> Array:
        rewards = np.zeros(self.num_envs)
        if self._settings.rewards.kind == "regret":
            info |= {"regret": np.zeros(self.num_envs), "exact": np.zeros(self.num_envs, bool)}
            if self._game.probes:
                info["probes"] = np.full(self.num_envs, self._game.probes)
        for at in np.flatnonzero(playing).tolist():
            before = self._states.get(at, self._settings.referee.start)
            after = self._state(at) if info["legal"][at] else None
            rewards[at], more = self._settings.rewards.for_move(before, after, lost[at])
            for key, value in more.items():
                info[key][at] = value
        return rewards


def _items(cells: Array, axes: int) -> Array:
    """A view with one item for each index on the first axes, which is far quicker to index."""
    return cells.reshape(-1).view(f"V{cells.itemsize * prod(cells.shape[axes:])}")


def _put(cells: Array, axes: int, places: Array, values: Array) -> None:
    _items(cells, axes)[places] = _items(values.astype(cells.dtype, copy=False), 1)
