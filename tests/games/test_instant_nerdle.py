"""Instant Nerdle: solving from its one row, and the rows that it gives."""

import numpy as np
import pytest
from support import cli

import unriddle
from unriddle.playing.play import Play
from unriddle.util.errors import IllegalGuess

ROW = ("*473=-91", "YYYGYYYY")


@pytest.mark.parametrize(
    ("row", "clue", "secret"), [(*ROW, "19-3*4=7"), ("14=+678/", "YYYYYGYY", "6+14/7=8")]
)
def test_one_row_gives_the_secret(row, clue, secret):
    game = unriddle.game("instant-nerdle", length=8)
    assert list(game.candidates([(row, clue)])) == [secret]
    solved = cli("solve", "instant-nerdle", f"{row}:{clue}")
    assert f"The equation is {secret}." in solved.out and not solved.err


@pytest.mark.slow
def test_every_secret_has_a_row():
    game = unriddle.game("instant-nerdle")
    secrets = game.secrets.to_listing()
    rows = game.alphabet.encode_all([game.given_guess(secret, 0, 0) for secret in secrets], 8)
    assert len(rows) == 17_723
    assert (np.sort(rows) == np.sort(secrets.codes)).all()
    assert ((rows == secrets.codes).sum(axis=1) == 1).all()


@pytest.mark.parametrize("commutative", [False, True])
def test_a_given_row_has_one_green_and_leaves_a_sure_win(commutative):
    game = unriddle.game("instant-nerdle", commutative=commutative)
    secrets = ["11+11=22", "1+2+9=12", *map(game.alphabet.decode, game.secrets.sample(150, 1))]
    for seed, secret in enumerate(secrets):
        row = game.given_guess(secret, 0, seed)
        clue = game.score(row, secret)
        assert sorted(str(clue)) == sorted("GYYYYYYY")
        fitting = set(game.candidates([(row, clue)]))
        assert secret in fitting and fitting <= set(game.rule.secrets_won_by(secret))
    assert len({game.given_guess("19-3*4=7", 0, seed) for seed in range(10)}) > 5


def test_one_true_equation_follows_the_row():
    play = Play.start(unriddle.game("instant-nerdle"), "seed-1")
    [secret] = play.host.secrets
    assert play.position.guesses_left == 1
    with pytest.raises(IllegalGuess, match="is not true"):
        play.guess("10+20=31")
    with pytest.raises(IllegalGuess, match="only a number after"):
        play.guess("2*6=10+2")
    assert play.guess(secret).status == "won" and play.guess("10+20=30").status == "lost"
    assert "is not true" in cli("solve", "instant-nerdle", ":".join(ROW), "19-3*4=8:GGGGGGG-").err


def test_without_its_row_it_says_what_it_needs():
    result = cli("solve", "instant-nerdle")
    assert result.status == 2 and "needs its given row with the colours" in result.err
    out = cli("assist", "instant-nerdle", typed=" ".join(ROW) + "\nquit\n").out
    assert out.index("needs its given row") < out.index("The equation is 19-3*4=7.")
