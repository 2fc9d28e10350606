"""Regret: the guesses that a move is expected to cost, beyond those of the best play."""

from unriddle.evaluate import Effort, Loss, evaluate
from unriddle.model import Forecast, Position
from unriddle.util.cache import Memory, remembered
from unriddle.util.errors import check_number
from unriddle.util.limits import MAX_LISTED

EXACT_UP_TO = 30

_regrets: Memory[Loss] = remembered(40_000_000, lambda _: 0)


def regret_effort(exact_up_to: int) -> Effort:
    """Return the effort for judging many moves, with a search where so few secrets remain."""
    return Effort(
        search_up_to=check_number("exact_up_to", exact_up_to, 0, MAX_LISTED), in_bulk=True
    )


def regret(position: Position, guess: str | None, effort: Effort) -> Loss:
    """Return the loss of a move in a game with a guess limit.

    None stands for giving up, which counts as a loss does: one guess over the limit.
    """

    def judge() -> Loss:
        if guess is None:
            given_up = Forecast((position.guesses_left or 0) + 1, 0, exact=True)
            return evaluate(position, effort=effort).loss_of(given_up)
        return evaluate(position, [guess], effort).loss(guess)

    return _regrets((position.key, guess, effort), judge)
