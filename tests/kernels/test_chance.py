"""The loops for clues by chance agree with plain Python."""

import numpy as np
import pytest
from plain_chance import FAMILY, entropy, fibble_chances, normalized, parts_of, random_game

import unriddle
from unriddle.kernels import _chance
from unriddle.kernels.chance import ROWS_PER_BIT, prospects, split_figures

AFTER_MISS = np.array([[1 + row**1.5 / 50, row / 40] for row in range(20)])


@pytest.fixture(params=[*range(6), "fibble"])
def case(request):
    """A game, its function of chances, and the chance of each of its secrets."""
    if request.param != "fibble":
        return random_game(request.param, secrets=3 + 14 * request.param)
    game = unriddle.game("fibble", answers=FAMILY, guesses=["speed", "geese", "fhkmp"])
    return game, fibble_chances, normalized(dict.fromkeys(FAMILY, 1))


def arrays(game):
    secrets = game.secrets.to_listing()
    return game.rule, game.guesses.to_listing().codes, secrets.codes, secrets.weights


def test_split_figures(case):
    game, chances, weights = case
    for guess, *figures in zip(game.guesses, *split_figures(*arrays(game)), strict=True):
        parts = parts_of(chances, guess, weights).values()
        assert figures == pytest.approx(
            [
                max(map(len, parts)),
                sum(sum(part.values()) * len(part) for part in parts),
                sum(sum(part.values()) * entropy(part) for part in parts),
                len(parts),
            ]
        )


@pytest.mark.parametrize("safe_size", [1, 4])
def test_prospects(case, safe_size):
    game, chances, weights = case
    found = prospects(*arrays(game), AFTER_MISS, safe_size)
    for guess, *figures in zip(game.guesses, *found, strict=True):
        further = lost = unclear = 0
        for clue, part in parts_of(chances, guess, weights).items():
            if clue == "win":
                continue
            others = dict(sorted(part.items(), key=lambda item: item[1])[:-1])
            row = entropy(others) * ROWS_PER_BIT
            guesses, risk = (np.interp(row, range(20), column) for column in AFTER_MISS.T)
            further += sum(part.values()) + sum(others.values()) * guesses
            lost += sum(others.values()) * risk if len(part) > safe_size else 0
            unclear += sum(part.values()) if len(part) > 2 else 0
        assert figures == pytest.approx([further, lost, unclear])


def test_a_channel_that_lacks_a_clue_is_refused():
    _, guesses, secrets, _ = arrays(unriddle.game("fibble", answers=FAMILY))
    channel = np.zeros((2, 1), np.uint32), np.ones((2, 1)), np.zeros((2, 1))
    with pytest.raises(ValueError, match="not in the channel"):
        _chance.split_figures((1, None), guesses, secrets, np.ones(len(secrets)), channel)
