"""Luck: how helpful a guess's clue was, beside the other clues that the guess could have earned.

Luck is a percentile, from 0 to 100. Suppose that a guess could have earned a clue that leaves more
secrets with chance 0.6, and one that leaves just as many with chance 0.2. Ties count half, so its
luck is 70. In general:

    luck = 100 × (chance of a worse clue + ½ × chance of an equally good clue)

Every guess therefore has an expected luck of 50, however skilful it is. A review of a game gives
the luck of each turn.
"""

import math

import numpy as np

from unriddle.model import Position
from unriddle.search.likeliest import chances_of, entropy_of
from unriddle.search.parts import Part, split
from unriddle.util.seeded_random import random_permutation

# In a game such as Quordle, each guess is scored on several boards, each with its own secret. Its
# clues are then compared with those of this many simulated sets of secrets.
_SAMPLE_SIZE = 2000
# Costs are compared to this many decimals, so that rounding errors do not break ties.
_COST_DECIMALS = 9
# So are numbers of secrets that come from their weights, which have fewer digits.
_SIZE_DECIMALS = 5


def luck_of_move(before: Position, after: Position) -> float | None:
    """Return the luck of the move that led from `before` to `after`, to one decimal.

    Return None if luck had no part, because the guess had only one possible outcome.
    """
    if len(before.boards) > 1:
        return _luck_on_several_boards(before, after)
    return _luck_on_one_board(before, after)


def _luck_on_one_board(before: Position, after: Position) -> float | None:
    """Return the luck on one board, where a clue is worse if it leaves more secrets."""
    game = before.game
    if game.adversary:
        return None
    guess, clue = after.board.moves[-1]
    # Each part holds the secrets that would give the guess the same clue.
    partition = split(before.board, guess)
    if len(partition.parts) <= 1 and not partition.sampled:
        return None

    def secrets_left(part: Part) -> float:
        if game.is_win(part.clue):
            return 0
        if not game.rule.by_chance:
            return part.size
        # Such a clue may rule nothing out, so count the equally likely secrets that would leave as
        # much doubt.
        bits = entropy_of(before.board.after(guess, part.clue).listing)
        return round(math.exp2(bits), _SIZE_DECIMALS)

    # In a huge game the parts come from a sample. A clue that it missed is rarer than all the rest.
    left = {part.clue: secrets_left(part) for part in partition.parts}
    actual = left.get(clue, 0)
    chance_worse = sum(part.chance for part in partition.parts if left[part.clue] > actual)
    chance_equal = sum(part.chance for part in partition.parts if left[part.clue] == actual)
    return round(100 * (chance_worse + chance_equal / 2), 1)


def _luck_on_several_boards(before: Position, after: Position) -> float | None:
    """Estimate the luck on several boards, where a set of clues is worse if it costs more.

    A clue that wins its board costs 0. One that leaves n secrets costs 1 + log2(n): the guess that
    must still be spent on that board, and the bits that are still unknown. The boards' costs add.
    """
    rule = before.game.rule
    move = after.moves[-1]
    guess = before.game.alphabet.encode(move.guess)
    sampled_costs = np.zeros(_SAMPLE_SIZE)
    actual_cost = 0.0
    # `listings` has the secrets that still fit each board that is not yet won.
    for index, candidates in before.listings.items():
        clue_numbers = rule.score_many(guess, candidates.codes)
        clues, part_of_candidate, part_sizes = np.unique(
            clue_numbers, return_inverse=True, return_counts=True
        )
        part_costs = np.where(clues == rule.encode_clue(rule.win), 0, 1 + np.log2(part_sizes))

        # Latin hypercube sampling: evenly spaced quantiles, shuffled differently for each board.
        quantiles = (random_permutation(_SAMPLE_SIZE, before.seed + index) + 0.5) / _SAMPLE_SIZE
        sampled_secrets = chances_of(candidates).cumsum().searchsorted(quantiles)
        sampled_costs += part_costs[part_of_candidate[sampled_secrets]]

        if clue := move.clues[index]:
            actual_cost += part_costs[clues == rule.encode_clue(clue)].sum()

    differences = (sampled_costs - actual_cost).round(_COST_DECIMALS)
    if not differences.any():
        return None
    chance_worse = np.mean(differences > 0)
    chance_equal = np.mean(differences == 0)
    return round(100 * float(chance_worse + chance_equal / 2), 1)
