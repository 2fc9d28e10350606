"""Lists every secret that a `Grammar` allows, by working back from the value that it must have.

Maxi Nerdle has hundreds of millions of calculations of eight symbols, and under one in a hundred
has a result of one digit. So they are not tried in turn. Short expressions are held in tables,
sorted by value. A long one is `left operator right`, where one side is short. Each entry in that
side's table fixes the value that the other side needs, which is then looked for in the same way:

    a value of 6, from "? * 4"  ->  a value of 3/2, from "?"  ->  "3/2", "6/4", "9/6"

Each step handles all the wanted values at once, as arrays.

An expression's text is a *key*: its symbol numbers, read as the digits of one integer in base 32.
Keys of one length sort as the texts do. Its *form* is the last step that works it out.
"""

from collections.abc import Iterator
from enum import Flag, auto
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from unriddle.model import Codes
from unriddle.spaces.equation_grammar import OPERATORS, POWERS, Grammar

_BITS_PER_SYMBOL = 5
# Keys are turned into rows of symbols this many at a time, so that the work stays in the cache.
_KEYS_PER_BATCH = 1 << 15
# Expressions up to this long are always looked up in a table, which is then only a few thousand.
_ALWAYS_TABULATED = 3

_Integers = NDArray[np.int64]
# Expressions that were found: the index of the wanted value that each has, and its key.
_Matches = tuple[NDArray[np.intp], _Integers]


class _Form(Flag):
    """The forms of expression, and the sets of them that the grammar names."""

    NUMBER = auto()
    BRACKETS = auto()
    POWER = auto()
    TIMES_OR_DIVIDE = auto()
    PLUS_OR_MINUS = auto()

    BASE = NUMBER | BRACKETS
    FACTOR = BASE | POWER
    PRODUCT = FACTOR | TIMES_OR_DIVIDE
    SUM = PRODUCT | PLUS_OR_MINUS
    CALCULATION = BRACKETS | POWER | TIMES_OR_DIVIDE | PLUS_OR_MINUS


# For each operator: the form that it makes, and the forms that its left and right sides may have.
_SHAPES = {
    **dict.fromkeys("+-", (_Form.PLUS_OR_MINUS, _Form.SUM, _Form.PRODUCT)),
    **dict.fromkeys("*/", (_Form.TIMES_OR_DIVIDE, _Form.PRODUCT, _Form.FACTOR)),
}
_INVERSES = {"+": "-", "-": "+", "*": "/", "/": "*"}


class _Fractions(NamedTuple):
    """Many exact fractions, which are not reduced. A denominator of 0 means that there is none."""

    numerators: _Integers
    denominators: _Integers

    @classmethod
    def whole(cls, numbers: _Integers) -> "_Fractions":
        return cls(numbers, np.ones_like(numbers))

    def floats(self) -> NDArray[np.float64]:
        """Return the values as floats, by which they are compared.

        Division is correctly rounded, so equal fractions give equal floats. Ten symbols cannot
        spell two unequal fractions that are close enough to do so.
        """
        with np.errstate(divide="ignore", invalid="ignore"):
            return self.numerators / self.denominators

    def take(self, which: NDArray[np.intp] | NDArray[np.bool_]) -> "_Fractions":
        return _Fractions(self.numerators[which], self.denominators[which])

    def with_each(self, operator: str, others: "_Fractions") -> "_Fractions":
        """Return `self[i] operator others[j]` for every pair, at `i * len(others) + j`."""
        a, b = self.numerators[:, None], self.denominators[:, None]
        c, d = others
        if operator == "+":
            numerators, denominators = a * d + c * b, b * d
        elif operator == "-":
            numerators, denominators = a * d - c * b, b * d
        elif operator == "*":
            numerators, denominators = a * c, b * d
        else:
            numerators, denominators = a * d, b * c
        return _Fractions(numerators.ravel(), denominators.ravel())


