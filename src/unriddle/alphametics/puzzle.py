"""An alphametic as data: its equations, its letters, and the digits that each may take.

`read_puzzle` makes a `Puzzle` from typed text, and everything else in the package works on the
result.

A *word* is a number as the puzzle writes it, such as SEND, 10 or A?3. Its *unknowns* are letters,
which all take different digits, and *blanks*, which are typed as ? and may take any digit. Each
blank is held as a private character of its own; see `symbols`.

A *statement* is the text of one equation, or a *layout*: rows of arithmetic in columns, which may
state several equations, as a long division does. In a *bit set* of digits, bit n means the digit n.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import chain, pairwise
from typing import NamedTuple, TypedDict

from unriddle.alphametics.bitsets import up_to
from unriddle.alphametics.notation import layout
from unriddle.alphametics.notation.statements import Statement, equations_of, map_text, statements
from unriddle.alphametics.symbols import BLANKS, as_typed, fill_in, name_blanks, public_name
from unriddle.alphametics.terms import Term, terms_of
from unriddle.util.arithmetic import PRECEDENCE, Expression, parse, syntax_error
from unriddle.util.errors import BadOption, Malformed, TooLarge, check_number, quoted
from unriddle.util.limits import MAX_BASE, MAX_BLANKS

# Every character of an equation that is not an unknown.
_DIGITS_AND_SIGNS = frozenset("0123456789+-*/%^()=<>!√∛∜ ")

# Well-known puzzles, each with the largest digit that its letters may take.
CLASSIC_PUZZLES = (
    ("BANANA == 102020", 2),
    ("HE + ME == WE", 3),
    ("TWO + TWO == FOUR", 7),
    ("FIVE + FIVE == SEVEN", 7),
    ("SIX + SEVEN + SEVEN == TWENTY", 8),
    ("SEND + MORE == MONEY", 9),
    ("SPRING + RAINS + BRING + GREEN == PLAINS", 9),
    ("CLOCK + TELLS + TIME == CHIMES", 9),
    ("TERRIBLE + NUMBER == THIRTEEN", 9),
)


class Rules(TypedDict, total=False):
    """The keyword options of `read_puzzle`, for functions that pass them on."""

    base: int
    max_digit: int | None
    lone_zero: bool
    fixed: Mapping[str, int] | None


class Relation(NamedTuple):
    """One comparison that a solution must satisfy. Its sides are lists in postfix order.

    For example, AB + C is `["AB", "C", "+"]`. The operators are the keys of `PRECEDENCE`.
    """

    left: Expression
    comparison: str  # "=", "!=", "<", "<=", ">" or ">=".
    right: Expression

    def words(self) -> list[str]:
        """Return the words of both sides, without the operators."""
        return [item for item in self.left + self.right if item not in PRECEDENCE]

    def terms(self, base: int) -> list[Term] | None:
        """Return `left - right` as (multiple, word) pairs, or None if it is not such a sum."""
        left = terms_of(self.left, 1, base)
        if not left:
            return None
        right = terms_of(self.right, -1, base)
        return left + right if right else None


class BrokenRule(NamedTuple):
    """A rule that some given digits break, in words, and the unknowns that break it."""

    text: str
    unknowns: tuple[str, ...]


@dataclass(slots=True)
class Puzzle:
    """An alphametic, with the rules under which it is to be solved."""

    statements: list[Statement]  # The equations and column layouts, as they were typed.
    relations: list[Relation]  # Every comparison that the statements make.
    letters: str  # Sorted.
    blanks: str  # One character for each ?, in reading order.
    leading: set[str]  # The letters and blanks that start a word, and so may not be 0.
    base: int
    max_digit: int  # The largest digit for a letter. It does not restrict a blank.
    # The unknowns whose digits the user has given, in the order in which they were given.
    fixed: dict[str, int] = field(default_factory=dict)

    def __str__(self) -> str:
        return self.filled({})

    @property
    def unknowns(self) -> str:
        """The letters and then the blanks. An unknown's number is its index here."""
        return self.letters + self.blanks

    def equations(self) -> list[str]:
        """Return the text of every equation, including those that a layout stands for."""
        return [line for statement in self.statements for line in equations_of(statement)]

    def filled(self, digits: Mapping[str, int]) -> str:
        """Return the puzzle's text with these digits written in."""
        texts = [
            _text_of(map_text(statement, lambda text: fill_in(text, digits)))
            for statement in self.statements
        ]
        has_layout = any("\n" in text for text in texts)
        return (";\n" if has_layout else "; ").join(texts)

    def allowed_digits(self) -> list[int]:
        """Return, for each unknown, the bit set of the digits that the rules alone leave it."""
        for_letters = up_to(self.max_digit)
        for symbol, digit in self.fixed.items():
            if symbol in self.letters:
                for_letters &= ~(1 << digit)
        for_blanks = up_to(self.base - 1)

        allowed = [for_letters] * len(self.letters) + [for_blanks] * len(self.blanks)
        for index, symbol in enumerate(self.unknowns):
            if symbol in self.fixed:
                allowed[index] = 1 << self.fixed[symbol]
            elif symbol in self.leading:
                allowed[index] &= ~1  # Bit 0 is the digit 0.
        return allowed

    def obstacle(self) -> str | None:
        """Return why there can be no solution, if that is plain without doing any arithmetic."""
        count, top = len(self.letters), self.max_digit
        if count > top + 1:
            return f"{count} different letters need {count} digits, but 0 to {top} gives {top + 1}"
        if len(self.leading.difference(self.blanks)) > top:
            return f"every letter starts a word and cannot be 0, which leaves only {top} digits"
        broken = self.broken_rule()
        return broken.text if broken else None

    def broken_rule(self) -> BrokenRule | None:
        """Return the first rule that the fixed digits break, leaving the arithmetic aside."""
        letter_with_digit: dict[int, str] = {}
        for symbol, digit in self.fixed.items():
            if digit == 0 and symbol in self.leading:
                noun = "number" if symbol in self.blanks else "word"
                text = name_blanks(f"{symbol} starts a {noun}, so it cannot be 0")
                return BrokenRule(text, (symbol,))
            if symbol in self.blanks:
                continue
            if digit > self.max_digit:
                text = f"{symbol} is {digit}, but the largest digit is {self.max_digit}"
                return BrokenRule(text, (symbol,))
            earlier = letter_with_digit.setdefault(digit, symbol)
            if earlier != symbol:
                text = f"{earlier} and {symbol} cannot both be {digit}"
                return BrokenRule(text, (earlier, symbol))
        return None

    def fixed_with(self, digits: Mapping[str, int]) -> dict[str, int]:
        """Return the fixed digits followed by a user's, keyed by the puzzle's own symbols.

        The user may name a letter in either case, and a blank as ?1 or ?₁. Raise BadOption for an
        unknown name, a digit outside the base, or two different digits for one unknown.
        """
        if not isinstance(digits, Mapping):
            raise BadOption(f"give letters their digits as a mapping, not {quoted(digits)}")
        symbols_by_name = {public_name(symbol): symbol for symbol in self.unknowns}
        symbols_by_name |= {name_blanks(blank): blank for blank in self.blanks}
        fixed = dict(self.fixed)
        for name, given in digits.items():
            symbol = _symbol_named(name, symbols_by_name)
            shown = name_blanks(symbol)
            digit = check_number(f"the digit for {shown}", given, 0, self.base - 1)
            if fixed.setdefault(symbol, digit) != digit:
                raise BadOption(f"{shown} is given as both {fixed[symbol]} and {digit}")
        return fixed


