"""What an environment pays an agent for each step. The user picks one of four rewards.

- "win" pays 1 for the winning guess.
- "guesses" pays -1 for each guess. A lost game comes to one more than the limit, however early.
- "information" pays the bits that the clue gave: 1 for halving the secrets that fit, and so on.
- "regret" pays minus the guesses that the move is expected to cost beyond those of the best play.

An illegal guess is paid nothing, unless it loses the game. Under each reward, no way of playing
earns more than winning as soon as one can.
"""

from math import log2
from typing import Any

from unriddle.analysis.regret import regret, regret_effort
from unriddle.model import Board, Game, Position
from unriddle.search.likeliest import entropy_of
from unriddle.util.errors import check_choice

REWARDS = ("win", "guesses", "information", "regret")


class Rewards:
    """Works out one kind of reward for one game.

    Regret is found by an exact search where at most `exact_up_to` secrets remain. Elsewhere it may
    be estimated.

    Attributes:
        kind: The reward's name, from `REWARDS`.
        needs_positions: Whether the reward depends on which secrets still fit. If so, call
            `for_move`. Otherwise call `for_outcome`, which is much faster.
    """

    def __init__(self, game: Game, kind: str, exact_up_to: int) -> None:
        check_choice("reward", kind, REWARDS)
        self.kind = kind
        self.needs_positions = kind in ("information", "regret")
        self._effort = regret_effort(exact_up_to)
        # The option `probes` limits which guesses the best play may make only for their clues.
        # Regret is measured against that play, so the step's `info` dictionary names the option.
        self._probes_info = {"probes": game.probes} if game.probes else {}

    def for_outcome(self, legal: Any, won: Any, lost: Any, guesses_left: Any) -> Any:
        """Return the reward "win" or "guesses" for a step, from the state of the game after it.

        The arguments are three bools and an integer, or arrays of them with an item for each game.
        Arithmetic stands in for branches so that both work.
        """
        if self.kind == "win":
            return 1.0 * won
        cost_of_losing = lost * (guesses_left + 1)
        return 0.0 - legal - cost_of_losing

    def for_move(
        self, before: Position, after: Position | None, lost: bool
    ) -> tuple[float, dict[str, Any]]:
        """Return the reward "information" or "regret" for a step, and what it adds to `info`.

        `after` is None for an illegal guess. `lost` says whether the step lost the game.
        """
        if self.kind == "information":
            if after is None:
                return 0.0, {}
            return _bits_unknown(before) - _bits_unknown(after), {}

        if after is None and not lost:
            guesses_lost, exact = 0.0, True
        else:
            # Losing by an illegal guess is judged as giving up, for which the guess is None.
            guess = None if after is None else after.moves[-1].guess
            loss = regret(before, guess, self._effort)
            guesses_lost, exact = loss.guesses, loss.exact
        reward = 0.0 - guesses_lost  # Negating would turn 0.0 into -0.0.
        return reward, {"regret": guesses_lost, "exact": exact, **self._probes_info}


def _bits_unknown(position: Position) -> float:
    """Return the sum of `_bits_unknown_on` over the boards."""
    return sum(_bits_unknown_on(board) for board in position.boards)


def _bits_unknown_on(board: Board) -> float:
    """Return log2 of the number of secrets that fit or, if they have weights, of their total.

    A secret's *weight* is how likely it is, relative to the others. Where clues are a matter of
    chance, the figure is the entropy of the secrets instead, which a misleading clue can raise.

    A step is paid the fall in this figure. The falls add up to the same by any route to a given
    secret, so no way of finding it earns more than another.
    """
    listing = board.candidates.to_listing()
    if listing is not None and board.game.rule.by_chance:
        return entropy_of(listing)
    if listing is not None and listing.weights is not None:
        return log2(listing.total_weight)
    if board.won:
        return 0.0
    return log2(max(1, board.candidates.count().size))
