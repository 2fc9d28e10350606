"""Grows the whole tree of any strategy."""

from dataclasses import replace

import numpy as np

from unriddle.model import Listing, Position, Tree
from unriddle.search import one_step
from unriddle.search.parts import split
from unriddle.search.solver import Solver
from unriddle.util.errors import Impossible, TooLarge
from unriddle.util.limits import MAX_LISTED
from unriddle.util.work import Progress, workers


def every_secret(position: Position) -> Listing:
    secrets = position.candidates.listed()
    if secrets is None:
        raise TooLarge(
            f"a whole tree needs every secret listed, and there are over the limit of "
            f"{MAX_LISTED:,}; bench the strategy auto on a --sample instead"
        )
    if not len(secrets):
        raise Impossible("no secret fits these moves")
    return secrets


def grow(position: Position, solver: Solver, progress: Progress | None = None) -> Tree:
    """The tree that `solver` would play from here, one position after another."""
    if solver.strategy == "optimal" and not solver.playbook:
        return solver.prove(position)
    secrets = every_secret(position)
    threads = solver.workers
    # The kernel asks for every clue at once, which only a cheap rule can afford, from one pool.
    plain = position.game.rule.cost == 1 and position.game.probes != "everyday"
    if solver.measure and not solver.playbook and plain:
        return one_step.grow(position, solver.measure, solver.opener(position), threads, progress)

    def expand(node: Position) -> tuple[str, list[Position]]:
        guess = (solver if node is position else alone).advise(node, 1).guesses[0]
        if node.candidates.count().size == 1 and guess in node.candidates:
            return guess, [node.after(guess, node.game.rule.win)]
        return guess, [node.after(guess, part.clue) for part in split(node, guess).parts]

    alone = replace(solver, threads=1)
    guesses: list[str] = []
    parents: list[int] = []
    wins: dict[str, int] = {}
    level = [(position, -1)]
    with workers(threads) as each:
        while level:
            nodes, above = zip(*level, strict=True)
            level = []
            for parent, (guess, children) in zip(above, each(expand, nodes), strict=True):
                for child in children:
                    if child.won:
                        wins[guess] = len(guesses)
                    else:
                        level.append((child, len(guesses)))
                guesses.append(guess)
                parents.append(parent)
                if progress:
                    progress(len(wins), len(secrets))
    encode = position.game.alphabet.encode
    return Tree(
        position,
        secrets,
        np.array([encode(guess) for guess in guesses]),
        np.array(parents, np.int32),
        np.array([wins[secret] for secret in secrets], np.int32),
    )
