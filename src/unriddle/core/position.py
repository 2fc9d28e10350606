"""A game and its moves. It never holds the secret, so no strategy can see it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial

from unriddle.core.cache import Cache
from unriddle.core.clue import Clue, Move
from unriddle.core.draws import seed_of
from unriddle.core.errors import BadOption, TooLarge
from unriddle.core.game import Game, TypedMoves
from unriddle.core.limits import MAX_MOVES
from unriddle.core.space import CodeSpace

narrowed_spaces: Cache[CodeSpace] = Cache(64_000_000, lambda space: space.nbytes())


@dataclass(frozen=True)
class Position:
    game: Game
    moves: tuple[Move, ...] = ()
    # Whether `pool` keeps to the game's favoured probes, as `auto` does.
    favouring: bool = False

    @classmethod
    def read(cls, game: Game, moves: TypedMoves = ()) -> "Position":
        """A position from a caller's arguments."""
        if not isinstance(game, Game):
            raise BadOption(f"expected a game from unriddle.game(), not {type(game).__name__}")
        return cls(game, game.read_moves(moves))

    def after(self, guess: str, clue: Clue) -> "Position":
        if len(self.moves) >= MAX_MOVES:
            raise TooLarge(f"a game is limited to {MAX_MOVES} moves")
        return replace(self, moves=(*self.moves, Move(guess, clue)))

    @property
    def won(self) -> bool:
        return bool(self.moves) and self.game.wins(self.moves[-1].clue)

    @property
    def guesses_left(self) -> int | None:
        """None if there is no limit; 0 once it has been reached or passed."""
        limit = self.game.max_guesses
        return None if limit is None else max(0, limit - len(self.moves))

    @property
    def seed(self) -> int:
        """For a strategy's random choices, so that the same moves give the same answer."""
        return seed_of(self.game.fingerprint, [(guess, str(clue)) for guess, clue in self.moves])

    @cached_property
    def candidates(self) -> CodeSpace:
        """The secrets that fit."""
        return self._narrowed("secrets", self.game.secrets, lambda space, move: space.narrow(move))

    @cached_property
    def pool(self) -> CodeSpace:
        """The guesses to search here: those that the mode allows, the candidates among them."""
        game = self.game
        if game.guesses is None:
            return self.candidates
        if self.favouring and game.favoured:
            return self._allowed("favoured", game.favoured).including(self.candidates)
        return self._allowed("guesses", game.guesses)

    def notices(self) -> list[str]:
        """A line for each guess that was played although this game would not have allowed it."""
        return [
            f"{objection}; its clue is used all the same"
            for row, (guess, _) in enumerate(self.moves)
            if (objection := self.game.objection(guess, self.moves[:row]))
        ]

    def _allowed(self, kind: str, guesses: CodeSpace) -> CodeSpace:
        if self.game.mode == "normal":
            return guesses
        if self.game.mode == "hard":
            return self._narrowed(kind, guesses, lambda space, move: space.narrow_hard(move))
        if guesses is self.game.secrets:
            return self.candidates
        return self._narrowed(kind, guesses, lambda space, move: space.narrow(move))

    def _narrowed(
        self, kind: str, space: CodeSpace, step: Callable[[CodeSpace, Move], CodeSpace]
    ) -> CodeSpace:
        for played, move in enumerate(self.moves, 1):
            key = self.game.identity, kind, self.moves[:played]
            space = narrowed_spaces.get(key, partial(step, space, move))
        return space
