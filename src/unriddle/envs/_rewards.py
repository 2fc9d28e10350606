"""What a step is paid. Under each reward, nothing pays more than winning as soon as one can."""

from math import log2
from typing import Any

from unriddle.analysis.regret import regret, regret_effort
from unriddle.model import Board, Game, Position
from unriddle.util.errors import check_choice

REWARDS = ("win", "guesses", "information", "regret")


class Rewards:
    def __init__(self, game: Game, kind: str, exact_up_to: int) -> None:
        check_choice("reward", kind, REWARDS)
        self.kind, self._effort = kind, regret_effort(exact_up_to)
        # Regret is measured against the best play that this option leaves, so `info` names it.
        self._narrowing = {"probes": game.probes} if game.probes else {}
        # Whether the outcome of a step settles its reward, without a look at the candidates.
        self.plain = kind in ("win", "guesses")

    def for_outcome(self, legal: Any, won: Any, lost: Any, left: Any) -> Any:
        """For numbers and for arrays. A loss costs the guesses `left`, and one more."""
        return 1.0 * won if self.kind == "win" else 0.0 - legal - lost * (left + 1)

    def for_move(
        self, before: Position, after: Position | None, lost: bool
    ) -> tuple[float, dict[str, Any]]:
        """The other rewards, with what they add to `info`. An illegal guess has no `after`."""
        if self.kind == "information":
            return _bits(before) - _bits(after) if after else 0.0, {}
        guesses, exact = 0.0, True
        if after or lost:
            guesses, _, exact = regret(
                before, after.moves[-1].guess if after else None, self._effort
            )
        return 0.0 - guesses, {"regret": guesses, "exact": exact, **self._narrowing}


def _bits(position: Position) -> float:
    return sum(map(_bits_of, position.boards))


def _bits_of(board: Board) -> float:
    """Differences of these add up, so no way to the secret earns more than another."""
    listing = board.candidates.listed()
    if listing is not None and listing.weights is not None:
        return log2(listing.weight)
    return 0.0 if board.won else log2(max(1, board.candidates.count().size))
