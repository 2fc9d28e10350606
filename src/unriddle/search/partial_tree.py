"""Builds the top of a decision tree breadth first, and joins subtrees on to complete it.

A decision tree holds a strategy's guess after every run of clues. Its top may come from one source
and the rest from another. For the fixed opening CRANE, MOIST, the top is the one node CRANE. Each
clue that CRANE can earn leads to a position where the top stops, and an exact search that starts
with MOIST supplies the subtree there. A top that never stops is already a whole tree.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

import numpy as np

from unriddle.model import Board, Listing, Tree
from unriddle.search.parts import split
from unriddle.util.errors import Impossible, TooLarge
from unriddle.util.limits import MAX_LISTED
from unriddle.util.option_names import option_name
from unriddle.util.work import Progress, worker_pool

_NO_PARENT = -1


def listed_candidates(board: Board) -> Listing:
    """Return the secrets that fit a board, or raise an error if there are none or too many."""
    secrets = board.candidates.to_listing()
    if secrets is None:
        raise TooLarge(
            f"a whole tree needs every secret listed, and there are over the limit of "
            f"{MAX_LISTED:,}; bench the strategy auto with {option_name('sample')} instead"
        )
    if not len(secrets):
        raise Impossible("no secret fits these moves")
    return secrets


@dataclass
class PartialTree:
    """The top of a decision tree. Nodes are numbered from 0, each after its parent."""

    # The position at the root.
    board: Board
    # For each node: its guess, and its parent's number, which is -1 at the root.
    guesses: list[str] = field(default_factory=list)
    parents: list[int] = field(default_factory=list)
    # For each secret that is found within these nodes: the node that finds it.
    wins: dict[str, int] = field(default_factory=dict)
    # The frontier: the positions that still need a subtree, and the node above each.
    frontier: list[Board] = field(default_factory=list)
    frontier_parents: list[int] = field(default_factory=list)

    @classmethod
    def grow(
        cls,
        board: Board,
        choose: Callable[[Board], str | None],
        threads: int = 1,
        progress: Progress | None = None,
    ) -> "PartialTree":
        """Return the tree of the guesses that `choose` gives, stopping wherever it gives None.

        The positions of one level are shared among the threads. `progress` is told how many
        secrets have been found, and how many there are.
        """

        def expand(position: Board) -> tuple[str | None, list[Board], list[str]]:
            """Return the guess here, the unfinished positions after it, and the secrets it wins."""
            guess = choose(position)
            if guess is None:
                return None, [], []
            if position.candidates.count().size == 1 and guess in position.candidates:
                return guess, [], [guess]
            # There is one child for each clue that the guess can earn.
            children = [position.after(guess, part.clue) for part in split(position, guess).parts]
            found = [secret for child in children if child.won for secret in child.candidates]
            return guess, [child for child in children if not child.won], found

        top = cls(board)
        secret_count = len(listed_candidates(board))
        level = [(board, _NO_PARENT)]
        with worker_pool(threads) as parallel_map:
            while level:
                expansions = parallel_map(expand, [position for position, _ in level])
                next_level = []
                for (position, parent), expansion in zip(level, expansions, strict=True):
                    guess, children, found = expansion
                    if guess is None:
                        top.frontier.append(position)
                        top.frontier_parents.append(parent)
                        continue
                    node = len(top.guesses)
                    top.guesses.append(guess)
                    top.parents.append(parent)
                    top.wins |= dict.fromkeys(found, node)
                    next_level += [(child, node) for child in children]
                    if progress:
                        progress(len(top.wins), secret_count)
                level = next_level
        return top

    def depths(self) -> list[int]:
        """Return, for each node, the number of guesses up to and including its own."""
        depths: list[int] = []
        for parent in self.parents:
            depths.append(1 if parent == _NO_PARENT else depths[parent] + 1)
        return depths

    def cost_and_frontier_weights(self) -> tuple[int, list[int]]:
        """Return the guesses spent within these nodes, and the weight of each frontier position.

        The guesses are summed over the secrets, each times its weight (how likely it is, or 1 if
        all are alike). A position's weight is the sum for the secrets that fit it.
        """
        secrets = listed_candidates(self.board)
        depths = [*self.depths(), 0]  # The last item is the depth of `_NO_PARENT`.
        weights = [listed_candidates(position).total_weight for position in self.frontier]
        spent = 0
        for weight, parent in zip(weights, self.frontier_parents, strict=True):
            spent += weight * depths[parent]
        for secret, node in self.wins.items():
            weight = secrets.take(np.array([secrets.index(secret)])).total_weight
            spent += weight * depths[node]
        return spent, weights

    def completed(self, subtrees: Iterable[Tree] = ()) -> Tree:
        """Return the whole tree, given a subtree for each frontier position, in order."""
        secrets, encode = listed_candidates(self.board), self.board.game.alphabet.encode
        guesses = [np.array([encode(guess) for guess in self.guesses])]
        parents = [np.array(self.parents, np.int32)]
        wins = np.array([self.wins.get(secret, -1) for secret in secrets], np.int32)
        offset = len(self.parents)  # The number that the next subtree's root gets.
        for parent, subtree in zip(self.frontier_parents, subtrees, strict=True):
            guesses.append(subtree.guesses)
            parents.append(np.where(subtree.parents < 0, parent, subtree.parents + offset))
            wins[secrets.find(subtree.secrets.codes)] = subtree.winning_nodes + offset
            offset += len(subtree.parents)
        return Tree(self.board, secrets, np.concatenate(guesses), np.concatenate(parents), wins)
