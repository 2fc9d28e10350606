"""Regret: the guesses that a move is expected to cost, beyond those of the best play.

If a game takes 4.9 more guesses on average after your guess, and 4.3 after the best one, then your
guess has a regret of 0.6, whatever clue it happens to earn. The environments for agents can pay it
as a negative reward, and the `grade` command averages it. Both judge very many moves, so this
module asks `unriddle.evaluate` for quick figures, and caches them.
"""

from unriddle.evaluate import Effort, Loss, evaluate
from unriddle.model import Forecast, Position
from unriddle.util.cache import Cache, sized_cache
from unriddle.util.errors import check_number
from unriddle.util.limits import MAX_LISTED

# By default, regret is found by an exact search where at most this many secrets remain.
DEFAULT_EXACT_UP_TO = 30

_CACHE_BYTES = 40_000_000
# A `Loss` is tiny, so it adds nothing to the fixed size that the cache counts for each entry.
_regret_cache: Cache[Loss] = sized_cache(_CACHE_BYTES, lambda _: 0)


def regret_effort(exact_up_to: int) -> Effort:
    """Return the evaluator's settings for judging many moves of one game.

    With them, `evaluate` finds the best play by search where at most `exact_up_to` secrets remain.
    It also searches some other positions, such as all those of a small game, and estimates the
    rest. `in_bulk` tells it that one table of all the game's clues is worth building.
    """
    exact_up_to = check_number("exact_up_to", exact_up_to, 0, MAX_LISTED)
    return Effort(search_up_to=exact_up_to, in_bulk=True)


def regret(position: Position, guess: str | None, effort: Effort) -> Loss:
    """Return how far a move falls short of the best play, in a game with a guess limit.

    The result holds the regret in guesses, the chance of winning that is lost, and whether both are
    proved. A `guess` of None means giving up. Like any lost game, that counts as taking one guess
    more than the limit.
    """

    def compute() -> Loss:
        if guess is not None:
            return evaluate(position, [guess], effort).loss(guess)
        guesses_left = position.guesses_left or 0
        giving_up = Forecast(expected_guesses=guesses_left + 1, win_chance=0, exact=True)
        return evaluate(position, effort=effort).loss_of(giving_up)

    return _regret_cache((position.cache_key, guess, effort), compute)
