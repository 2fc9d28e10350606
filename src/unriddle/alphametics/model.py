"""Prepares the native search: which relations are sums, and in what order to try the letters."""

from collections.abc import Iterable
from itertools import zip_longest

from unriddle.alphametics.puzzle import Puzzle, Relation, Term
from unriddle.kernels import alphametics as kernel

# How `left - right` is scaled and shifted to become "is at most 0".
_AT_MOST = {"=": (1, 0), "<=": (1, 0), "<": (1, 1), ">=": (-1, 0), ">": (-1, 1)}
_LONG = 200


def prepare(puzzle: Puzzle) -> tuple[kernel.Search, list[Relation], list[Relation]]:
    """The search, the relations to confirm always, and those to confirm when it is unsure."""
    letters, base = puzzle.letters, puzzle.base
    windows: list[kernel.Window] = []
    long_sums: list[Relation] = []
    formulas: list[Relation] = []
    # For each relation, some good orders of its letters.
    choices: list[list[str]] = []
    for relation in puzzle.relations:
        terms = relation.terms(base) if relation.comparison != "!=" else None
        if terms is None:
            formulas.append(relation)
            choices.append(_formula_orders(relation.words()))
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
        choices.append(["".join(sorted(weight, key=lambda letter: -abs(weight[letter])))])
    table = kernel.symbols(letters) if formulas else {}
    programs = [kernel.program(*relation, table) for relation in formulas]
    first = "".join(puzzle.fixed)
    orders = [
        [letters.index(letter) for letter in order]
        for order in dict.fromkeys(_distinct(first + order) for order in _merged(choices))
    ]
    return kernel.start(base, puzzle.allowed(), windows, programs, orders), long_sums, formulas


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


def _merged(choices: list[list[str]]) -> list[str]:
    """Orders for the whole puzzle, taking first the relations that lack the fewest letters."""
    if len(choices) == 1:
        return choices[0]
    sequence = []
    seen: set[str] = set()
    while choices := [orders for orders in choices if not seen.issuperset(orders[0])]:
        sequence.append(min(choices, key=lambda orders: len(set(orders[0]) - seen)))
        seen.update(sequence[-1][0])
    count = max(map(len, sequence))
    return ["".join(orders[n % len(orders)] for orders in sequence) for n in range(count)]
