"""The native alphametic search, held to trying every permutation."""

import operator
import random
from collections import Counter
from fractions import Fraction
from itertools import combinations, islice, permutations, product

import pytest

from unriddle.alphametics import compose, compose_doubly_true, solve
from unriddle.alphametics.composition.numerals import numeral
from unriddle.alphametics.explanation.addition import addition_of
from unriddle.alphametics.explanation.cases import ProofBuilder
from unriddle.alphametics.explanation.column_rules import ways_to_fill
from unriddle.alphametics.puzzle import read_puzzle
from unriddle.alphametics.solving import Solutions
from unriddle.kernels import alphametics as kernel
from unriddle.util.errors import TooLarge

ROUNDS = 300


class Vast(Exception):
    pass


def power(base, exponent):
    if (degree := exponent.denominator) != 1:
        if degree > 50 or max(abs(base.numerator), base.denominator) > 10**12:
            raise Vast
        root = Fraction(*(round(abs(n) ** (1 / degree)) for n in base.as_integer_ratio()))
        root *= -1 if base < 0 else 1
        if root**degree != base:
            raise ZeroDivisionError
        return power(root, Fraction(exponent.numerator))
    if abs(exponent) * max(base.numerator.bit_length(), base.denominator.bit_length()) > 5000:
        raise Vast
    return base**exponent


OPERATIONS = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "%": operator.mod,
    "^": power,
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


# A tree is a word, (operand,) for a negation, or (left, symbol, right). It needs no parser.
def random_tree(draw, symbols, operators, depth):
    if depth == 0 or draw.random() < 0.25:
        length = draw.choice([1, 1, 1, 1, 1, 2, 2, 2, 3, 3, 9, 16, 24])
        return "".join(draw.choices(symbols, k=length))
    left, right = (random_tree(draw, symbols, operators, depth - 1) for _ in range(2))
    symbol = draw.choice(operators)
    if symbol == "^" and draw.random() < 0.7:
        right = draw.choice(symbols)
    return (left,) if draw.random() < 0.1 else (left, symbol, right)


def written(tree):
    if isinstance(tree, str):
        return tree
    if len(tree) == 1:
        return f"(-{written(tree[0])})"
    return f"({written(tree[0])} {tree[1]} {written(tree[2])})"


def words_of(tree):
    return [tree] if isinstance(tree, str) else [w for part in tree[::2] for w in words_of(part)]


def worth(tree, digits, base):
    if isinstance(tree, str):
        number = 0
        for symbol in tree:
            number = number * base + (int(symbol) if symbol.isdigit() else digits[symbol])
        return Fraction(number)
    if len(tree) == 1:
        return -worth(tree[0], digits, base)
    return OPERATIONS[tree[1]](worth(tree[0], digits, base), worth(tree[2], digits, base))


def every_solution(relations, base, max_digit, lone_zero):
    words = [word for relation in relations for word in words_of(relation)]
    letters = sorted(filter(str.isalpha, set("".join(words))))
    leading = {word[0] for word in words if len(word) > 1 or not lone_zero}
    for choice in permutations(range(max_digit + 1), len(letters)):
        digits = dict(zip(letters, choice, strict=True))
        try:
            allowed = all(digits.get(letter) != 0 for letter in leading)
            if allowed and all([worth(relation, digits, base) for relation in relations]):  # noqa: C419
                yield choice
        except ZeroDivisionError:
            continue


def literal(value, base):
    """A tree of digits with this value. Bases above 10 lack literals, so it uses 0 and 1 alone."""
    if value < 0:
        return (literal(-value, base),)
    if value.denominator > 1:
        return literal(value.numerator, base), "/", literal(value.denominator, base)
    if base > 10:
        return "0" if not value else (literal(value - 1, base), "+", "1")
    rest, digit = divmod(int(value), base)
    return (literal(rest, base) if rest else "") + str(digit)