class _Table(NamedTuple):
    """Expressions of one length, in ascending order of value."""

    keys: _Integers
    values: _Fractions
    floats: NDArray[np.float64]

    def look_up(self, wanted: _Fractions) -> _Matches:
        """Return the expressions that have any of the wanted values."""
        floats = wanted.floats()
        in_range = np.flatnonzero((floats >= self.floats[0]) & (floats <= self.floats[-1]))
        floats = floats[in_range]
        starts = self.floats.searchsorted(floats)
        hits = np.flatnonzero(self.floats[starts] == floats)
        starts = starts[hits]
        counts = self.floats.searchsorted(floats[hits], side="right") - starts
        # Each hit has a run of rows in the table. This lays all those runs end to end.
        rows = np.arange(counts.sum()) + np.repeat(starts - (counts.cumsum() - counts), counts)
        return np.repeat(in_range[hits], counts), self.keys[rows]


def list_secrets(grammar: Grammar, target: int | None = None) -> Codes:
    """Return the grammar's secrets in symbol order. One that has no result needs a `target`."""
    finder = _Finder(grammar)
    if target is None:
        batches = list(finder.equations())
    else:
        wanted = _Fractions.whole(np.array([target], np.int64))
        batches = [keys for _, keys in finder.find(_Form.CALCULATION, grammar.length, wanted)]
    keys = np.concatenate([np.empty(0, np.int64), *batches])
    del batches  # They are as large as the result.
    keys.sort()
    codes = _spell(keys, grammar.length)
    # The limits on counts rule out few secrets, so they are applied last.
    symbols = grammar.alphabet.symbols
    for counted, limit in (OPERATORS, grammar.max_operators), ("(", grammar.max_brackets or None):
        if limit is not None:
            is_counted = np.array([symbol in counted for symbol in symbols])
            codes = codes[is_counted[codes].sum(axis=1) <= limit]
    return codes


