"""A game: its secrets, its guesses, its kind of clue and its mode."""

import hashlib
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from unriddle.model.alphabet import Alphabet, Codes
from unriddle.model.clue import WIN, Clue, Move, TextClue, clue_text
from unriddle.model.family import Family, Shortlist
from unriddle.model.rule import Mode, Rule, Wording
from unriddle.model.space import CodeSpace
from unriddle.util.errors import (
    BadOption,
    IllegalGuess,
    Malformed,
    TooLarge,
    quoted,
    reads,
)
from unriddle.util.limits import MAX_MOVES

# Moves as a caller gives them: each clue is a Clue, a value, or anything a person types.
TypedClue = Clue | str | float | Sequence[Clue | str | float | None]
TypedMoves = Iterable[tuple[str, TypedClue]]


class ListName(NamedTuple):
    """The same for every copy of a user's word list, however it is ordered, weighted or saved."""

    words: int
    digest: str

    @classmethod
    def of(cls, words: Iterable[str]) -> "ListName":
        used = sorted(words)
        return cls(len(used), hashlib.sha256("\n".join(used).encode()).hexdigest()[:16])


def move_pairs(moves: object, second: str) -> Iterator[tuple[Any, Any]]:
    """A caller's moves, not yet read. `second` is what messages call the part after the guess."""
    if isinstance(moves, str) or not isinstance(moves, Iterable):
        raise Malformed(f"moves must be a list of (guess, {second}) pairs")
    pairs = list(islice(moves.items() if isinstance(moves, Mapping) else moves, MAX_MOVES + 1))
    if len(pairs) > MAX_MOVES:
        raise TooLarge(f"a game is limited to {MAX_MOVES} moves")
    for pair in pairs:
        if not isinstance(pair, tuple | list) or len(pair) != 2:
            raise Malformed(f"a move must be a (guess, {second}) pair, not {quoted(pair)}")
        yield pair[0], pair[1]


class VariantWin(NamedTuple):
    """Moves that do not win their game, but that win a variant of it."""

    game: "Game"
    # What the secret may be.
    secrets: list[str]
    # What won, such as "a reordered answer", and the flag that selects the variant.
    kind: str
    option: str

    @property
    def remedy(self) -> str:
        return f"turn on the option {self.option} (--{self.option})"