@pytest.mark.parametrize("operators", ["+-", "++-*", "+-*/", "+-*/%", "+-*/%^^"])
def test_random_puzzles_agree_with_permutation_search(operators):
    draw = random.Random(operators)
    solvable = 0
    for _ in range(ROUNDS):
        base = draw.choice([2, 3, 5, 7, 10, 10, 10, 16, 36])
        max_digit, lone_zero = min(base - 1, draw.randint(3, 6)), draw.random() < 0.5
        letters = "ABCD"[: draw.randint(1, min(3 + (max_digit < 5), max_digit + 1))]
        symbols = letters * 3 + "0129"[: 4 if base > 9 else min(base, 3)]
        planted = dict(zip(letters, draw.sample(range(max_digit + 1), len(letters)), strict=True))
        relations = []
        try:
            for _ in range(draw.choice([1, 1, 2])):
                left, right = (random_tree(draw, symbols, operators, 2) for _ in range(2))
                # Random sides are rarely close, so most get the difference that makes them so.
                gap = worth((left, "-", right), planted, base)
                size = max(abs(gap.numerator), gap.denominator)
                if draw.random() < 0.8 and size < (10**60 if base <= 10 else 40):
                    right = (right, "+", literal(gap, base))
                relations.append((left, draw.choice([*"====<>", "<=", ">=", "!="]), right))
            expected = list(every_solution(relations, base, max_digit, lone_zero))
        except (Vast, ZeroDivisionError):
            continue
        text = "; ".join(written(relation)[1:-1] for relation in relations)
        found = solve(text, base=base, max_digit=max_digit, lone_zero=lone_zero)
        assert sorted(tuple(solution.values()) for solution in found) == expected, (text, base)
        solvable += bool(expected)
    assert solvable > ROUNDS // 5


# The padding makes a puzzle so long that its batches shrink to a few trials, and then to one.
@pytest.mark.parametrize("padding", [0, 1500, 9000])
@pytest.mark.parametrize(
    ("text", "holds"),
    [
        (
            "AB * C > DE; A + B < E",
            lambda a, b, c, d, e: (10 * a + b) * c > 10 * d + e and a + b < e,
        ),
        ("AB * C = D * E", lambda a, b, c, d, e: (10 * a + b) * c == d * e),
    ],
)
def test_a_search_of_many_batches_loses_nothing(text, holds, padding):
    digits = range(8 if padding else 10)
    expected = [
        choice
        for choice in permutations(digits, 5)
        if holds(*choice) and choice[0] and not ("DE" in text and choice[3] == 0)
    ]
    shares = []
    puzzle = read_puzzle(
        "0 * A * B + " + "0 + " * padding + text, max_digit=digits[-1], lone_zero=True
    )
    found = Solutions(puzzle, progress=lambda done, _: shares.append(done))
    assert sorted(tuple(solution.values()) for solution in found) == expected != []
    assert shares == sorted(shares) and shares[-1] == 1000


def test_bounds_past_the_limit_on_bits_are_right_or_refuse(monkeypatch):
    monkeypatch.setattr("unriddle.util.arithmetic.MAX_NUMBER_BITS", 6)
    draw = random.Random(2)
    settled = 0
    for _ in range(10 * ROUNDS):
        left, right = (random_tree(draw, "011239", "+-*/%^^", 2) for _ in range(2))
        tree = (left, draw.choice("=<>"), right)
        try:
            try:
                expected = worth(tree, {}, 10)
            except ZeroDivisionError:
                expected = False
            assert len(list(solve(written(tree)[1:-1]))) == expected, written(tree)
            settled += 1
        except (Vast, TooLarge):
            continue
    assert settled > 5 * ROUNDS


def test_the_work_on_well_known_puzzles_stays_small():
    for text, budget in [
        ("SEND + MORE = MONEY", 1_000),
        ("SPRING + RAINS + BRING + GREEN = PLAINS", 20_000),
        ("COPPER * NEON = IRON * SILVER", 1_000_000),
        ("NORTH / SOUTH = EAST / WEST", 500_000),
    ]:
        solutions = solve(text, budget=budget)
        assert len(list(solutions)) == 1
        assert solutions.complete


