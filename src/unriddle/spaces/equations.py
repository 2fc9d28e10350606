"""The secrets of Nerdle, which are listed, and of FoCdle, which are found when they are needed."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import product

import numpy as np
from numpy.typing import NDArray

from unriddle.kernels.equations import SymbolLimits, count_equations, find_equations
from unriddle.model import Alphabet, Codes, CodeSpace, Count, Listing, Move, Rule
from unriddle.model.clue import ABSENT, EXACT, MISPLACED
from unriddle.model.space import sort_keys
from unriddle.rules.tiles import matched_copies
from unriddle.spaces.listed import ListedSpace
from unriddle.util.arithmetic import fold, parse, value_of
from unriddle.util.draws import draw
from unriddle.util.limits import MAX_LISTED

NERDLE_SYMBOLS = Alphabet(tuple("0123456789+-*/="))
FOCDLE_SYMBOLS = Alphabet(tuple("0123456789+-*%="))

_FOCDLE_SHAPE = re.compile(r"((?:[1-9][0-9]?[-+*%]){2}[1-9][0-9]?)=([1-9][0-9]*)")
# Up to this size, narrowing a list is quicker than finding the equations afresh.
_WORTH_LISTING = 100_000
_HEADS_AT_ONCE = 128

_Numbers = NDArray[np.int32]
# Numerators and denominators.
_Ratios = tuple[_Numbers, _Numbers]


def nerdle_secrets(length: int) -> ListedSpace:
    shapes = (
        (widths, operators)
        for operands in range(2, (length + 1) // 2)
        for widths in product(range(1, length - 3), repeat=operands)
        if sum(widths) + operands < length
        for operators in product("+-*/", repeat=operands - 1)
    )
    codes = np.concatenate([_true_equations(length, *shape) for shape in shapes])
    return ListedSpace(Listing(NERDLE_SYMBOLS, codes[sort_keys(codes).argsort()]))


def _true_equations(length: int, widths: tuple[int, ...], operators: tuple[str, ...]) -> Codes:
    """Works out all operands of these widths at once, each along an axis of its own."""
    ranges = [np.arange(10 ** (width - 1), 10**width, dtype=np.int32) for width in widths]
    axes, one = np.ix_(*ranges), np.ones(1, np.int32)
    signs = (*operators, "=")
    (left, _), _ = parse("".join(f"{axis}{sign}" for axis, sign in enumerate(signs)) + "r")
    top, bottom = fold(left, lambda axis: (axes[int(axis)], one), _combine)
    room = length - sum(widths) - len(signs)
    lowest = 10 ** (room - 1) if room > 1 else 0
    sized = np.nonzero((top >= lowest * bottom) & (top < 10**room * bottom))
    result, rest = np.divmod(*(side[sized] for side in np.broadcast_arrays(top, bottom)))
    whole = rest == 0
    columns = []
    for numbers, picked, width, sign in zip(ranges, sized, widths, signs, strict=True):
        columns += _digits(numbers[picked[whole]], width)
        columns.append(np.full_like(columns[0], NERDLE_SYMBOLS.symbols.index(sign)))
    return np.stack(columns + _digits(result[whole], room), axis=1).astype(np.uint8)


def _combine(operator: str, left: _Ratios, right: _Ratios) -> _Ratios:
    (a, b), (c, d) = left, right
    if operator in "+-":
        return a * d + (c if operator == "+" else -c) * b, b * d
    return (a * c, b * d) if operator == "*" else (a * d, b * c)


def _digits(numbers: _Numbers, width: int) -> list[_Numbers]:
    return [numbers // 10**power % 10 for power in reversed(range(width))]


def tile_limits(moves: tuple[Move, ...], length: int) -> SymbolLimits:
    """What a string of FoCdle's symbols must be like to fit these moves."""
    symbols = len(FOCDLE_SYMBOLS.symbols)
    allowed = np.ones((length, symbols), np.uint8)
    least, most = [0] * symbols, [length] * symbols
    for guess, clue in moves:
        row = list(zip(FOCDLE_SYMBOLS.encode(guess).tolist(), str(clue), strict=True))
        matched = matched_copies(row)
        for place, (symbol, mark) in enumerate(row):
            shown = matched[symbol]
            least[symbol] = max(least[symbol], shown)
            if mark == EXACT:
                allowed[place, :symbol] = allowed[place, symbol + 1 :] = 0
            else:
                allowed[place, symbol] = 0
            if mark == ABSENT:
                most[symbol] = min(most[symbol], shown)
                # Misplaced tiles are given from the left, so no secret gives one after this.
                if (symbol, MISPLACED) in row[place:]:
                    allowed[place] = 0
    return SymbolLimits(allowed, np.array(least, np.uint8), np.array(most, np.uint8))


class FocdleSpace(CodeSpace):
    """The equations that fit some moves. It keeps only their number for each head, `a op b`."""

    alphabet = FOCDLE_SYMBOLS

    def __init__(self, length: int, moves: tuple[Move, ...] = ()) -> None:
        self.length = length
        self._moves = moves
        self._limits = tile_limits(moves, length)

    @cached_property
    def _counts(self) -> NDArray[np.int32]:
        return count_equations(self._limits)

    def __contains__(self, code: str) -> bool:
        match = len(code) == self.length and _FOCDLE_SHAPE.fullmatch(code)
        if not match or value_of(match[1]) != int(match[2]):
            return False
        row = self.alphabet.encode(code)
        allowed, least, most = self._limits
        copies = np.bincount(row, minlength=len(least))
        in_place = allowed[np.arange(self.length), row].all()
        return bool(in_place and (least <= copies).all() and (copies <= most).all())

    def __iter__(self) -> Iterator[str]:
        heads = np.flatnonzero(self._counts)
        for start in range(0, len(heads), _HEADS_AT_ONCE):
            codes = find_equations(self._limits, heads[start : start + _HEADS_AT_ONCE])
            yield from map(self.alphabet.decode, codes)

    def narrow(self, rule: Rule, move: Move) -> CodeSpace:
        space = FocdleSpace(self.length, (*self._moves, move))
        if space.count().size > _WORTH_LISTING:
            return space
        return ListedSpace(Listing(self.alphabet, space.codes()))

    def count(self) -> Count:
        return Count(int(self._counts.sum()))

    def sample(self, count: int, seed: int) -> Codes:
        size = self.count().size
        ranks = draw(count if size else 0, max(size, 1), seed)
        ends = self._counts.cumsum()
        heads, which = np.unique(ends.searchsorted(ranks, side="right"), return_inverse=True)
        skipped = ends[heads] - self._counts[heads].cumsum()
        sample: Codes = find_equations(self._limits, heads)[ranks - skipped[which]]
        return sample

    def codes(self) -> Codes:
        """Every member, however many there are."""
        return find_equations(self._limits, np.flatnonzero(self._counts))

    def listed(self) -> Listing | None:
        return Listing(self.alphabet, self.codes()) if self.count().size <= MAX_LISTED else None

    def signature(self) -> bytes:
        moves = "".join(f" {guess}:{clue}" for guess, clue in self._moves)
        return f"focdle {self.length}{moves}".encode()

    def nbytes(self) -> int:
        return self._counts.nbytes
