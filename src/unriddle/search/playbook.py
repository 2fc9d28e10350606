"""A strategy to play from: the guess that follows each run of moves."""

from collections.abc import Iterable, Sequence

from unriddle.core.clue import Move
from unriddle.core.position import Position


class Playbook:
    def __init__(self, position: Position, lines: Iterable[Sequence[str]]) -> None:
        """Each line is the guesses for one secret from `position`, ending with that secret."""
        self._guesses: dict[tuple[Move, ...], str] = {}
        for line in lines:
            moves = position.moves
            for guess in line:
                self._guesses[moves] = guess
                moves = (*moves, Move(guess, position.game.clue_for(guess, line[-1])))

    def guess(self, position: Position) -> str | None:
        return self._guesses.get(position.moves)
