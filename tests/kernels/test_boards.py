"""The kernels for several boards, each beside a plain version."""

import math
from collections import defaultdict
from dataclasses import replace
from functools import cache
from itertools import product

import numpy as np
import plain
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from unriddle.kernels import _boards
from unriddle.kernels.boards import OpenBoards
from unriddle.search.boards.context import HEURISTIC_COEFFICIENTS


@st.composite
def tables(draw, most):
    """A game, its boards as lists of secrets, their weights, some probes, and the kernel's view."""
    game = replace(draw(plain.small_games()), mode="normal")
    secrets = list(game.secrets)[:9]
    assume(len(secrets) > 3)
    weights = {secret: draw(st.sampled_from([1, 1, 2, 7])) for secret in secrets}
    lists = st.lists(st.sampled_from(secrets), min_size=1, max_size=most, unique=True)
    boards = draw(st.lists(lists, min_size=1, max_size=3))
    probes = [guess for guess in game.guesses if guess not in secrets][:6]
    places = [np.array(list(map(secrets.index, board)), np.int32) for board in boards]
    given = codes(game, secrets), np.array([*weights.values()], float), places
    kernel = OpenBoards(game.rule, *given, np.arange(len(boards), dtype=np.int32))
    return game, boards, weights, probes, kernel


def codes(game, texts):
    return game.alphabet.encode_all(texts, game.length)


def rough_log(x):
    fraction, exponent = math.frexp(x)
    rest = 2 * fraction - 1
    return exponent - 1 + rest + 0.3466 * rest * (1 - rest)


def judged(game, boards, weights, guess):
    cost = stall = 1
    for board in boards:
        parts = defaultdict(list)
        for secret in board:
            parts[game.clue_for(guess, secret)].append(
                weights[secret] / sum(map(weights.get, board))
            )
        bits = -sum(sum(part) * rough_log(sum(part)) for part in parts.values())
        won = sum(parts.pop(game.rule.win, ()))
        miss = sum(sum(part) - max(part) for part in parts.values())
        cost += HEURISTIC_COEFFICIENTS.miss * miss - HEURISTIC_COEFFICIENTS.bit * bits - won
        stall *= miss + won
    return cost + HEURISTIC_COEFFICIENTS.stall * stall


def played(game, boards, weights, probes, hidden, guess):
    turns = luck = 0
    while True:
        for board, secret in zip(boards, hidden, strict=True):
            chance = weights[guess] / sum(map(weights.get, board)) if guess in board else 0
            luck += (guess == secret) - chance
        boards = [
            [each for each in board if game.clue_for(guess, each) == game.clue_for(guess, secret)]
            for board, secret in zip(boards, hidden, strict=True)
            if secret != guess
        ]
        hidden, turns = [secret for secret in hidden if secret != guess], turns + 1
        if all(len(board) == 1 for board in boards):
            return turns + len(boards), luck
        tried = [secret for board in boards for secret in board[: _boards.CANDIDATES_TRIED]]
        tried += probes * (min(map(len, boards)) > 2)
        costs = [judged(game, boards, weights, each) for each in tried]
        guess = next(g for g, cost in zip(tried, costs, strict=True) if cost < min(costs) + 1e-9)
        guess = next((board[0] for board in boards if len(board) == 1), guess)


@given(tables(most=9))
def test_a_judgement_matches_its_definition(table):
    game, boards, weights, probes, kernel = table
    guesses = [*weights, *probes]
    expected = [judged(game, boards, weights, guess) for guess in guesses]
    assert kernel.guess_costs(
        codes(game, guesses), HEURISTIC_COEFFICIENTS
    ).tolist() == pytest.approx(expected)


@given(tables(most=9), st.data())
def test_playouts_match_the_plain_player(table, data):
    game, boards, weights, probes, kernel = table
    deals = [[data.draw(st.integers(0, len(board) - 1)) for board in boards] for _ in range(3)]
    guesses = [boards[0][0], *probes[:1]]
    given = codes(game, guesses), codes(game, probes), np.array(deals, np.int32)
    turns, luck = kernel.play_out(*given, HEURISTIC_COEFFICIENTS, 10**9)
    for row, deal in enumerate(deals):
        hidden = [board[at] for board, at in zip(boards, deal, strict=True)]
        for column, guess in enumerate(guesses):
            expected = played(game, boards, weights, probes, hidden, guess)
            assert (turns[row, column], luck[row, column]) == pytest.approx(expected)


@given(tables(most=3), st.integers(0, 2))
def test_the_endgame_matches_trying_every_guess(table, spare):
    game, boards, weights, probes, kernel = table
    deals = [deal for deal in product(*boards) if len(set(deal)) == len(deal)]
    assume(deals)
    guesses, left = [*weights, *probes], len(boards) + spare
    mass = {deal: math.prod(map(weights.get, deal)) for deal in deals}

    @cache
    def best(part, unwon, left):
        whole = sum(map(mass.get, part))
        if not unwon or not left:
            return (whole, whole) if unwon else (0, 0)
        return min(after(part, unwon, left, guess) for guess in guesses)

    def after(part, unwon, left, guess):
        parts = defaultdict(list)
        for deal in part:
            parts[tuple(game.clue_for(guess, deal[board]) for board in unwon)].append(deal)
        tolls = [
            best(tuple(rest), tuple(b for b in unwon if rest[0][b] != guess), left - 1)
            for rest in parts.values()
        ]
        return sum(t[0] for t in tolls), sum(map(mass.get, part)) + sum(t[1] for t in tolls)

    expected = [after(deals, range(len(boards)), left, guess) for guess in guesses]
    numbered = np.array([[guesses.index(secret) for secret in deal] for deal in deals], np.uint8)
    asked = np.arange(len(guesses), dtype=np.int32)
    given = codes(game, probes), numbered, np.array([*mass.values()], np.int64), asked
    each = kernel.solve_endgame(*given, guesses_left=left, best_only=False, work=10**9)
    assert list(map(tuple, each.tolist())) == expected
    beating = kernel.solve_endgame(*given, guesses_left=left, best_only=True, work=10**9)
    assert np.flatnonzero(beating[:, 0] >= 0)[-1] == expected.index(min(expected))
    assert not len(kernel.solve_endgame(*given, guesses_left=left, best_only=False, work=0))
