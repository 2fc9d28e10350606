"""Grows the whole tree of any strategy."""

from collections.abc import Iterator
from dataclasses import replace

from unriddle.kernels.scoring import Measure
from unriddle.model import Position, Tree
from unriddle.search import one_step
from unriddle.search.solver import Solver
from unriddle.search.stem import Stem, every_secret
from unriddle.util.work import Progress


def grow(position: Position, solver: Solver, progress: Progress | None = None) -> Tree:
    """The tree that `solver` would play from here, one position after another."""
    if solver.strategy == "optimal" and not solver.playbook:
        return solver.prove(position)
    every_secret(position)
    # The kernel asks for every clue at once, which only a cheap rule can afford, from one pool.
    plain = position.game.rule.cost == 1 and position.game.probes != "everyday"
    if solver.measure and not solver.playbook and plain:
        return _by_kernel(position, solver, solver.measure, progress)
    alone = replace(solver, threads=1)

    def choose(node: Position) -> str:
        return (solver if node is position else alone).advise(node, 1).guesses[0]

    return Stem.unfold(position, choose, solver.workers, progress).tree()


def _by_kernel(start: Position, solver: Solver, how: Measure, progress: Progress | None) -> Tree:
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

    return stem.tree(subtrees())
