"""Luck: how kind a clue was, from 0 to 100. docs/methods.md gives the formula."""

import numpy as np

from unriddle.model import Position
from unriddle.search.likeliest import chances_of
from unriddle.search.parts import Part, split
from unriddle.util.draws import shuffled

_DEALS = 2000


def luck(before: Position, after: Position) -> float | None:
    """Return the chance of a clue that leaves more, and half that of one that leaves as many.

    It is None where the guess had only one possible outcome.
    """
    if len(before.boards) > 1:
        return _sampled_luck(before, after)
    game, (guess, clue) = before.game, after.board.moves[-1]
    found = split(before.board, guess)
    if len(found.parts) <= 1 and not found.sampled:
        return None

    def left(part: Part) -> int:
        return 0 if game.wins(part.clue) else part.size

    # A clue that a sample missed is rarer than all that it met.
    got = next((left(part) for part in found.parts if part.clue == clue), 0)
    worse = sum(part.chance for part in found.parts if left(part) > got)
    equal = sum(part.chance for part in found.parts if left(part) == got)
    return round(100 * (worse + equal / 2), 1)


def _sampled_luck(before: Position, after: Position) -> float | None:
    """Return the luck on several boards, where clues leave a guess and some bits for each."""
    rule, move = before.game.rule, after.moves[-1]
    guess, dealt, got = before.game.alphabet.encode(move.guess), np.zeros(_DEALS), 0.0
    for at, left in before.listings.items():
        numbers = rule.numbers(guess, left.codes)
        clues, parts, sizes = np.unique(numbers, return_inverse=True, return_counts=True)
        costs = np.where(clues == rule.number(rule.win), 0, 1 + np.log2(sizes))
        steps = (shuffled(_DEALS, before.seed + at) + 0.5) / _DEALS
        dealt += costs[parts[chances_of(left).cumsum().searchsorted(steps)]]
        if clue := move.clues[at]:
            got += costs[clues == rule.number(clue)].sum()
    differences = (dealt - got).round(9)
    if not differences.any():
        return None
    return round(100 * float(np.mean(differences > 0) + np.mean(differences == 0) / 2), 1)
