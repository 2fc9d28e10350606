"""Grows the whole tree of any strategy."""

from collections.abc import Iterator
from dataclasses import replace

from unriddle.kernels.scoring import Measure
from unriddle.model import Board, Position, Tree
from unriddle.search import one_step
from unriddle.search.stem import Stem, every_secret
from unriddle.strategies.solver import Solver
from unriddle.util.work import Progress


def grow(board: Board, solver: Solver, progress: Progress | None = None) -> Tree:
    """The tree that `solver` would play from here, one position after another."""
    if solver.strategy == "optimal" and not solver.playbook:
        return solver.prove(board)
    every_secret(board)
    # The kernel asks for every clue at once, which only a cheap rule can afford, from one pool.
    plain = board.game.rule.cost == 1 and board.game.probes != "everyday"
    if solver.measure and not solver.playbook and plain:
        return _by_kernel(board, solver, solver.measure, progress)
    alone = replace(solver, threads=1)

    def choose(node: Board) -> str | None:
        return (solver if node is board else alone).advise(Position.of(node))

    return Stem.unfold(board, choose, solver.workers, progress).completed()


def _by_kernel(start: Board, solver: Solver, how: Measure, progress: Progress | None) -> Tree:
    """The kernel takes one fixed guess, so it starts at the last."""
    if len(solver.opening(start)) < 2:
        return one_step.grow(start, how, solver.opener(start), solver.workers, progress)
    stem = Stem.unfold(start, lambda node: next(iter(solver.opening(node)[:-1]), None))

    def subtrees() -> Iterator[Tree]:
        done = len(stem.wins)
        for tip in stem.tips:
            yield _by_kernel(tip, solver, how, None)
            done += len(every_secret(tip))
            if progress:
                progress(done, len(every_secret(start)))

    return stem.completed(subtrees())
