"""Where any string may be guessed, the exact search tries those that `auto` would play."""

from collections.abc import Sequence

import numpy as np

from unriddle.kernels.exact import Plan, Problem
from unriddle.model import Board, Listing, Tree
from unriddle.search.coverage import probes_anything


def probes_in(tree: Tree) -> list[str]:
    strangers = tree.guesses[tree.secrets.find(tree.guesses) < 0]
    return sorted(set(map(tree.secrets.alphabet.decode, strangers)))


def with_probes(board: Board, problem: Problem, probes: Sequence[str]) -> Problem:
    """Every guess then stays open for as long as the mode allows it."""
    if not probes_anything(game := board.game):
        return problem
    codes = np.unique(game.alphabet.encode_all(probes, game.length), axis=0)
    guesses = problem.guesses.union(Listing(game.alphabet, codes))
    return problem._replace(guesses=guesses, mode=game.mode)


def plan_of(tree: Tree, problem: Problem) -> Plan:
    numbers = problem.guesses.find(tree.guesses)
    return Plan(numbers.tolist(), tree.parents.tolist(), tree.wins.tolist())
