"""A game and its moves. It never holds the secret, so no strategy can see it."""

from dataclasses import dataclass, replace
from functools import cached_property, partial
from operator import methodcaller
from typing import Literal

from unriddle.model.clue import Clue, Move
from unriddle.model.game import Game, TypedMoves
from unriddle.model.space import CodeSpace, Count
from unriddle.util.cache import Memory, remembered
from unriddle.util.draws import seed_of
from unriddle.util.errors import BadOption, TooLarge
from unriddle.util.limits import MAX_MOVES
from unriddle.util.text import listed

Status = Literal["playing", "won", "lost", "gave-up"]

narrowed_spaces: Memory[CodeSpace] = remembered(8_000_000, methodcaller("nbytes"))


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
        if game.boards > 1:
            raise BadOption(f"this works on one board, and the game has {game.boards}")
        return cls(game, game.read_moves(moves))

    def after(self, guess: str, clue: Clue) -> "Position":
        if len(self.moves) >= MAX_MOVES:
            raise TooLarge(f"no win within the limit of {MAX_MOVES} moves")
        return replace(self, moves=(*self.moves, Move(guess, clue)))

    def narrowed(self, guess: str, clue: Clue) -> "Position":
        """As `after`, where many boards would crowd each other out of the shared memory."""
        after = self.after(guess, clue)
        if "candidates" in vars(self):
            vars(after)["candidates"] = self.candidates.narrow(self.game.rule, after.moves[-1])
        return after

    def answered(self, guess: str, secret: str) -> "Position":
        return self.after(guess, self.game.clue_for(guess, secret))

    def before(self, row: int) -> "Position":
        """With only so many moves."""
        return Position(self.game, self.moves[:row])

    @property
    def longest(self) -> "Position":
        """As in `Boards`."""
        return self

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
    def fingerprint(self) -> str:
        """The game's, with the clues from here on where a user's function gives them."""
        return self.game.rule.digest(self) or self.game.fingerprint

    @property
    def contradicted(self) -> bool:
        """Whether it is proved that no secret fits."""
        return self.candidates.count() == Count(0)

    @property
    def widened(self) -> "Position":
        """Where play goes on: among the guessable words, if only those outside the answers fit."""
        game = self.game
        if not (game.family.incomplete and self.contradicted):
            return self
        game = replace(game, secrets=game.spare or game.guesses, hosted=None, open_ended=True)
        wider = Position(game, self.moves)
        return self if wider.contradicted else wider

    @cached_property
    def candidates(self) -> CodeSpace:
        """The secrets that fit."""
        return self._narrowed("secrets", self.game.secrets)

    @property
    def candidates_only(self) -> bool:
        """Whether strategies keep to the guesses that could win."""
        return self.game.family.candidates_only or self.game.probes == "none"

    @cached_property
    def pool(self) -> CodeSpace:
        """The guesses to search here: those that the mode allows, the candidates among them."""
        game = self.game
        if self.candidates_only:
            return self.candidates
        if (self.favouring or game.probes) and game.favoured:
            return self._allowed("favoured", game.favoured).including(self.candidates)
        return self.legal

    @property
    def legal(self) -> CodeSpace:
        """Those of the game's guesses that the mode allows."""
        return self._allowed("guesses", self.game.guesses)

    def notices(self) -> list[str]:
        """A line for each guess that was played although this game would not have allowed it."""
        game, lines = self.game, []
        for row, (guess, _) in enumerate(self.moves):
            if objection := game.objection(guess, self.moves[:row]):
                near = [] if guess in game.guesses else game.near_guesses(guess)
                meant = f" (a slip for {listed(near, 'or')}?)" if 0 < len(near) <= 3 else ""
                lines.append(f"{objection}{meant}; its clue is used all the same")
        return lines

    def _allowed(self, kind: str, guesses: CodeSpace) -> CodeSpace:
        if self.game.mode == "normal":
            return guesses
        if self.game.mode == "strict" and guesses is self.game.secrets:
            return self.candidates
        return self._narrowed(kind, guesses, hard=self.game.mode == "hard")

    def _narrowed(self, kind: str, space: CodeSpace, *, hard: bool = False) -> CodeSpace:
        for played, move in enumerate(self.moves, 1):
            key = self.game.identity, kind, self.moves[:played]
            step = space.narrow_hard if hard else space.narrow
            space = narrowed_spaces(key, partial(step, self.game.rule, move))
        return space
