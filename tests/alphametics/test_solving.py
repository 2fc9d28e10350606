"""Reading and solving alphametics, from published puzzles to bad input."""

import copy
import json
import pickle
import random
from itertools import islice
from pathlib import Path

import pytest

from unriddle import UnriddleError
from unriddle.alphametics import solve
from unriddle.alphametics.puzzle import read_puzzle
from unriddle.alphametics.solving import Solutions
from unriddle.alphametics.symbols import DIGITS
from unriddle.util.errors import BadOption, Malformed, TooLarge

PUBLISHED = json.loads(Path(__file__).with_name("published.json").read_bytes())["puzzles"]
MONEY = {"D": 7, "E": 5, "M": 1, "N": 6, "O": 0, "R": 8, "S": 9, "Y": 2}


def count(puzzle, **rules):
    return sum(1 for _ in solve(puzzle, **rules))


@pytest.mark.parametrize("case", PUBLISHED, ids=lambda case: case["puzzle"][:30])
def test_published_puzzles(case):
    solutions = solve(case["puzzle"], **case["rules"])
    found = ["".join(DIGITS[digit] for digit in solution.values()) for solution in solutions]
    assert solutions.complete
    assert len(found) == len(set(found)) == case["count"]
    if "digits" in case:
        assert sorted(found) == case["digits"]
    assert count(case["puzzle"], lone_zero=True, **case["rules"]) == case["with_lone_zero"]


@pytest.mark.parametrize(
    "text",
    [
        "send+more==money",
        "Send\t+ More\u00a0= Money\n",
        "\ufeffSEND ＋ MORE ＝ MONEY;",
        "S E N D + M O R E = M O N E Y",
        "MONEY − MORE = SEND",
        "MONEY – SEND = MORE",
        "2×SEND + MORE÷(1/2) = MONEY·2",
        "SEND + MORE = MONEY × 10⁻¹ × 10¹",
        "(SEND + MORE)² = MONEY ** 2",
        "SEND\n+ MORE\n= MONEY",
        "SEND +\nMORE =\nMONEY",
        "  SEND\n+ MORE\n------\n MONEY",
        "  SEND\r\n+ MORE\r\n______\r\n\r\n= MONEY\r\n======\r\n",
        "  S E N D\n+ M O R E\n─────────\nM O N E Y",
        "SEND\nMORE\n=====\nMONEY",
        "SEND +\nMORE\n- - - -\nMONEY",
        "MONEY\nMORE -\n-----\nSEND",
        " MONEY\n- MORE\n------\n  SEND",
        "SEND + MORE = MONEY\nS > E\n-S < 0",
        "SEND\n+MORE\n----\nMONEY\n\nMONEY\n-SEND\n----\nMORE\nS ≠ E",
        "send + more = money && s > e",
        "send * '1' + more = money",
        "0 < SEND + MORE = MONEY ≤ ９９９９９",
    ],
)
def test_ways_to_write_one_puzzle(text):
    assert list(solve(text)) == [MONEY]


@pytest.mark.parametrize(
    ("layout", "line"),
    [
        ("SIX\nSEVEN\n+ SEVEN\n------\nTWENTY", "SIX + SEVEN + SEVEN = TWENTY"),
        ("  IF\nx DR\n----\nDORI", "IF * DR = DORI"),
        ("  ABC\n×   D\n-----\n EFGH", "ABC * D = EFGH"),
        ("ABC\nx D\n---\nEFGH", "ABC * D = EFGH"),
        ("BC\n+A\n*X\n====\nBX", "BC + A * X = BX"),
        ("A x B = C", "A * B = C"),
        ("A X B = C D", "AXB = CD"),
        ("AB /\nC = D", "AB / C = D"),
        ("AB\n\n+ CD\n--\nEF", "AB + CD = EF"),
        ("A B\nX Y\n---\nC D", "AB + XY = CD"),
        ("TI\u0301Z + tíz = húsz", "TÍZ + TÍZ = HÚSZ"),
        ("größe + a = b", "GRÖßE + A = B"),
        ("iki + kırk = a", "iki + kırk = a"),
        ("İki + KIRK = a", "İKİ + KIRK = A"),
    ],
)
def test_how_text_is_read(layout, line):
    assert str(read_puzzle(layout)) == line


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        (" ;\n", "empty"),
        ("SEND + MORE", "no '='"),
        ("SEND MORE = MONEY", "expected an operator"),
        ("A + B = C$", "unexpected '$' at character 10"),
        ("A * 1.5 = B", "unexpected '.'"),
        ("A = \x1b[31mB", r"unexpected '\x1b'"),
        ("A = \ud800", "unexpected"),
        ("A // B = C", "expected a word"),
        ("__import__('os') = A", "unexpected '_'"),
        ("A\n+B\n---", "no total"),
        (None, "is text"),
    ],
)
def test_bad_text_is_refused_at_once(text, cause):
    with pytest.raises(Malformed) as error:
        solve(text)
    assert cause in str(error.value)


