"""Nerdle: every guess is a true equation. In its commutative variant, a reordering wins too."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from unriddle.games.game_type import GameType
from unriddle.model import Family, Game, Move, Option, VariantWin, Wording
from unriddle.model.options import length_option
from unriddle.rules.reordered import Reordered
from unriddle.util.arithmetic import value_of
from unriddle.util.errors import Malformed

_TERM, _FACTOR = re.compile("([-+])([^-+]+)"), re.compile("[*/][0-9]+")
_TERMS = (
    "Every guess must be a true equation, with the usual precedence. The secret has a calculation "
    "on the left and a whole number on the right, and no leading zero or sign."
)
_REORDERED = " A guess also wins if it only reorders the secret's terms or factors."


@dataclass(frozen=True, eq=False, repr=False)
class Nerdle(Game):
    def fault(self, guess: str) -> str | None:
        """Return why a guess is no true equation. Leading zeros and signs are allowed."""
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
        """Return commutative Nerdle, if the last move can only have won by a reordering."""
        if isinstance(self.rule, Reordered) or not (moves and self.wins(moves[-1].clue)):
            return None
        if secret in (None, moves[-1].guess) and self.found(moves):
            return None
        variant = NERDLE.game({**self.options, "mode": self.mode, "commutative": True})
        secrets = [code for code in variant.found(moves) if secret in (None, code)]
        if not secrets:
            return None
        return VariantWin(variant, secrets, "a reordered answer", "commutative")


def sorted_terms(secret: str) -> str:
    """Alike for secrets whose signed terms, and their multipliers and divisors, differ in order."""
    terms = _TERM.findall("+" + secret.partition("=")[0])
    return "".join(sorted(sign + "".join(sorted(_FACTOR.findall("*" + t))) for sign, t in terms))


def build(kind: GameType, length: int, commutative: bool) -> Game:
    from unriddle.spaces.equations import nerdle_secrets  # Late, so that other games start fast.

    secrets = nerdle_secrets(length)
    if commutative:
        rule = Reordered(secrets.listing, sorted_terms, kind.wording)
        return Nerdle(kind.name, rule, Family(), secrets, secrets, _TERMS + _REORDERED)
    tiles = kind.rule(secrets.alphabet, length)
    return Nerdle(kind.name, tiles, Family(), secrets, secrets, _TERMS)


SUMMARY = "Find an equation from tiles; every guess is a true equation."
WORDING = Wording("Nerdle", "equation", "symbol")
OPTIONS = (
    length_option(8, 5, 8),
    Option("commutative", "flag", "Let a guess win that only reorders the secret.", False),
)
NERDLE = GameType("nerdle", SUMMARY, WORDING, build, OPTIONS, max_guesses=6)
