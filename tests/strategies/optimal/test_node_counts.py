"""The exact search's node counts on one thread, which show that a speed-up changed nothing else.

A count may change, in a commit that says why.
"""

import pytest
from support import cli

# The arguments of `unriddle tree`, the first guess, the optimal total and the node count.
PROOFS = [
    ("mastermind", "RROY", 5625, 1755),
    ("mastermind --mode strict", "RROY", 5660, 1961),
    ("mastermind --objective worst", "RROY", 5626, 2097),
    ("mastermind --length 5 --colors 4", "RROOY", 3954, 2895),
    ("mastermind --length 7 --colors 2", "RRRROOO", 496, 501),
    ("bulls-and-cows --length 3 --repeats none", "012", 3575, 6377),
    ("nerdle --length 6", "4*7=28", 544, 62),
    ("nerdle --length 6 --mode hard", "4*7=28", 544, 62),
    ("wordle crane:--Y-G --edition 1", "bails", 433, 171),
    ("wordle crane:--Y-G --mode hard --edition 1", "gable", 467, 301),
    ("wordle crane:--Y-G --mode strict --edition 1", "gable", 467, 282),
]


@pytest.mark.parametrize(("arguments", "first", "total", "nodes"), PROOFS)
def test_the_search_plays_the_same_nodes(arguments, first, total, nodes):
    tree = cli("tree", *arguments.split(), "--strategy", "optimal", "--threads", 1, "--json").json
    assert (tree["first"], tree["total"], tree["nodes"]) == (first, total, nodes)
