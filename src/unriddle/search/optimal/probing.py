"""Where any string may be guessed, the exact search tries those that `auto` would play."""

import time
from collections.abc import Sequence

import numpy as np

from unriddle.kernels.exact import Plan, Problem
from unriddle.model import Listing, Position, Tree
from unriddle.search import auto
from unriddle.search.coverage import probes_anything
from unriddle.search.stem import Stem


def auto_tree(position: Position, first: str | None, threads: int, deadline: float) -> Tree | None:
    """None if the deadline comes first."""

    def choose(node: Position) -> str:
        if time.monotonic() >= deadline:
            raise TimeoutError
        if node is position and first:
            return first
        if node.candidates.count().size == 1:
            return next(iter(node.candidates))
        return auto.advise(node, 1, 1).guesses[0]

    try:
        return Stem.unfold(position, choose, threads).tree()
    except TimeoutError:
        return None


def probes_in(tree: Tree) -> list[str]:
    strangers = tree.guesses[tree.secrets.find(tree.guesses) < 0]
    return sorted(set(map(tree.secrets.alphabet.decode, strangers)))


def with_probes(position: Position, problem: Problem, probes: Sequence[str]) -> Problem:
    """Every guess then stays open for as long as the mode allows it."""
    if not probes_anything(game := position.game):
        return problem
    codes = np.unique(game.alphabet.encode_all(probes, game.length), axis=0)
    guesses = problem.guesses.union(Listing(game.alphabet, codes))
    return problem._replace(guesses=guesses, mode=game.mode)


def plan_of(tree: Tree, problem: Problem) -> Plan:
    numbers = problem.guesses.find(tree.guesses)
    return Plan(numbers.tolist(), tree.parents.tolist(), tree.wins.tolist())
