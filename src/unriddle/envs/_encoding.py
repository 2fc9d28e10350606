"""Guesses and clues as the numbers that a Gymnasium agent gives and sees.

The engine holds a guess as a *code*: a row of small integers, usually one for each symbol. This
module turns an agent's actions into codes, and codes and clues into the *cells* of an observation.
A cell of 0 is empty, so every real value is shifted up by one. Clues come in three kinds:

    Tiles, as in Wordle        A cell for each symbol: 1 absent, 2 misplaced, 3 exact
    Counts, as in Mastermind   Two cells: exact + 1, and misplaced + 1
    Anything else ("text")     One cell, with a number for the clue. The win has the highest
"""

from functools import cached_property
from typing import Any, get_args

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from unriddle.envs._settings import Settings
from unriddle.model import Board, Clue, Codes
from unriddle.model.clue import TextClue
from unriddle.model.rule import Mark
from unriddle.model.strings import StringAlphabet
from unriddle.util.errors import BadOption, quoted

Observation = dict[str, Any]
# The three kinds of tile, in the order of their cell values.
_MARKS = get_args(Mark)


class Encoding:
    """The action and observation spaces of one game, and the conversions to and from them.

    Attributes:
        listing: Every guess, so that an action is an index into it. It is None if they are too many
            to list. An action then has the index of a symbol for each position.
        action_space: The space of one game's action.
        clue_width: The number of cells that one board's clue takes.
        observation_space: The space of one game's observation. "guesses" has the shape (guess
            limit, code length), and "clues" has (guess limit, boards × clue width).
    """

    def __init__(self, settings: Settings) -> None:
        game = settings.game
        self._game = game
        # `candidates_only` marks a game whose guesses are too many to search, and so to choose
        # among.
        self.listing = None if game.family.candidates_only else game.guesses.to_listing()
        self.action_space: spaces.Space[Any]
        if self.listing is None:
            self.action_space = spaces.MultiDiscrete([len(game.symbols)] * game.length)
        else:
            self.action_space = spaces.Discrete(len(self.listing))

        self._text_clue_numbers = self._number_text_clues()
        self.clue_width = len(self.clue_cells(game.rule.win))
        rows = settings.max_guesses
        self.observation_space = spaces.Dict(
            guesses=_grid_space(rows, game.length, len(game.symbols)),
            clues=_grid_space(rows, game.boards * self.clue_width, self._highest_clue_cell()),
            turn=spaces.Discrete(settings.max_guesses + 1),
            illegal=spaces.Discrete(settings.max_illegal + 1),
        )

    @cached_property
    def guesses(self) -> tuple[str, ...] | None:
        """The guess that each action plays, or None if an action spells out its guess."""
        return None if self.listing is None else tuple(self.listing)

    def blank_observation(self, *batch_shape: int) -> Observation:
        """Return an observation of zeros. Give a number of games to get a batch of them."""
        return {
            name: np.zeros((*batch_shape, *(space.shape or ())), space.dtype)
            for name, space in self.observation_space.items()
        }

    def codes_of_actions(self, actions: object, games: int) -> Codes:
        """Return the code that each game's action plays, as an array with a row for each game.

        An action outside the space is a fault of the agent's program, not an illegal guess, so it
        raises `BadOption`.
        """
        array = np.asarray(actions)
        space = self.action_space
        choices = len(self._game.symbols if self.listing is None else self.listing)
        has_right_shape = array.shape == (games, *(space.shape or ()))
        is_integer = array.dtype.kind in "iu"
        if not (has_right_shape and is_integer and array.min() >= 0 and array.max() < choices):
            raise BadOption(f"each action must be in {space}, and {quoted(actions)} is not")
        if self.listing is None:
            return array.astype(np.uint8)
        return self.listing.codes.take(array, axis=0)

    def guess_cells(self, codes: Codes) -> NDArray[Any]:
        """Return a new array with a row of cells for each code: its symbols, numbered from 1."""
        alphabet = self._game.alphabet
        if isinstance(alphabet, StringAlphabet):
            return np.asarray(self._cells_of_strings[alphabet.indices_of(codes)])
        return codes + 1

    def clue_cells(self, clue: Clue) -> list[int]:
        """Return the cells of one board's clue."""
        if marks := self._game.rule.marks(clue):
            return [1 + _MARKS.index(mark) for mark in marks]
        if self._text_clue_numbers:
            return [self._text_clue_numbers[clue]]
        return [clue.exact + 1, clue.misplaced + 1]

    def action_mask(self, board: Board) -> NDArray[np.int8]:
        """Return 1 for each action that is legal after the board's moves, and 0 for the others."""
        if self.listing is None:
            raise BadOption("this game's guesses cannot be listed, so it has no action masks")
        # Only hard and strict mode let earlier clues forbid a guess.
        if self._game.mode == "normal" or not board.moves:
            return np.ones(len(self.listing), np.int8)
        legal = board.legal_guesses.to_listing()
        assert legal is not None
        mask = np.zeros(len(self.listing), np.int8)
        mask[self.listing.find(legal.codes)] = 1
        return mask

    def _highest_clue_cell(self) -> int:
        """Return the largest value that a cell of a clue can have."""
        rule = self._game.rule
        if self._text_clue_numbers:
            return len(self._text_clue_numbers)
        if rule.marks(rule.win):
            return len(_MARKS)
        return self._game.length + 1

    @cached_property
    def _cells_of_strings(self) -> NDArray[Any]:
        """The cells of every guess, in a user's own game whose guesses are arbitrary strings.

        There, a code holds the string's serial number instead of its symbols.
        """
        alphabet = self._game.alphabet
        assert isinstance(alphabet, StringAlphabet)
        rows = [
            [alphabet.symbol_number(symbol) + 1 for symbol in alphabet.split(string)]
            for string in alphabet.codes
        ]
        return np.array(rows)

    def _number_text_clues(self) -> dict[Clue, int]:
        """Number every possible clue from 1, if clues are only text. Otherwise return nothing.

        The clues are sorted, so that their numbers do not depend on the order of play.
        """
        rule = self._game.rule
        if rule.marks(rule.win) or not isinstance(rule.win, TextClue):
            return {}
        assert self.listing is not None
        # Only a user's own function gives different guesses different sets of possible clues. It is
        # also the only rule that is slower than the built-in ones, whose `scoring_cost` is 1.
        is_user_function = rule.scoring_cost > 1
        guesses = self.listing if is_user_function else [self.listing[0]]
        other_clues = {clue for guess in guesses for clue in rule.clue_choices(guess)} - {rule.win}
        ordered = sorted(other_clues, key=lambda clue: (len(str(clue)), str(clue)))
        return {clue: number for number, clue in enumerate([*ordered, rule.win], 1)}


def _grid_space(rows: int, columns: int, highest: int) -> spaces.Box:
    """Return the space of grids of integers from 0 to `highest`, in bytes if those suffice."""
    dtype: Any = np.int8 if highest <= np.iinfo(np.int8).max else np.int32
    return spaces.Box(0, highest, (rows, columns), dtype)
