"""Explanations, grades, hints and checks, with every step proved by an independent checker."""

import json
import random
import re
from dataclasses import replace
from itertools import islice
from math import prod
from pathlib import Path

import pytest
from alphametics_checker import Sum, prove

from unriddle.alphametics import check, explain, hint, solve
from unriddle.alphametics.explanation.addition import addition_of
from unriddle.alphametics.explanation.grading import grade_of
from unriddle.alphametics.puzzle import read_puzzle
from unriddle.alphametics.solving import digits_with_blanks
from unriddle.alphametics.symbols import public_name

PUBLISHED = json.loads((Path(__file__).parents[1] / "published.json").read_bytes())["puzzles"]
SUMS = [case for case in PUBLISHED if addition_of(read_puzzle(case["puzzle"], **case["rules"]))]
SEND = "SEND + MORE = MONEY"

NAME = r"(?:[A-Z]|\?\d+|[Tt]he carry|[Tt]he borrow)"
VALUES = r"-?\d+(?:(?:, | or | to )-?\d+)*"
CLAIM = re.compile(
    rf"(?:^|So |and |; |we know that |means )({NAME}) (is at most|is at least|is|=|cannot be) "
    rf"({VALUES})(?=$|, but|;| and)"
)
PLAIN = str.maketrans("₀₁₂₃₄₅₆₇₈₉−×", "0123456789-*")


def assert_reads_true(step, values, base):
    """What the sentences state, and the working in them, hold in a solution."""
    for sentence in step.text.translate(PLAIN)[:-1].split(". "):
        here = dict(values)
        if len(step.columns) == 1:
            here["the carry"] = here["the borrow"] = values[f"c{step.columns[0] - 1}"]
        for name, verb, listed in CLAIM.findall(sentence):
            runs = [re.findall(r"-?\d+", run) for run in re.split(", | or ", listed)]
            some = {n for run in runs for n in range(int(run[0]), int(run[-1]) + 1)}
            if (value := here.get(name.replace("The", "the"))) is not None:
                bounds = {"is at most": value <= min(some), "is at least": value >= min(some)}
                assert bounds.get(verb, (value in some) != (verb == "cannot be")), step
        if not (
            working := re.match(r"In (?:the \S+ column|column \d+ from the right), (.*)", sentence)
        ):
            continue
        text = re.sub("the (carried|borrowed) |we must borrow to make ", "", working[1])
        text = re.sub(NAME, lambda name, here=here: f"({here.get(name[0], 'unknown')})", text)
        for clause in text.replace(", perhaps after borrowing", " mod").split(", so "):
            if sides := re.fullmatch(r"([-+*()\d ]+) (=|ends in) ([-+*()\d ]+?)( mod)?", clause):
                gap = worth(sides[1]) - worth(sides[3])
                assert not (gap % base if sides[4] or sides[2] != "=" else gap), step


def worth(side):
    terms = re.sub(r"[()]", "", side).replace(" - ", " + -1 * ").split(" + ")
    return sum(prod(map(int, term.split(" * "))) for term in terms)


def assert_sound(text, **rules):
    explanation = explain(text, max_steps=300, **rules)
    puzzle = Sum(str(read_puzzle(text, base=rules.get("base", 10))), **rules)
    solutions = [
        {public_name(symbol): digit for symbol, digit in digits_with_blanks(solution).items()}
        for solution in islice(solve(text, **rules), 2000)
    ]
    reached = prove(puzzle, explanation)
    if explanation.complete:
        assert len(reached) == len(solutions)
        assert all(digits in reached for digits in solutions)
    solutions = list(map(puzzle.with_carries, solutions[:20]))
    for step in explanation.steps:
        assert not re.search(r"\bc\d|\d×", step.text), step
        assert len(step.facts) <= 1 or step.kind == "rules"
        digits = [digit for name, digit in step.known.items() if name in puzzle.letters]
        assert len(set(digits)) == len(digits), step
        if step.kind == "contradiction":
            assert ("cannot be" if step.case else "no solution") in step.text.rpartition(". ")[2]
        for values in solutions:
            if step.case.items() <= values.items():
                assert step.known.items() <= values.items(), step
                if step.kind == "deduction":
                    assert_reads_true(step, values, puzzle.base)
    return len(reached)


