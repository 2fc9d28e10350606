"""A way to beat the adversary, as the table of advice gives it: every guess up to the win.

The adversary gives each guess the clue that leaves the most secrets. Its clues follow from the
guesses, so a whole game can be planned ahead. Such a plan is a *line*.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from unriddle.model import Board, Forecast, Move
from unriddle.search.coverage import searched_guesses


@dataclass(frozen=True)
class WinningLine:
    """The guesses that win against the adversary from one board, and what is proved of them."""

    board: Board
    guesses: tuple[str, ...]
    # It is proved that no win from this board takes fewer of the guesses that were `searched`.
    lower_bound: int

    @property
    def shortest(self) -> bool:
        """Whether it is proved that no line of the guesses that were `searched` is shorter."""
        return len(self.guesses) <= self.lower_bound

    @property
    def searched(self) -> str:
        """Which guesses the proof covers: "all", "secrets", "candidates" or "chosen"."""
        game = self.board.game
        # No probe is made up here, as one may be in the other searches of such a game.
        if self.board.candidates_only:
            return "candidates"
        return searched_guesses(game, "optimal")

    @property
    def moves(self) -> tuple[Move, ...]:
        """Each guess with the clue that the adversary gives it."""
        return tuple(board.moves[-1] for board in self._boards)

    @property
    def left(self) -> tuple[int, ...]:
        """How many secrets the adversary has left after each guess."""
        return tuple(board.adversary_candidates.count().size for board in self._boards)

    def as_dict(self) -> dict[str, object]:
        """Return the line as it appears in JSON."""
        pairs = zip(self.moves, self.left, strict=True)
        return {
            "moves": [{**move.as_dict(), "left": left} for move, left in pairs],
            "shortest": self.shortest,
            "lower_bound": self.lower_bound,
            "searched": self.searched,
            "unexpected_rows": [row for row, _ in self.board.unexpected_clues()],
        }

    @cached_property
    def _boards(self) -> list[Board]:
        """The board after each guess."""
        boards = [self.board]
        for guess in self.guesses:
            boards.append(boards[-1].after(guess, boards[-1].adversary_clue(guess)))
        return boards[1:]


def winning_lines(board: Board, forecasts: Mapping[str, Forecast]) -> dict[str, WinningLine]:
    """Return the line behind each guess's figures, which only a game with an adversary has."""
    if not board.game.adversary:
        return {}
    from unriddle.evaluate.adversary import LineForecast  # Imported late: few games need it.

    found = {
        guess: forecast
        for guess, forecast in forecasts.items()
        if isinstance(forecast, LineForecast)
    }
    lower_bound = max(forecast.lower_bound for forecast in found.values())
    return {
        guess: WinningLine(board, forecast.line, lower_bound) for guess, forecast in found.items()
    }
