"""An alphametic sum as a constraint problem, with one equation for each column.

In SEND + MORE = MONEY, the tens column says N + R + c1 = E + 10 c2, where c1 is the carry into it
and c2 the carry out. A subtraction is read as an addition, so its borrows are carries too.

The *variables* are numbered: the letters, then the blanks (the puzzle's ?s), then the carry into
each column, and last the carry out of the top column. A variable's *domain* is the bit set of the
values that it may still take. Bit n means the value n plus the variable's *offset*. A digit's
offset is 0, and a carry's is its least value, which is negative in some sums that also subtract.
"""

from collections.abc import Sequence
from operator import mul
from typing import NamedTuple

from unriddle.alphametics.bitsets import highest, members, up_to
from unriddle.alphametics.puzzle import Puzzle
from unriddle.alphametics.symbols import public_name
from unriddle.alphametics.terms import Term

# A sum that multiplies a word by more than this is not explained, since the range of its carries
# grows with the multiple.
_MAX_MULTIPLE = 100
# The domain that has only the variable's offset.
_ONE_VALUE = 0b1


class ColumnEquation(NamedTuple):
    """The equation `sum(weight * (value - offset)) + constant = 0`, over one column's variables.

    A *weight* is a coefficient. Above, N, R and c1 have 1, E has -1 and c2 has -10.
    """

    column: int  # From 0, the units.
    variables: tuple[int, ...]  # Rising: letters, blanks, the carry in and the carry out.
    weights: tuple[int, ...]  # One for each variable, and never 0.
    constant: int
    # Another column, if it was substituted into this one to cancel two of its digits.
    link: "ColumnEquation | None" = None

    @property
    def carry_in(self) -> int:
        return self.variables[-2]

    @property
    def carry_out(self) -> int:
        return self.variables[-1]

    def own_domains(self, domains: Sequence[int]) -> tuple[int, ...]:
        """Return the domains of this equation's variables, from those of all the variables."""
        return tuple([domains[variable] for variable in self.variables])

    def weight_by_variable(self) -> dict[int, int]:
        return dict(zip(self.variables, self.weights, strict=True))


class Addition:
    """The variables and column equations of a sum.

    Attributes:
        letter_count: The variables below this number are letters, which must all differ.
        digit_count: Those below this number are letters or blanks, and the rest are carries.
        sign: -1 if `left - right` was negated to read as an addition, and otherwise 1.
        width: The number of columns.
        offsets: For each variable, the value that bit 0 of its domain stands for.
        initial_domains: For each variable, what the rules allow before any deduction.
        columns: An equation for each column, from the units.
    """

    def __init__(self, puzzle: Puzzle, terms: list[Term]) -> None:
        """Build the columns from `terms`, the (multiple, word) pairs that must add up to 0."""
        self.puzzle = puzzle
        self.letter_count = len(puzzle.letters)
        self.digit_count = len(puzzle.unknowns)
        # A = B + C and A - B = C are both read as B + C = A.
        self.sign = -1 if sum(multiple for multiple, _ in terms) < 0 else 1
        self.width = max(len(word) for _, word in terms)
        terms_by_column: list[list[Term]] = [[] for _ in range(self.width)]
        for multiple, word in terms:
            for column, symbol in enumerate(reversed(word)):
                terms_by_column[column].append((multiple * self.sign, symbol))

        # So far these cover the digits and the carry into the units, which is 0.
        self.offsets = [0] * (self.digit_count + 1)
        self.initial_domains = [*puzzle.allowed_digits(), _ONE_VALUE]
        self.columns: list[ColumnEquation] = []
        for column, column_terms in enumerate(terms_by_column):
            self._add_column(column, column_terms)

    def _add_column(self, column: int, terms: list[Term]) -> None:
        """Add the equation of the next column, and the variable for the carry out of it.

        The carry's range is what a person would first see, before cancelling a letter that stands
        on both sides. Each of the `terms` is a multiple of one symbol.
        """
        base, unknowns = self.puzzle.base, self.puzzle.unknowns
        constant = self.offsets[-1]
        least, most = 0, highest(self.initial_domains[-1])  # What variables can add to constant.
        digit_weights: dict[int, int] = {}
        for multiple, symbol in terms:
            if symbol <= "9":  # A literal digit.
                constant += multiple * int(symbol)
                continue
            variable = unknowns.index(symbol)
            digit_weights[variable] = digit_weights.get(variable, 0) + multiple
            top_digit = self.puzzle.max_digit if variable < self.letter_count else base - 1
            if multiple > 0:
                most += multiple * top_digit
            else:
                least += multiple * top_digit

        # Nothing may be carried out of the top column.
        if column == self.width - 1:
            least_carry = most_carry = 0
        else:
            least_carry = -(-(constant + least) // base)  # Rounded up.
            most_carry = (constant + most) // base
        self.offsets.append(least_carry)
        self.initial_domains.append(up_to(max(0, most_carry - least_carry)))

        weights = {variable: weight for variable, weight in sorted(digit_weights.items()) if weight}
        carry_in = self.digit_count + column
        weights |= {carry_in: 1, carry_in + 1: -base}
        constant -= base * least_carry
        self.columns.append(
            ColumnEquation(column, tuple(weights), tuple(weights.values()), constant)
        )

    def is_carry(self, variable: int) -> bool:
        return variable >= self.digit_count

    def name(self, variable: int) -> str:
        """Return a variable's public name: "A", "?1", or "c1" for the carry out of the units."""
        if self.is_carry(variable):
            return f"c{variable - self.digit_count}"
        return public_name(self.puzzle.unknowns[variable])

    def values(self, variable: int, domain: int) -> tuple[int, ...]:
        """Return the values that a domain of this variable stands for, in rising order."""
        return members(domain, self.offsets[variable])

    def letters_in(self, equation: ColumnEquation) -> int:
        """Return how many of an equation's variables are letters. They are its first ones."""
        return sum([variable < self.letter_count for variable in equation.variables])

    def is_solved(self, domains: Sequence[int]) -> bool:
        """Return whether every digit has one value, and those make carries that are allowed."""
        if not all(domain.bit_count() == 1 for domain in domains[: self.digit_count]):
            return False
        carry = 0
        for equation in self.columns:
            digits = [highest(domains[variable]) for variable in equation.variables[:-2]]
            total = sum(map(mul, equation.weights, digits)) + equation.constant + carry
            carry, remainder = divmod(total, self.puzzle.base)
            if remainder or carry < 0 or not domains[equation.carry_out] >> carry & 1:
                return False
        return True


def addition_of(puzzle: Puzzle) -> Addition | None:
    """Return the puzzle's columns, or None unless it is one equation of sums and differences."""
    relation, *other_relations = puzzle.relations
    if other_relations or relation.comparison != "=":
        return None
    terms = relation.terms(puzzle.base)
    if terms is None or any(abs(multiple) > _MAX_MULTIPLE for multiple, _ in terms):
        return None
    return Addition(puzzle, terms)