class _Finder:
    """Finds the expressions of one grammar that have given values."""

    def __init__(self, grammar: Grammar) -> None:
        self.grammar = grammar
        self.number_of = grammar.alphabet.symbol_number
        self.inside_brackets = _Form.SUM if grammar.bracketed_numbers else _Form.CALCULATION
        self._tables: dict[tuple[_Form, int], _Table | None] = {}

    def equations(self) -> Iterator[_Integers]:
        """Yield batches of the keys of every calculation that is followed by "=" and its result."""
        # A calculation takes at least two symbols, as 3² does.
        for length in range(2, self.grammar.length - 1):
            width = self.grammar.length - length - 1
            lowest = 10 ** (width - 1) if width > 1 else 0
            if length <= _ALWAYS_TABULATED:
                results = self._whole_values(length, lowest, 10**width)
            else:
                results = np.arange(lowest, 10**width, dtype=np.int64)
            result_keys = _keys_of_numbers(results, width)
            for which, keys in self.find(_Form.CALCULATION, length, _Fractions.whole(results)):
                yield self._join(keys, "=", result_keys[which], width)

    def _whole_values(self, length: int, lowest: int, too_high: int) -> _Integers:
        """Return the whole numbers in a range that some calculation of this short length equals."""
        table = self._table(_Form.CALCULATION, length)
        floats = table.floats if table else np.empty(0)
        is_result = (floats >= lowest) & (floats < too_high) & (floats % 1 == 0)
        return np.array(sorted(set(floats[is_result].tolist())), np.int64)

    def find(self, forms: _Form, length: int, wanted: _Fractions) -> Iterator[_Matches]:
        """Yield batches of the expressions of these forms and this length with a wanted value."""
        # A table has some 10 ** length entries, and working back takes some hundreds of steps for
        # each wanted value.
        if length <= _ALWAYS_TABULATED or 300 * len(wanted.numerators) >= 10**length:
            if table := self._table(forms, length):
                yield table.look_up(wanted)
            return
        if _Form.NUMBER in forms:
            yield _find_numbers(length, wanted)
        if _Form.BRACKETS in forms and self.grammar.has_brackets:
            for which, keys in self.find(self.inside_brackets, length - 2, wanted):
                yield which, self._bracket(keys, length - 2)
        if _Form.POWER in forms:
            yield from self._find_powers(length, wanted)
        for operator, left_length, right_length in self._splits(forms, length):
            yield from self._find_operations(operator, left_length, right_length, wanted)

    def _find_powers(self, length: int, wanted: _Fractions) -> Iterator[_Matches]:
        """Yield the powers that have a wanted value, by looking for its exact roots."""
        for power in dict.fromkeys(self.grammar.powers):
            sources, roots = _exact_roots(wanted, POWERS[power])
            for which, keys in self.find(_Form.BASE, length - 1, roots):
                yield sources[which], _append(keys, self.number_of(power))

    def _find_operations(
        self, operator: str, left_length: int, right_length: int, wanted: _Fractions
    ) -> Iterator[_Matches]:
        """Yield each `left operator right` that has a wanted value, with sides of these lengths.

        The shorter side has at most four symbols. A factor needs five to be 0, as (1-1) is, so
        multiplying and dividing by that side can always be undone.
        """
        _, left_forms, right_forms = _SHAPES[operator]
        if right_length <= left_length:
            rights = self._table(right_forms, right_length)
            assert rights is not None  # It has the numbers, at least.
            needed = wanted.with_each(_INVERSES[operator], rights.values)
            for pairs, keys in self.find(left_forms, left_length, needed):
                which, rows = np.divmod(pairs, len(rights.keys))
                yield which, self._join(keys, operator, rights.keys[rows], right_length)
            return
        lefts = self._table(left_forms, left_length)
        assert lefts is not None
        needed = wanted.with_each("-" if operator in "+-" else "/", lefts.values)
        if operator == "-":  # The right side is left - wanted.
            needed = _Fractions(-needed.numerators, needed.denominators)
        elif operator == "/":  # The right side is left / wanted.
            needed = _Fractions(needed.denominators, needed.numerators)
        for pairs, keys in self.find(right_forms, right_length, needed):
            which, rows = np.divmod(pairs, len(lefts.keys))
            yield which, self._join(lefts.keys[rows], operator, keys, right_length)

    def _table(self, forms: _Form, length: int) -> _Table | None:
        """Return every expression of these forms and this length, or None if there is none."""
        if (forms, length) not in self._tables:
            batches = list(self._all_expressions(forms, length)) if length > 0 else []
            self._tables[forms, length] = _sorted_table(batches) if batches else None
        return self._tables[forms, length]

    def _all_expressions(self, forms: _Form, length: int) -> Iterator[tuple[_Integers, _Fractions]]:
        """Yield batches of the keys and values of expressions, built up from shorter ones."""
        if _Form.NUMBER in forms:
            numbers = np.arange(10 ** (length - 1), 10**length, dtype=np.int64)
            yield _keys_of_numbers(numbers, length), _Fractions.whole(numbers)
        may_be_bracketed = _Form.BRACKETS in forms and self.grammar.has_brackets
        if may_be_bracketed and (inner := self._table(self.inside_brackets, length - 2)):
            yield self._bracket(inner.keys, length - 2), inner.values
        for power in dict.fromkeys(self.grammar.powers) if _Form.POWER in forms else ():
            if bases := self._table(_Form.BASE, length - 1):
                values = _Fractions(*(part ** POWERS[power] for part in bases.values))
                yield _append(bases.keys, self.number_of(power)), values
        for operator, left_length, right_length in self._splits(forms, length):
            _, left_forms, right_forms = _SHAPES[operator]
            lefts = self._table(left_forms, left_length)
            rights = self._table(right_forms, right_length)
            assert lefts is not None and rights is not None
            keys = self._join(lefts.keys[:, None], operator, rights.keys, right_length)
            yield keys.ravel(), lefts.values.with_each(operator, rights.values)

    def _splits(self, forms: _Form, length: int) -> Iterator[tuple[str, int, int]]:
        """Yield each operator that makes one of these forms, with the lengths of its two sides."""
        for operator, (form, _, _) in _SHAPES.items():
            if operator in self.grammar.operators and form in forms:
                for left_length in range(1, length - 1):
                    yield operator, left_length, length - 1 - left_length

    def _join(self, left: _Integers, symbol: str, right: _Integers, right_length: int) -> _Integers:
        """Return the keys of the texts `left symbol right`."""
        return _append(left, self.number_of(symbol)) << _BITS_PER_SYMBOL * right_length | right

    def _bracket(self, keys: _Integers, length: int) -> _Integers:
        """Return the keys of texts of this length, once they are put in brackets."""
        opening = self.number_of("(") << _BITS_PER_SYMBOL * length
        return _append(keys | opening, self.number_of(")"))


