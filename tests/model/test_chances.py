"""A rule may give the chance of a clue, and the candidates are then weighted by it."""

import numpy as np
import pytest

import unriddle
from unriddle.model import Move


def test_a_clue_that_may_be_a_lie_weights_the_candidates(monkeypatch):
    game = unriddle.define_game("pets", secrets=["cat", "cot", "dog"])
    move, honest = Move("cat", game.score("cat", "cot")), game.rule.chances
    assert list(game.secrets.narrow(game.rule, move)) == ["cot"]

    def lying(move, secrets):
        won = (secrets == game.alphabet.encode(move.guess)).all(axis=1)
        return np.where(won, 0, np.where(honest(move, secrets), 0.75, 0.25))

    monkeypatch.setattr(game.rule, "chances", lying)
    left = game.secrets.narrow(game.rule, move).to_listing()
    assert list(left) == ["cot", "dog"]
    assert left.weights / left.weights.sum() == pytest.approx([0.75, 0.25], abs=1e-4)
