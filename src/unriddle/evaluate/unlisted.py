"""Decides whether a search's result also holds against legal guesses that it never tried.

Nerdle allows any true equation as a guess, but searches try only those that can be secrets. Their
figures may be called exact only if no other guess could do better.

A simple lower bound can show that. With three equally likely secrets, at best the next guess wins
for one and tells the other two apart, so they need (1 + 2 + 2) / 3 guesses on average. A guess that
is none of them wins nothing, and needs at least 2. A figure that meets such a bound holds against
any guess at all.

A `Forecast` holds those figures: the guesses expected to finish, and the chance of winning within
the guess limit. The bounds take the secrets to be equally likely.
"""

import numpy as np

from unriddle.evaluate.estimate import Parts
from unriddle.kernels.scoring import split_costs
from unriddle.model import Board, Codes, Forecast

# The floating-point error that a comparison forgives.
_TOLERANCE = 1e-9


def later_play_is_unbeatable(board: Board, guess: str, forecast: Forecast) -> bool:
    """Return whether no unlisted guess could improve on the play that was found after `guess`."""
    if board.guesses_left in (1, 2):
        return True  # Only a last guess can follow, and that should be a possible secret.
    # The bound is at most this guess and two more, and it supposes that no game is lost.
    if forecast.expected_guesses > 3 or _may_be_lost(board, forecast):
        return False
    game, secrets = board.game, board.listing.codes
    code = game.alphabet.encode(guess)
    # A part is the set of secrets that give the guess one clue.
    parts = Parts.among(game, secrets, None, code[None])
    clues = game.rule.score_many(code, secrets)
    # For each part: a bound on its further guesses. At best the next guess wins, by `hit_chance`,
    # or else the one after does. Parts of over two secrets get a tighter bound.
    bounds = np.where(parts.won, 0, 2 - parts.hit_chance)
    for index in np.flatnonzero(parts.needs_search):
        bounds[index] = _lower_bound(board, secrets[clues == parts.clue[index]])
    return bool(forecast.expected_guesses <= 1 + parts.mean_by_guess(bounds)[0] + _TOLERANCE)


def best_is_unbeatable(board: Board, best: Forecast) -> bool:
    """Return whether no unlisted guess could beat the best listed one, which has these figures."""
    if board.guesses_left == 1:
        return True  # A last guess should be a possible secret, and those are all listed.
    # The bound is at most 2, and it supposes that no game is lost.
    if best.expected_guesses > 2 or _may_be_lost(board, best):
        return False
    return best.expected_guesses <= _lower_bound(board, board.listing.codes) + _TOLERANCE


def _may_be_lost(board: Board, forecast: Forecast) -> bool:
    """Return whether a guess limit is still ahead, and the play risks passing it."""
    return forecast.win_chance < 1 and bool(board.guesses_left)


def _lower_bound(board: Board, secrets: Codes) -> float:
    """Return a lower bound on the mean guesses that these equally likely secrets need."""
    rule = board.game.rule
    classes = rule.class_numbers(secrets)
    if classes is not None:
        # One guess wins for a whole class of equal secrets, so at best for the largest.
        return 2 - int(np.bincount(classes).max()) / len(secrets)
    # This cost is the secrets less the distinct clues, so 0 means that every clue differs.
    one_tells_all_apart = split_costs(rule, secrets, secrets, "most-parts").min() == 0
    # If no secret tells the others apart, then guessing one saves a guess when it wins, but some
    # other secret takes a third. The mean is then at least 2, as it is for a guess that cannot win.
    return 2 - 1 / len(secrets) if one_tells_all_apart else 2
