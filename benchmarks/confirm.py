"""Confirm the optimum of a peg game, with the search's symmetry and dominance switched off.

The optimum is the least total of guesses over all secrets. An opener splits the secrets into parts,
one for each clue, and the usual search claims a lower bound on the total of each part. A search
without its two shortcuts must then reach every claim. Only the first two guesses are thinned, by
renamings that are written out here.
"""

import argparse
import time
from itertools import permutations

import numpy as np
from harness import table

import unriddle
from unriddle.kernels.exact import IMPOSSIBLE, NO_LIMIT, Engine, Problem
from unriddle.model import Position

MEMORY_BYTES = 2_000_000_000
# The usual search keeps no record of parts up to this size, so they are solved outright.
MAX_UNRECORDED_PART = 5


def canonical_form(codes):
    """Return a key that is shared by all series of guesses that are mirror images.

    Two series are mirror images if moving pegs and renaming symbols makes one the other. So RROY
    and GBPP both give (0, 0, 1, 2).
    """

    def renamed(order):
        names = {}
        return [names.setdefault(code[place], len(names)) for code in codes for place in order]

    return tuple(min(map(renamed, permutations(range(len(codes[0]))))))


def representatives(guesses, before=()):
    """Return the index of one guess from each set of mirror images, after the guesses `before`."""
    firsts = {}
    for index, guess in enumerate(guesses):
        firsts.setdefault(canonical_form((*before, guess)), index)
    return list(firsts.values())


def claimed_bounds(engine, opener, optimum):
    """Return the usual search's bound for each part that needs one, by the part's first secret."""
    engine.play([opener], NO_LIMIT, optimum)
    return {first: lower for first, lower, _ in engine.parts(opener, NO_LIMIT, optimum)[1]}


def confirmed_bound(game, problem, opener, claimed):
    """Return the lower bound that the plain search proves for an opener, and its nodes."""
    guesses = list(problem.guesses)
    parts = {}
    for index, secret in enumerate(problem.secrets):
        if secret != guesses[opener]:
            parts.setdefault(game.clue_for(guesses[opener], secret), []).append(index)
    second_guesses = representatives(guesses, [guesses[opener]])
    # Every secret pays for the opener.
    bound, nodes = len(problem.secrets), 0
    for part in parts.values():
        if len(part) <= 2:
            # One secret is found by the next guess, and any other by the one after.
            bound += 2 * len(part) - 1
            continue
        plain = problem._replace(secrets=problem.secrets.take(np.array(part)), symmetric=False)
        engine = Engine(*plain.arrays(), MEMORY_BYTES, dominance=False)
        claim = claimed[part[0]] if len(part) > MAX_UNRECORDED_PART else IMPOSSIBLE
        bound += min(bounds.lower for bounds in engine.play(second_guesses, NO_LIMIT, claim))
        nodes += engine.nodes
    return bound, nodes


def rows(game):
    """Yield a row for each distinct opener. Exit if one cannot be shown to reach the optimum."""
    problem = Problem.from_board(Position.read(game, ()).board)
    if not problem.symmetric or game.mode != "normal":
        raise SystemExit("this needs a peg game in normal mode")
    optimum = unriddle.tree(game, strategy="optimal", threads=1).total
    engine, guesses = Engine(*problem.arrays(), MEMORY_BYTES), list(problem.guesses)
    for opener in representatives(guesses):
        claimed, start = claimed_bounds(engine, opener, optimum), time.process_time()
        bound, nodes = confirmed_bound(game, problem, opener, claimed)
        if bound < optimum:
            raise SystemExit(f"{guesses[opener]} has only {bound:,} of {optimum:,}")
        seconds = time.process_time() - start
        yield guesses[opener], f"{bound:,}", f"{optimum:,}", f"{nodes:,}", f"{seconds:.0f}"


def main():
    """Confirm the game that the command line names."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", help="such as bagels")
    game = unriddle.game(parser.parse_args().game)
    table(("Opener", "Confirmed bound", "Best tree", "Nodes", "CPU seconds"), rows(game))


if __name__ == "__main__":
    main()
