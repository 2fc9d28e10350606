"""The top of a tree, unfolded a level at a time, and the subtrees that complete it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

import numpy as np

from unriddle.model import Board, Listing, Tree
from unriddle.search.parts import split
from unriddle.util.errors import Impossible, TooLarge
from unriddle.util.limits import MAX_LISTED
from unriddle.util.work import Progress, workers


def every_secret(board: Board) -> Listing:
    secrets = board.candidates.listed()
    if secrets is None:
        raise TooLarge(
            f"a whole tree needs every secret listed, and there are over the limit of "
            f"{MAX_LISTED:,}; bench the strategy auto on a --sample instead"
        )
    if not len(secrets):
        raise Impossible("no secret fits these moves")
    return secrets


@dataclass
class Stem:
    board: Board
    # As in a Tree, but only the secrets that it finds itself have wins.
    guesses: list[str] = field(default_factory=list)
    parents: list[int] = field(default_factory=list)
    wins: dict[str, int] = field(default_factory=dict)
    # The positions where it stops, and the node above each.
    tips: list[Board] = field(default_factory=list)
    above: list[int] = field(default_factory=list)

    @classmethod
    def unfold(
        cls,
        board: Board,
        choose: Callable[[Board], str | None],
        threads: int = 1,
        progress: Progress | None = None,
    ) -> "Stem":
        """Plays what `choose` says, until it says nothing."""

        def expand(node: Board) -> tuple[str | None, list[Board], list[str]]:
            if (guess := choose(node)) is None:
                return None, [], []
            if node.candidates.count().size == 1 and guess in node.candidates:
                return guess, [], [guess]
            children = [node.after(guess, part.clue) for part in split(node, guess).parts]
            found = [secret for child in children if child.won for secret in child.candidates]
            return guess, [child for child in children if not child.won], found

        stem, level, secrets = cls(board), [(board, -1)], len(every_secret(board))
        with workers(threads) as each:
            while level:
                done, level = zip(level, each(expand, [n for n, _ in level]), strict=True), []
                for (node, parent), (guess, children, found) in done:
                    if guess is None:
                        stem.tips.append(node)
                        stem.above.append(parent)
                        continue
                    level += [(child, len(stem.guesses)) for child in children]
                    stem.wins |= dict.fromkeys(found, len(stem.guesses))
                    stem.guesses.append(guess)
                    stem.parents.append(parent)
                    if progress:
                        progress(len(stem.wins), secrets)
        return stem

    def depths(self) -> list[int]:
        """For each node: the guesses up to and including its own."""
        depths: list[int] = []
        for parent in self.parents:
            depths.append(1 if parent < 0 else depths[parent] + 1)
        return depths

    def costs(self) -> tuple[int, list[int]]:
        """Its own guesses, summed over the secrets by weight, and the weight of each tip."""
        secrets, depths = every_secret(self.board), [*self.depths(), 0]
        weights = [every_secret(tip).weight for tip in self.tips]
        spent = sum(w * depths[above] for w, above in zip(weights, self.above, strict=True))
        for secret, node in self.wins.items():
            spent += depths[node] * secrets.take(np.array([secrets.index(secret)])).weight
        return spent, weights

    def tree(self, subtrees: Iterable[Tree] = ()) -> Tree:
        """The whole, given a tree for each tip."""
        secrets, encode = every_secret(self.board), self.board.game.alphabet.encode
        guesses = [np.array([encode(guess) for guess in self.guesses])]
        parents, count = [np.array(self.parents, np.int32)], len(self.parents)
        wins = np.array([self.wins.get(secret, -1) for secret in secrets], np.int32)
        for above, subtree in zip(self.above, subtrees, strict=True):
            guesses.append(subtree.guesses)
            parents.append(np.where(subtree.parents < 0, above, subtree.parents + count))
            wins[secrets.find(subtree.secrets.codes)] = subtree.wins + count
            count += len(subtree.parents)
        return Tree(self.board, secrets, np.concatenate(guesses), np.concatenate(parents), wins)
