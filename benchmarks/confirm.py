"""Confirms the optimum of a peg game with the search's symmetry and dominance switched off.

The usual search claims a lower bound for each part of each opener. A search without those shortcuts
must then reach every claim. Only the first two guesses are thinned, by renamings written out here.
"""

import argparse
import time
from itertools import permutations

import numpy as np
from harness import table

import unriddle
from unriddle.kernels.exact import IMPOSSIBLE, NO_LIMIT, Engine, Problem
from unriddle.model import Position

MEMORY = 2_000_000_000
SMALL = 5


def pattern(codes):
    """The same for two runs of guesses if moving pegs and renaming symbols makes one the other."""

    def renamed(order):
        names = {}
        return [names.setdefault(code[place], len(names)) for code in codes for place in order]

    return tuple(min(map(renamed, permutations(range(len(codes[0]))))))


def one_of_each_pattern(guesses, before=()):
    firsts = {}
    for number, guess in enumerate(guesses):
        firsts.setdefault(pattern((*before, guess)), number)
    return list(firsts.values())


def claims(engine, opener, optimum):
    """A bound for each part that needs a search, by its first secret."""
    engine.play([opener], NO_LIMIT, optimum)
    return {first: lower for first, lower, _ in engine.parts(opener, NO_LIMIT, optimum)[1]}


def confirmed_bound(game, problem, opener, claimed):
    guesses = list(problem.guesses)
    parts = {}
    for number, secret in enumerate(problem.secrets):
        if secret != guesses[opener]:
            parts.setdefault(game.clue_for(guesses[opener], secret), []).append(number)
    seconds = one_of_each_pattern(guesses, [guesses[opener]])
    bound, nodes = len(problem.secrets), 0
    for part in parts.values():
        if len(part) <= 2:
            bound += 2 * len(part) - 1
            continue
        plain = problem._replace(secrets=problem.secrets.take(np.array(part)), symmetric=False)
        engine = Engine(*plain.arrays(), MEMORY, dominance=False)
        # The usual search keeps no record of the smallest parts, so they are solved outright.
        claim = claimed[part[0]] if len(part) > SMALL else IMPOSSIBLE
        bound += min(finding.lower for finding in engine.play(seconds, NO_LIMIT, claim))
        nodes += engine.nodes
    return bound, nodes


def rows(game):
    problem = Problem.from_board(Position.read(game, ()).board)
    if not problem.symmetric or game.mode != "normal":
        raise SystemExit("this needs a peg game in normal mode")
    optimum = unriddle.tree(game, strategy="optimal", threads=1).total
    engine, guesses = Engine(*problem.arrays(), MEMORY), list(problem.guesses)
    for opener in one_of_each_pattern(guesses):
        claimed, start = claims(engine, opener, optimum), time.process_time()
        bound, nodes = confirmed_bound(game, problem, opener, claimed)
        if bound < optimum:
            raise SystemExit(f"{guesses[opener]} has only {bound:,} of {optimum:,}")
        seconds = time.process_time() - start
        yield guesses[opener], f"{bound:,}", f"{optimum:,}", f"{nodes:,}", f"{seconds:.0f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", help="such as bagels")
    game = unriddle.game(parser.parse_args().game)
    table(("Opener", "Confirmed bound", "Best tree", "Nodes", "CPU seconds"), rows(game))


if __name__ == "__main__":
    main()
