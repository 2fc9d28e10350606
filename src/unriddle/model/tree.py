"""A whole strategy as a decision tree: what to guess after every possible run of clues.

A tree may have a million nodes, so it is held in flat arrays. This one finds the secrets BAT, CAT
and DOG by guessing BAT, and then whichever word the clue points to:

    guesses       = [BAT, CAT, DOG]    the guess at each node
    parents       = [-1, 0, 0]         the node that is played before each node
    winning_nodes = [0, 1, 2]          for each secret, the node that guesses it

The clues on the branches are not stored, because scoring the guesses against the secrets gives
them. A secret's *weight* is how likely it is, relative to the others.
"""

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
    """A strategy that finds each of `secrets`. Node 0 is the next guess to play on `board`."""

    # The game, and the moves that were played before the tree begins.
    board: Board
    # The secrets that fit those moves, with their weights.
    secrets: Listing
    # For each node, its guess as a row of symbol numbers.
    guesses: Codes
    # For each node, the index of its parent, which comes before it. Node 0 has -1.
    parents: Indices
    # For each secret, the index of the node that wins it.
    winning_nodes: Indices
    # What a search for the best tree proved: "optimal", "optimal-for-first" (the best among trees
    # with this first guess) or "none".
    proof: str = "none"
    # A `total` that the search proved no strategy can beat.
    lower_bound: int | None = None
    # How many guesses that search played out. This is not the size of the tree.
    nodes: int = 0

    @cached_property
    def turns(self) -> Indices:
        """For each secret, the number of guesses that the tree takes to win it."""
        turns = np.zeros(len(self.winning_nodes), np.int32)
        # Climb from every winning node at once, counting the steps until each has passed the root.
        nodes = self.winning_nodes
        climbing = nodes >= 0
        while climbing.any():
            turns += climbing
            nodes = np.where(climbing, self.parents[nodes], -1)
            climbing = nodes >= 0
        return turns

    @property
    def total(self) -> int:
        """The sum over the secrets of the guesses taken, each times its weight if it has one."""
        turns = self.turns.astype(np.int64)
        weights = self.secrets.weights
        return int(turns.sum() if weights is None else turns @ weights)

    @property
    def forecast(self) -> Forecast:
        """The expected guesses and the chance of winning, for a player who follows the tree.

        If the board has no guesses left, the limit is ignored, as if the game had none.
        """
        guesses_left = self.board.guesses_left
        if guesses_left:
            # A lost game counts as one guess more than the limit.
            taken = np.minimum(self.turns, guesses_left + 1)
            won = self.turns <= guesses_left
        else:
            taken = self.turns
            won = np.ones(len(taken), bool)
        expected_guesses = float(np.average(taken, weights=self.secrets.weights))
        win_chance = float(np.average(won, weights=self.secrets.weights))
        return Forecast.of(expected_guesses, win_chance, self.proof != "none")

    def comparison_key(
        self, objective: str, turns: ArrayLike | None = None
    ) -> tuple[int, int, int]:
        """Return a key for comparing trees, where lower is better.

        The `objective` is "total", for the fewest guesses on average, or "worst".

        The key holds the weight of the secrets lost to the limit on guesses; then the most
        guesses for any secret if the objective is "worst", and otherwise 0; and then the total.
        Give the `turns` of another tree for the same secrets to get that tree's key instead.
        """
        taken = np.asarray(self.turns if turns is None else turns, np.int64)
        weights = np.ones_like(taken) if self.secrets.weights is None else self.secrets.weights
        guesses_left = self.board.guesses_left
        lost_weight = 0
        if guesses_left is not None:
            lost_weight = int(weights[taken > guesses_left].sum(dtype=np.int64))
        worst_case = int(taken.max()) if objective == "worst" else 0
        return lost_weight, worst_case, int(taken @ weights)

    @property
    def first(self) -> str:
        """The guess at the root."""
        return self.secrets.alphabet.decode(self.guesses[0])

    def paths(self) -> Iterator[tuple[str, ...]]:
        """Return, for each secret in order, the guesses that find it, ending with the win."""
        paths: list[tuple[str, ...]] = []
        for guess, parent in zip(self.guesses, self.parents.tolist(), strict=True):
            path_to_parent = paths[parent] if parent >= 0 else ()
            paths.append((*path_to_parent, self.secrets.alphabet.decode(guess)))
        return (paths[node] for node in self.winning_nodes.tolist())

    def playbook(self) -> dict[tuple[Move, ...], str]:
        """Return the tree as a table, from all the moves of a game so far to the next guess."""
        next_guesses = {}
        for secret, path in zip(self.secrets, self.paths(), strict=True):
            moves = self.board.moves
            for guess in path:
                next_guesses[moves] = guess
                moves = (*moves, Move(guess, self.board.game.clue_for(guess, secret)))
        return next_guesses