@pytest.mark.parametrize(
    "rules",
    [
        {"base": 1},
        {"base": 37},
        {"base": "10"},
        {"base": 10**5000},
        {"max_digit": 10},
        {"max_digit": -1},
        {"budget": -1},
        {"fixed": {"Q": 1}},
        {"fixed": {"AB": 1}},
        {"fixed": {"A": 10}},
        {"fixed": {"A": 1, "a": 2}},
        {"fixed": [1]},
    ],
)
def test_bad_options(rules):
    with pytest.raises(BadOption):
        solve("A + B = C", **rules)


def test_literals_are_read_in_the_base():
    assert list(solve("A + A = 10", base=16)) == [{"A": 8}]
    assert list(solve("10 * A = A0; A > 9 + 5", base=16)) == [{"A": 15}]
    with pytest.raises(Malformed, match="base 6 has no digit 7"):
        solve("A + B = 17", base=6)


def test_fixed_letters():
    assert list(solve("TWO + TWO = FOUR", fixed={"t": 9, "W": 3})) == [
        {"F": 1, "O": 8, "R": 6, "T": 9, "U": 7, "W": 3}
    ]


@pytest.mark.parametrize(
    ("text", "rules", "reason"),
    [
        ("ABCDEF + GHIJK = A", {}, "11 different letters"),
        ("A + B = CD", {"max_digit": 2}, "0 to 2 gives 3"),
        ("A + B = C", {"max_digit": 2}, "cannot be 0"),
        ("A + B = C", {"fixed": {"A": 0}}, "A starts a word"),
        ("A + B = C", {"fixed": {"A": 2, "B": 2}}, "A and B cannot both be 2"),
        ("A + B = C", {"fixed": {"A": 7}, "max_digit": 5}, "largest digit is 5"),
        ("ABC * DEF = GH", {}, "at most 99, but the left is at least 10000"),
        ("A + B = A", {}, "the option lone_zero"),
        ("A + B = AB", {}, "A would have to be 0"),
        ("ABCDx4=DCBA", {}, "X is read as a letter"),
        ("√2 * √8 = A", {}, "√2 is not exact"),
        ("TO + GO = OUT", {"fixed": {"T": 3}}, "not with the digits given"),
        ("TO + GO = OUT", {"max_digit": 7}, "a digit above 7"),
        ("ELEVEN + TWO = TWELVE + ONE", {}, "L and W would be the same digit"),
        ("∛ABCD = EF", {}, "two letters would have to be the same digit"),
        ("A < B; C * C = 50", {}, "C * C = 50 is impossible even by itself"),
    ],
)
def test_no_solution_says_why(text, rules, reason):
    solutions = solve(text, **rules)
    assert list(solutions) == []
    assert solutions.complete
    assert reason in solutions.reason


@pytest.mark.parametrize("text", ["√ABC = DE", "ABC^(1/2) = DE", "sqrt(ABC) = DE", "ABC^½ = DE"])
def test_square_roots(text):
    squares = sorted(100 * each["A"] + 10 * each["B"] + each["C"] for each in solve(text))
    assert squares == [289, 324, 576, 841]


def test_a_root_is_exact_or_there_is_no_solution():
    assert [each["A"] for each in solve("√A > 1")] == [4, 9]
    assert [each.filled for each in solve("AB^(2/3) = C")] == ["27^(2/3) = 9"]
    assert count("∛(-A) = -2") == count("√(A / 9) = 2 / 3") == 1
    assert count("√(-A) < 9") == count("√2 * √2 = A") == 0


def test_unknown_digits_may_repeat_but_not_lead_with_0():
    assert count("?? > 0") == 90
    assert count("A? = ?A") == 9
    assert count("? + 1 = 1") == 0
    assert count("? + 1 = 1", lone_zero=True) == 1
    with pytest.raises(TooLarge, match="150 unknown digits"):
        solve("?" * 151 + " = 1")
    assert count("1" + "?" * 150 + " * 2 = 2" + "0" * 150) == 1


