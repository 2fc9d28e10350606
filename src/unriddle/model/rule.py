"""The interface of a clue rule, which says what a guess is told about the secret.

Wordle's rule marks each letter, and Mastermind's only counts the matches. `unriddle.rules` has the
subclasses. The rest of the program asks a `Rule` for all that depends on the kind of clue, and
never tests which rule it has.

A *code* is a guess or a secret, and a *move* is a guess with its clue. A clue has two forms: a
`Clue` object, and a number, which is used when many codes are scored at once. The *kernels* are the
C++ loops that do such scoring.

A rule may leave its clues to chance. Its scoring methods then give *true clues*, and `outcomes`
says what each may be shown as. `unriddle.model.chance` explains that.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from unriddle.model.alphabet import Alphabet, Codes
from unriddle.model.chance import Channel, Outcomes
from unriddle.model.clue import WIN, Clue, Move

# How earlier clues restrict a guess. In "normal" mode they do not. In "hard" mode it must reuse the
# symbols that were revealed. In "strict" mode it must fit every clue, as the secret does.
Mode = Literal["normal", "hard", "strict"]
# What a clue says about one symbol of the guess.
Mark = Literal["absent", "misplaced", "exact"]
# How a clue is drawn: as colours on the symbols, as key pegs, or in one of several wordings.
Style = Literal["tiles", "pegs", "bulls", "bagels", "counts", "text"]
# An array of clues in their numeric form.
ClueNumbers = NDArray[np.unsignedinteger[Any]]
# A rule as the kernels take it: its `kind`, and its table of clues or of classes if it has one.
KernelRule = tuple[int, NDArray[np.uint32] | None]


class Wording(NamedTuple):
    """The words that a game's players use, for messages."""

    # The game's name, such as "Wordle".
    title: str
    # The noun for a code, such as "word".
    code: str
    # The noun for one of its symbols, such as "letter".
    symbol: str
    # What the counts are called, if a clue is a pair of counts.
    style: Style = "counts"


class Requirement(NamedTuple):
    """One thing that hard mode requires: at least `copies` of `symbol` within `places`."""

    symbol: str
    copies: int
    # The positions of the guess that count: either one, or all of them.
    places: slice
    # The requirement in words, such as "E must stay in position 5".
    text: str

    def met_by(self, codes: NDArray[Any], symbol: object) -> NDArray[np.bool_]:
        """Return, for each row of `codes`, whether it meets the requirement.

        `symbol` is the required symbol in the form that the array uses: a number or a string.
        """
        met: NDArray[np.bool_] = (codes[:, self.places] == symbol).sum(axis=1) >= self.copies
        return met


