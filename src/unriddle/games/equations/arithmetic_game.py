"""The rules that all games with a `Grammar` share, and those of one whose guesses are equations.

In the *commutative* form of a game, a guess also wins if it only reorders the secret. Its rule is
`Reordered`, and that of the plain form is `Tiles`.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise
from typing import TYPE_CHECKING, Any, Self

from unriddle.games.game_type import GameType
from unriddle.model import Board, Family, Game, Move, Rule, Shortlist, VariantWin
from unriddle.rules.reordered import Reordered
from unriddle.spaces.equation_grammar import DIGITS, Grammar
from unriddle.util.arithmetic import value_of
from unriddle.util.errors import BadOption, Malformed, quoted

if TYPE_CHECKING:
    from unriddle.spaces.listed import ListedSpace

_EQUATION_TEXT = (
    "Every guess must be a true equation, with the usual precedence and only a number after the =. "
    "The secret has a calculation on the left and a whole number on the right, and no leading zero "
    "or sign."
)
_COMMUTATIVE_TEXT = "A guess also wins if it only reorders the secret's terms or factors."


@dataclass(frozen=True, eq=False, repr=False)
class ArithmeticGame(Game):
    """A game whose secrets follow a grammar. A subclass says what a guess must be."""

    # The type that built this game, and so can build it with other options.
    game_type: GameType = field(kw_only=True)
    grammar: Grammar = field(kw_only=True)

    @classmethod
    def build(
        cls, game_type: GameType, grammar: Grammar, commutative: bool, target: int | None
    ) -> Self:
        """Return the game with these settings."""
        raise NotImplementedError

    @classmethod
    def with_secrets(
        cls,
        game_type: GameType,
        grammar: Grammar,
        secrets: "ListedSpace",
        commutative: bool,
        *,
        description: str,
        family: Family,
        **fields: Any,
    ) -> Self:
        """Return the game that has these secrets, which are also the guesses that it searches."""
        from unriddle.spaces.equation_reorderings import Reorderings

        rule: Rule
        sentences = [description, *grammar.describe()]
        if commutative:
            rule = Reordered(secrets.listing, Reorderings(secrets.alphabet), game_type.wording)
            sentences.append(_COMMUTATIVE_TEXT)
        else:
            rule = game_type.rule(secrets.alphabet, grammar.length)
        if secrets.to_listing() is None:
            # The general strategies then guess only candidates, and `own_search` tries the rest.
            family = family._replace(candidates_only=True, has_own_search=True)
        return cls(
            game_type.name,
            rule,
            family,
            secrets=secrets,
            guesses=secrets,
            code_description=" ".join(sentences),
            game_type=game_type,
            grammar=grammar,
            **fields,
        )

    def with_options(self, **changes: int) -> Game:
        """Return the same type of game, with some of its options changed."""
        options = {**self.options, "length": self.length, "mode": self.mode}
        return self.game_type.game(options | changes)

    def variant_win(self, moves: Sequence[Move], secret: str | None = None) -> VariantWin | None:
        """Return the commutative game, if the last move can only have won by a reordering.

        That happens when someone who played the variant enters its moves into the plain game.
        Pass the `secret` if it is known. The result also lists what the secret may be, and names
        the option that selects the variant. In any other case, return None.
        """
        claims_win = bool(moves) and self.is_win(moves[-1].clue)
        if isinstance(self.rule, Reordered) or not claims_win:
            return None
        if secret in (None, moves[-1].guess) and self.winning_secrets(moves):
            return None  # It is an ordinary win.
        variant = self.with_options(commutative=True)
        secrets = [code for code in variant.winning_secrets(moves) if secret in (None, code)]
        if not secrets:
            return None
        return VariantWin(variant, secrets, "a reordered answer", "commutative")

    def own_search(self, moves: tuple[Move, ...], count: int, threads: int) -> Shortlist:
        """Return up to `count` promising guesses after these moves, where the secrets are many."""
        from unriddle.games.equations import sampling  # Imported late, so other games start fast.

        return sampling.search(Board(self, moves), count, threads)

    def prefers_own_search(self, moves: tuple[Move, ...]) -> bool:
        """Return whether `own_search` plays better than a look-ahead among the candidates alone."""
        return self.family.has_own_search and self.mode != "strict"


def calculate(text: str) -> Fraction | str:
    """Return the value of a calculation, or else why it has none."""
    try:
        value = value_of(text)
    except Malformed:
        return _syntax_fault(text)
    return "divides by zero" if value is None else value


def _syntax_fault(text: str) -> str:
    """Return what is wrong with a text that is no calculation, in a player's words."""
    depth = 0
    for symbol in text:
        depth += (symbol == "(") - (symbol == ")")
        if depth < 0:
            break
    if depth:
        return "is not a calculation: its brackets do not match"
    for before, after in pairwise(text):
        if before in "²³" and after in "²³":
            return "is not a calculation: it has two powers in a row"
        if (before in ")²³" and after in DIGITS + "(") or (before in DIGITS and after == "("):
            return f"is not a calculation: an operator is missing in {quoted(before + after)}"
    return "is not a calculation: a number is missing"


@dataclass(frozen=True, eq=False, repr=False)
class EquationGame(ArithmeticGame):
    """A game such as Nerdle, in which every guess is a true equation."""

    # Whether a guess may have a calculation after its "=". Only what the first releases stored
    # is read so.
    allows_two_calculations: bool = False

    @classmethod
    def build(
        cls, game_type: GameType, grammar: Grammar, commutative: bool, target: int | None
    ) -> Self:
        # Imported late, so that other games start fast.
        from unriddle.spaces.equation_secrets import secrets_of

        secrets = secrets_of(grammar)
        if not secrets.count().size:
            raise BadOption(f"{game_type.name} has no equation of {grammar.length} symbols")
        return cls.with_secrets(
            game_type, grammar, secrets, commutative, description=_EQUATION_TEXT, family=Family()
        )

    def fault(self, guess: str) -> str | None:
        """Return why a guess is not a true equation, or None if it is one.

        Leading zeros and signs are allowed in a guess, although no secret has them.
        """
        if guess.count("=") != 1:
            return "is not an equation: it needs exactly one '='"
        left, right = map(calculate, guess.split("="))
        for side in left, right:
            if isinstance(side, str):
                return side.replace("a calculation", "an equation")
        return None if left == right else f"is not true: the left side is {left}"

    def objection(self, guess: str, moves: Sequence[Move]) -> str | None:
        """Return why a true equation may not be played: its right side, or else the mode."""
        result = guess.partition("=")[2]
        digits = result[1:] if result.startswith(("+", "-")) else result
        if digits.strip(DIGITS) and not self.allows_two_calculations:
            return f"{quoted(guess)} must have only a number after the '='"
        return super().objection(guess, moves)
