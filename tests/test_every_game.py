"""One suite for every registered game, and for a user's own."""

import pickle
from itertools import islice

import pytest
from support import cli

import unriddle
from unriddle.analysis.bench import draw_secrets
from unriddle.games.registry import GAME_TYPES
from unriddle.model.position import Position, narrowed_spaces
from unriddle.search.solver import Solver, given_advice


@pytest.fixture(params=[*GAME_TYPES, "toy"])
def game(request, toy):
    return unriddle.game(request.param)


def opening(game, seed=1):
    guess, secret = draw_secrets(game, 2, seed)
    return [(guess, game.score(guess, secret))], secret


def test_narrowing_agrees_with_the_plain_rule(game):
    moves, secret = opening(game)
    candidates = set(game.candidates(moves))
    assert secret in candidates
    for code in [*draw_secrets(game, 300, 2), *islice(candidates, 100)]:
        assert (code in candidates) == (game.score(moves[0][0], code) == moves[0][1])


def test_auto_wins_with_legal_guesses_in_every_mode(game):
    for mode in game.rule.modes:
        variant = unriddle.game(game.name, mode=mode)
        for secret in draw_secrets(variant, 2, 3):
            moves = []
            while isinstance(step := unriddle.solve(variant, moves), unriddle.StillGuessing):
                assert variant.is_legal(step.guess, moves)
                moves.append((step.guess, variant.score(step.guess, secret)))
                assert len(moves) < 9
            assert step == unriddle.FoundSolution(secret)


def test_two_clues_for_one_guess_are_a_contradiction(game):
    [(guess, clue)], _ = opening(game)
    moves = [(guess, clue), (guess, game.score(guess, guess))]
    assert unriddle.solve(game, moves) == unriddle.NoSolution()
    assert not list(unriddle.rank(game, moves))


@pytest.mark.parametrize("strategy", ["auto", "entropy"])
def test_answers_depend_on_no_cache_thread_count_or_top(game, strategy):
    moves, _ = opening(game)
    answers = set()
    for threads, top in (1, 1), (2, 10), (5, 40):
        narrowed_spaces.cache_clear()
        given_advice.cache_clear()
        answers.add(unriddle.rank(game, moves, strategy, top=top, threads=threads).guess)
    assert len(answers) == 1


def test_the_table_describes_each_split(game):
    moves, _ = opening(game)
    candidates = list(game.candidates(moves))
    table = unriddle.rank(game, moves, top=3)
    assert table.remaining == len(candidates)
    for row in table:
        clues = [game.clue_for(row.guess, secret) for secret in candidates]
        assert row.worst == max(map(clues.count, set(clues)))
        assert row.could_win == (row.guess in candidates)
        assert 1 <= row.expected_left + 1e-9 <= row.worst + 1e-6


def test_a_game_is_rebuilt_from_its_options_and_from_a_pickle(game):
    assert unriddle.game(game.name, **game.options).identity == game.identity
    assert pickle.loads(pickle.dumps(game)).fingerprint == game.fingerprint


def test_clues_read_back_as_they_are_said(game):
    [(_, clue)], _ = opening(game)
    assert game.read_clue(str(clue)) == game.read_clue(game.rule.say(clue)) == clue


def test_the_commands_serve_it(game):
    [(guess, clue)], secret = opening(game)
    assert cli("score", game.name, guess, secret, "--json").json == {"clue": str(clue)}
    hint = cli("solve", game.name, f"{guess}:{clue}", "--json").json
    assert hint["guess"] == Solver().rank(Position.read(game, [(guess, clue)])).guess
    assert (
        cli("solve", game.name, "--secret", secret, "--json").json["moves"][-1]["guess"] == secret
    )
    result = cli("bench", game.name, "--sample", 3, "--seed", 1, "--json").json
    assert result["games"] == sum(result["distribution"].values()) == 3
    assert game.name in [row["name"] for row in cli("games", "--json").json["games"]]
