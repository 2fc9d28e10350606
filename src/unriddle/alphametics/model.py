"""Prepares the native search: which relations are sums, and in what order to try the letters."""

from collections.abc import Iterable
from itertools import zip_longest
from typing import NamedTuple

from unriddle.alphametics.puzzle import Puzzle, Relation, Term
from unriddle.kernels import alphametics as kernel

# How `left - right` is scaled and shifted to become "is at most 0".
_AT_MOST = {"=": (1, 0), "<=": (1, 0), "<": (1, 1), ">=": (-1, 0), ">": (-1, 1)}
_LONG = 200


class _Choice(NamedTuple):
    orders: list[str]  # Some good orders of a relation's letters.
    settles: int  # About how many of them the rest decide.


def prepare(
    puzzle: Puzzle, allowed: list[int]
) -> tuple[kernel.Search, list[Relation], list[Relation]]:
    """The search, the relations to confirm always, and those to confirm when it is unsure."""
    letters, base = puzzle.unknowns, puzzle.base
    windows: list[kernel.Window] = []
    long_sums: list[Relation] = []
    formulas: list[Relation] = []
    choices: list[_Choice] = []
    for relation in puzzle.relations:
        # It only ranks one relation against others.
        ranked = relation.comparison == "=" and len(puzzle.relations) > 1
        width = max(map(len, relation.words())) if ranked else 0
        terms = relation.terms(base) if relation.comparison != "!=" else None
        if terms is None:
            formulas.append(relation)
            choices.append(_Choice(_formula_orders(relation.words()), width))
            continue
        sign, constant = _AT_MOST[relation.comparison]
        weight = _weights(terms, sign, base)
        for literal in weight.keys() - letters:
            constant += int(literal) * weight.pop(literal)
        weights = [weight.get(letter, 0) for letter in letters]
        tests, exact = kernel.windows(weights, constant, relation.comparison == "=", base)
        windows += tests
        if not exact:
            long_sums.append(relation)
        # The heaviest letters first: bounds then leave few digits for each.
        order = "".join(sorted(weight, key=lambda letter: -abs(weight[letter])))
        choices.append(_Choice([order], width))
    table = kernel.symbols(letters) if formulas else {}
    programs = [kernel.program(*relation, table) for relation in formulas]
    first = "".join(puzzle.fixed)
    orders = [
        [letters.index(letter) for letter in order]
        for order in dict.fromkeys(_distinct(first + order) for order in _merged(choices))
    ]
    search = kernel.start(base, allowed, windows, programs, orders, len(puzzle.blanks))
    return search, long_sums, formulas


def _weights(terms: list[Term], sign: int, base: int) -> dict[str, int]:
    """What one unit of each letter or literal digit adds to the sum."""
    weight: dict[str, int] = {}
    for unit, word in terms:
        unit *= sign
        if len(word) > _LONG:  # Halving keeps the cost from growing with the square of the length.
            half = len(word) // 2
            halves = [(1, word[:-half])], [(1, word[-half:])]
            for part, scale in zip(halves, (unit * base**half, unit), strict=True):
                for symbol, value in _weights(part, 1, base).items():
                    weight[symbol] = weight.get(symbol, 0) + value * scale
            continue
        for symbol in word[::-1]:
            weight[symbol] = weight.get(symbol, 0) + unit
            unit *= base
    return weight


def _formula_orders(words: list[str]) -> list[str]:
    """From the right, for low digits; from the left, for intervals; and two blends."""
    from_right = _by_column(word[::-1] for word in words)
    leading = "".join(word[0] for word in words)
    orders = (from_right, _by_column(words), leading + from_right, "".join(sorted(words, key=len)))
    return [_distinct(order) for order in orders]


def _by_column(words: Iterable[str]) -> str:
    return "".join(["".join(column) for column in zip_longest(*words, fillvalue="")])


def _distinct(symbols: str) -> str:
    return "".join([symbol for symbol in dict.fromkeys(symbols) if symbol > "9"])


def _merged(choices: list[_Choice]) -> list[str]:
    """Orders for the whole puzzle, taking first the relations that leave the least to guess."""
    if len(choices) == 1:
        return choices[0].orders
    sequence = []
    seen: set[str] = set()

    def freedom(choice: _Choice) -> tuple[bool, int, int]:
        lacking = len(set(choice.orders[0]) - seen)
        return not choice.settles, lacking - choice.settles, lacking

    while choices := [choice for choice in choices if not seen.issuperset(choice.orders[0])]:
        sequence.append(min(choices, key=freedom).orders)
        seen.update(sequence[-1][0])
    count = max(map(len, sequence))
    return ["".join(orders[n % len(orders)] for orders in sequence) for n in range(count)]
