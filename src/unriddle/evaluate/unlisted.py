"""What a search of the listed guesses proves, in a game that also allows others, as Nerdle does.

No guess wins more than the likeliest secret, and a guess that is no candidate wins nothing. So a
figure that meets the bound which follows from those two facts holds against any guess at all.
"""

import numpy as np

from unriddle.evaluate.estimate import Parts
from unriddle.kernels.scoring import split_costs
from unriddle.model import Board, Codes, Forecast

_ROUNDING = 1e-9


def later_play_is_unbeatable(board: Board, guess: str, forecast: Forecast) -> bool:
    """Return whether no unlisted guess could improve on the play that was found after this one."""
    if board.guesses_left in (1, 2):
        return True
    if forecast.expected_guesses > 3 or (forecast.win_chance < 1 and board.guesses_left):
        return False
    game, secrets = board.game, board.listing.codes
    code = game.alphabet.encode(guess)
    parts, clues = Parts.among(game, secrets, None, code[None]), game.rule.numbers(code, secrets)
    least = np.where(parts.won, 0, 2 - parts.likeliest)
    for at in np.flatnonzero((parts.size > 2) & ~parts.won):
        least[at] = _least_guesses(board, secrets[clues == parts.clue[at]])
    return bool(forecast.expected_guesses <= 1 + parts.summed(least)[0] + _ROUNDING)


def best_is_unbeatable(board: Board, best: Forecast) -> bool:
    """Return whether no unlisted guess could beat the best listed one."""
    if board.guesses_left == 1:
        return True
    if best.expected_guesses > 2 or (best.win_chance < 1 and board.guesses_left):
        return False
    return best.expected_guesses <= _least_guesses(board, board.listing.codes) + _ROUNDING


def _least_guesses(board: Board, secrets: Codes) -> float:
    """Return a lower bound on the mean guesses that these equally likely secrets need."""
    rule = board.game.rule
    if (classes := rule.classes(secrets)) is not None:
        return 2 - int(np.bincount(classes).max()) / len(secrets)
    one_tells_all = split_costs(rule, secrets, secrets, "most-parts").min() == 0
    return 2 - 1 / len(secrets) if one_tells_all else 2
