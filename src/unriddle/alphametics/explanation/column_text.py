"""Writes one column of an alphametic sum as a teacher would on the board.

The reasoning treats every sum as an addition whose terms come to 0. The text goes back to how the
puzzle was drawn, so a subtraction speaks of borrows: "10 + N − I − the borrow = U".

A column has two sides: the *operands*, which are added or subtracted with the carry, and the
*result* that they make. A side is a list of terms, each a multiple and a text: (2, "A") is "2 × A".
Variables (the digits and carries) are numbered as in `addition`. Values are decimal in every base.

`Addition` holds the sum's variables and a `ColumnEquation` for each column, which says that
`sum(weight * (value - offset)) + constant` is 0. An *offset* is 0 for a digit, and the least value
for a carry. A *domain* is the bit set of the values that a variable may still take.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Literal

from unriddle.alphametics.explanation.addition import Addition, ColumnEquation
from unriddle.alphametics.terms import Term, terms_of
from unriddle.util.text import join_words

_DECIMAL_COLUMNS = (
    *("units", "tens", "hundreds", "thousands", "ten-thousands", "hundred-thousands"),
    *("millions", "ten-millions", "hundred-millions"),
)
# A side with more terms than this has its equal symbols collected, as "9 × A".
_MAX_TERMS_WRITTEN = 8
# The most values that a sentence names one by one.
MAX_NAMED = 3

# The value of each variable that has only one left.
Known = Mapping[int, int]


def list_values(values: Sequence[int], conjunction: str = "or") -> str:
    """Return rising values as text, with long runs shortened: "0, 2 or 5 to 9"."""
    parts: list[object] = []
    # Within a run of consecutive numbers, each value minus its index is the same.
    for _, pairs in groupby(enumerate(values), lambda pair: pair[1] - pair[0]):
        run = [value for _, value in pairs]
        parts += [f"{run[0]} to {run[-1]}"] if len(run) > MAX_NAMED else run
    return join_words(parts, conjunction).replace("-", "−")


class ColumnWriter:
    """Names the columns and variables of one sum, and writes its columns' equations.

    Attributes:
        operands, result: The two sides of the whole sum, as multiples of words.
        borrows: Whether it is told as a subtraction.
        carry_noun, carry_verb: "carry" and "carried", or "borrow" and "borrowed".
        is_ordinary: Whether the result is a single word and no carry or borrow can be negative, as
            in a sum at school.
    """

    def __init__(self, addition: Addition) -> None:
        self.addition = addition
        self.base = addition.puzzle.base
        relation = addition.puzzle.relations[0]
        operands = terms_of(relation.left, 1, self.base) or []
        result = terms_of(relation.right, 1, self.base) or []
        sign = addition.sign
        if _is_one_word(operands) and not _is_one_word(result):  # Such as C = A + B.
            operands, result, sign = result, operands, -sign
        if all(multiple < 0 for multiple, _ in operands):  # Such as -A - B = -C.
            operands, result, sign = _negated(operands), _negated(result), -sign
        self.operands, self.result = operands, result
        self.borrows = sign < 0
        self.carry_noun: Literal["carry", "borrow"] = "borrow" if self.borrows else "carry"
        self.carry_verb = "borrowed" if self.borrows else "carried"
        self.is_ordinary = _is_one_word(result) and min(addition.offsets) >= 0

    def column_name(self, column: int) -> str:
        """Return a name such as "the tens column". In other bases only the units have one."""
        named_columns = len(_DECIMAL_COLUMNS) if self.base == 10 else 1
        if column < named_columns:
            return f"the {_DECIMAL_COLUMNS[column]} column"
        return f"column {column + 1} from the right"

    def carry_direction(self, carry: int) -> str:
        """Return where a carry goes or a borrow comes from, such as "into the tens column"."""
        preposition = "from" if self.borrows else "into"
        return f"{preposition} {self.column_name(carry - self.addition.digit_count)}"

    def name(self, variable: int, within: ColumnEquation | None = None) -> str:
        """Return a variable's name in a sentence. `within` its own column, a carry's is short."""
        if not self.addition.is_carry(variable):
            return self.addition.puzzle.unknowns[variable]
        if within and variable == within.carry_in:
            return f"the {self.carry_noun}"
        return f"the {self.carry_noun} {self.carry_direction(variable)}"

    def as_drawn(self, equation: ColumnEquation, known: Known) -> str:
        """Return a column with its known values written in: "S + 1 + the carry = 10 + O"."""
        operands, result = self.sides(equation, known)
        carry_out = known.get(equation.carry_out)
        if carry_out is None:
            left, right = _write_sum(operands), _write_sum(result)
            if not self.is_ordinary:
                return f"{left} and {right} differ by a multiple of {self.base}"
            if self.borrows:
                return f"{left} = {right}, perhaps after borrowing"
            return f"{left} ends in {right}"

        if carry_out:
            self._add_carry_out(operands if self.borrows else result, carry_out)
        if operands == [(1, "the carry")]:
            return f"only the carry is there to make {_write_sum(result)}"
        return f"{_write_sum(operands)} = {_write_sum(result)}"

    def _add_carry_out(self, side: list[Term], carry_out: int) -> None:
        """Add the tens that are carried or borrowed to a side, as in "10 + O" or "13"."""
        tens = carry_out * self.base
        starts_with_number = bool(side) and side[0][0] == 1 and side[0][1].isdigit()
        if self.is_ordinary and starts_with_number:
            side[0] = (1, str(tens + int(side[0][1])))
        elif tens > 0:
            side.insert(0, _number_term(tens))
        else:
            side.append(_number_term(tens))

    def as_numbers(self, equation: ColumnEquation, known: Known) -> str:
        """Return a full column with its carry as a bare number, such as "7 + 5 + 1 = 13"."""
        return self.as_drawn(equation, known).replace(f"the {self.carry_verb} ", "")

    def sides(self, equation: ColumnEquation, known: Known) -> tuple[list[Term], list[Term]]:
        """Return a column's operands, with the carry in unless that is 0, and its result."""
        operands = self._terms_in_column(self.operands, equation.column, known)
        result = self._terms_in_column(self.result, equation.column, known)
        sign = -1 if self.borrows else 1
        carry_in = known.get(equation.carry_in)
        if carry_in is None:
            operands.append((sign, f"the {self.carry_noun}"))
        elif carry_in:
            operands.append((sign, f"the {self.carry_verb} {carry_in}".replace("-", "−")))
        return operands, result

    def _terms_in_column(self, side: list[Term], column: int, known: Known) -> list[Term]:
        """Return the symbols that one side of the sum has in a column, as digits where known."""
        terms = [(multiple, word[-1 - column]) for multiple, word in side if column < len(word)]
        if len(terms) > _MAX_TERMS_WRITTEN:
            collected: Counter[str] = Counter()
            for multiple, symbol in terms:
                collected[symbol] += multiple
            terms = [(multiple, symbol) for symbol, multiple in collected.items() if multiple]
        variable_of = self.addition.puzzle.unknowns.find  # -1 for a literal digit.
        return [
            (multiple, str(known.get(variable_of(symbol), symbol))) for multiple, symbol in terms
        ]

    def has_cancellation(self, equation: ColumnEquation, known: Known) -> bool:
        """Return whether unknown digits cancel: across the column, or through a linked column."""
        if equation.link:
            return True
        operands, result = self.sides(equation, known)
        terms = operands + _negated(result)
        added = {text for multiple, text in terms if multiple > 0}
        subtracted = {text for multiple, text in terms if multiple < 0}
        return any(not text.isdigit() for text in added & subtracted)

    def simplified(
        self,
        equation: ColumnEquation,
        domains: Sequence[int],
        known: Known,
        show_known_digits: bool = False,
    ) -> str:
        """Return a column with its terms collected: "N = E + 1", or "R and the carry make 9".

        It gives a choice for each value that the carry out has in `domains`. Known digits are added
        up into one number, unless `show_known_digits` keeps them apart.
        """
        terms, constant = self._collect_terms(equation, known, show_known_digits)
        carry_out = equation.carry_out
        offset = self.addition.offsets[carry_out]
        totals = [
            (value - offset) * self.base - constant
            for value in self.addition.values(carry_out, domains[carry_out])
        ]
        # Turn the equation round if that spares the reader minus signs.
        signs = {multiple > 0 for multiple, _ in terms}
        if signs == {False} or (signs == {False, True} and max(totals) < 0):
            terms = _negated(terms)
            totals = [-total for total in reversed(totals)]
        return self._write_choices(terms, totals)

    def _collect_terms(
        self, equation: ColumnEquation, known: Known, show_known_digits: bool
    ) -> tuple[list[Term], int]:
        """Return the terms to write, and a constant. Together they make the tens carried out."""
        terms: list[Term] = []
        constant = equation.constant
        for variable, weight in zip(equation.variables[:-1], equation.weights, strict=False):
            value = known.get(variable, 0)
            if show_known_digits and value and not self.addition.is_carry(variable):
                terms.append((weight, str(value)))
                continue
            constant += weight * (value - self.addition.offsets[variable])
            if variable not in known:
                terms.append((weight, self.name(variable, equation)))
        return terms, constant

    def _write_choices(self, terms: list[Term], totals: list[int]) -> str:
        """Say that the terms add up to one of the totals, with negative terms on the right."""
        left_terms = [term for term in terms if term[0] > 0]
        right_terms = _negated([term for term in terms if term[0] < 0])
        left = _write_sum(left_terms)
        if right_terms:
            choices = [
                _write_sum([*right_terms, _number_term(total)] if total else right_terms)
                for total in totals
            ]
            if len(choices) > MAX_NAMED:
                return f"{left} and {choices[0]} differ by a multiple of {self.base}"
            return f"{left} = {join_words(choices, 'or')}"

        # Nothing is subtracted, so a negative total is mentioned only if there is no other.
        totals = [total for total in totals if total >= 0] or totals
        if len(totals) > MAX_NAMED:
            return f"{left} ends in {totals[0] % self.base}"
        choices = [_write_sum([_number_term(total)]) for total in totals]
        if len(left_terms) < 2:
            return f"{left} is {join_words(choices, 'or')}"
        addends = join_words(_write_sum([term]) for term in left_terms)
        return f"{addends} make {join_words(choices, 'or')}"


def _is_one_word(side: list[Term]) -> bool:
    return [multiple for multiple, _ in side] == [1]


def _negated(terms: list[Term]) -> list[Term]:
    return [(-multiple, text) for multiple, text in terms]


def _number_term(number: int) -> Term:
    return -1 if number < 0 else 1, str(abs(number))


def _write_sum(terms: list[Term]) -> str:
    """Return terms as text, such as "A + 2 × B − 1", "−3" or "0 − A". No terms make "0"."""
    parts = []
    for multiple, text in terms:
        sign = "−" if multiple < 0 else "+"
        factor = "" if abs(multiple) == 1 else f"{abs(multiple)} × "
        parts.append(f"{sign} {factor}{text}")
    written = " ".join(parts)
    if not written:
        return "0"
    after_sign = written[2:]
    if written.startswith("+"):
        return after_sign
    return f"−{after_sign}" if after_sign.isdigit() else f"0 {written}"
