"""Ranks first guesses for games with several boards, such as Quordle.

Later guesses are compared by simulating games. Good openers differ by less than such simulations
can tell, so they are ranked by a formula instead.

With many boards, each guess that wins one board also gives clues on all the others. What counts
then is that every guess should win, so the best opener is the likeliest to leave some board that
the next guess wins.

The *candidates* are the possible secrets, and the *probes* are the other guesses. Only everyday
words are ranked. A secret's *weight* is how likely it is. With few boards, the formula is the
heuristic cost that also shortlists later guesses.
"""

import numpy as np
from numpy.typing import NDArray

from unriddle.kernels.scoring import split_costs
from unriddle.model import Codes
from unriddle.search.boards.context import MANY_BOARDS, MultiBoardContext
from unriddle.search.word_tiers import WordTier

# With many boards, this many guesses are ranked. They are those with the most different clues.
_RANKED_OPENERS = 800
# Finding those may score this many pairs of a guess and a secret, or fewer with a slow clue rule. A
# larger game ranks the usual shortlist instead.
_MAX_PAIRS = 80_000_000


def promising_openers(context: MultiBoardContext) -> tuple[Codes, NDArray[np.float64]]:
    """Return promising openers, and a cost for each that is roughly in guesses.

    They are not sorted by it. Lower is better, and only the differences between costs matter.
    """
    openers, boards = context.shortlist, context.open_boards
    # Before the first guess all boards are alike, so `boards` has one list of secrets for them all.
    if context.board_count <= MANY_BOARDS:
        return openers, context.heuristic_costs(openers)
    candidates = context.at_least(context.candidates, WordTier.EVERYDAY)
    probes = context.at_least(context.probes, WordTier.EVERYDAY)
    pool = np.concatenate([candidates.codes, probes.codes])
    if len(pool) * len(boards.secrets) * boards.rule.scoring_cost <= _MAX_PAIRS:
        costs = split_costs(boards.rule, pool, boards.secrets, "most-parts")
        openers = pool[costs.argsort(kind="stable")[:_RANKED_OPENERS]]
    # Rounding keeps floating-point noise from deciding ties.
    return openers, np.array([round(_expected_waste(context, guess), 9) for guess in openers])


def _expected_waste(context: MultiBoardContext, opener: Codes) -> float:
    """Return the chance that the second guess misses, less the opener's expected wins.

    The second guess is the likeliest secret on whichever board then offers the best chance. The
    boards are taken to be independent.
    """
    boards = context.open_boards
    rule, weights = boards.rule, boards.weights
    # A part is the set of secrets that give the opener one clue.
    clues, part_of_secret = np.unique(rule.score_many(opener, boards.secrets), return_inverse=True)
    part_weights = np.bincount(part_of_secret, weights)
    heaviest = np.zeros(len(clues))
    np.maximum.at(heaviest, part_of_secret, weights)
    won = clues == rule.encode_clue(rule.win)
    part_chances = part_weights / part_weights.sum()
    # A board that is already won offers the second guess nothing, so there it is sure to miss.
    miss_chances = np.where(won, 1, 1 - heaviest / part_weights)

    # The mean of the least miss chance over the boards is a sum over its possible values, in
    # ascending order: each rise in value, times the chance that no board offers a lower one.
    order = miss_chances.argsort()
    none_lower = part_chances[order][::-1].cumsum()[::-1] ** context.board_count
    second_guess_misses = np.diff(miss_chances[order], prepend=0) @ none_lower
    return float(second_guess_misses - context.board_count * part_chances[won].sum())
