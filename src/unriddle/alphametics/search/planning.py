"""Sets up the native search for an alphametic: what it must test, and which letters to try first.

The search gives digits to the unknowns (letters and blanks) one at a time, depth first. Each
relation of the puzzle reaches it in one of two forms:

- A *sum* is linear, so each unknown has a *weight*. AB + B = CA is 9 A + 2 B - 10 C = 0.
- A *formula* is any other relation, and is passed as a small postfix program.

An *order* is a string of unknowns, in the order in which to try them. It affects the time that the
search takes and the order of the solutions, but not which are found. The native code is offered a
few orders, and picks one by short trials.

`kernel` wraps the native (C++) code. It tests a sum by *windows*: checks that a weighted total of
the digits, in 64 bits, lies in a range. One window settles a sum with small weights. Larger weights
get windows that every solution passes, but that other digits may pass too. *Blanks* are unknown
digits typed as ?.
"""

from collections.abc import Iterable
from itertools import zip_longest
from typing import NamedTuple

from unriddle.alphametics.puzzle import Puzzle, Relation
from unriddle.alphametics.terms import Term
from unriddle.kernels import alphametics as kernel

# For each comparison, the (sign, constant) that makes `sign * (left - right) + constant` at most 0
# when it holds. For "=", that must be exactly 0.
_NORMAL_FORMS = {"=": (1, 0), "<=": (1, 0), "<": (1, 1), ">=": (-1, 0), ">": (-1, 1)}
# A word with more symbols than this has its weights worked out in halves, so that the time does not
# grow with the square of its length.
_LONG_WORD = 200


class PlannedSearch(NamedTuple):
    """A native search that is ready to run, and the relations that it may not fully settle."""

    search: kernel.Search
    long_sums: list[Relation]  # Too large for 64 bits: confirm them for every solution.
    formulas: list[Relation]  # Confirm them for the solutions that the search marks as unsure.


class _RelationOrders(NamedTuple):
    """Some good orders for the unknowns of one relation."""

    orders: list[str]
    # About how many of its unknowns follow once the rest have digits, taken as the length of its
    # longest word. 0 for an inequality.
    determined: int


def plan_search(puzzle: Puzzle, allowed: list[int]) -> PlannedSearch:
    """Return the search for a puzzle. `allowed` has a bit set of digits for each unknown."""
    unknowns, base = puzzle.unknowns, puzzle.base
    windows: list[kernel.Window] = []
    long_sums: list[Relation] = []
    formulas: list[Relation] = []
    relation_orders: list[_RelationOrders] = []
    for relation in puzzle.relations:
        is_equation = relation.comparison == "="
        determined = 0  # It only ranks relations, so a lone relation does without it.
        if is_equation and len(puzzle.relations) > 1:
            determined = max(map(len, relation.words()))

        terms = None if relation.comparison == "!=" else relation.terms(base)
        if terms is None:
            formulas.append(relation)
            relation_orders.append(_RelationOrders(_formula_orders(relation.words()), determined))
            continue

        sign, constant = _NORMAL_FORMS[relation.comparison]
        weight_of = _weights(terms, sign, base)
        for literal_digit in weight_of.keys() - unknowns:
            constant += int(literal_digit) * weight_of.pop(literal_digit)
        weights = [weight_of.get(unknown, 0) for unknown in unknowns]
        sum_windows, is_exact = kernel.windows(weights, constant, is_equation, base)
        windows += sum_windows
        if not is_exact:
            long_sums.append(relation)
        # With the heaviest unknowns first, bounds leave few digits for each.
        heaviest_first = "".join(sorted(weight_of, key=lambda unknown: -abs(weight_of[unknown])))
        relation_orders.append(_RelationOrders([heaviest_first], determined))

    table = kernel.symbol_table(unknowns) if formulas else {}
    programs = [kernel.compile_formula(*relation, table) for relation in formulas]
    # The unknowns whose digits the user has given go first in every order.
    fixed = "".join(puzzle.fixed)
    orders = dict.fromkeys(_distinct_unknowns(fixed + order) for order in _merge(relation_orders))
    numbered_orders = [[unknowns.index(unknown) for unknown in order] for order in orders]
    search = kernel.start(base, allowed, windows, programs, numbered_orders, len(puzzle.blanks))
    return PlannedSearch(search, long_sums, formulas)


def _weights(terms: list[Term], sign: int, base: int) -> dict[str, int]:
    """Return the weight of each symbol, literal digits included, in `sign` times the terms' sum."""
    weight_of: dict[str, int] = {}
    for multiple, word in terms:
        place_value = sign * multiple
        if len(word) <= _LONG_WORD:
            for symbol in word[::-1]:
                weight_of[symbol] = weight_of.get(symbol, 0) + place_value
                place_value *= base
            continue
        half = len(word) // 2
        halves = (word[:-half], place_value * base**half), (word[-half:], place_value)
        for part, scale in halves:
            for symbol, weight in _weights([(1, part)], 1, base).items():
                weight_of[symbol] = weight_of.get(symbol, 0) + weight * scale
    return weight_of


def _formula_orders(words: list[str]) -> list[str]:
    """Return four orders for the unknowns of a formula with these words.

    Starting from the right lets the search prune by the last digits of each side, and starting from
    the left lets it prune by their sizes. The other two orders are blends.
    """
    from_right = _column_by_column(word[::-1] for word in words)
    from_left = _column_by_column(words)
    first_symbols = "".join(word[0] for word in words)
    shortest_words_first = "".join(sorted(words, key=len))
    orders = (from_right, from_left, first_symbols + from_right, shortest_words_first)
    return [_distinct_unknowns(order) for order in orders]


def _column_by_column(words: Iterable[str]) -> str:
    """Return the first symbol of every word, then the second of every word, and so on."""
    return "".join(["".join(column) for column in zip_longest(*words, fillvalue="")])


def _distinct_unknowns(symbols: str) -> str:
    """Return the symbols without repeats or literal digits. Every unknown sorts after "9"."""
    return "".join([symbol for symbol in dict.fromkeys(symbols) if symbol > "9"])


def _merge(relations: list[_RelationOrders]) -> list[str]:
    """Return orders for the whole puzzle, which may repeat an unknown.

    Relations are taken greedily: equations first, and of those the one with the least to guess.
    """
    if len(relations) == 1:
        return relations[0].orders
    taken: list[list[str]] = []
    covered: set[str] = set()

    def left_to_guess(relation: _RelationOrders) -> tuple[bool, int, int]:
        new_unknowns = len(set(relation.orders[0]) - covered)
        return not relation.determined, new_unknowns - relation.determined, new_unknowns

    while True:
        relations = [other for other in relations if not covered.issuperset(other.orders[0])]
        if not relations:
            break
        best = min(relations, key=left_to_guess)
        taken.append(best.orders)
        covered.update(best.orders[0])

    # The nth order of the puzzle joins the nth of each relation. A sum has only one.
    order_count = max(map(len, taken))
    return ["".join(orders[n % len(orders)] for orders in taken) for n in range(order_count)]
