"""The state of a game in which a person guesses, and Unriddle keeps the secret and gives the clues.

    play = Play.start(game, "daily").guess("crane")
    play, tip = play.hint()

A `Play` never changes: each step returns a new one. Only a hint does any search, so a server can
cheaply rebuild a play from its guesses on each request.

The `Host` keeps the secret, or one for each board in a game such as Quordle. One kind of host, the
adversary, keeps changing its secret to make the game last, but never contradicts a clue.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from unriddle.model import Count, Game, Position, Secrets, Status
from unriddle.playing.assist import explain_row
from unriddle.playing.challenge import challenge_code
from unriddle.playing.hosts import Host, check_has_fixed_secret
from unriddle.search.lies import true_lies
from unriddle.strategies.solver import Solver
from unriddle.util.errors import IllegalGuess, UnriddleError
from unriddle.util.limits import MAX_MOVES
from unriddle.util.text import pluralize


class Tip(NamedTuple):
    """What a hint tells: at step 1 how many secrets remain, and at step 2 a good guess too."""

    step: int
    # In a game that is too large to list, this may be an estimate.
    remaining: Count
    # None at step 1.
    guess: str | None


@dataclass(frozen=True)
class Play:
    """A game against a host, at one moment."""

    # The guesses so far and their clues. It does not hold the secrets, so a hint cannot cheat.
    position: Position
    host: Host
    # The host's secrets, one for each board, before the first guess and after each one. They
    # change only if the host is the adversary.
    secrets_by_turn: tuple[Secrets, ...] = field(repr=False)
    gave_up: bool = False
    # How many hints and undos were used, which the text for sharing the result reports.
    hints: int = 0
    undos: int = 0
    # The furthest step of a hint that was shown since the last guess or undo, or 0 for none.
    hint_step: int = 0
    # In a game such as Fibble: for each row, the place of the tile that the player has flagged as
    # its lie, or None. Rows after the last flag may be missing.
    flags: tuple[int | None, ...] = ()

    @classmethod
    def start(
        cls, game: Game, host: Host | str = "random", guesses: Iterable[str] = (), stored: int = 0
    ) -> "Play":
        """Return a new game, with any `guesses` made. `host` may be text that `Host.read` takes.

        The first `stored` guesses come from a saved game. They were accepted when they were made,
        so they stand even if the rules have since become stricter.
        """
        if isinstance(host, str):
            host = Host.read(game, host)
        # The host's secret shows any setting that was left to it, such as Mathler's target.
        game = game.for_code(host.secrets[0])
        position = Position.start(game).with_given_rows(host.secrets, host.seed)
        play = cls(position, host, (host.secrets,))
        for index, guess in enumerate(guesses):
            play = play.guess(guess, was_accepted=index < stored)
        return play

    @property
    def game(self) -> Game:
        return self.position.game

    @property
    def guesses(self) -> list[str]:
        """The player's own guesses, without any rows that the game gave."""
        return [move.guess for move in self.position.moves[self.game.given_rows :]]

    @property
    def status(self) -> Status:
        """How the game stands: "playing", "won", "lost" or "gave-up".

        Even a game without a guess limit is lost after `MAX_MOVES`.
        """
        if self.position.won:
            return "won"
        if self.position.guesses_left == 0 or len(self.position.moves) == MAX_MOVES:
            return "lost"
        return "gave-up" if self.gave_up else "playing"

    @property
    def over(self) -> bool:
        return self.status != "playing"

    @property
    def secrets(self) -> Secrets | None:
        """The secret of each board once the game is over, and None until then."""
        return self.secrets_by_turn[-1] if self.over else None

    def guess(self, typed: str, *, was_accepted: bool = False) -> "Play":
        """Return the game after this guess. A bad guess raises an error, and costs no turn."""
        self._check_not_over()
        guess = self.game.read_guess(typed)
        # `legal_guess` raises an error for an illegal guess. But a secret that a friend chose can
        # be guessed even if it has since been dropped from the word list.
        if guess not in self.secrets_by_turn[-1] and not was_accepted:
            self.game.legal_guess(guess, self.position.longest_board.moves)
        secrets = self.host.secrets_after(self.position, guess, self.secrets_by_turn[-1])
        position = self.position.after_guess(guess, secrets, self.host.seed)
        return replace(
            self, position=position, secrets_by_turn=(*self.secrets_by_turn, secrets), hint_step=0
        )

    def undo(self) -> "Play":
        """Return the game without its last guess, and with one more undo counted."""
        self._check_not_over()
        if not self.guesses:
            raise UnriddleError("there is no guess to take back")
        position = self.position.before(-1)
        return replace(
            self,
            position=position,
            secrets_by_turn=self.secrets_by_turn[:-1],
            undos=self.undos + 1,
            hint_step=0,
            flags=self.flags[: len(position.moves)],
        )

    def with_flags(self, flags: Iterable[int | None]) -> "Play":
        """Return the game with these `flags`. Any beyond the last row that can lie are dropped."""
        kept = tuple(flags)[: len(self.position.moves) - self.position.won]
        for place in kept:
            if place is not None:
                self._check_can_flag(place)
        return replace(self, flags=kept)

    def toggle_flag(self, row: int, place: int) -> "Play":
        """Return the game with a tile flagged as its row's lie or, if it was, with no flag there.

        Rows and places are counted from 0.
        """
        self._check_not_over()
        self._check_can_flag(place)
        rows = len(self.position.moves)
        if not 0 <= row < rows:
            raise UnriddleError(
                f"there is no row {row + 1}; the board has {pluralize(rows, 'row')}"
            )
        flags = [*self.flags, *[None] * (rows - len(self.flags))]
        flags[row] = None if flags[row] == place else place
        return replace(self, flags=tuple(flags))

    @property
    def lies(self) -> list[int | None]:
        """For each row, the place of its lie. It is None if there is none, or until the end."""
        board = self.position.longest_board
        return true_lies(board, self.secrets[0]) if self.secrets else [None] * len(board.moves)

    def give_up(self) -> "Play":
        return replace(self, gave_up=True)

    def hint(self, step: int | None = None, solver: Solver | None = None) -> tuple["Play", Tip]:
        """Return the game with a hint counted, and the hint at `step`, or by default the next step.

        The hint is worked out from the clues alone. A step that was seen already is not counted.
        """
        self._check_not_over()
        step = step or self.hint_step + 1
        # If no listed secret fits the clues, this considers other words too.
        position = self.host.as_advised(self.position).widened
        guess = None
        if step > 1:
            guess = (solver or Solver()).next_guess(position)
        remaining = Count(0) if position.contradicted else position.remaining
        tip = Tip(1 if guess is None else 2, remaining, guess)
        if tip.step <= self.hint_step:
            return self, tip
        return replace(self, hints=self.hints + 1, hint_step=tip.step), tip

    def why(self) -> list[str]:
        """Return sentences that explain why the last guess got its clue."""
        if not self.position.moves:
            raise UnriddleError("there is no clue to explain yet")
        return explain_row(self.position, len(self.position.moves))

    def challenge(self) -> str:
        """Return a challenge code, with which a friend can play for this game's secret."""
        check_has_fixed_secret(self.game)
        if self.host.is_adversary and not self.over:
            raise UnriddleError("the adversary has no secret to pass on until the game is over")
        return challenge_code(self.game, self.secrets_by_turn[-1])

    def _check_can_flag(self, place: int) -> None:
        """Raise an error unless this game's tiles can be flagged, and a row has this place."""
        game = self.game
        if not game.rule.lies_in_one_tile:
            raise UnriddleError(f"no tile of {game.wording.title} lies, so none can be flagged")
        if not 0 <= place < game.length:
            raise UnriddleError(f"there is no tile {place + 1}; a row has {game.length}")

    def _check_not_over(self) -> None:
        if self.over:
            raise IllegalGuess("this game is over")
