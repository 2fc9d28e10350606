"""A whole strategy with its figures, ready to save: the result of the `tree` command.

A strategy is held as a decision tree, which gives the guess to play after every possible run of
clues. `unriddle.trees` grows such trees and formats them. This module joins a tree to its benchmark
figures, and writes it to a file without overwriting the files that went into it.

The *exact search* is the strategy "optimal", which finds the best tree and proves it. It can save
its progress in a *checkpoint* file. A secret's *weight* is how likely it is, relative to the
others.
"""

from dataclasses import dataclass, replace

import numpy as np

from unriddle.analysis.bench import Bench
from unriddle.model import Board, Tree
from unriddle.search.coverage import coverage_keys, searched_guesses
from unriddle.strategies.solver import Solver
from unriddle.trees.growing import grow
from unriddle.trees.writing import tree_text
from unriddle.util.errors import BadOption, quoted
from unriddle.util.files import (
    FilePath,
    check_writable,
    save_elsewhere,
    write_atomically,
    write_or_save_elsewhere,
)
from unriddle.util.work import Progress

# An error message shortens a path to this many characters.
_MAX_QUOTED_PATH = 200


@dataclass(frozen=True, kw_only=True)
class Strategy(Bench):
    """A decision tree, with all the figures of a `Bench` over the secrets that it covers.

    A tree may start partway through a game. Its figures then count only the later guesses.

    Attributes:
        tree: The guess to play after every run of clues.
        inputs: The files that went into it, such as word lists. `save` will not overwrite them.
    """

    tree: Tree
    inputs: tuple[FilePath, ...] = ()

    @property
    def first(self) -> str:
        """The tree's first guess."""
        return self.tree.first

    @property
    def nodes(self) -> int:
        """The number of guesses that the exact search played out, or 0 for other strategies."""
        return self.tree.nodes

    @property
    def lower_bound(self) -> float:
        """A `total` that no strategy can beat or, if the secrets have weights, a weighted mean."""
        secrets = self.tree.secrets
        bound = self.tree.lower_bound
        if bound is None:
            # No search gave a bound. Every secret takes two guesses, unless the first one wins.
            bound = 2 * secrets.total_weight - self._most_weight_won_by_one_guess()
        return bound if secrets.weights is None else bound / secrets.total_weight

    def _most_weight_won_by_one_guess(self) -> int:
        """Return the weight of the heaviest secret, or the size of the largest class of equal ones.

        Secrets are equal if the same guess wins for them, as 1+2=3 and 2+1=3 are in some games.
        """
        secrets = self.tree.secrets
        classes = self.game.rule.class_numbers(secrets.codes)
        if classes is not None:
            return int(np.bincount(classes).max())
        return 1 if secrets.weights is None else int(secrets.weights.max())

    @property
    def searched(self) -> str:
        """Which guesses the strategy could choose from, and so which a proof covers.

        It is "all", "secrets", "candidates" (the secrets that still fit) or "chosen" (the
        candidates and selected others).
        """
        return searched_guesses(self.game, self.strategy)

    def as_dict(self) -> dict[str, object]:
        """Return the JSON of the `tree` command, which has the figures but not the tree itself."""
        return super().as_dict() | {
            "first": self.first,
            "lower_bound": self.lower_bound,
            "nodes": self.nodes,
            "objective": self.objective,
            "mode": self.game.mode,
            "max_guesses": self.game.max_guesses or 0,
            "fingerprint": self.tree.board.fingerprint,
            **coverage_keys(self.game, self.strategy),
        }

    def text(self, format: str = "json") -> str:
        """Return the tree as text, in the format "json", "lines", "selby" or "dot"."""
        summary = self.as_dict()
        # The count of nodes varies with the number of threads, and the file must not.
        del summary["nodes"]
        # In a file, the key "version" is the format's, so Unriddle's own goes under another.
        summary["made_by"] = f"unriddle {summary['version']}"
        return tree_text(self.tree, format, summary)

    def save(self, path: FilePath, format: str = "json") -> None:
        """Write the tree to a file, atomically, in one of the formats of `text`.

        Raises:
            UnriddleError: The path cannot be written or is one of `inputs`, or the format is
                unknown or cannot hold this tree.
        """
        check_writable(path, self.inputs)
        write_atomically(path, self._encode(format))

    def save_or_keep(self, path: FilePath, format: str) -> None:
        """Write the tree to `path`, or else keep it in another file and raise an error naming that.

        This is for the command line, where a failed save would lose a long search for good. The
        tree also goes elsewhere if `path` already holds a better one for the same game, or, as
        JSON, if the format cannot hold it.
        """
        from unriddle.trees.overwriting import (
            file_holds_better_tree,  # Imported late: most trees are not saved.
        )

        try:
            data = self._encode(format)
        except BadOption as error:
            raise save_elsewhere(f"{path}.json", self._encode("json"), str(error)) from None
        if file_holds_better_tree(path, self.tree, self.objective):
            name = quoted(path, _MAX_QUOTED_PATH)
            cause = f"{name} holds a better tree for this game, and stays as it is"
            raise save_elsewhere(path, data, cause)
        write_or_save_elsewhere(path, data)

    def _encode(self, format: str) -> bytes:
        """Return the text in UTF-8, escaping any lone surrogates so that saving cannot fail."""
        return self.text(format).encode(errors="backslashreplace")


def input_files(board: Board, solver: Solver) -> tuple[FilePath, ...]:
    """Return the files that growing a tree reads: the game's own, and any checkpoint."""
    checkpoint = solver.proof_options.get("checkpoint")
    if checkpoint is None:
        return board.game.files
    return (*board.game.files, checkpoint)


def build_strategy(board: Board, solver: Solver, progress: Progress | None = None) -> Strategy:
    """Grow the solver's decision tree from this board, and return it with its figures."""
    if board.won:
        raise BadOption("the last move wins the game, so there is nothing left to play")
    # Any fixed opening of the solver begins after the moves that are already on the board.
    solver = replace(solver, moves_before_opening=len(board.moves))
    tree = grow(board, solver, progress)
    figures = Bench.from_tree(tree, solver)
    return Strategy(**vars(figures), tree=tree, inputs=input_files(board, solver))
