"""Declares what the secrets of an equation game look like, and reads their symbols as typed.

Every such game is built on one grammar of arithmetic, with the usual precedence:

    sum      a product, or a sum and then + or - and a product
    product  a factor, or a product and then * or / and a factor
    factor   a number or a bracketed sum, which one power may follow
    number   a whole number above 0, without a leading zero

A *calculation* is a sum that is more than a bare number. A `Grammar` says which parts of this a
game allows, and whether "=" and the result follow the calculation.
"""

import re
import unicodedata
from dataclasses import dataclass

from unriddle.model import Alphabet
from unriddle.model.alphabet import typed_symbols
from unriddle.util.errors import BadOption, Malformed, quoted
from unriddle.util.text import join_words, pluralize

DIGITS = "0123456789"
OPERATORS = "+-*/"
# The exponent of each symbol for a power.
POWERS = {"²": 2, "³": 3}
# One more symbol would give Maxi Nerdle tens of millions of secrets.
MAX_EQUATION_LENGTH = 10
# The largest value that a calculation without a result may be asked to have.
MAX_TARGET = 9_999_999

# A square or a cube as a keyboard has it: "^2" or "**3". In "^23" the exponent is neither.
_TYPED_POWER = re.compile(r"(?:\^|\*\*)\s*([23])(?![0-9])")
# The letter x between two factors. Elsewhere it may be part of a word or of a clue.
_LETTER_FOR_TIMES = re.compile(r"(?<=[0-9)²³])\s*[xX]\s*(?=[0-9(])")
_ROUND_BRACKETS = str.maketrans("[]{}", "()()")
_SYMBOL_OF_EXPONENT = {str(exponent): symbol for symbol, exponent in POWERS.items()}


class EquationAlphabet(Alphabet):
    """The symbols of an equation game. It also reads their usual stand-ins, such as ^2 for ²."""

    def count_symbols(self, text: str) -> int:
        """Return how many symbols a typed code has, without checking them."""
        return len(typed_symbols(self._without_stand_ins(text)))

    def _parse(self, text: str, noun: str) -> tuple[str, int]:
        return super()._parse(self._without_stand_ins(text), noun)

    def _without_stand_ins(self, text: str) -> str:
        if "(" in self.symbols:
            text = text.translate(_ROUND_BRACKETS)
        if POWERS.keys() & self.symbols:
            text = _TYPED_POWER.sub(lambda power: _SYMBOL_OF_EXPONENT[power[1]], text)
        return _LETTER_FOR_TIMES.sub("*", text)

    def _read_symbol(self, typed: str, code: str, noun: str) -> str:
        # Any other alphabet reads a raised digit as a plain one, which would turn 3² into 32.
        is_raised = unicodedata.decomposition(typed[0]).startswith("<super>")
        if typed not in self.symbols and (is_raised or typed == "^"):
            powers = " ".join(symbol for symbol in self.symbols if symbol in POWERS)
            allowed = f"only the powers {powers}" if powers else "no powers"
            raise Malformed(f"{quoted(code)} cannot be read: this game has {allowed}")
        return super()._read_symbol(typed, code, noun)


@dataclass(frozen=True)
class Grammar:
    """The form of a game's secrets. With only a length, it is that of classic Nerdle."""

    # The number of symbols in a secret.
    length: int
    # Whether "=" and the result follow. If not, the game has a target that the calculation equals.
    has_result: bool = True
    # Which of + - * / may be used, and how many times in all. None sets no limit.
    operators: str = OPERATORS
    max_operators: int | None = None
    # Which of ² and ³ may be used. Each takes a tile.
    powers: str = ""
    # The most pairs of brackets, needless ones included. None sets no limit.
    max_brackets: int | None = 0
    # Whether brackets may hold a bare number, as in (3).
    bracketed_numbers: bool = True

    def __post_init__(self) -> None:
        if not 1 <= self.length <= MAX_EQUATION_LENGTH:
            raise BadOption(f"an equation may have 1 to {MAX_EQUATION_LENGTH} symbols")
        if not set(self.operators) <= set(OPERATORS) or not set(self.powers) <= set(POWERS):
            raise BadOption(f"the operators must be among {OPERATORS}, and the powers among ²³")

    @property
    def has_brackets(self) -> bool:
        return self.max_brackets != 0

    @property
    def alphabet(self) -> EquationAlphabet:
        """The symbols that this grammar uses. The digits come first, so each is its own number."""
        symbols = [*DIGITS, *(operator for operator in OPERATORS if operator in self.operators)]
        if self.has_result:
            symbols.append("=")
        if self.has_brackets:
            symbols += "()"
        symbols += (power for power in POWERS if power in self.powers)
        return EquationAlphabet(tuple(symbols))

    def describe(self) -> list[str]:
        """Return sentences for a player on the powers, the brackets and any limit on operators."""
        sentences = []
        if self.max_operators is not None:
            sentences.append(f"There may be at most {pluralize(self.max_operators, 'operator')}.")
        if self.max_brackets:
            sentences.append(f"There may be {pluralize(self.max_brackets, 'pair')} of brackets.")
        if self.has_brackets:
            held = "anything" if self.bracketed_numbers else "anything but a bare number"
            sentences.append(f"Brackets may hold {held}, even where they are needless.")
        if self.powers:
            powers = join_words(self.powers, "or")
            typed = join_words((f"^{POWERS[power]}" for power in self.powers), "or")
            sentences.append(
                f"A power, {powers}, is one symbol, and follows a number or a bracket."
            )
            sentences.append(f"It may be typed as {typed}.")
        return sentences