def _sorted_table(batches: list[tuple[_Integers, _Fractions]]) -> _Table:
    """Return a table of these keys and values, without any that divides by zero."""
    keys = np.concatenate([keys for keys, _ in batches])
    values = _Fractions(*map(np.concatenate, zip(*(values for _, values in batches), strict=True)))
    floats = values.floats()
    defined = np.flatnonzero(values.denominators)
    order = defined[floats[defined].argsort()]
    return _Table(keys[order], values.take(order), floats[order])


def _find_numbers(width: int, wanted: _Fractions) -> _Matches:
    """Return the wanted values that are whole numbers with this many digits."""
    floats = wanted.floats()
    in_range = np.flatnonzero((floats >= 10 ** (width - 1)) & (floats < 10**width))
    numbers, remainders = np.divmod(*wanted.take(in_range))
    is_whole = remainders == 0
    return in_range[is_whole], _keys_of_numbers(numbers[is_whole], width)


def _exact_roots(values: _Fractions, degree: int) -> tuple[NDArray[np.intp], _Fractions]:
    """Return every fraction whose square or cube is one of the values, and that value's index."""
    sources = np.flatnonzero(values.denominators)
    numerators, denominators = values.take(sources)
    divisors = np.gcd(numerators, denominators) * np.sign(denominators)
    reduced = np.array([numerators // divisors, denominators // divisors])
    roots = np.sign(reduced) * np.rint(abs(reduced) ** (1 / degree)).astype(np.int64)
    is_exact = (roots**degree == reduced).all(axis=0)
    sources, roots = sources[is_exact], roots[:, is_exact]
    if degree % 2 == 0:  # The negative of a root is one too.
        is_positive = roots[0] > 0
        sources = np.concatenate([sources, sources[is_positive]])
        roots = np.concatenate([roots, roots[:, is_positive] * [[-1], [1]]], axis=1)
    return sources, _Fractions(*roots)


def _append(keys: _Integers, symbol_number: int) -> _Integers:
    return keys << _BITS_PER_SYMBOL | symbol_number


def _keys_of_numbers(numbers: _Integers, width: int) -> _Integers:
    """Return the keys of whole numbers with this many digits. A digit's number is itself."""
    keys = np.zeros_like(numbers)
    for place in range(width):
        keys |= numbers // 10**place % 10 << _BITS_PER_SYMBOL * place
    return keys


def _spell(keys: _Integers, length: int) -> Codes:
    """Return the row of symbol numbers that each key stands for."""
    codes = np.empty((len(keys), length), np.uint8)
    for start in range(0, len(keys), _KEYS_PER_BATCH):
        batch = slice(start, start + _KEYS_PER_BATCH)
        for column in range(length):
            # Storing in a byte keeps the low eight bits, of which three are then cleared.
            codes[batch, column] = keys[batch] >> _BITS_PER_SYMBOL * (length - 1 - column)
    codes &= 2**_BITS_PER_SYMBOL - 1
    return codes
