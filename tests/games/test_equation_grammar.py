"""The secrets of a grammar and their reorderings, against plain versions."""

import re
from collections import defaultdict
from fractions import Fraction
from functools import cache
from pathlib import Path

import numpy as np
import pytest

import unriddle
from unriddle.games.equations.family import equation_game_type
from unriddle.rules import reordered
from unriddle.spaces import equation_listing
from unriddle.spaces.equation_grammar import Grammar
from unriddle.spaces.equation_listing import list_secrets
from unriddle.spaces.equation_secrets import secrets_of
from unriddle.util.arithmetic import value_of
from unriddle.util.errors import BadOption

EVERYTHING = {"powers": "²³", "max_brackets": None}


@cache
def plain_calculations(length):
    """Every text of this length that the widest grammar allows, with its value.

    They are spelled out a symbol at a time, and Python works out the values.
    """

    def endings(last, depth, room):
        if room == 0:
            return [""] if depth == 0 and last in "0123456789)²³" else []
        if last in "+-*/(":
            symbols = "123456789("
        else:
            symbols = "+-*/" + ")" * bool(depth)
            symbols += "0123456789" * (last in "0123456789") + "²³" * (last not in "²³")
        depths = {"(": depth + 1, ")": depth - 1}
        return [s + end for s in symbols for end in endings(s, depths.get(s, depth), room - 1)]

    def value(text):
        python = re.sub("[0-9]+", r"F(\g<0>)", text) if "/" in text else text
        return eval(python.replace("²", "**2").replace("³", "**3"), {"F": Fraction})  # noqa: S307

    return {text: value(text) for text in endings("+", 0, length) if not text.isdecimal()}


def allows(grammar, text):
    operators = re.findall("[-+*/]", text)
    return (
        set(text) <= set(grammar.alphabet.symbols)
        and len(operators) <= (9 if grammar.max_operators is None else grammar.max_operators)
        and text.count("(") <= (9 if grammar.max_brackets is None else grammar.max_brackets)
        and (grammar.bracketed_numbers or not re.search(r"\([0-9]+\)", text))
    )


def listed(grammar, target=None):
    return [grammar.alphabet.decode(row) for row in list_secrets(grammar, target)]


def in_order(grammar, texts):
    return sorted(texts, key=lambda text: [grammar.alphabet.symbols.index(s) for s in text])


SETTINGS = [
    {},
    EVERYTHING,
    {"operators": "-/", "powers": "³", "max_brackets": 1},
    {"max_operators": 1, "powers": "²", "max_brackets": 2, "bracketed_numbers": False},
]


@pytest.fixture(params=[3, 1], ids=["usual", "working back"])
def tabulated(request, monkeypatch):
    """Short expressions are usually looked up, so also make them go the way of long ones."""
    monkeypatch.setattr(equation_listing, "_ALWAYS_TABULATED", request.param)


@pytest.mark.parametrize("settings", SETTINGS, ids=str)
@pytest.mark.parametrize("length", [4, 5, 6, 7])
def test_equations_are_those_of_brute_force(length, settings):
    grammar = Grammar(length, **settings)
    plain = [
        f"{text}={value}"
        for left_length in range(1, length - 1)
        for text, value in plain_calculations(left_length).items()
        if len(str(value)) == length - left_length - 1 and str(value).isdecimal()
        if allows(grammar, text)
    ]
    assert listed(grammar) == in_order(grammar, plain)


@pytest.mark.parametrize("settings", SETTINGS, ids=str)
@pytest.mark.usefixtures("tabulated")
def test_calculations_are_those_of_brute_force(settings):
    grammar, targets = Grammar(5, has_result=False, **settings), (0, 1, 4, 27, 33, 64, 729, 1000)
    plain = [item for item in plain_calculations(5).items() if item[1] in targets]
    for target in targets:
        texts = [text for text, value in plain if value == target and allows(grammar, text)]
        assert listed(grammar, target) == in_order(grammar, texts)


def test_long_calculations_have_fractions_negatives_and_zeros_on_the_way():
    grammar = Grammar(8, has_result=False, **EVERYTHING)
    ones, zeros = secrets_of(grammar, 1), secrets_of(grammar, 0)
    assert all(text in ones for text in ("(1-2)²*1", "(1/2)³*8", "2+(1-2)³", "1-5+10/2"))
    assert all(text in zeros for text in ("(1-1)*99", "9*(1-1)³", "(3-3)/17"))
    assert "17/(3-3)" not in ones and "17/(3-3)" not in zeros
    assert {value_of(grammar.alphabet.decode(row)) for row in ones.sample(2000, 1)} == {1}


def plain_form(text):
    """A value that is the same for two calculations exactly if one reorders the other."""
    brackets = []

    def name_of(match):
        brackets.append(form_of_sum(match[1]))
        return chr(ord("a") + len(brackets) - 1)

    def form_of_sum(flat):
        terms = []
        for sign, term in re.findall("([-+])([^-+]+)", "+" + flat):
            factors = re.findall("[*/][^*/]+", "*" + term)
            spelled = [
                re.sub("[a-z]", lambda m: brackets[ord(m[0]) - ord("a")], f) for f in factors
            ]
            terms.append(sign + "".join(sorted(spelled)))
        return f"({''.join(sorted(terms))})"

    text = text.partition("=")[0]
    while "(" in text:
        text = re.sub(r"\(([^()]*)\)", name_of, text)
    return form_of_sum(text)


def declared(grammar, **options):
    kind = equation_game_type("Test", "", [grammar], commutative=True)
    return kind.game(options)


@pytest.mark.parametrize("limit", [10**6, 0], ids=["one table", "a table for each call"])
def test_classes_are_those_of_a_plain_canonical_form(limit, monkeypatch):
    monkeypatch.setattr(reordered, "MAX_LISTED", limit)
    game = declared(Grammar(9, has_result=False, operators="-*/", **EVERYTHING), target=9801)
    secrets = game.secrets.to_listing()
    classes = defaultdict(list)
    for secret in secrets:
        classes[plain_form(secret)].append(secret)
    assert max(map(len, classes.values())) >= 6
    numbers = dict(zip(secrets, game.rule.class_numbers(secrets.codes).tolist(), strict=True))
    assert len(set(numbers.values())) == len(classes)
    for members in classes.values():
        assert list(game.rule.secrets_won_by(members[-1])) == members
        assert len({numbers[member] for member in members}) == 1
    assert game.rule.class_numbers(np.zeros((1, 9), np.uint8)).tolist() == [0]


def test_the_manuals_variant_is_a_whole_game():
    manual = Path(__file__).parents[2].joinpath("docs/equations.md").read_text("utf-8")
    [declaration] = re.findall(r"```python\n(.*?equation_game_type\(.*?)```", manual, re.DOTALL)
    names = {}
    exec(declaration, names)  # noqa: S102
    game = names["GAME"]
    assert game.name == "square-nerdle" and game.secrets.count().size == 18_038
    assert str(game.score("2²+4²=20", "4^2+2^2=20")) == "G" * 8
    assert unriddle.bench(game, sample=5, seed=1).as_dict()["games"] == 5


@pytest.mark.parametrize("settings", [{"length": 11}, {"operators": "%"}, {"powers": "⁴"}])
def test_a_grammar_that_cannot_be_listed_is_refused(settings):
    with pytest.raises(BadOption):
        Grammar(**{"length": 8, **settings})
