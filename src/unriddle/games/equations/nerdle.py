"""Nerdle: find an equation such as 12+35=47, from clues that are coloured as in Wordle.

Every guess must be a true equation. In the commutative variant, a guess also wins if it only
reorders the secret, as 35+12=47 does.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from unriddle.games.game_type import GameType
from unriddle.model import Family, Game, Move, Option, Rule, VariantWin, Wording
from unriddle.model.options import length_option
from unriddle.rules.reordered import Reordered
from unriddle.util.arithmetic import value_of
from unriddle.util.errors import Malformed

# A sign and the term after it: "+3*4" and "-5" in "+3*4-5".
_SIGNED_TERM = re.compile("([-+])([^-+]+)")
# An operator and the number after it: "*8" and "/2" in "*8/2".
_FACTOR = re.compile("[*/][0-9]+")
# What a player is told about the secrets and the guesses.
_RULES_TEXT = (
    "Every guess must be a true equation, with the usual precedence. The secret has a calculation "
    "on the left and a whole number on the right, and no leading zero or sign."
)
_COMMUTATIVE_TEXT = " A guess also wins if it only reorders the secret's terms or factors."


@dataclass(frozen=True, eq=False, repr=False)
class Nerdle(Game):
    """A game of Nerdle, plain or commutative.

    The commutative one has the rule `Reordered`, which gives Wordle's colours, except that a guess
    wins if it has the same `_canonical_form` as the secret.
    """

    def fault(self, guess: str) -> str | None:
        """Return why a guess is not a true equation, or None if it is one.

        Leading zeros and signs are allowed in a guess, although no secret has them.
        """
        if guess.count("=") != 1:
            return "is not an equation: it needs exactly one '='"
        try:
            left, right = map(value_of, guess.split("="))
        except Malformed:
            return "is not an equation: a number is missing"
        if left is None or right is None:
            return "divides by zero"
        return None if left == right else f"is not true: the left side is {left}"

    def variant_win(self, moves: Sequence[Move], secret: str | None = None) -> VariantWin | None:
        """Return commutative Nerdle, if the last move can only have won by a reordering.

        That happens when someone who played the variant enters its moves into the plain game.
        Pass the `secret` if it is known. The result also lists what the secret may be, and names
        the option that selects the variant. In any other case, return None.
        """
        claims_win = bool(moves) and self.is_win(moves[-1].clue)
        if isinstance(self.rule, Reordered) or not claims_win:
            return None
        if secret in (None, moves[-1].guess) and self.winning_secrets(moves):
            return None  # It is an ordinary win.
        variant = NERDLE.game({**self.options, "mode": self.mode, "commutative": True})
        secrets = [code for code in variant.winning_secrets(moves) if secret in (None, code)]
        if not secrets:
            return None
        return VariantWin(variant, secrets, "a reordered answer", "commutative")


def _canonical_form(equation: str) -> str:
    """Return text that is the same for equations that differ only in the order of their parts.

    The left side's signed terms are sorted, as are the multipliers and divisors within each term.
    So "4*3+5=17" and "5+3*4=17" both give "+*3*4+*5".
    """
    left_side = equation.partition("=")[0]
    terms = []
    for sign, term in _SIGNED_TERM.findall("+" + left_side):
        factors = _FACTOR.findall("*" + term)
        terms.append(sign + "".join(sorted(factors)))
    return "".join(sorted(terms))


def _build(game_type: GameType, length: int, commutative: bool) -> Game:
    """Return Nerdle with equations of this many symbols."""
    # Imported late, so that other games start fast.
    from unriddle.spaces.equations import nerdle_secrets

    equations = nerdle_secrets(length)
    rule: Rule
    if commutative:
        rule = Reordered(equations.listing, _canonical_form, game_type.wording)
        text = _RULES_TEXT + _COMMUTATIVE_TEXT
    else:
        rule = game_type.rule(equations.alphabet, length)
        text = _RULES_TEXT
    return Nerdle(
        game_type.name, rule, Family(), secrets=equations, guesses=equations, code_description=text
    )


NERDLE = GameType(
    "nerdle",
    "Guess the equation in six tries. Every guess must be true.",
    Wording("Nerdle", "equation", "symbol"),
    _build,
    own_options=(
        length_option(default=8, low=5, high=8),
        Option(
            "commutative",
            "flag",
            "Accept the answer in another order, such as 35+12=47 for 12+35=47.",
            False,
        ),
    ),
    max_guesses=6,
)
