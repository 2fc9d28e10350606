"""A whole strategy with its figures, ready to save."""

from dataclasses import dataclass, replace

import numpy as np

from unriddle.analysis.bench import Bench
from unriddle.model import Board, Tree
from unriddle.search.coverage import coverage, searched
from unriddle.strategies.solver import Solver
from unriddle.trees.files import tree_text
from unriddle.trees.growing import grow
from unriddle.util.errors import BadOption, quoted
from unriddle.util.files import (
    FilePath,
    check_writable,
    kept_elsewhere,
    write_atomically,
    write_or_keep,
)
from unriddle.util.work import Progress


@dataclass(frozen=True, kw_only=True)
class Strategy(Bench):
    """Its figures count the guesses after the moves that it starts from."""

    tree: Tree
    # The files that went into it.
    inputs: tuple[FilePath, ...] = ()

    @property
    def first(self) -> str:
        return self.tree.first

    @property
    def nodes(self) -> int:
        """The positions that the exact search visited; 0 for other strategies."""
        return self.tree.nodes

    @property
    def lower_bound(self) -> float:
        """No strategy has a lower total or, where there are weights, a lower weighted mean."""
        weights, bound = self.tree.secrets.weights, self.tree.lower_bound
        whole = self.tree.secrets.weight
        if bound is None:
            # Only one secret, or one class of equal ones, can fall to the first guess.
            classes = self.game.rule.classes(self.tree.secrets.codes)
            alone = 1 if weights is None else int(weights.max())
            bound = 2 * whole - (alone if classes is None else int(np.bincount(classes).max()))
        return bound if weights is None else bound / whole

    @property
    def searched(self) -> str:
        """The guesses that were open to it, and so those that a proof covers."""
        return searched(self.game, self.strategy)

    def as_dict(self) -> dict[str, object]:
        return super().as_dict() | {
            "first": self.first,
            "lower_bound": self.lower_bound,
            "nodes": self.nodes,
            "objective": self.objective,
            "mode": self.game.mode,
            "max_guesses": self.game.max_guesses or 0,
            "fingerprint": self.tree.board.fingerprint,
            **coverage(self.game, self.strategy),
        }

    def text(self, format: str = "json") -> str:
        """The tree as "json", "lines", "selby" or "dot"."""
        summary = self.as_dict()
        del summary["nodes"]  # It varies with the threads, and the file must not.
        summary["made_by"] = f"unriddle {summary['version']}"  # The format has its own version.
        return tree_text(self.tree, format, summary)

    def save(self, path: FilePath, format: str = "json") -> None:
        check_writable(path, self.inputs)
        write_atomically(path, self._bytes(format))

    def save_or_keep(self, path: FilePath, format: str) -> None:
        """For a command, which has no second try: if it cannot save, it says where the tree is."""
        from unriddle.trees.rivals import holds_better  # Late: most trees are not saved.

        try:
            data = self._bytes(format)
        except BadOption as error:
            raise kept_elsewhere(f"{path}.json", self._bytes("json"), str(error)) from None
        if holds_better(path, self.tree, self.objective):
            cause = f"{quoted(path, 200)} holds a better tree for this game, and stays as it is"
            raise kept_elsewhere(path, data, cause)
        write_or_keep(path, data)

    def _bytes(self, format: str) -> bytes:
        return self.text(format).encode(errors="backslashreplace")


def inputs_of(board: Board, solver: Solver) -> tuple[FilePath, ...]:
    checkpoint = solver.proving.get("checkpoint")
    return *board.game.files, *([] if checkpoint is None else [checkpoint])


def strategy_of(board: Board, solver: Solver, progress: Progress | None = None) -> Strategy:
    if board.won:
        raise BadOption("the last move wins the game, so there is nothing left to play")
    solver = replace(solver, played=len(board.moves))
    grown = grow(board, solver, progress)
    figures = Bench.of_tree(grown, solver)
    return Strategy(**vars(figures), tree=grown, inputs=inputs_of(board, solver))
