"""A kind of clue. `unriddle.rules` has the kinds, and no other package asks which one it has."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from unriddle.model.alphabet import Alphabet, Codes
from unriddle.model.clue import WIN, Clue, Move

Mode = Literal["normal", "hard", "strict"]
Mark = Literal["absent", "misplaced", "exact"]
# How a clue is drawn: on the symbols, as key pegs, or in words.
Style = Literal["tiles", "pegs", "bulls", "bagels", "counts", "text"]
Numbers = NDArray[np.unsignedinteger[Any]]
# The rule's kind in native/shared/rule.hpp, and its table of clues or classes if it has one.
KernelRule = tuple[int, NDArray[np.uint32] | None]


class Wording(NamedTuple):
    """How a game's players speak."""

    title: str
    code: str
    symbol: str
    # What they call counts.
    style: Style = "counts"


class Demand(NamedTuple):
    """One thing that hard mode asks of a guess: copies of a symbol, somewhere in some places."""

    symbol: str
    copies: int
    places: slice
    text: str

    def met_by(self, codes: NDArray[Any], symbol: object) -> NDArray[np.bool_]:
        """For each row of `codes`, in which the symbol is written as `symbol`."""
        met: NDArray[np.bool_] = (codes[:, self.places] == symbol).sum(axis=1) >= self.copies
        return met


class Rule(ABC):
    """The defaults suit a clue that is only text."""

    # Stored fingerprints hold the signature, so it must never change.
    signature: str
    # False for a user's function, whose clues must then enter the fingerprint themselves.
    signature_fixes_clues = True
    kind: int
    # Tells apart, within one process, rules that share a signature.
    token = ""
    # The work of scoring one pair, as a multiple of a kernel's.
    cost = 1
    modes: tuple[Mode, ...] = ("normal", "strict")
    # What a guess earns when it `equals` the secret. No other pair earns it.
    win: Clue = WIN
    style: Style = "text"
    # How to type a clue, an example, and what the parts of one mean.
    help: str
    example: str
    legend: Sequence[tuple[Mark | None, str]] = ()

    def __init__(self, alphabet: Alphabet, length: int, wording: Wording) -> None:
        self.alphabet, self.length, self.wording = alphabet, length, wording

    @abstractmethod
    def score(self, guess: str, secret: str) -> Clue:
        """The plain rule, which every fast path must match."""

    @abstractmethod
    def read(self, text: str, guess: str | None = None) -> Clue:
        """A clue as people type it, for this guess if that is known."""

    @abstractmethod
    def number(self, clue: Clue) -> int: ...

    @abstractmethod
    def numbered(self, number: int) -> Clue: ...

    @abstractmethod
    def numbers(self, guess: Codes, secrets: Codes) -> Numbers:
        """The `number` of the clue that one guess earns from each secret."""

    @abstractmethod
    def paired(self, guesses: Codes, secrets: Codes) -> Numbers:
        """The same for each guess against the secret in its own row."""

    @abstractmethod
    def slips(self, typed: Clue, true: Clue) -> int:
        """How many small mistakes turn one clue into another."""

    @abstractmethod
    def explain(self, move: Move) -> list[str]:
        """Why a guess got its clue. It tells no more than the clue does."""

    def chances(self, move: Move, secrets: Codes) -> NDArray[np.bool_] | NDArray[np.float64]:
        """Return, for each secret, the chance that it would give the move's guess the move's clue.

        Where a clue is a function of guess and secret, each chance is 0 or 1, and they are bools.
        """
        guess = self.alphabet.encode(move.guess)
        return np.asarray(self.numbers(guess, secrets) == self.number(move.clue))

    def equals(self, code: str) -> Sequence[str]:
        """The secrets for which this guess wins: its class. Usually that is itself alone."""
        return (code,)

    def classes(self, codes: Codes) -> NDArray[np.uint32] | None:
        """A number for each secret, shared by those that are equal. None if no two ever are."""
        return None

    def one_class(self, secrets: Iterable[str]) -> bool:
        """Whether one guess wins for all of several secrets."""
        return False

    def for_kernel(self, guesses: Codes, secrets: Codes) -> KernelRule:
        """What a kernel needs to score these pairs."""
        return self.kind, None

    def check_repeatable(self) -> None:  # noqa: B027
        """Refuse a rule that has not kept to its clues. A proof rests on that."""

    def described(self) -> str:
        """What a clue means, as `say` gives it, for a player who has never seen one."""
        return " ".join(text for _, text in self.legend)

    def say(self, clue: Clue) -> str:
        return str(clue)

    def share(self, clue: Clue) -> str:
        """As in a share text."""
        return self.say(clue)

    def compact(self, clue: Clue) -> str:
        """As in a tree in Selby's format, where a number follows it."""
        return f"({''.join(str(clue).split())})"

    def marks(self, clue: Clue) -> list[Mark] | None:
        """One for each symbol of the guess, if the clue has them."""
        return None

    def choices(self, guess: str) -> list[Clue]:
        """The clues to pick from for a guess, if a clue is not tapped in mark by mark."""
        return []

    def near(self, clue: Clue) -> Iterable[Clue]:
        """Clues that include those one slip away, for repairs in a game too large to list."""
        return ()

    def demands(self, move: Move) -> list[Demand]:
        """What hard mode asks of the guesses after this move."""
        return []

    def known(self, moves: Sequence[Move]) -> str | None:
        """What the clues show of a secret outside the list. None unless some string fits them."""
        return None

    def broken_facts(self, guess: str, move: Move) -> list[str]:
        """What a move showed, that a guess which does not fit it goes against."""
        return [f"it does not fit {self.say(move.clue)} for {self.alphabet.shown(move.guess)}"]
