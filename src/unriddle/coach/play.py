"""A game against a host. Each step returns a new `Play`, and only a hint does any search."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from unriddle.coach.challenge import challenge_code
from unriddle.coach.hosts import Host
from unriddle.coach.phrases import remain, shown
from unriddle.coach.reasons import explain
from unriddle.coach.repair import nothing_fits, with_unlisted
from unriddle.coach.view import Status, View, view_of
from unriddle.core.clue import ABSENT, EXACT, MISPLACED, Clue
from unriddle.core.errors import IllegalGuess, UnriddleError
from unriddle.core.game import Game
from unriddle.core.limits import MAX_MOVES
from unriddle.core.position import Position
from unriddle.core.text import counted
from unriddle.search.solver import Solver

_SQUARES = str.maketrans({EXACT: "🟩", MISPLACED: "🟨", ABSENT: "⬛"})


@dataclass(frozen=True)
class Hint:
    # 1 says how many secrets remain; 2 adds a good guess.
    step: int
    text: str
    guess: str | None = None


@dataclass(frozen=True)
class Play:
    position: Position
    host: Host
    # The host's secret before each row and after the last. Only an adversary's changes.
    secrets: tuple[str, ...] = field(repr=False)
    gave_up: bool = False
    # Hints and undos, which the share text owns up to.
    hints: int = 0
    undos: int = 0

    @classmethod
    def start(
        cls,
        game: Game,
        host: Host | str = "random",
        guesses: Iterable[str] = (),
        *,
        gave_up: bool = False,
        hints: int = 0,
        undos: int = 0,
    ) -> "Play":
        """A new game, or one rebuilt from its host's token and the guesses so far."""
        if isinstance(host, str):
            host = Host.read(game, host)
        play = cls(Position(game), host, (host.secret,), hints=hints, undos=undos)
        for guess in guesses:
            play = play.guess(guess)
        return play.give_up() if gave_up else play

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
    def secret(self) -> str | None:
        """None until the game is over."""
        return self.secrets[-1] if self.over else None

    def guess(self, typed: str) -> "Play":
        """Raises an error that names the broken rule if the guess is bad; no turn is lost."""
        self._check_playing()
        guess = self.game.read_guess(typed)
        # A challenge's secret can be guessed even after the list has dropped it.
        if guess != self.secrets[-1]:
            self.game.legal_guess(guess, self.position.moves)
        secret = self.host.secret_after(self.position, guess, self.secrets[-1])
        position = self.position.after(guess, self.game.clue_for(guess, secret))
        return replace(self, position=position, secrets=(*self.secrets, secret))

    def undo(self) -> "Play":
        self._check_playing()
        if not self.position.moves:
            raise UnriddleError("there is no guess to take back")
        position = Position(self.game, self.position.moves[:-1])
        return replace(self, position=position, secrets=self.secrets[:-1], undos=self.undos + 1)

    def give_up(self) -> "Play":
        return replace(self, gave_up=True)

    def hint(self, step: int = 1, solver: Solver | None = None) -> Hint:
        """Drawn from the clues alone. The caller counts it in `hints`."""
        self._check_playing()
        position = self.position
        if nothing_fits(position):
            if not (wider := with_unlisted(position)):
                return Hint(1, f"The secret is not in this {self.game.wording.code} list.")
            position = wider
        count = remain(self.game, position.candidates.census()) + "."
        guess = (solver or Solver()).rank(position, top=1).guess if step > 1 else None
        if guess is None:
            return Hint(1, count)
        return Hint(2, f"{count} Try {shown(self.game, guess)}.", guess)

    def why(self) -> list[str]:
        if not self.position.moves:
            raise UnriddleError("there is no clue to explain yet")
        return explain(self.game, self.position.moves[-1])

    def challenge(self) -> str:
        """A code that sets a friend this game's secret."""
        if self.host.adversary and not self.over:
            raise UnriddleError("the adversary has no secret to pass on until the game is over")
        return challenge_code(self.game, self.secrets[-1])

    def share(self) -> str:
        """The clues without the guesses."""
        game, moves = self.game, self.position.moves
        score = f"{len(moves) if self.position.won else 'X'}/{game.max_guesses or '∞'}"
        helps = [(self.hints, "hint"), (self.undos, "undo")]
        notes = [f"{game.mode} mode"] * (game.mode != "normal")
        notes += [counted(count, noun) for count, noun in helps if count]
        title = ("Unriddle", game.wording.title, self.host.label, score)
        header = " ".join(filter(None, title)) + f" ({', '.join(notes)})" * bool(notes)
        return "\n".join([header, *(self._shared(move.clue) for move in moves)])

    def view(self) -> View:
        messages = [self._closing()] if self.over else [] if self.guesses else self._opening()
        share = self.share() if self.over else None
        return view_of(self.position, self.status, messages, secret=self.secret, share=share)

    def _check_playing(self) -> None:
        if self.over:
            raise IllegalGuess("this game is over")

    def _shared(self, clue: Clue) -> str:
        if clue.tiles is not None:
            return clue.tiles.translate(_SQUARES)
        return self.game.wording.say_clue(clue)

    def _opening(self) -> list[str]:
        game, wording = self.game, self.game.wording
        article = "an" if wording.code[0] in "aeiou" else "a"
        # "Four colours" would be heard as four to choose from.
        unit = "peg" if wording.style == "pegs" else wording.symbol
        secret = f"{article} {wording.code} with {counted(game.length, unit)}"
        lines = [f"I am thinking of {secret}."]
        if self.host.adversary:
            lines = [f"I am thinking of {secret}, and will change my mind while the clues allow."]
        if game.max_guesses:
            lines.append(f"You have {counted(game.max_guesses, 'guess')}.")
        if game.mode == "hard":
            lines.append("Hard mode: keep exact tiles in place, and reuse misplaced ones.")
        if game.mode == "strict":
            lines.append("Strict mode: each guess must fit every clue so far.")
        return lines

    def _closing(self) -> str:
        taken = counted(len(self.position.moves), "guess")
        secret = f"The {self.game.wording.code} was {shown(self.game, self.secrets[-1])}."
        if self.status == "won":
            return f"You got it in {taken}!"
        ending = "Out of guesses" if self.status == "lost" else "You gave up"
        return f"{ending} after {taken}. {secret}" if self.gave_up else f"{ending}. {secret}"
