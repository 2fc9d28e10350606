"""Grows the whole decision tree of any strategy: its guess after every run of clues.

There are three ways. The exact search gives a tree by itself. A one-step strategy such as `entropy`
is played out in native code. Any other is asked for its guess at each position, level by level.
"""

from collections.abc import Iterator
from dataclasses import replace

from unriddle.kernels.scoring import Measure
from unriddle.model import Board, Position, Tree
from unriddle.search import one_step
from unriddle.search.partial_tree import PartialTree, listed_candidates
from unriddle.strategies.solver import Solver
from unriddle.util.work import Progress


def grow(board: Board, solver: Solver, progress: Progress | None = None) -> Tree:
    """Return the tree that `solver` plays from this board, against every secret that fits it.

    `progress` is told how many secrets are done, and how many there are.
    """
    board.game.check_has_tree()
    # A `playbook` is a stored tree. A solver that has one follows it, and so must be asked.
    if solver.strategy == "optimal" and not solver.playbook:
        return solver.prove(board)
    listed_candidates(board)  # It refuses a board with no secrets, or too many to list.
    # Native code asks for every clue at once, which a built-in rule (of cost 1) can afford and a
    # user's function cannot. It also takes one list of guesses. The option `probes="everyday"`
    # allows everyday words and the secrets that still fit, so each position has its own.
    suits_native_code = board.game.rule.scoring_cost == 1 and board.game.probes != "everyday"
    if solver.measure and not solver.playbook and suits_native_code:
        return _grow_natively(board, solver, solver.measure, progress)
    # The root uses every thread. Below it, the threads share out the positions instead.
    single_threaded = replace(solver, threads=1)

    def choose(node: Board) -> str | None:
        player = solver if node is board else single_threaded
        return player.next_guess(Position.of(node))

    return PartialTree.grow(board, choose, solver.workers, progress).completed()


def _grow_natively(
    start: Board, solver: Solver, measure: Measure, progress: Progress | None
) -> Tree:
    """Return a one-step strategy's tree.

    Native code accepts only one fixed guess. So a longer opening is played here up to its last
    guess, and each position that results gets a subtree of its own.
    """
    if len(solver.remaining_opening(start)) < 2:
        return one_step.grow(start, measure, solver.opener(start), solver.workers, progress)

    def fixed_guess_unless_last(node: Board) -> str | None:
        opening = solver.remaining_opening(node)
        return opening[0] if len(opening) > 1 else None

    # `top.frontier` holds the positions where that stops, and `top.wins` the secrets found so far.
    top = PartialTree.grow(start, fixed_guess_unless_last)

    def subtrees() -> Iterator[Tree]:
        done = len(top.wins)
        for position in top.frontier:
            yield _grow_natively(position, solver, measure, None)
            done += len(listed_candidates(position))
            if progress:
                progress(done, len(listed_candidates(start)))

    return top.completed(subtrees())
