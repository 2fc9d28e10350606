"""Guesses and clues as the numbers that an agent gives and sees."""

from functools import cached_property
from typing import Any, get_args

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from unriddle.envs._episodes import Settings
from unriddle.model import Board, Clue, Codes, Numbers, Rule
from unriddle.model.clue import TextClue
from unriddle.model.rule import Mark
from unriddle.model.strings import Strings
from unriddle.util.errors import BadOption, quoted

Observation = dict[str, Any]
_MARKS = get_args(Mark)


class Encoding:
    """In an observation 0 is an empty cell, so every symbol, mark and count is one higher."""

    def __init__(self, settings: Settings) -> None:
        self._game = game = settings.game
        # Where guesses can be listed, an action is a place in this list.
        self.listing = None if game.family.candidates_only else game.guesses.listed()
        self.action_space: spaces.Space[Any] = (
            spaces.MultiDiscrete([len(game.symbols)] * game.length)
            if self.listing is None
            else spaces.Discrete(len(self.listing))
        )
        self._texts = self._clue_texts()
        highest = len(_MARKS) if game.rule.marks(game.rule.win) else game.length + 1
        self.width = len(self.cells(game.rule.win))
        self.observation_space = spaces.Dict(
            guesses=_grid(settings.limit, game.length, len(game.symbols)),
            clues=_grid(settings.limit, game.boards * self.width, len(self._texts) or highest),
            turn=spaces.Discrete(settings.limit + 1),
            illegal=spaces.Discrete(settings.max_illegal + 1),
        )

    @cached_property
    def guesses(self) -> tuple[str, ...] | None:
        return None if self.listing is None else tuple(self.listing)

    def blank(self, *games: int) -> Observation:
        boxes = self.observation_space.items()
        return {name: np.zeros((*games, *(box.shape or ())), box.dtype) for name, box in boxes}

    def codes(self, actions: object, games: int) -> Codes:
        """An action outside the space is a fault of the program, not an illegal guess."""
        given, space = np.asarray(actions), self.action_space
        count = len(self._game.symbols if self.listing is None else self.listing)
        fits = given.shape == (games, *(space.shape or ())) and given.dtype.kind in "iu"
        if not (fits and given.min() >= 0 and given.max() < count):
            raise BadOption(f"each action must be in {space}, and {quoted(actions)} is not")
        if self.listing is None:
            return given.astype(np.uint8)
        return self.listing.codes.take(given, axis=0)

    def symbols(self, codes: Codes) -> NDArray[Any]:
        if not isinstance(alphabet := self._game.alphabet, Strings):
            return codes + 1
        return np.asarray(self._spelled[alphabet.places(codes)])

    def cells(self, clue: Clue) -> list[int]:
        if marks := self._game.rule.marks(clue):
            return [1 + _MARKS.index(mark) for mark in marks]
        return [self._texts[clue]] if self._texts else [clue.exact + 1, clue.misplaced + 1]

    def mask(self, board: Board) -> NDArray[np.int8]:
        """1 for each legal guess."""
        if self.listing is None:
            raise BadOption("this game's guesses cannot be listed, so it has no action masks")
        game, mask = self._game, np.ones(len(self.listing), np.int8)
        if game.mode != "normal" and board.moves:
            legal = board.legal.listed()
            assert legal is not None
            mask[:] = 0
            mask[self.listing.find(legal.codes)] = 1
        return mask

    @cached_property
    def _spelled(self) -> NDArray[Any]:
        """The symbols of each code, where the kernels know only its number."""
        alphabet = self._game.alphabet
        assert isinstance(alphabet, Strings)
        return np.array(
            [[alphabet.number(s) + 1 for s in alphabet.split(c)] for c in alphabet.codes]
        )

    def _clue_texts(self) -> dict[Clue, int]:
        """Numbers for clues that are only text, in an order that play cannot change."""
        rule = self._game.rule
        if not isinstance(rule.win, TextClue):
            return {}
        assert self.listing is not None
        # Only a user's function gives clues that depend on the guess.
        guesses = self.listing if rule.cost > 1 else [self.listing[0]]
        clues = {clue for guess in guesses for clue in rule.choices(guess)} - {rule.win}
        ordered = [*sorted(clues, key=lambda clue: (len(str(clue)), str(clue))), rule.win]
        return {clue: number for number, clue in enumerate(ordered, 1)}


class ClueTable:
    """What each clue looks like, for many games at once. Place 0 stands for no clue."""

    def __init__(self, rule: Rule, encoding: Encoding) -> None:
        self._rule, self._encoding = rule, encoding
        self._forget()

    def _forget(self) -> None:
        """Long codes have too many clues to keep them all."""
        encoding = self._encoding
        self._places: dict[int, int] = {}
        self._direct = np.zeros(1 << 16, np.intp)
        self.cells = np.zeros((1, encoding.width), encoding.observation_space["clues"].dtype)
        self.texts, self.wins = np.array([""]), np.array([False])

    def places(self, numbers: Numbers) -> NDArray[np.intp]:
        small = numbers.max() < len(self._direct)
        if small and (found := self._direct.take(numbers)).all():
            return found
        distinct, which = np.unique(numbers, return_inverse=True)
        if len(self._places) > len(self._direct):
            self._forget()
        if new := [number for number in distinct.tolist() if number not in self._places]:
            self._places |= {number: at for at, number in enumerate(new, len(self.wins))}
            clues = list(map(self._rule.numbered, new))
            self.cells = np.vstack(
                [self.cells, np.array([*map(self._encoding.cells, clues)], self.cells.dtype)]
            )
            self.texts = np.append(self.texts, list(map(str, clues)))
            self.wins = np.append(self.wins, [clue == self._rule.win for clue in clues])
        found = np.array([self._places[number] for number in distinct.tolist()])
        if small:
            self._direct[distinct] = found
        return found.take(which)


def _grid(rows: int, columns: int, highest: int) -> spaces.Box:
    kind: Any = np.int8 if highest < 1 << 7 else np.int32
    return spaces.Box(0, highest, (rows, columns), kind)