@pytest.mark.parametrize(
    "change", [{"facts": {"O": (2,)}}, {"columns": (1,)}, {"kind": "contradiction"}]
)
def test_the_checker_refuses_a_wrong_step(change):
    explanation = explain(SEND)
    steps = [replace(s, **change) if s.facts == {"O": (0,)} else s for s in explanation.steps]
    with pytest.raises(AssertionError):
        prove(Sum(SEND), replace(explanation, steps=steps))


@pytest.mark.parametrize("case", SUMS, ids=lambda case: case["puzzle"][:30])
def test_every_step_is_proved(case):
    assert_sound(case["puzzle"], **case["rules"])


def test_every_step_is_proved_in_random_sums():
    draw = random.Random(0)
    reached = 0
    for _ in range(250):
        base = draw.choice([3, 5, 6, 10, 10, 12])
        symbols = "ABCDEF"[: draw.randint(2, min(6, base))] * 4 + "012?"
        words = ["".join(draw.choices(symbols, k=draw.randint(1, 4))) for _ in range(5)]
        signs = draw.choices([" + ", " + ", " - ", " + 2*"], k=draw.randint(1, 3))
        signs.insert(draw.randint(0, len(signs)), " = ")
        text = words[0] + "".join(map(str.__add__, signs, words[1:]))
        rules = {"base": base, "lone_zero": draw.random() < 0.3}
        if "A" in text and draw.random() < 0.2:
            rules["fixed"] = {"A": draw.randrange(base)}
        reached += assert_sound(text, max_digit=base - draw.choice([1, 1, 2]), **rules)
    assert reached > 100


@pytest.mark.parametrize(
    ("text", "base"), [("B = FGC + 2*ABF - C1C", 10), ("C = CB + 2DBE - BAD1 + D?1", 12)]
)
def test_every_step_is_proved_where_signs_are_mixed(text, base):
    assert_sound(text, base=base)


def test_the_classic_needs_no_cases():
    explanation = explain(SEND)
    assert explanation.steps[1].text.endswith("M cannot be 0 as it starts a number. So M = 1.")
    assert explanation.steps[-1].text == "Solution: 9567 + 1085 = 10652."
    assert (explanation.grade, explanation.complete) == ("easy", True)


def test_the_first_step_says_what_each_column_can_carry():
    assert explain("A + A + A = BA").steps[0].text.endswith("A carry can only be 0, 1 or 2.")
    assert (
        "from the hundreds column can only be 0 or 1" in explain("ABC - 1B - A = BB").steps[0].text
    )


def test_a_subtraction_is_explained_as_it_is_drawn():
    told = " ".join(step.text for step in explain("COUNT - COIN = SNUB").steps)
    assert (
        "U = N + 1. In the tens column, 10 + N − I − the borrow = U, so I and the borrow make 9"
        in told
    )
    assert "carry" not in told


def test_a_wrong_case_comes_first_is_indented_and_names_what_it_rules_out():
    steps = explain("FORTY + TEN + TEN = SIXTY").steps
    start = [step.kind for step in steps].index("case")
    end = [step.kind for step in steps].index("contradiction")
    assert steps[start].text == "Suppose F = 3."
    assert [step.depth for step in steps[start : end + 2]] == [0, *[1] * (end - start), 0]
    assert steps[end].text.endswith("That is impossible, so F cannot be 3.")
    assert (steps[-1].kind, steps[-1].case) == ("solution", {})


@pytest.mark.parametrize(
    ("text", "grade"),
    [
        ("TO + GO = OUT", "easy"),
        ("FISH + N + CHIPS = SUPPER", "medium"),
        ("GAMMA + SIGMA = THETA", "hard"),
        ("SEND + A + TAD + MORE = MONEY", "fiendish"),
    ],
)
def test_grades(text, grade):
    assert explain(text).grade == grade_of(read_puzzle(text)) == grade


@pytest.mark.parametrize("limit", [{"max_steps": 5}, {"budget": 20_000}])
def test_an_unfinished_explanation_says_so(limit):
    explanation = explain("TERRIBLE + NUMBER = THIRTEEN", **limit)
    assert (explanation.complete, explanation.grade) == (False, None)
    assert explanation.summary.startswith("Stopped")


