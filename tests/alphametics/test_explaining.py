import json
import random
import re
from pathlib import Path

import pytest

from unriddle.alphametics import check, explain, hint, solve
from unriddle.alphametics.addition import addition_of
from unriddle.alphametics.grading import grade as grade_of
from unriddle.alphametics.puzzle import read

PUBLISHED = json.loads(Path(__file__).with_name("published.json").read_bytes())["puzzles"]
SUMS = [case for case in PUBLISHED if addition_of(read(case["puzzle"], **case["rules"]))]
SEND = "SEND + MORE = MONEY"

NAMES = r"(?:c\d+|[A-Z])"
VALUES = r"-?\d+(?:(?:, | or | to )-?\d+)*"
CLAIM = re.compile(
    rf"\b({NAMES}(?:(?:, | and ){NAMES})*) (must be|cannot be|is|are) ({VALUES})",
)


def with_carries(text, solution, rules):
    """The solution, and its carries worked out from the whole words."""
    addition = addition_of(read(text, **rules))
    base, values = addition.puzzle.base, dict(solution)
    for columns in range(1, addition.width):
        total = sum(
            multiple * (int(symbol) if symbol.isdigit() else solution[symbol]) * base**place
            for multiple, word in addition.terms
            for place, symbol in enumerate(word[::-1][:columns])
        )
        values[f"c{columns}"] = total // base**columns
    return values


def claims(text):
    """Each (unknown, whether it is among them, values) that a sentence states."""
    for names, verb, listed in CLAIM.findall(text):
        runs = [re.findall(r"-?\d+", run) for run in re.split(", | or ", listed)]
        values = {n for run in runs for n in range(int(run[0]), int(run[-1]) + 1)}
        for name in re.split(", | and ", names):
            yield name, verb != "cannot be", values


def reads_true(text, values):
    """Whether the equation that a sentence quotes holds."""
    (equation,) = re.findall(r" reads? (.*?=.*?)(?:,|\.(?: |$))", text)

    def total(side):
        terms = [term.split("×") for term in side.replace("- ", "+ -").split("+")]
        return sum(
            int(times[0] if times else 1) * int(values.get(name.strip(), name))
            for *times, name in terms
        )

    left, right = equation.split("=")
    return total(left) == total(right)


def assert_sound(text, **rules):
    explanation = explain(text, max_steps=400, **rules)
    solutions = [with_carries(text, solution, rules) for solution in solve(text, **rules)]
    reached = []
    for step in explanation.steps:
        inside = [values for values in solutions if step.case.items() <= values.items()]
        assert not (step.kind == "contradiction" and inside), step
        if step.kind == "solution":
            assert len(inside) == 1
            reached += inside
        stated = list(claims(step.text))
        assert stated or step.kind != "deduction" or not text.isascii()
        for values in inside:
            assert step.known.items() <= values.items(), step
            assert all(values[name] in left for name, left in step.facts.items()), step
            assert all((values[name] in some) == among for name, among, some in stated), step
            assert not step.columns or reads_true(step.text, values), step
    if explanation.complete:
        assert len(reached) == len(solutions)
        assert all(values in reached for values in solutions)
    return len(reached)


@pytest.mark.parametrize("case", SUMS, ids=lambda case: case["puzzle"][:30])
def test_every_deduction_holds_in_every_solution_of_its_case(case):
    assert_sound(case["puzzle"], **case["rules"])


def test_deductions_hold_in_random_sums():
    draw = random.Random(0)
    reached = 0
    for _ in range(400):
        base = draw.choice([3, 5, 6, 10, 10, 12])
        symbols = "ABCDEF"[: draw.randint(2, min(6, base))] * 4 + "012"
        words = ["".join(draw.choices(symbols, k=draw.randint(1, 4))) for _ in range(5)]
        signs = draw.choices([" + ", " + ", " - ", " + 2*"], k=draw.randint(1, 3))
        signs.insert(draw.randint(0, len(signs)), " = ")
        text = words[0] + "".join(map(str.__add__, signs, words[1:]))
        rules = {"base": base, "lone_zero": draw.random() < 0.3}
        if "A" in text and draw.random() < 0.2:
            rules["fixed"] = {"A": draw.randrange(base)}
        reached += assert_sound(text, max_digit=base - draw.choice([1, 1, 2]), **rules)
    assert reached > 200


def test_the_classic_needs_no_cases():
    explanation = explain(SEND)
    assert explanation.steps[1].text.startswith("M and c4 must be 1, because column 5 reads c4 = M")
    assert explanation.steps[-1].text == "Solution: 9567 + 1085 = 10652."
    assert (explanation.grade, explanation.complete) == ("easy", True)


@pytest.mark.parametrize(
    ("text", "grade"),
    [
        ("TO + GO = OUT", "easy"),
        ("FISH + N + CHIPS = SUPPER", "medium"),
        ("TERRIBLE + NUMBER = THIRTEEN", "hard"),
        ("SEND + A + TAD + MORE = MONEY", "fiendish"),
    ],
)
def test_grades(text, grade):
    assert explain(text).grade == grade_of(text) == grade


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
    assert hint(SEND, {"m": 1}).text == explain(SEND).steps[2].text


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


def test_check_within_a_budget():
    assert check("COPPER * NEON = IRON * SILVER", {}, budget=10).status == "unknown"
