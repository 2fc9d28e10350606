"""A game: its secrets, its guesses, its kind of clue and its mode."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Literal

from unriddle.core.alphabet import Alphabet
from unriddle.core.clue import Clue, Move, score
from unriddle.core.errors import IllegalGuess, Malformed, TooLarge, UnriddleError, quoted
from unriddle.core.limits import MAX_MOVES
from unriddle.core.modes import Mode, hard_demands, unmet_demand
from unriddle.core.space import CodeSpace

# Moves as a caller gives them: each clue is a Clue, a pair of counts, or anything a person types.
TypedClue = Clue | str | tuple[int, int]
TypedMoves = Iterable[tuple[str, TypedClue]]


@dataclass(frozen=True)
class Wording:
    """How a game's players speak."""

    title: str
    code: str
    symbol: str
    style: Literal["tiles", "pegs", "bulls", "bagels"]
    read_clue: Callable[[str, int], Clue]
    say_clue: Callable[[Clue], str] = str

    @property
    def tiles(self) -> bool:
        return self.style == "tiles"


def no_fault(guess: str) -> str | None:
    return None


@dataclass(frozen=True, eq=False, repr=False)
class Game:
    """The rules of one game. Get one from `unriddle.game` or `unriddle.define_game`.

    Public: `name`, `length`, `symbols`, `score`, `is_legal` and `candidates`.
    """

    name: str
    wording: Wording
    secrets: CodeSpace
    # The guesses that strategies search, the secrets among them. None means candidates only.
    guesses: CodeSpace | None
    # Why a guess breaks the rules wherever it is played, such as a false equation.
    fault: Callable[[str], str | None] = no_fault
    # Whether a faultless guess must also be among `guesses`, as a word must be in the list.
    listed_only: bool = False
    # The probes that `auto` keeps to, where not every guess makes a good suggestion.
    favoured: CodeSpace | None = None
    # The secrets that a host picks from, where some are too obscure to be fair.
    common: CodeSpace | None = None
    # Whether every permutation of positions, and of symbols, preserves secrets and guesses.
    symmetric: bool = False
    mode: Mode = "normal"
    max_guesses: int | None = None
    # What rebuilds this game through the registry, apart from a user's own lists.
    options: Mapping[str, int | str] = field(default_factory=dict)
    own_lists: bool = False
    notices: tuple[str, ...] = ()

    def __repr__(self) -> str:
        options = "".join(f", {name}={value!r}" for name, value in self.options.items())
        return f"Game({self.name!r}{options})"

    @property
    def length(self) -> int:
        return self.secrets.length

    @property
    def alphabet(self) -> Alphabet:
        return self.secrets.alphabet

    @property
    def symbols(self) -> tuple[str, ...]:
        return self.alphabet.symbols

    @property
    def tiles(self) -> bool:
        return self.wording.tiles

    @cached_property
    def fingerprint(self) -> str:
        """Equal for games with the same clues, mode, secrets, weights and searched guesses."""
        digest = hashlib.sha256(f"{self.tiles} {self.length} {self.mode}".encode())
        guesses = self.guesses.signature() if self.guesses else b""
        for part in (" ".join(self.symbols).encode(), self.secrets.signature(), guesses):
            digest.update(hashlib.sha256(part).digest())
        return digest.hexdigest()

    @cached_property
    def identity(self) -> str:
        """Equal for games in which every strategy gives the same advice."""
        favoured = self.favoured.signature() if self.favoured else b""
        rules = f"{self.fingerprint} {self.max_guesses} ".encode()
        return hashlib.sha256(rules + favoured).hexdigest()

    def score(self, guess: str, secret: str) -> Clue:
        """The clue that `guess` earns. Both need only the right length and symbols."""
        return self.clue_for(self.read_code(guess), self.read_code(secret))

    def is_legal(self, guess: str, moves: TypedMoves = ()) -> bool:
        """Whether the game, in its mode, allows this guess after these moves."""
        played = self.read_moves(moves)
        try:
            self.legal_guess(guess, played)
        except UnriddleError:
            return False
        return True

    def candidates(self, moves: TypedMoves = ()) -> Iterator[str]:
        """The secrets that fit every move, lazily."""
        space = self.secrets
        for move in self.read_moves(moves):
            space = space.narrow(move)
        return iter(space)

    def clue_for(self, guess: str, secret: str) -> Clue:
        """`score`, for codes that have been read."""
        return score(self.alphabet.split(guess), self.alphabet.split(secret), tiles=self.tiles)

    def fits(self, code: str, moves: Iterable[Move]) -> bool:
        return all(self.clue_for(guess, code) == clue for guess, clue in moves)

    def wins(self, clue: Clue) -> bool:
        return clue.exact == self.length

    def read_code(self, text: str) -> str:
        return self.alphabet.read(text, self.length, self.wording.symbol)

    def read_guess(self, text: str) -> str:
        """A guess that someone may have played elsewhere, so it need not be in the list."""
        guess = self.read_code(text)
        if fault := self.fault(guess):
            raise IllegalGuess(f"{quoted(guess)} {fault}")
        return guess

    def read_secret(self, text: str) -> str:
        secret = self.read_code(text)
        if secret not in self.secrets:
            cause = self.fault(secret) or "is not one of this game's secrets"
            raise IllegalGuess(f"{quoted(secret)} {cause}")
        return secret

    def read_clue(self, clue: TypedClue) -> Clue:
        if not isinstance(clue, Clue | str | tuple | list):
            raise Malformed(f"a clue must be a string or a Clue, not {type(clue).__name__}")
        text = ",".join(map(str, clue)) if isinstance(clue, tuple | list) else str(clue)
        return self.wording.read_clue(text, self.length)

    def read_moves(self, moves: TypedMoves) -> tuple[Move, ...]:
        if isinstance(moves, str) or not isinstance(moves, Iterable):
            raise Malformed("moves must be a list of (guess, clue) pairs")
        pairs = list(islice(moves.items() if isinstance(moves, Mapping) else moves, MAX_MOVES + 1))
        if len(pairs) > MAX_MOVES:
            raise TooLarge(f"a game is limited to {MAX_MOVES} moves")
        for pair in pairs:
            if not isinstance(pair, tuple | list) or len(pair) != 2:
                raise Malformed(f"a move must be a (guess, clue) pair, not {quoted(pair)}")
        return tuple(Move(self.read_guess(guess), self.read_clue(clue)) for guess, clue in pairs)

    def legal_guess(self, text: str, moves: Sequence[Move] = ()) -> str:
        """The guess as read, or an error that names the rule it breaks."""
        guess = self.read_guess(text)
        if objection := self.objection(guess, moves):
            raise IllegalGuess(objection)
        return guess

    def objection(self, guess: str, moves: Sequence[Move]) -> str | None:
        """Why this game's list or mode would not allow a faultless guess."""
        if self.listed_only and self.guesses and guess not in self.guesses:
            return f"{quoted(guess)} is not in the {self.wording.code} list"
        split = self.alphabet.split
        for row, move in enumerate(moves, 1):
            if self.mode == "strict" and not self.fits(guess, [move]):
                return f"strict mode: {quoted(guess)} does not fit the clue of row {row}"
            if self.mode == "hard" and move.clue.tiles:
                demands = hard_demands(split(move.guess), move.clue.tiles)
                if unmet := unmet_demand(split(guess), demands):
                    return f"hard mode: {unmet}, as row {row} showed"
        if self.mode == "strict" and self.guesses is None and guess not in self.secrets:
            return f"strict mode: {quoted(guess)} cannot be the secret"
        return None