@dataclass(frozen=True, eq=False, repr=False)
class Game:
    """The rules of one game. Get one from `unriddle.game` or `unriddle.define_game`.

    Public: `name`, `length`, `symbols`, `score`, `is_legal` and `candidates`.

    A kind of game that differs in more than its data overrides `fault`, `variant_win`,
    `own_search`, `follow_up` or `prefers_own_search`, in its own file.
    """

    name: str
    rule: Rule
    family: Family
    secrets: CodeSpace
    # The guesses that strategies search, the secrets among them.
    guesses: CodeSpace
    # What the secrets and guesses are like, in sentences, beyond their length and symbols.
    terms: str = ""
    # The everyday words, which `auto` prefers, where not every guess makes a good suggestion.
    favoured: CodeSpace | None = None
    # Never suggested as probes: they may offend, or the user's list lacks them.
    coarse: CodeSpace | None = None
    # "everyday" holds all strategies and figures to everyday words, and "none" to the candidates.
    probes: str | None = None
    # The secrets that a host picks from, where some are too obscure to be fair.
    hosted: CodeSpace | None = None
    # What else the secret may be, if no listed one fits and not every guess could be it.
    spare: CodeSpace | None = None
    # Whether the secrets are only our own list of what a setter might choose.
    open_ended: bool = False
    mode: Mode = "normal"
    max_guesses: int | None = None
    # How many different secrets each guess is scored against.
    boards: int = 1
    # The name or FILE.py:NAME, and the options, that rebuild it, but for a user's own lists.
    address: str | None = None
    options: Mapping[str, int | str] = field(default_factory=dict)
    own_lists: bool = False
    # For each option that was given a file of words.
    list_names: Mapping[str, ListName] = field(default_factory=dict)
    # The files that it was read from, which no result may replace.
    files: tuple[str, ...] = ()
    notices: tuple[str, ...] = ()

    def __repr__(self) -> str:
        options = "".join(f", {name}={value!r}" for name, value in self.options.items())
        return f"Game({self.name!r}{options})"

    @property
    def length(self) -> int:
        return self.rule.length

    @property
    def alphabet(self) -> Alphabet:
        return self.secrets.alphabet

    @property
    def symbols(self) -> tuple[str, ...]:
        return self.alphabet.symbols

    @property
    def wording(self) -> Wording:
        return self.rule.wording

    @cached_property
    def fingerprint(self) -> str:
        """Equal for games with the same kind of clue, mode, secrets, weights and guesses."""
        digest = hashlib.sha256(f"{self.rule.signature} {self.length} {self.mode}".encode())
        guesses = b"" if self.family.candidates_only else self.guesses.signature()
        symbols = " ".join(self.symbols).encode(errors="surrogatepass")
        for part in (symbols, self.secrets.signature(), guesses):
            digest.update(hashlib.sha256(part).digest())
        return digest.hexdigest()

    @cached_property
    def identity(self) -> str:
        """Equal for games in which every strategy gives the same advice."""
        favoured = self.favoured.signature() if self.favoured else b""
        rules = f"{self.fingerprint} {self.max_guesses} {self.probes or self.rule.token}".encode()
        digest = hashlib.sha256(rules + favoured + self.alphabet.token.encode()).hexdigest()
        # At the end, because the page has stored how it starts.
        return digest + self.fine_weights_digest

    @cached_property
    def fine_weights_digest(self) -> str:
        """A digest of the secrets' weights, if they are finer than the fingerprint holds them."""
        secrets = self.secrets.listed() if self.own_lists else None
        if secrets is None or secrets.weights is None or not secrets.has_fine_weights:
            return ""
        return hashlib.sha256(secrets.weights.astype("<u4").tobytes()).hexdigest()

    def fault(self, guess: str) -> str | None:
        """Return why a guess breaks the rules wherever it is played, as a false equation does."""
        return None

    def variant_win(self, moves: Sequence[Move], secret: str | None = None) -> VariantWin | None:
        """Return the variant in which these moves win, if they claim a win that is none here."""
        return None

    def own_search(self, moves: tuple[Move, ...], count: int, threads: int) -> Shortlist:
        """Return promising guesses, found by a search that needs no list of them."""
        raise NotImplementedError

    def follow_up(self, secrets: Codes) -> Codes | None:
        """Return a good guess for a few secrets, if that search can find one in a moment."""
        return None

    @property
    def sustained_bits(self) -> float:
        """The most that the clues of a long game tell on average, however much the first does."""
        return math.inf

    def prefers_own_search(self, moves: tuple[Move, ...]) -> bool:
        """Return whether that search plays better here than a search of the listed guesses."""
        return False

    def score(self, guess: str, secret: str) -> Clue:
        """The clue that `guess` earns. Both need only the right length and symbols."""
        guess, secret = self.read_code(guess), self.read_code(secret)
        clue = self.rule.score(guess, secret)
        unseen_win = guess == secret and not self.wins(clue)
        return TextClue(text=str(clue), won=True) if unseen_win else clue

    def is_legal(self, guess: str, moves: TypedMoves = ()) -> bool:
        """Whether the game, in its mode, allows this guess after these moves."""
        # Several boards have only normal mode, in which earlier moves forbid nothing.
        return reads(self.legal_guess, guess, self.read_moves(moves if self.boards == 1 else ()))

    def candidates(self, moves: TypedMoves = ()) -> Iterator[str]:
        """The secrets that fit every move, lazily."""
        return iter(self.narrowed(self.secrets, self.read_moves(moves)))

    def narrowed(self, space: CodeSpace, moves: Iterable[Move]) -> CodeSpace:
        for move in moves:
            space = space.narrow(self.rule, move)
        return space

    def clue_for(self, guess: str, secret: str) -> Clue:
        """For codes that have been read. This defines winning: the guess equals the secret."""
        rule = self.rule
        return rule.win if secret in rule.equals(guess) else rule.score(guess, secret)

    def could_win(self, guess: str, candidates: CodeSpace) -> bool:
        return any(code in candidates for code in self.rule.equals(guess))

    def found(self, moves: Sequence[Move]) -> list[str]:
        """What the secret may be, if the last move wins and agrees with the others."""
        if not moves or not self.wins(moves[-1].clue):
            return []
        guess = moves[-1].guess
        fitting = [code for code in self.rule.equals(guess) if self.fits(code, moves)]
        return sorted(fitting, key=lambda code: code != guess)

    def check_clue(self, row: int, guess: str, clue: Clue | None, secret: str) -> None:
        """Refuses a clue that the secret would not have given."""
        if clue not in (None, true := self.clue_for(guess, secret), self.rule.score(guess, secret)):
            if clue and (win := self.variant_win([Move(guess, clue)], secret)):
                raise BadOption(
                    f"row {row} is {win.kind} for the secret {quoted(secret)}, which wins only "
                    f"with the option {win.option}"
                )
            raise BadOption(f"the secret {quoted(secret)} gives {true} in row {row}, not {clue}")

    def wins(self, clue: Clue) -> bool:
        return clue == self.rule.win

    def fits(self, code: str, moves: Iterable[Move]) -> bool:
        return all(self.clue_for(guess, code) == clue for guess, clue in moves)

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

    def near_guesses(self, guess: str) -> list[str]:
        """The usual guesses that one wrong symbol, or two swapped, would turn into this one."""
        typed, near = list(self.alphabet.split(guess)), set()
        for at in range(self.length if self.family.listed_only and self.length > 1 else 0):
            changes = [typed[at : at + 2][::-1], *([symbol] for symbol in self.symbols)]
            near |= {self.alphabet.join(typed[:at] + c + typed[at + len(c) :]) for c in changes}
        return sorted(code for code in near - {guess} if code in (self.favoured or self.guesses))

    def read_clue(self, clue: TypedClue, guess: str | None = None) -> Clue:
        if not isinstance(clue, Clue | str | tuple | list | Real | np.bool_):
            raise Malformed(f"a clue must be a string or a Clue, not {type(clue).__name__}")
        text = clue_text(clue)
        if text.strip(" ()").lower() == str(WIN) or (isinstance(clue, TextClue) and clue.won):
            return self.rule.win
        return self.rule.read(text, guess)

    def blank_clue(self, typed_guess: str) -> Clue:
        """What a new row shows until its clue is entered."""
        return (self.rule.choices(self.read_guess(typed_guess)) or [self.rule.numbered(0)])[0]

    def read_moves(self, moves: TypedMoves) -> tuple[Move, ...]:
        read: list[Move] = []
        for guess, clue in move_pairs(moves, "clue"):
            read.append(self.read_move(self.read_guess(guess), clue, read))
        return tuple(read)

    def read_move(self, guess: str, clue: TypedClue, earlier: Sequence[Move]) -> Move:
        move = Move(guess, self.read_clue(clue, guess))
        return Move(guess, self.rule.win) if self._must_win(move, earlier) else move

    def _must_win(self, move: Move, earlier: Sequence[Move]) -> bool:
        """Whether a clue that a secret shares with others can only mean that it was guessed."""
        guess, clue = move
        if self.rule.win != WIN or not (self.family.incomplete or guess in self.secrets):
            return False
        if clue != self.rule.score(guess, guess):
            return False
        # After a mistake in an earlier row, no secret is taken to be ruled out.
        moves = [*earlier, move] if self.fits(guess, earlier) else [move]
        return not self.narrowed(self.secrets, moves).count().size

    def legal_guess(self, text: str, moves: Sequence[Move] = ()) -> str:
        """The guess as read, or an error that names the rule it breaks."""
        guess = self.read_guess(text)
        if objection := self.objection(guess, moves):
            raise IllegalGuess(objection)
        return guess

    def objection(self, guess: str, moves: Sequence[Move]) -> str | None:
        """Why this game's list or mode would not allow a faultless guess."""
        if self.family.listed_only and guess not in self.guesses:
            return f"{quoted(guess)} is not in the {self.wording.code} list"
        for row, move in enumerate(moves, 1):
            if self.mode == "strict" and not self.fits(guess, [move]):
                return f"strict mode: {quoted(guess)} does not fit the clue of row {row}"
            for demand in self.rule.demands(move) if self.mode == "hard" else ():
                if not demand.met_by(np.array([[*self.alphabet.split(guess)]]), demand.symbol):
                    return f"hard mode: {demand.text}, as row {row} showed"
        if self.mode == "strict" and self.family.candidates_only and guess not in self.secrets:
            return f"strict mode: {quoted(guess)} cannot be the secret"
        return None


def check_game(game: object) -> None:
    """Refuse a caller's argument that is not a game."""
    if not isinstance(game, Game):
        raise BadOption(f"expected a game from unriddle.game(), not {type(game).__name__}")
