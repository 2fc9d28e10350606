"""A puzzle: its equations, its letters, and the digits that each may take."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple, TypedDict

from unriddle.alphametics.typed import statements
from unriddle.util.arithmetic import NEGATE, PRECEDENCE, Expression, parse, syntax_error
from unriddle.util.errors import BadOption, Malformed, check_number, quoted
from unriddle.util.limits import MAX_BASE

DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"
_NOT_LETTERS = frozenset("0123456789+-*/%^()=<>! ")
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
        left = _terms(self.left, 1, base)
        right = left and _terms(self.right, -1, base)
        return left + right if left and right else None


@dataclass(slots=True)
class Puzzle:
    statements: list[str]
    relations: list[Relation]
    letters: str  # Sorted.
    leading: set[str]  # Those that may not be 0.
    base: int
    max_digit: int
    fixed: dict[str, int] = field(default_factory=dict)

    def __str__(self) -> str:
        return "; ".join(self.statements)

    def allowed(self) -> list[int]:
        """For each letter, the digits that the rules leave it, as a bit set."""
        free = (2 << self.max_digit) - 1
        for digit in self.fixed.values():
            free &= ~(1 << digit)
        sets = [free & ~1 if letter in self.leading else free for letter in self.letters]
        for letter, digit in self.fixed.items():
            sets[self.letters.index(letter)] = 1 << digit
        return sets

    def obstacle(self) -> str | None:
        """Why there is no solution, where that is plain without arithmetic."""
        count, top = len(self.letters), self.max_digit
        if count > top + 1:
            return f"{count} different letters need {count} digits, but 0 to {top} gives {top + 1}"
        if len(self.leading) > top:
            return f"every letter starts a word and cannot be 0, which leaves only {top} digits"
        fault = self.fault()
        return fault[0] if fault else None

    def fault(self) -> tuple[str, tuple[str, ...]] | None:
        """A rule that the fixed digits break, and the letters that break it."""
        owners: dict[int, str] = {}
        for letter, digit in self.fixed.items():
            if digit > self.max_digit:
                return f"{letter} is {digit}, but the largest digit is {self.max_digit}", (letter,)
            if digit == 0 and letter in self.leading:
                return f"{letter} starts a word, so it cannot be 0", (letter,)
            if (owner := owners.setdefault(digit, letter)) != letter:
                return f"{owner} and {letter} cannot both be {digit}", (owner, letter)
        return None

    def assignment(self, digits: Mapping[str, int]) -> dict[str, int]:
        """The fixed digits and then a user's, checked, with letters spelled as in the puzzle."""
        if not isinstance(digits, Mapping):
            raise BadOption(f"give letters their digits as a mapping, not {quoted(digits)}")
        known = set(self.letters)
        checked = dict(self.fixed)
        for name, given in digits.items():
            spellings = (name, name.upper(), name.lower()) if isinstance(name, str) else ()
            letter = next((spelling for spelling in spellings if spelling in known), None)
            if letter is None:
                raise BadOption(f"{quoted(name)} is not a letter of this puzzle")
            digit = check_number(f"the digit for {letter}", given, 0, self.base - 1)
            if checked.setdefault(letter, digit) != digit:
                raise BadOption(f"{letter} is given as both {checked[letter]} and {digit}")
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
    lines = statements(text)
    relations: list[Relation] = []
    leading: set[str] = set()
    for line in lines:
        sides, comparisons = parse(line)
        if not comparisons:
            raise Malformed(f"{quoted(line)} has no '=' or other comparison")
        if base < 10 and (places := [line.index(d) for d in DIGITS[base:10] if d in line]):
            raise syntax_error(f"base {base} has no digit {line[min(places)]}", line, min(places))
        for (left, right), comparison in zip(pairwise(sides), comparisons, strict=True):
            relations.append(Relation(left, comparison, right))
        for side in sides:
            leading.update([item[0] for item in side if not lone_zero or len(item) > 1])
    letters = "".join(sorted(set("".join(lines)) - _NOT_LETTERS))
    puzzle = Puzzle(lines, relations, letters, leading - _NOT_LETTERS, base, max_digit)
    if fixed is not None:
        puzzle.fixed = puzzle.assignment(fixed)
    return puzzle


def spelling(digits: Mapping[str, int]) -> dict[int, str]:
    """The table that writes these letters as their digits; those above 9 are A to Z."""
    return {ord(letter): DIGITS[digit] for letter, digit in digits.items()}


def _terms(expression: Expression, sign: int, base: int) -> list[Term] | None:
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