class Rule(ABC):
    """One kind of clue: how to work it out, read it, write it and explain it.

    The default attributes and methods suit a clue that is only a piece of text.
    """

    # Identifies the rule in a game's *fingerprint*, the digest by which saved files name their
    # game. So it must never change.
    signature: str
    # False for a user's function, whose clues must then enter the fingerprint themselves.
    signature_fixes_clues = True
    # The rule's number in the enumeration `Kind` of native/shared/rule.hpp.
    kind: int
    # Tells apart, within one process, rules that share a signature.
    cache_token = ""
    # The work of scoring one guess against one secret, where a kernel's is 1.
    scoring_cost = 1
    # Whether the clue that is shown is a matter of chance. If so, the rule overrides `outcomes` and
    # `channel`.
    by_chance = False
    # Whether each clue but the win has exactly one false mark, which `lying_places` finds.
    lies_in_one_tile = False
    # The modes that the rule supports.
    modes: tuple[Mode, ...] = ("normal", "strict")
    # The clue for a guess that wins. No other guess earns it.
    win: Clue = WIN
    style: Style = "text"
    # For prompts: how to type a clue, and an example of one.
    help: str
    example: str
    # What the parts of a clue mean, each with the mark to draw it in, if any.
    legend: Sequence[tuple[Mark | None, str]] = ()

    def __init__(self, alphabet: Alphabet, length: int, wording: Wording) -> None:
        self.alphabet = alphabet
        self.length = length  # Symbols in a code.
        self.wording = wording

    # Working out clues.

    @abstractmethod
    def score(self, guess: str, secret: str) -> Clue:
        """Return the clue that a guess earns. This defines the rule: fast paths must match it."""

    @abstractmethod
    def encode_clue(self, clue: Clue) -> int:
        """Return the numeric form of a clue."""

    @abstractmethod
    def decode_clue(self, number: int) -> Clue:
        """Return the clue that has this numeric form."""

    @abstractmethod
    def score_many(self, guess: Codes, secrets: Codes) -> ClueNumbers:
        """Return the numeric clue that one guess earns from each of the secrets."""

    @abstractmethod
    def score_pairs(self, guesses: Codes, secrets: Codes) -> ClueNumbers:
        """Return the numeric clue that `guesses[i]` earns from `secrets[i]`, for each i."""

    def chances(self, move: Move, secrets: Codes) -> NDArray[np.bool_] | NDArray[np.float64]:
        """Return, for each secret, the chance that it would give the move's guess the move's clue.

        Where a clue is a function of guess and secret, each chance is 0 or 1, and they are bools.
        """
        true_clues = self.score_many(self.alphabet.encode(move.guess), secrets)
        if not self.by_chance:
            return np.asarray(true_clues == self.encode_clue(move.clue))
        distinct, index_of_secret = np.unique(true_clues, return_inverse=True)
        return self.outcomes(distinct).chance_of(self.encode_clue(move.clue))[index_of_secret]

    def outcomes(self, true_clues: ClueNumbers) -> Outcomes:
        """Return what each true clue may be shown as. In an ordinary game, that is only itself."""
        return Outcomes(true_clues[:, None], np.ones((len(true_clues), 1)))

    def channel(self) -> Channel:
        """Return the outcomes of every true clue that a kernel can give, if clues are by chance."""
        raise NotImplementedError

    def lying_places(self, move: Move, secrets: Codes) -> NDArray[np.intp]:
        """Return the place of the false mark, for each of some secrets that fit the move."""
        raise NotImplementedError

    def for_kernel(self, guesses: Codes, secrets: Codes) -> KernelRule:
        """Return the rule in the form that a kernel needs to score these guesses and secrets."""
        return self.kind, None

    def check_repeatable(self) -> None:  # noqa: B027
        """Raise an error if the rule now gives other clues than it did.

        Only a user's function can. A proof that a strategy is optimal relies on fixed clues.
        """

    # Classes of secrets. A rule may let one guess win for several secrets, such as 1+2=3 and 2+1=3.
    # Those secrets form a *class*. By default each secret is alone in its class.

    def secrets_won_by(self, code: str) -> Sequence[str]:
        """Return the secrets for which this guess wins."""
        return (code,)

    def class_numbers(self, codes: Codes) -> NDArray[np.uint32] | None:
        """Return a number for the class of each secret, or None if the rule has no classes."""
        return None

    def all_in_one_class(self, secrets: Iterable[str]) -> bool:
        """Return whether one guess wins for all of these secrets, of which there are several."""
        return False

    # Reading and writing clues.

    @abstractmethod
    def read(self, text: str, guess: str | None = None) -> Clue:
        """Return the clue that a person typed, for this guess if known, or raise `Malformed`."""

    def format_clue(self, clue: Clue) -> str:
        """Return a clue as it is shown to a player, such as "2 bulls, 1 cow"."""
        return str(clue)

    def format_for_sharing(self, clue: Clue) -> str:
        """Return a clue as it appears in the summary that players share, such as 🟩⬛🟨."""
        return self.format_clue(clue)

    def format_compact(self, clue: Clue) -> str:
        """Return a clue for a strategy file in the format of Alex Selby's Wordle solver.

        A number follows it there, so it has no spaces and must not end in a digit.
        """
        return f"({''.join(str(clue).split())})"

    def marks(self, clue: Clue) -> list[Mark] | None:
        """Return the mark on each symbol of the guess, or None if clues do not mark symbols."""
        return None

    def clue_choices(self, guess: str) -> list[Clue]:
        """Return a menu of clues for a guess. It is empty if a clue is entered in another way."""
        return []

    # Explaining clues.

    @abstractmethod
    def explain(self, move: Move) -> list[str]:
        """Return sentences on why a guess got its clue. They reveal no more than the clue does."""

    def describe(self) -> str:
        """Return what the output of `format_clue` means, for a player who has never seen a clue."""
        return " ".join(text for _, text in self.legend)

    def hard_mode_requirements(self, move: Move) -> list[Requirement]:
        """Return what hard mode requires of every guess after this move."""
        return []

    def allowed_in_hard_mode(self, move: Move, guesses: Codes) -> NDArray[np.bool_]:
        """Return, for each guess, whether it meets all that hard mode requires after this move."""
        allowed = np.ones(len(guesses), bool)
        for requirement in self.hard_mode_requirements(move):
            allowed &= requirement.met_by(guesses, self.alphabet.symbol_number(requirement.symbol))
        return allowed

    def broken_facts(self, guess: str, move: Move) -> list[str]:
        """Return the facts shown by an earlier move that `guess`, which does not fit, ignores."""
        return [
            f"it does not fit {self.format_clue(move.clue)} for {self.alphabet.display(move.guess)}"
        ]

    # Finding the mistake when no secret fits the typed clues. A *slip* is one small typing error.

    @abstractmethod
    def count_slips(self, typed: Clue, true: Clue) -> int:
        """Return how many slips it takes to turn the true clue into the typed one."""

    def nearby_clues(self, clue: Clue) -> Iterable[Clue]:
        """Return at least the clues one slip away, to try in a game that is too large to list."""
        return ()

    def describe_unlisted_secret(self, moves: Sequence[Move]) -> str | None:
        """Return what the clues show about a secret that is missing from the word list.

        The result is "" if some string fits the clues but there is nothing to say about it, and
        None if no such string is found.
        """
        return None
