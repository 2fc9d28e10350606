"""A whole strategy: what to guess after every run of clues."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from unriddle.model.alphabet import Codes
from unriddle.model.board import Board
from unriddle.model.clue import Move
from unriddle.model.family import Forecast
from unriddle.model.space import Listing

Indices = NDArray[np.int32]


@dataclass(frozen=True, eq=False)
class Tree:
    """Node 0 is the guess to play at `position`. Clues are not kept: the secrets imply them."""

    board: Board
    secrets: Listing
    # For each node: its guess, and its parent, which comes before it (-1 for node 0).
    guesses: Codes
    parents: Indices
    # For each secret: the node that wins it.
    wins: Indices
    # What the exact search showed, if it ran: "optimal", "optimal-for-first" or "none"; a total,
    # weighted if the secrets are, that no strategy beats; and the positions that it searched.
    proof: str = "none"
    lower_bound: int | None = None
    nodes: int = 0

    @cached_property
    def turns(self) -> Indices:
        """For each secret: the guesses that it takes from `position`."""
        turns = np.zeros(len(self.wins), np.int32)
        nodes = self.wins
        while (climbing := nodes >= 0).any():
            turns += climbing
            nodes = np.where(climbing, self.parents[nodes], -1)
        return turns

    @property
    def total(self) -> int:
        """The guesses, summed over the secrets, each times its weight."""
        turns, weights = self.turns.astype(np.int64), self.secrets.weights
        return int(turns.sum() if weights is None else turns @ weights)

    @property
    def forecast(self) -> Forecast:
        left, turns, weights = self.board.guesses_left, self.turns, self.secrets.weights
        taken, won = (np.minimum(turns, left + 1), turns <= left) if left else (turns, turns > 0)
        expected, chance = (float(np.average(each, weights=weights)) for each in (taken, won))
        return Forecast.of(expected, chance, self.proof != "none")

    def cost(self, objective: str, turns: ArrayLike | None = None) -> tuple[int, int, int]:
        """Return what to compare trees by: the weight that is lost, then the objective's figures.

        `turns` are those of another tree for the same secrets, to cost that one instead.
        """
        taken, left = (
            np.asarray(self.turns if turns is None else turns, np.int64),
            self.board.guesses_left,
        )
        weights = np.ones_like(taken) if self.secrets.weights is None else self.secrets.weights
        lost = 0 if left is None else int(weights[taken > left].sum(dtype=np.int64))
        return lost, int(taken.max()) if objective == "worst" else 0, int(taken @ weights)

    @property
    def first(self) -> str:
        return self.secrets.alphabet.decode(self.guesses[0])

    def lines(self) -> Iterator[tuple[str, ...]]:
        """For each secret: its guesses, the last being equal to the secret."""
        paths: list[tuple[str, ...]] = []
        for row, parent in zip(self.guesses, self.parents.tolist(), strict=True):
            before = paths[parent] if parent >= 0 else ()
            paths.append((*before, self.secrets.alphabet.decode(row)))
        return (paths[node] for node in self.wins.tolist())

    def playbook(self) -> dict[tuple[Move, ...], str]:
        """The guess that follows each run of moves."""
        guesses = {}
        for secret, line in zip(self.secrets, self.lines(), strict=True):
            moves = self.board.moves
            for guess in line:
                guesses[moves] = guess
                moves = (*moves, Move(guess, self.board.game.clue_for(guess, secret)))
        return guesses
