"""Lets the exact search try the guesses that the default strategy, `auto`, makes up.

In FoCdle, an equation game like Nerdle, any string may be guessed. Those are far too many to
search. So the search tries the possible secrets, and the *probes* in `auto`'s own tree: the guesses
that are none of those secrets, and are played for their clues. It also starts from that tree, and
so can only improve on it.

A `Problem` is what the exact search works on: the secrets that fit, the guesses to try, and the
mode that restricts them.
"""

from collections.abc import Sequence

import numpy as np

from unriddle.kernels.exact import Plan, Problem
from unriddle.model import Board, Listing, Tree
from unriddle.search.coverage import makes_up_probes


def probes_in(tree: Tree) -> list[str]:
    """Return the distinct guesses of a tree that are not among its secrets, in sorted order."""
    probes = tree.guesses[tree.secrets.find(tree.guesses) < 0]
    return sorted(set(map(tree.secrets.alphabet.decode, probes)))


def with_probes(board: Board, problem: Problem, probes: Sequence[str]) -> Problem:
    """Return the problem with these guesses added, or unchanged in a game without probes.

    The search then need not keep to the secrets that still fit. Any of its guesses may be played
    for as long as the game's mode allows it.
    """
    game = board.game
    if not makes_up_probes(game):
        return problem
    codes = np.unique(game.alphabet.encode_all(probes, game.length), axis=0)
    guesses = problem.guesses.union(Listing(game.alphabet, codes))
    # The problem was in strict mode, to keep its guesses to the secrets that still fit.
    return problem._replace(guesses=guesses, mode=game.mode)


def plan_of(tree: Tree, problem: Problem) -> Plan:
    """Return a tree in the search's own form, where each guess is its index in the problem.

    The problem must have all of the tree's guesses, as it does after `with_probes`.
    """
    indices = problem.guesses.find(tree.guesses)
    return Plan(indices.tolist(), tree.parents.tolist(), tree.winning_nodes.tolist())
