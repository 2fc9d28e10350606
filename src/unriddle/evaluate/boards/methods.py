"""Chooses how to value guesses while several boards are still to be won, as in Quordle.

In order of accuracy, the methods are counting (when every secret is known), an exact search of the
endgame, and simulated games. A guess's figures are the guesses expected to win every board, and
the chance of doing so within the limit. A lost game counts as one guess more than the limit.
"""

from collections.abc import Iterator

from unriddle.evaluate.boards.endgame import Endgame
from unriddle.evaluate.boards.playouts import Playouts
from unriddle.evaluate.method import Comparison, Method
from unriddle.model import Forecast, Position
from unriddle.search.boards.context import MultiBoardContext


def for_several_boards(position: Position) -> Iterator[Method]:
    """Yield the methods for a position with two open boards or more, the most accurate first.

    An *open* board is one not yet won. The caller takes the first method that does not give up.
    """
    context = MultiBoardContext(position)
    for method in _suitable_methods(context):
        # `hopeless` means that the guesses left are too few to win every board. With none left, the
        # player has chosen to go on, and is told the real length of the game.
        if context.hopeless and position.guesses_left:
            yield _CertainLoss(context, method)
        else:
            yield method


def _suitable_methods(context: MultiBoardContext) -> Iterator[Method]:
    """Yield the methods that can take the position. The last can take any."""
    # `remaining` counts the candidates of all the open boards, and each board has at least one.
    if context.position.remaining.size == context.board_count:
        yield _AllKnown(context)
    if endgame := Endgame.if_small_enough(context):
        yield endgame
    yield Playouts(context)


class _AllKnown(Method):
    """Counts the guesses that are needed when every board has only one possible secret."""

    name = "counting"

    def __init__(self, context: MultiBoardContext) -> None:
        self._context = context

    def compare(self, *, with_runners_up: bool) -> Comparison:
        secrets = self._context.position.certain_guesses.values()
        return Comparison({guess: self.forecast(guess) for guess in secrets}, settled=True)

    def forecast(self, guess: str) -> Forecast:
        """Count one guess for each secret, and one more if this guess wins no board."""
        context, rule = self._context, self._context.game.rule
        # One guess may win for several secrets, as 1+2=3 does for 2+1=3 in commutative Nerdle. The
        # first of them in sorted order stands for them all.
        to_play = {
            min(rule.secrets_won_by(code))
            for code in (*context.position.certain_guesses.values(), guess)
        }
        left = context.guesses_left  # This is None if there is no limit, or the game is hopeless.
        if left is not None and len(to_play) > left:
            return Forecast.of(left + 1, 0, exact=True)
        return Forecast.of(len(to_play), 0 if context.hopeless else 1, exact=True)


class _CertainLoss(Method):
    """Gives every guess the figures of a lost game, since fewer guesses are left than boards.

    The guesses keep the order in which they would finish soonest, for a player who goes on past the
    limit. That order comes from another method, which ignores the limit.
    """

    name = "counting"

    def __init__(self, context: MultiBoardContext, without_limit: Method) -> None:
        self._without_limit = without_limit
        self._lost = Forecast.of((context.position.guesses_left or 0) + 1, 0, exact=True)

    def compare(self, *, with_runners_up: bool) -> Comparison:
        forecasts = self._without_limit.compare(with_runners_up=False).forecasts
        quickest_first = sorted(forecasts, key=lambda guess: forecasts[guess].sort_key)
        return Comparison(dict.fromkeys(quickest_first, self._lost), settled=True)

    def forecast(self, guess: str) -> Forecast:
        return self._lost
