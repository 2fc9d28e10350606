"""A user's function may give chances, and the figures then agree with a plain search."""

import pickle
from pathlib import Path

import pytest
from plain_chance import best_play, entropy, normalized, parts_of, random_game
from support import cli

import unriddle
from unriddle.analysis.luck import luck_of_move
from unriddle.envs import TextEnv
from unriddle.evaluate import evaluate
from unriddle.games.from_file import find_game_type
from unriddle.model import Position

EXAMPLE = f"{Path(__file__).parents[2] / 'examples' / 'higher_or_lower.py'}:GAME"
NUMBERS = [str(number) for number in range(1, 41)]


def unsure_when_near(guess, secret):
    if abs(int(guess) - int(secret)) > 1:
        return "far"
    return {"near": 0.5, "far": 0.5, "never": 0}


@pytest.mark.parametrize("seed", range(8))
def test_the_candidates_follow_bayes_rule(seed):
    game, chances, weights = random_game(seed)
    moves = []
    for guess in "p0", "s1", "p0":
        moves.append((guess, str(game.score(guess, "s0", seed=len(moves)))))
        weights = normalized(parts_of(chances, guess, weights)[moves[-1][1]])
        table = unriddle.rank(game, moves)
        assert dict(zip(table.candidates, table.chances, strict=True)) == pytest.approx(
            weights, abs=1e-5
        )


@pytest.mark.parametrize("seed", range(4))
def test_the_tables_bits_are_the_mutual_information(seed):
    game, chances, weights = random_game(seed)

    def information(guess):
        parts = parts_of(chances, guess, weights).values()
        return entropy(weights) - sum(sum(part.values()) * entropy(part) for part in parts)

    table = unriddle.rank(game, strategy="entropy")
    assert [row.bits for row in table] == pytest.approx([information(row.guess) for row in table])
    assert table[0].bits == pytest.approx(max(map(information, game.guesses)))


@pytest.mark.parametrize("limit", [1, 2, 3])
@pytest.mark.parametrize("secrets", [2, 3, 4])
def test_what_is_called_exact_is_what_a_full_search_finds(secrets, limit):
    exact_figures = 0
    for seed in range(5):
        game, chances, weights = random_game(seed, secrets, max_guesses=limit)
        truth = best_play(chances, list(game.guesses), weights, limit)
        evaluation = evaluate(Position.start(game), list(game.guesses))
        for guess, (expected, win_chance, exact) in evaluation.forecasts.items():
            if exact:
                exact_figures += 1
                assert (1 - win_chance, expected) == pytest.approx(truth[guess])
        if evaluation.settled:
            best = evaluation.best
            assert (1 - best.win_chance, best.expected_guesses) == pytest.approx(
                min(truth.values())
            )
        assert evaluation.settled or (limit == 3 and secrets > 2)
    assert exact_figures or (limit, secrets) == (3, 4)


@pytest.mark.parametrize("seed", range(3))
def test_luck_is_fifty_on_average(seed):
    game, chances, weights = random_game(seed)
    start, mean = Position.start(game), 0
    for clue, part in parts_of(chances, "s0", weights).items():
        mean += sum(part.values()) * luck_of_move(start, Position.read(game, [("s0", clue)]))
    assert mean == pytest.approx(50, abs=0.1)


def test_the_example_is_advised_about_as_long_as_it_takes():
    game = find_game_type(EXAMPLE).game({})
    table = unriddle.rank(game, [("50", "Higher"), ("70", "lower")])
    assert 50 < int(table.guess) < 70 and table.remaining == 98
    result = unriddle.bench(game)
    assert result.mean == pytest.approx(unriddle.rank(game)[0].expected_guesses, rel=0.2)
    assert "matter of chance" in cli("tree", EXAMPLE, "--strategy", "optimal").err
    assert "one board" in cli("solve", EXAMPLE, "--boards", 2).err


def test_the_information_that_is_paid_adds_up_to_the_doubt_at_the_start():
    env, total = TextEnv(EXAMPLE, reward="information"), 0
    env.reset(seed=1)
    for guess in range(1, 101):
        _, reward, done, _ = env.step(str(guess))
        total += reward
        if done:
            break
    assert done and total == pytest.approx(entropy(dict.fromkeys(range(100), 1)))


def test_a_plain_value_is_a_certain_clue():
    game = unriddle.define_game("near", secrets=NUMBERS, clue=unsure_when_near)
    for each in game, pickle.loads(pickle.dumps(game)):
        assert {str(clue): chance for clue, chance in each.clue_chances("1", "9").items()} == {
            "far": 1
        }
        assert list(each.candidates([("5", "near")])) == ["4", "6"]
    assert [str(clue) for clue in game.rule.clue_choices("5")] == ["far", "near", "win"]


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ({"a": 0.5, "b": 0.4}, "add up to 0.9, not 1"),
        ({}, "add up to 0, not 1"),
        ({"a": 80, "b": 20}, "not a number from 0 to 1"),
        ({"a": -0.5, "b": 1.5}, "not a number from 0 to 1"),
        ({"a": float("nan")}, "not a number from 0 to 1"),
        ({"a": "1"}, "not a number from 0 to 1"),
        ({"a": [1]}, "not a number from 0 to 1"),
        ({"win": 1}, "kept for guessing the secret"),
        ({1: 0.5, "1": 0.5}, "written like another clue"),
        ({None: 1}, "not a string, a number or a tuple"),
    ],
)
def test_bad_chances_are_named(value, cause):
    game = unriddle.define_game("bad", secrets=NUMBERS, clue=lambda guess, secret: value)
    with pytest.raises(unriddle.UnriddleError, match=cause):
        unriddle.solve(game)


def test_chances_that_come_late_are_never_misread():
    def rarely_unsure(guess, secret):
        return {"a": 0.5, "b": 0.5} if (guess, secret) == ("3", "30") else "a"

    game = unriddle.define_game("late", secrets=NUMBERS, clue=rarely_unsure)
    with pytest.raises(unriddle.UnriddleError, match="must return a dict for every pair"):
        game.score("3", "30")
