"""Every word as an answer, where the limit of six is barely within reach."""

import unriddle
from unriddle.kernels.exact import IMPOSSIBLE, Engine, Problem
from unriddle.model import Board
from unriddle.strategies.optimal.checkpoint import Record
from unriddle.strategies.optimal.standings import Standings


def test_a_narrow_search_meets_the_limit_and_refutes_a_bad_opener_at_once(published):
    words = published["guesses"]
    position = Board(unriddle.game("wordle", answers=words, guesses=words))
    problem = Problem.from_board(position)
    engine = Engine(*problem.arrays(), 10**8)
    assert engine.play([problem.guess_index("tares")], 6)[0].lower == IMPOSSIBLE
    assert engine.nodes == 1
    plan = engine.plan(problem.guess_index("lants"), 6, width=2)
    total, worst = Standings(position, problem, engine, "lants", Record()).total_and_worst(plan)
    assert worst == 6
    assert 52_896 <= total < 53_100