def read_puzzle(
    text: str,
    *,
    base: int = 10,
    max_digit: int | None = None,
    lone_zero: bool = False,
    fixed: Mapping[str, int] | None = None,
) -> Puzzle:
    """Parse a typed puzzle, and check its options.

    Letters stand for the digits from 0 to `max_digit`, which is `base - 1` unless given.
    `lone_zero` lets a word of one symbol be 0. `fixed` gives some unknowns their digits.
    """
    base = check_number("the base", base, 2, MAX_BASE)
    if max_digit is None:
        max_digit = base - 1
    else:
        max_digit = check_number("the largest digit", max_digit, 0, base - 1)
    parts, blanks = _replace_question_marks(statements(text), base)

    relations: list[Relation] = []
    words: list[str] = []  # An equation adds its operators too. `leading` drops them below.
    for statement in parts:
        for equation in equations_of(statement):
            sides, comparisons = parse(equation)
            if not comparisons:
                raise Malformed(f"{quoted(as_typed(equation))} has no '=' or other comparison")
            for (left, right), comparison in zip(pairwise(sides), comparisons, strict=True):
                relations.append(Relation(left, comparison, right))
        if isinstance(statement, str):
            words += chain(*sides)
        else:
            words += _words_without_leading_zero(statement)

    leading = {word[0] for word in words if not lone_zero or len(word) > 1} - _DIGITS_AND_SIGNS
    characters = set("".join(["".join(left + right) for left, _, right in relations]))
    letters = "".join(sorted(characters.difference(_DIGITS_AND_SIGNS, blanks)))
    puzzle = Puzzle(parts, relations, letters, blanks, leading, base, max_digit)
    if fixed is not None:
        puzzle.fixed = puzzle.fixed_with(fixed)
    return puzzle


def _replace_question_marks(parts: list[Statement], base: int) -> tuple[list[Statement], str]:
    """Give each ? a symbol of its own, and return the new statements and those symbols.

    Also refuse a literal digit that the base does not have.
    """
    blanks: list[str] = []

    def next_blank(_: re.Match[str]) -> str:
        if len(blanks) == MAX_BLANKS:
            raise TooLarge(f"the puzzle is over the limit of {MAX_BLANKS} unknown digits")
        blanks.append(BLANKS[len(blanks)])
        return blanks[-1]

    def replace_in(text: str) -> str:
        if base < 10 and (stray := re.search(f"[{base}-9]", text)):
            raise syntax_error(f"base {base} has no digit {stray[0]}", text, stray.start())
        if "?" not in text:
            return text
        parse(text)  # A syntax error is raised here, where it can still quote what was typed.
        return re.sub(r"\?", next_blank, text)

    replaced = [map_text(statement, replace_in) for statement in parts]
    return replaced, "".join(blanks)


def _words_without_leading_zero(rows: layout.Layout) -> list[str]:
    """Return the words of a layout, but for a last remainder of one digit, which may be 0."""
    if len(layout.remainder(rows)) == 1:
        rows = rows[:-1]
    return [word for row in rows for word in (row.divisor, row.word) if word]


def _symbol_named(name: object, symbols_by_name: Mapping[str, str]) -> str:
    """Return the unknown that a user's name stands for, whatever its case."""
    if isinstance(name, str):
        for spelling in (name, name.upper(), name.lower()):
            if spelling in symbols_by_name:
                return symbols_by_name[spelling]
    raise BadOption(f"{quoted(name)} is not a letter of this puzzle")


def _text_of(statement: Statement) -> str:
    """Return a statement on one line if it is one equation, and otherwise in columns."""
    if isinstance(statement, str) or layout.is_one_equation(statement):
        return equations_of(statement)[0]
    return "\n".join(layout.as_lines(statement))