@pytest.mark.parametrize("operators", ["+-", "+-*/"])
def test_unknown_digits_agree_with_writing_in_every_digit(operators):
    draw = random.Random(operators)
    solvable = 0
    for _ in range(ROUNDS // 3):
        words = ["".join(draw.choices("AABC12", k=draw.randint(1, 2))) for _ in range(3)]
        for n in draw.choices(range(3), k=2):
            words[n] += "?"
        text = f"{words[0]} {draw.choice(operators)} {words[1]} {draw.choice('==<')} {words[2]}"
        each = (text.replace("?", "{}").format(*pair) for pair in product(range(5), repeat=2))
        expected = sorted(found.filled for one in each for found in solve(one, base=5))
        assert sorted(found.filled for found in solve(text, base=5)) == expected, text
        solvable += bool(expected)
    assert solvable > ROUNDS // 10


def test_the_values_that_a_column_can_use():
    draw = random.Random(1)
    addition = addition_of(read_puzzle("ABCA + DB + D? + 7E = BEAC + CCC + CA"))
    for _ in range(ROUNDS):
        equation = draw.choice(addition.columns)
        sets = [addition.initial_domains[n] & draw.getrandbits(8) or 1 for n in equation.variables]
        letters, most = addition.letters_in(equation), draw.choice([0, 6])
        ways = [w for w in ways_to_fill(equation, sets) if len(set(w[:letters])) == letters]
        kept = [sum({1 << way[n] for way in ways}) for n in range(len(sets))]
        found = kernel.usable_values(equation.weights, equation.constant, sets, letters, most)
        assert found == (sets if 0 < most < len(ways) else kept)


def test_the_grader_counts_the_cases_of_the_explanation():
    draw = random.Random(3)
    counts = Counter()
    for _ in range(ROUNDS):
        base = draw.choice([5, 6, 7, 10])
        symbols = "ABCDEFGHIJ"[: draw.randint(4, base)] * 3 + "1?"
        words = ["".join(draw.choices(symbols, k=draw.randint(3, 5))) for _ in range(4)]
        signs = draw.choices([" + ", " + ", " - ", " + 2*"], k=draw.randint(1, 2))
        text = words[0] + "".join(map(str.__add__, signs, words[1:])) + f" = {words[3]}"
        addition = addition_of(read_puzzle(text, base=base))
        columns = [(each.variables, each.weights, each.constant) for each in addition.columns]
        native = min(
            13, kernel.count_cases(addition.initial_domains, addition.letter_count, columns, 12)
        )
        assert native == min(13, ProofBuilder(addition).count_cases(12)), (text, base)
        counts[native] += 1
    assert len(counts) > 8


@pytest.mark.parametrize("operator", "+*")
@pytest.mark.parametrize(
    ("base", "addends", "lone_zero", "tail"),
    [(4, 2, False, 0), (4, 2, True, 0), (5, 3, False, 0), (3, 4, True, 0), (10, 2, False, 16)],
)
def test_composing_agrees_with_solving_every_sum(base, addends, lone_zero, tail, operator):
    draw = random.Random(base)
    letters = "ABCDE"[: min(base + 1, 4)]
    spellings = ("".join(draw.choices(letters, k=draw.randint(1, 3))) for _ in range(16))
    words = [word + "Z" * tail for word in dict.fromkeys(spellings)]
    if operator == "*":
        words = list(dict.fromkeys([*words, *letters[:3], "AAA", "ABBA", "CABAC", "BAACC"]))
    rules = {"base": base, "lone_zero": lone_zero}
    sums = (
        f" {operator} ".join(parts) + f" = {total}"
        for total in words
        for parts in combinations([word for word in words if word != total], addends)
    )
    expected = [text for text in sums if len(list(islice(solve(text, **rules), 2))) == 1]
    assert expected
    options = {"addends": addends, "operator": operator, **rules}
    alone, shared = (list(compose(words, threads=n, **options)) for n in (1, 3))
    assert sorted(each.puzzle for each in alone) == sorted(expected)
    assert all([each.solution] == list(solve(each.puzzle, **rules)) for each in alone)
    assert shared == alone


def test_doubly_true_sums_agree_with_solving_every_true_sum():
    def sums(total, least, letters):
        if not total:
            yield []
        for first in range(least, total + 1):
            if len(more := letters | set(numeral(first))) <= 10:
                yield from (
                    [numeral(first), *rest] for rest in sums(total - first, first + 1, more)
                )

    texts = (
        f"{' + '.join(parts)} = {numeral(total)}"
        for total in range(1, 71)
        for parts in sums(total, 1, set(numeral(total)))
    )
    expected = [text for text in texts if len(list(islice(solve(text), 2))) == 1]
    assert sorted(each.puzzle for each in compose_doubly_true(70)) == sorted(expected) != []


@pytest.mark.parametrize(
    "arguments",
    [
        (1, [1], [], [], [[0]]),
        (10, [], [], [], [[]]),
        (10, [1 << 10], [], [], [[0]]),
        (10, [3], [], [], []),
        (10, [3, 3], [], [], [[0, 0]]),
        (10, [3], [([1, 2], 0, 0)], [], [[0]]),
        (10, [3], [], [(b"\0\2", [b"\1"], 2)], [[0]]),
        (10, [3], [], [(b"\0\0", [b"\1"], 2)], [[0]]),
        (10, [3], [], [(b"\0\0", [b"\1", b"\x41"], 2)], [[0]]),
    ],
)
def test_bad_shapes_are_refused(arguments):
    with pytest.raises(ValueError):
        kernel.start(*arguments, 0)
