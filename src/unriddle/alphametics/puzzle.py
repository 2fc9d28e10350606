"""A puzzle: its equations, its letters, and the digits that each may take."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import chain, pairwise
from typing import NamedTuple, TypedDict

from unriddle.alphametics import figures
from unriddle.alphametics.typed import Statement, respelled, statements
from unriddle.util.arithmetic import NEGATE, PRECEDENCE, Expression, parse, syntax_error
from unriddle.util.errors import BadOption, Malformed, TooLarge, check_number, quoted
from unriddle.util.limits import MAX_BASE, MAX_BLANKS

DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"
# Each ? becomes a symbol of its own, which no user can type: these are not letters.
_BLANKS = "".join(chr(0xE000 + n) for n in range(MAX_BLANKS))
_NAMES = {blank: f"?{n}" for n, blank in enumerate(_BLANKS, 1)}
_UNNAMED = dict.fromkeys(map(ord, _BLANKS), "?")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_SPOKEN = {ord(blank): name.translate(_LOWERED) for blank, name in _NAMES.items()}
_SIGNS = frozenset("0123456789+-*/%^()=<>!√∛∜ ")
_LARGEST_MULTIPLE = 10**18

# Well-known puzzles, each with its largest digit.
CLASSICS = (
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

# A word, and how many times it is added.
Term = tuple[int, str]


class Rules(TypedDict, total=False):
    """The options of `read`."""

    base: int
    max_digit: int | None
    lone_zero: bool
    fixed: Mapping[str, int] | None


class Relation(NamedTuple):
    left: Expression
    comparison: str
    right: Expression

    def words(self) -> list[str]:
        return [item for item in self.left + self.right if item not in PRECEDENCE]

    def terms(self, base: int) -> list[Term] | None:
        """`left - right` as multiples of words, in their written order, if it is such a sum."""
        left = terms_of(self.left, 1, base)
        right = left and terms_of(self.right, -1, base)
        return left + right if left and right else None


@dataclass(slots=True)
class Puzzle:
    statements: list[Statement]
    relations: list[Relation]
    letters: str  # Sorted.
    blanks: str  # One for each ?, in reading order.
    leading: set[str]  # Those of either that may not be 0.
    base: int
    max_digit: int
    fixed: dict[str, int] = field(default_factory=dict)

    def __str__(self) -> str:
        return self.filled({})

    @property
    def unknowns(self) -> str:
        return self.letters + self.blanks

    def equations(self) -> list[str]:
        return [line for statement in self.statements for line in equations_of(statement)]

    def filled(self, digits: Mapping[str, int]) -> str:
        """Its text, with these digits written in."""
        texts = [_text(respelled(each, lambda t: written(t, digits))) for each in self.statements]
        return (";\n" if "\n" in "".join(texts) else "; ").join(texts)

    def allowed(self) -> list[int]:
        """For each unknown, the digits that the rules leave it, as a bit set."""
        free = (2 << self.max_digit) - 1
        for symbol, digit in self.fixed.items():
            free &= ~((symbol in self.letters) << digit)
        sets = [free] * len(self.letters) + [(1 << self.base) - 1] * len(self.blanks)
        return [
            1 << self.fixed[symbol] if symbol in self.fixed else left & ~int(symbol in self.leading)
            for symbol, left in zip(self.unknowns, sets, strict=True)
        ]

    def obstacle(self) -> str | None:
        """Why there is no solution, where that is plain without arithmetic."""
        count, top = len(self.letters), self.max_digit
        if count > top + 1:
            return f"{count} different letters need {count} digits, but 0 to {top} gives {top + 1}"
        if len(self.leading.difference(self.blanks)) > top:
            return f"every letter starts a word and cannot be 0, which leaves only {top} digits"
        fault = self.fault()
        return fault[0] if fault else None

    def fault(self) -> tuple[str, tuple[str, ...]] | None:
        """A rule that the fixed digits break, and the letters that break it."""
        owners: dict[int, str] = {}
        for letter, digit in self.fixed.items():
            if digit == 0 and letter in self.leading:
                noun = "number" if letter in self.blanks else "word"
                return spoken(f"{letter} starts a {noun}, so it cannot be 0"), (letter,)
            if letter in self.blanks:
                continue
            if digit > self.max_digit:
                return f"{letter} is {digit}, but the largest digit is {self.max_digit}", (letter,)
            if (owner := owners.setdefault(digit, letter)) != letter:
                return f"{owner} and {letter} cannot both be {digit}", (owner, letter)
        return None

    def assignment(self, digits: Mapping[str, int]) -> dict[str, int]:
        """The fixed digits and then a user's, checked, with letters spelled as in the puzzle."""
        if not isinstance(digits, Mapping):
            raise BadOption(f"give letters their digits as a mapping, not {quoted(digits)}")
        known = {name_of(symbol): symbol for symbol in self.unknowns}
        known |= {spoken(blank): blank for blank in self.blanks}
        checked = dict(self.fixed)
        for name, given in digits.items():
            spellings = (name, name.upper(), name.lower()) if isinstance(name, str) else ()
            letter = next((known[spelling] for spelling in spellings if spelling in known), None)
            if letter is None:
                raise BadOption(f"{quoted(name)} is not a letter of this puzzle")
            digit = check_number(spoken(f"the digit for {letter}"), given, 0, self.base - 1)
            if checked.setdefault(letter, digit) != digit:
                raise BadOption(spoken(f"{letter} is given as both {checked[letter]} and {digit}"))
        return checked


