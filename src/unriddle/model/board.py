"""One board of a position: its moves, and the secrets and guesses that they leave."""

import hashlib
from dataclasses import dataclass, replace
from functools import cached_property, partial
from operator import methodcaller

from unriddle.model.clue import Clue, Move
from unriddle.model.game import Game
from unriddle.model.space import CodeSpace, Count, Listing
from unriddle.util.cache import Memory, remembered
from unriddle.util.draws import seed_of
from unriddle.util.errors import TooLarge
from unriddle.util.limits import MAX_MOVES
from unriddle.util.text import listed

_narrowed_spaces: Memory[CodeSpace] = remembered(8_000_000, methodcaller("nbytes"))


@dataclass(frozen=True)
class Board:
    game: Game
    moves: tuple[Move, ...] = ()

    def after(self, guess: str, clue: Clue) -> "Board":
        if len(self.moves) >= MAX_MOVES:
            raise TooLarge(f"no win within the limit of {MAX_MOVES} moves")
        after = Board(self.game, (*self.moves, Move(guess, clue)))
        # Many boards would crowd each other out of the shared cache, so each narrows its own.
        if self.game.boards > 1 and "candidates" in vars(self):
            vars(after)["candidates"] = self.candidates.narrow(self.game.rule, after.moves[-1])
        return after

    def answered(self, guess: str, secret: str) -> "Board":
        return self.after(guess, self.game.clue_for(guess, secret))

    @property
    def won(self) -> bool:
        return bool(self.moves) and self.game.wins(self.moves[-1].clue)

    @property
    def winning_secrets(self) -> list[str]:
        """What the secret may be, if the board is won in this game or in a variant of it."""
        variant = self.game.variant_win(self.moves)
        return variant.secrets if variant else self.game.found(self.moves)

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
        game = self.game
        if game.rule.signature_fixes_clues:
            return game.fingerprint
        pool, secrets = self.pool.listed(), self.listing
        assert pool is not None
        # Strict mode also asks which guesses fit.
        columns = (pool if game.mode == "strict" else secrets).codes
        game.rule.for_kernel(pool.codes, columns)  # It scores them in one go, and shows progress.
        digest = hashlib.sha256(game.fingerprint.encode() + secrets.codes.tobytes())
        for guess in pool.codes:
            digest.update(game.rule.numbers(guess, columns).astype("<u8").tobytes())
        return digest.hexdigest()

    @property
    def contradicted(self) -> bool:
        """Whether it is proved that no secret fits."""
        return self.candidates.count() == Count(0)

    @property
    def widened(self) -> "Board":
        """Where play goes on: among the guessable words, if only those outside the answers fit."""
        game = self.game
        if not (game.family.incomplete and self.contradicted):
            return self
        game = replace(game, secrets=game.spare or game.guesses, hosted=None, open_ended=True)
        wider = Board(game, self.moves)
        return self if wider.contradicted else wider

    @cached_property
    def candidates(self) -> CodeSpace:
        """The secrets that fit."""
        return self._narrowed("secrets", self.game.secrets)

    @property
    def listing(self) -> Listing:
        """The candidates, for a caller that knows them to be few enough to list."""
        listing = self.candidates.listed()
        assert listing is not None
        return listing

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
        if game.probes and game.favoured:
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
            space = _narrowed_spaces(key, partial(step, self.game.rule, move))
        return space
