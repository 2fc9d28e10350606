"""A review gives each guess of a played game its luck and the guesses that it lost."""

from collections import defaultdict
from functools import cache

import pytest
from support import TOY, cli

import unriddle
from unriddle import review

SMALL = unriddle.game("mastermind", length=3, colors=3)


def true_loss(game, moves, guess):
    """By trying every strategy."""
    guesses = list(game.guesses)

    def parts_left(guess, secrets):
        parts = defaultdict(list)
        for secret in secrets:
            if secret != guess:
                parts[game.clue_for(guess, secret)].append(secret)
        return parts.values()

    @cache
    def least(secrets):
        splits = (parts_left(each, secrets) for each in guesses)
        useful = [parts for parts in splits if all(len(part) < len(secrets) for part in parts)]
        return len(secrets) + min(sum(least(tuple(part)) for part in parts) for parts in useful)

    secrets = tuple(game.candidates(moves))
    played = len(secrets) + sum(least(tuple(part)) for part in parts_left(guess, secrets))
    return (played - least(secrets)) / len(secrets)


@pytest.mark.parametrize(
    "guesses", [["RRR", "ROO", "YOR"], ["ROY", "ROY", "OOO", "OYR"], ["RRO", "YYY", "RRR", "ROR"]]
)
def test_an_exact_loss_is_the_true_loss(guesses):
    found = review(SMALL, guesses)
    for row, turn in enumerate(found.turns):
        true = true_loss(SMALL, found.position.moves[:row], turn.guess)
        assert turn.exact
        assert turn.guesses_lost == pytest.approx(true, abs=1e-4)
    assert found.guesses_lost > 0


def test_a_guess_that_risks_the_limit_is_judged_without_it():
    game = unriddle.game("mastermind", length=3, colors=3, max_guesses=3)
    turn = review(game, ["RRR"], "ROY").turns[0]
    assert turn.exact
    assert turn.guesses_lost == pytest.approx(true_loss(SMALL, (), "RRR"), abs=1e-4)


def test_a_repeated_guess_loses_one_guess_and_has_no_luck():
    turn = review(TOY, ["do re mi", "do re mi"], "fa fa do").turns[1]
    assert (turn.guesses_lost, turn.luck, turn.before) == (1, None, turn.after)
    assert turn.ignored


def test_luck_is_a_percentile_that_averages_fifty():
    lucks = {secret: review(SMALL, ["RRO"], secret).turns[0].luck for secret in SMALL.secrets}
    assert sum(lucks.values()) / len(lucks) == pytest.approx(50, abs=0.1)
    assert lucks["RRO"] == max(lucks.values()) == round(100 * 26.5 / 27, 1)


def test_weights_count_in_luck_and_in_skill():
    game = unriddle.define_game("coin", symbols="ht", secrets={"h": 3, "t": 1})
    turn = review(game, ["t", "h"]).turns[0]
    assert (turn.engine_guess, turn.guesses_lost, turn.exact, turn.luck) == ("h", 0.5, True, 37.5)


def test_json_is_what_python_returns():
    found = cli("review", "wordle", "fuzzy", "crane", "--secret", "split", "--json").json
    assert found == review(unriddle.game("wordle"), ["fuzzy", "crane"], "split").as_dict()
    first, second = found["turns"]
    assert first["after"] == second["before"] < first["before"]
    assert first["guesses_lost"] > 0.2
    assert not first["exact"] and not found["won"]
    assert found["engine_game"][-1] == {"guess": "split", "clue": "GGGGG"}


def test_the_engine_loses_only_what_everyday_words_cost():
    for probes, most in (None, 0.1), ("everyday", 0):
        game = unriddle.game("wordle", probes=probes)
        moves = review(game, ["crane"], "moist").engine_game
        turns = review(game, [guess for guess, _ in moves]).turns
        assert max(turn.guesses_lost for turn in turns) <= most


def test_a_secret_that_no_list_has_is_still_reviewed():
    game = unriddle.game("wordle", answers={"crane": 5, "piano": 2})
    found = review(game, ["crane", "rcane"])
    assert "not among the answers" in found.notices[0]
    assert (found.turns[0].before, found.engine_game[-1].guess) == (3, "rcane")


def test_a_guess_may_have_a_letter_that_the_list_lacks():
    game = unriddle.game("wordle", answers=["crane", "piano"])
    assert review(game, ["fuzzy", "crane"]).turns[0].guesses_lost == 1


def test_a_huge_game_gets_estimates():
    found = review(unriddle.game("mastermind", length=8, colors=8), ["RRRRRRRR", "ROYGBPCM"])
    assert found.turns[0].before == 8**8
    assert found.turns[0].guesses_lost > 0.1
    assert not found.exact


@pytest.mark.parametrize(
    ("guesses", "secret", "cause"),
    [
        ([], "RRR", "at least one"),
        ("RRR", None, "list of codes"),
        (["RRR", "OOO"], "RRR", "guess 1 wins"),
        (["RRR"] * 201, "OOO", "200 moves"),
        (["RRR"], "RRP", "'P'"),
    ],
)
def test_bad_input(guesses, secret, cause):
    with pytest.raises(unriddle.UnriddleError, match=cause):
        review(SMALL, guesses, secret)
