"""Whole strategies that Python grows, where one guess wins several secrets."""

import unriddle
from unriddle.model import Position
from unriddle.strategies.solver import Solver


def test_a_bench_counts_the_games_as_they_are_played():
    game = unriddle.game("nerdle", length=5, commutative=True)
    played = [len(Solver().play(Position.start(game), (secret,)).moves) for secret in game.secrets]
    assert unriddle.bench(game, threads=1).total == sum(played)


def test_a_lower_bound_allows_for_a_class():
    game = unriddle.game("nerdle", length=5, commutative=True)
    tree = unriddle.tree(game, moves=[("1+7=8", "---GG")])
    assert tree.lower_bound == tree.total == tree.games == 2