@pytest.mark.parametrize("text", ["IF * DR = DORI", "A + B < C", "A + B = C; A = 1"])
def test_other_puzzles_get_a_hint_but_no_steps(text):
    assert explain(text).steps == ()
    assert "Only sums" in explain(text).summary
    advice = hint(text)
    assert "Only sums" in advice.text
    assert any(solve(text, fixed={advice.letter: advice.digit}))


@pytest.mark.parametrize("case", PUBLISHED, ids=lambda case: case["puzzle"][:30])
def test_following_hints_solves_the_puzzle(case):
    text, rules, digits = case["puzzle"], case["rules"], {}
    while (advice := hint(text, digits, **rules)).digit is not None:
        assert advice.letter not in digits
        if advice.kind == "deduction":
            assert {s[advice.letter] for s in solve(text, fixed=digits, **rules)} == {advice.digit}
        digits[advice.letter] = advice.digit
    assert advice.kind == ("solved" if case["count"] else "no-solution")
    assert (check(text, digits, **rules).status == "solved") == bool(case["count"])


def test_a_hint_is_the_next_step():
    assert hint(SEND).text == explain(SEND).steps[1].text
    assert hint(SEND, {"m": 1}).text == explain(SEND).steps[3].text
    assert hint("1?3 + 2?4 = 3?7", {"?1": 4, "?2": 5}).letter == "?3"


def test_a_hint_blames_the_first_wrong_digit():
    advice = hint(SEND, {"M": 1, "E": 4, "S": 9})
    assert (advice.kind, advice.letter, advice.digit) == ("take-back", "E", None)
    assert "both be 1" in hint(SEND, {"M": 1, "E": 1}).text


def test_a_hint_within_a_budget():
    assert hint("COPPER * NEON = IRON * SILVER", budget=10).kind == "unknown"


@pytest.mark.parametrize(
    ("text", "digits", "status", "letters"),
    [
        (SEND, {}, "possible", ()),
        (SEND, {"M": 1, "S": 9}, "possible", ()),
        (SEND, {"M": 1, "S": 8}, "dead-end", ()),
        (SEND, {"M": 0}, "broken", ("M",)),
        (SEND, {"E": 3, "Y": 3}, "broken", ("E", "Y")),
        (SEND, {"D": 2, "E": 3, "Y": 6}, "broken", ("D", "E", "Y")),
        ("TO + GO = OUT", {"T": 2, "O": 1, "G": 8, "U": 0}, "solved", ()),
        ("A * B = C", {"A": 2, "B": 3, "C": 7}, "broken", ()),
    ],
)
def test_check(text, digits, status, letters):
    verdict = check(text, digits)
    assert (verdict.status, verdict.letters) == (status, letters)


def test_check_marks_the_wrong_digit_and_gives_the_carries():
    verdict = check(SEND, {"D": 7, "E": 5, "Y": 2, "S": 8, "M": 1})
    assert (verdict.wrong, verdict.carries["c1"]) == ("S", 1)
    assert verdict.text.startswith("S = 8 is wrong")
    assert check(SEND, {"D": 7, "E": 5, "Y": 3}).wrong == "Y"
    assert check("?3 * ? = 1?1", {"?2": 7, "?1": 3}).wrong == "?1"
    assert check(SEND, {"M": 1}).wrong is None


def test_check_within_a_budget():
    assert check("COPPER * NEON = IRON * SILVER", {}, budget=10).status == "unknown"


def test_a_reason_is_not_given_twice_running():
    assert [step.text for step in explain("TO + GO = OUT").steps[2:4]] == [
        "In the units column, 1 + 1 = 2. So T = 2.",
        "For the same reason, nothing is carried into the tens column.",
    ]


def test_a_right_digit_is_never_called_wrong_for_lack_of_budget():
    puzzle = "COPPER * NEON = IRON * SILVER"
    right = next(iter(solve(puzzle)))
    unused = (set(range(10)) - set(right.values())) | {right["P"]}
    digits = {"C": max(unused), **{letter: right[letter] for letter in "ONERIL"}}
    blamed = {check(puzzle, digits, budget=2**power).wrong for power in range(4, 28)}
    assert blamed == {None, "C"}