def test_a_puzzle_without_letters():
    assert list(solve("1 + 1 = 2")) == [{}]
    assert list(solve("1 / 0 = 2")) == []


@pytest.mark.parametrize("zeros", [10, 17, 40, 400, 5000])
def test_long_words_stay_exact(zeros):
    high, low = "1" * zeros, "0" * zeros
    assert list(solve(f"{high}0SEND{low} + MORE{low} = {high}MONEY{low}")) == [MONEY]
    assert count(f"A{low}B = A{low}C + 1") == 9 * 9 - 17
    assert count(f"A{low}B > A{low}C", max_digit=3) == 9
    assert count(f"A{low}1 * A{low}1 = A{low}2 * A{low}0 + 1") == 9
    assert count(f"A{low}1 * A{low}1 = A{low}2 * A{low}0") == 0


def test_long_sums_are_pruned_in_every_stretch():
    gap = "0" * 30
    solutions = solve(f"SEND{gap}0SEND + MORE{gap}0MORE = MONEY{gap}MONEY", budget=50_000)
    assert list(solutions) == [MONEY]
    solutions = solve(
        f"A{gap}BCD{gap}EF + A{gap}GHI{gap}JK = L{gap}MNO{gap}PQ", base=20, budget=10**7
    )
    assert next(solutions)


def test_towers_are_settled_by_bounds():
    assert count("AB^CDE^FG = HIJ") == 0
    assert count(f"AB^CD^EF = 1{'0' * 400}", max_digit=5) == 0
    assert count("AB^CD^EF > 9^99999", max_digit=5) == 360
    assert count("1^AB^CD^EF = A", max_digit=5) == 72
    assert count("A^9^9 < B^9^9") == 36
    assert count("(-A)^9^9 < (-B)^9^9") == 36
    assert count("A / 9^9^9 = 0") == 0
    assert count("0 * A^9^9^9 = 0") == 9
    assert count("9^9^9^9 / (A - A) = 1") == 0


def test_what_bounds_cannot_settle_is_refused():
    with pytest.raises(TooLarge, match="100,000 bits"):
        count("A^9^9 + 1 > A^9^9")


def test_the_limit_on_length():
    assert count("+".join("A" * 45_000) + " = 45000") == 1
    assert count("*".join("A" * 20_000) + " = 1") == 1
    for text in ("A" * 100_001, "Ж" * 50_001):
        with pytest.raises(TooLarge, match="100 kB"):
            solve(text)


def test_solutions_come_lazily():
    solutions = solve("ABCDEFGHIJKLMNOPQRST > 1", base=36)
    assert len(list(islice(solutions, 3))) == 3
    assert not solutions.complete


def test_a_budget_ends_the_search_and_says_so():
    solutions = solve("ABCDEFGHIJKL % MNOPQRSTU = VWXYZ", base=36, budget=100_000)
    assert list(solutions) == []
    assert not solutions.complete


def test_progress_rises_to_the_end():
    shares = []
    list(
        Solutions(
            read_puzzle("ABCDE % FGHI = 7"), progress=lambda done, of: shares.append(done / of)
        )
    )
    assert len(set(shares)) > 3
    assert shares == sorted(shares)
    assert shares[-1] == 1


def test_a_solution_is_a_dict_that_draws_itself():
    (solution,) = solve("SEND + MORE = MONEY")
    assert repr(solution) == repr(MONEY)
    assert json.loads(json.dumps(solution)) == copy.copy(solution) == MONEY
    assert pickle.loads(pickle.dumps(solution))._repr_html_() == solution._repr_html_()
    assert "<small>Y</small><br><b>2</b>" in solution._repr_html_()
    assert next(solve("A<B<3"))._repr_html_() == "<pre>A&lt;B&lt;3\n1&lt;2&lt;3</pre>"


def test_random_text_never_crashes():
    draw = random.Random(0)
    pieces = [*"AAABBCıi0129+-*/%^()==<>!;\n\n  x×√?.²⁻\u0301_", "\n---\n", "**", "AB"]
    solved = 0
    for _ in range(5000):
        text = "".join(draw.choices(pieces, k=draw.randint(1, 9)))
        try:
            solved += any(solve(text, budget=100_000))
        except UnriddleError:
            continue
    assert solved > 20


def test_long_numbers_are_paid_for_from_the_budget():
    solutions = solve("A^30000 * B > C", budget=1_000_000)
    assert len(list(solutions)) < 50
    assert not solutions.complete
