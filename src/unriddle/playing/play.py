"""A game against a host. Each step returns a new `Play`, and only a hint does any search."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from unriddle.model import Count, Game, Position, Secrets, Status
from unriddle.playing.assist import explained
from unriddle.playing.challenge import challenge_code
from unriddle.playing.hosts import Host
from unriddle.strategies.solver import Solver
from unriddle.util.errors import IllegalGuess, UnriddleError
from unriddle.util.limits import MAX_MOVES


class Tip(NamedTuple):
    """What a hint tells: at step 1 how many secrets remain, and at step 2 a good guess too."""

    step: int
    remaining: Count
    guess: str | None


@dataclass(frozen=True)
class Play:
    position: Position
    host: Host
    # The host's secrets before each row and after the last. Only an adversary's change.
    kept: tuple[Secrets, ...] = field(repr=False)
    gave_up: bool = False
    # Hints and undos, which the share text owns up to.
    hints: int = 0
    undos: int = 0
    # The furthest step of a hint since the board last changed.
    hint_step: int = 0

    @classmethod
    def start(cls, game: Game, host: Host | str = "random", guesses: Iterable[str] = ()) -> "Play":
        """A new game, or one rebuilt from its host's token and the guesses so far."""
        if isinstance(host, str):
            host = Host.read(game, host)
        play = cls(Position.start(game), host, (host.secrets,))
        for guess in guesses:
            play = play.guess(guess)
        return play

    @property
    def game(self) -> Game:
        return self.position.game

    @property
    def guesses(self) -> list[str]:
        return [move.guess for move in self.position.moves]

    @property
    def status(self) -> Status:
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
        """None until the game is over."""
        return self.kept[-1] if self.over else None

    def guess(self, typed: str) -> "Play":
        """Raises an error that names the broken rule if the guess is bad; no turn is lost."""
        self._check_playing()
        guess = self.game.read_guess(typed)
        # A challenge's secret can be guessed even after the list has dropped it.
        if guess not in self.kept[-1]:
            self.game.legal_guess(guess, self.position.longest.moves)
        secrets = self.host.secrets_after(self.position, guess, self.kept[-1])
        position = self.position.answered(guess, secrets)
        return replace(self, position=position, kept=(*self.kept, secrets), hint_step=0)

    def undo(self) -> "Play":
        self._check_playing()
        if not self.position.moves:
            raise UnriddleError("there is no guess to take back")
        position = self.position.before(-1)
        return replace(
            self, position=position, kept=self.kept[:-1], undos=self.undos + 1, hint_step=0
        )

    def give_up(self) -> "Play":
        return replace(self, gave_up=True)

    def hint(self, step: int | None = None, solver: Solver | None = None) -> tuple["Play", Tip]:
        """The next step, or the one given, from the clues alone. Seeing one again is free."""
        self._check_playing()
        position, step = self.position.widened, step or self.hint_step + 1
        guess = (solver or Solver()).advise(position) if step > 1 else None
        remaining = Count(0) if position.contradicted else position.remaining
        tip = Tip(1 if guess is None else 2, remaining, guess)
        if tip.step <= self.hint_step:
            return self, tip
        return replace(self, hints=self.hints + 1, hint_step=tip.step), tip

    def why(self) -> list[str]:
        if not self.position.moves:
            raise UnriddleError("there is no clue to explain yet")
        return explained(self.position, len(self.guesses))

    def challenge(self) -> str:
        """A code that sets a friend this game's secret."""
        if self.host.adversary and not self.over:
            raise UnriddleError("the adversary has no secret to pass on until the game is over")
        return challenge_code(self.game, self.kept[-1])

    def _check_playing(self) -> None:
        if self.over:
            raise IllegalGuess("this game is over")