def read(
    text: str,
    *,
    base: int = 10,
    max_digit: int | None = None,
    lone_zero: bool = False,
    fixed: Mapping[str, int] | None = None,
) -> Puzzle:
    """The puzzle that the text and the options describe."""
    base = check_number("the base", base, 2, MAX_BASE)
    top = base - 1
    max_digit = top if max_digit is None else check_number("the largest digit", max_digit, 0, top)
    typed, blanks = _with_blanks(statements(text), base)
    relations: list[Relation] = []
    words: list[str] = []
    for statement in typed:
        for line in equations_of(statement):
            sides, comparisons = parse(line)
            if not comparisons:
                raise Malformed(f"{quoted(written(line, {}))} has no '=' or other comparison")
            for (left, right), comparison in zip(pairwise(sides), comparisons, strict=True):
                relations.append(Relation(left, comparison, right))
        if isinstance(statement, str):
            words += chain(*sides)
        else:
            # A last remainder of one digit may be 0.
            rows = statement[:-1] if len(figures.remainder(statement)) == 1 else statement
            words += [word for row in rows for word in (row.divisor, row.word) if word]
    leading = {word[0] for word in words if not lone_zero or len(word) > 1} - _SIGNS
    symbols = set("".join(["".join(left + right) for left, _, right in relations]))
    letters = "".join(sorted(symbols.difference(_SIGNS, blanks)))
    puzzle = Puzzle(typed, relations, letters, blanks, leading, base, max_digit)
    if fixed is not None:
        puzzle.fixed = puzzle.assignment(fixed)
    return puzzle


def _with_blanks(typed: list[Statement], base: int) -> tuple[list[Statement], str]:
    """The statements with a symbol for each ?, and those symbols."""
    blanks: list[str] = []

    def blank(_: object) -> str:
        if len(blanks) == MAX_BLANKS:
            raise TooLarge(f"the puzzle is over the limit of {MAX_BLANKS} unknown digits")
        blanks.append(_BLANKS[len(blanks)])
        return blanks[-1]

    def numbered(text: str) -> str:
        if base < 10 and (stray := re.search(f"[{base}-9]", text)):
            raise syntax_error(f"base {base} has no digit {stray[0]}", text, stray.start())
        if "?" not in text:
            return text
        parse(text)  # So that an error quotes what was typed.
        return re.sub(r"\?", blank, text)

    return [respelled(statement, numbered) for statement in typed], "".join(blanks)


def equations_of(statement: Statement) -> list[str]:
    return [statement] if isinstance(statement, str) else list(figures.equations(statement))


def _text(statement: Statement) -> str:
    if isinstance(statement, str) or figures.is_short(statement):
        return equations_of(statement)[0]
    return "\n".join(figures.as_lines(statement))


def spelling(digits: Mapping[str, int]) -> dict[int, str]:
    """The table that writes these letters as their digits; those above 9 are A to Z."""
    return {ord(letter): DIGITS[digit] for letter, digit in digits.items()}


def written(text: str, digits: Mapping[str, int]) -> str:
    """The text with these digits in it, and ? for the other blanks."""
    return text.translate(_UNNAMED | spelling(digits))


def name_of(symbol: str) -> str:
    """What programs call an unknown: a letter itself, or ?1, ?2 and so on."""
    return _NAMES.get(symbol, symbol)


def spoken(text: str) -> str:
    """A sentence with its blanks as ?₁, ?₂ and so on."""
    return text.translate(_SPOKEN)


def terms_of(expression: Expression, sign: int, base: int) -> list[Term] | None:
    # Read backwards, an operator comes before its operands and hands its multiple down to them.
    terms: list[Term] = []
    multiples = [sign]
    items = expression.copy()
    while items:
        item, multiple = items.pop(), multiples.pop()
        if item not in PRECEDENCE:
            terms.append((multiple, item))
        elif item == "+":
            multiples += (multiple, multiple)
        elif item == "-":
            multiples += (multiple, -multiple)
        elif item == NEGATE:
            multiples.append(-multiple)
        elif item == "*":
            place = len(items) - 1 if items[-1].isdigit() else _start_of_last(items) - 1
            if not items[place].isdigit() or len(items[place]) > 18:
                return None
            multiples.append(multiple * int(items.pop(place), base))
            if abs(multiples[-1]) > _LARGEST_MULTIPLE:
                return None
        else:
            return None
    return terms[::-1]


def _start_of_last(items: Expression) -> int:
    """Where the last whole operand begins."""
    place, missing = len(items), 1
    while missing:
        place -= 1
        missing += 0 if items[place] == NEGATE else 1 if items[place] in PRECEDENCE else -1
    return place
