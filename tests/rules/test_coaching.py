"""Repair, review and "why" under each rule."""

import random
from collections import Counter

import pytest
from rules.reference import ANAGRAMS, EIGHT, NAMED, best_total, fitting, parts, peaks
from support import cli

import unriddle

WORDS = sorted({*ANAGRAMS, *EIGHT})
RULES = {**NAMED, "function": peaks}
SOURCE = f'''
import unriddle
from rules.reference import peaks

def clue(guess, secret):
    """G is right, L later and E earlier."""
    return peaks(guess, secret)

game = unriddle.define_game("Peaks", secrets={WORDS}, clue=clue)
'''


@pytest.fixture
def game(write):
    """The arguments for a game on `WORDS` under a rule."""

    def arguments(rule):
        if rule == "function":
            return [write("peaks.py", SOURCE) + ":game"]
        return ["wordle", "--clue", rule, "--answers", write("list.txt", WORDS), "--max-guesses", 0]

    return arguments


# The secret is plant, and the second clue has one slip.
SLIPS = {
    "tiles": ("crane:--GG-", "slate:-GGY-", "slate:-GGYY"),
    "counts": ("crane:2,0", "slate:2,1", "slate:2,2"),
    "common": ("crane:2", "slate:3", "slate:4"),
    "exact": ("crane:2", "slate:2", "slate:4"),
    "function": ("crane:LEGGL", "slate:EGGEL", "slate:EGGLL"),
}


@pytest.mark.parametrize("rule", RULES)
def test_a_slip_is_repaired(game, rule):
    first, right, slip = SLIPS[rule]
    outcome = cli("solve", *game(rule), first, slip, "--json")
    assert (outcome.status, outcome.json["status"]) == (1, "contradiction")
    offered = [(r["row"], r["clue"], r["candidates"]) for r in outcome.json["repairs"]]
    assert (2, right.split(":")[1], ["plant"]) in offered
    number = offered.index((2, right.split(":")[1], ["plant"])) + 1
    out = cli("assist", *game(rule), first, slip, typed=f"fix {number}\n").out
    assert "PLANT" in out.split(f"fix {number}\n")[1].upper()


@pytest.mark.parametrize("rule", RULES)
def test_each_repair_leaves_the_secrets_that_it_says(game, rule):
    rng, plain, arguments, seen = random.Random(7), RULES[rule], game(rule), 0
    for _ in range(25):
        *guesses, one, other = rng.sample(WORDS, 5)
        clues = list(map(plain, guesses, (one, one, other)))
        moves = list(zip(guesses, clues, strict=True))
        if fitting(plain, WORDS, moves) or any(plain(g, g) == clue for g, clue in moves):
            continue
        found = cli("solve", *arguments, *(f"{g}:{clue}" for g, clue in moves), "--json").json
        assert found["repairs"]
        for repair in found["repairs"]:
            guess, mended = guesses[repair["row"] - 1], dict(moves)
            del mended[guess]
            left = fitting(plain, WORDS, mended.items())
            if repair["clue"] in ("win", "GGGGG", "5,0"):
                left = [guess] if guess in left else []
            else:
                left = fitting(plain, left, [(guess, repair["clue"])])
            assert repair["remaining"] == len(left) and set(repair["candidates"]) <= set(left)
            seen += 1
    assert seen >= 10


def test_text_that_the_function_never_gives_is_repaired(game):
    found = cli("solve", *game("function"), "crane:LEGGX", "--json").json
    assert (found["repairs"][0]["clue"], found["repairs"][0]["candidates"]) == ("LEGGL", ["plant"])


@pytest.mark.parametrize("rule", RULES)
def test_review_measures_each_turn(rule):
    plain, words = RULES[rule], sorted(ANAGRAMS)
    game = unriddle.define_game("mine", secrets=words, clue=rule if rule in NAMED else plain)
    turns = unriddle.review(game, ["mound", "least", "pound", "teals"]).turns
    left = words
    for turn in turns[:-1]:
        split = parts(plain, turn.guess, left)
        after = split[plain(turn.guess, "teals")]
        assert turn.clue == str(plain(turn.guess, "teals"))
        assert (turn.before, turn.after) == (len(left), len(after))
        assert bool(turn.ignored) == (turn.guess not in left)
        lost = best_total(plain, left, words, first=turn.guess) - best_total(plain, left, words)
        assert turn.exact and turn.guesses_lost == pytest.approx(lost / len(left), abs=1e-4)
        # How each secret would have fared: a win leaves none.
        fates = Counter(len(part) for part in split.values() for _ in part)
        fates[0] = turn.guess in left
        worse = sum(n for size, n in fates.items() if size > len(after)) + fates[len(after)] / 2
        one_outcome = len(after) == len(left)
        assert turn.luck == (None if one_outcome else round(100 * worse / len(left), 1))
        left = after


@pytest.mark.parametrize(
    ("rule", "said"),
    [
        ("tiles", ["C in position 1 is absent", "A in position 3 is exact"]),
        ("counts", ["2 of your letters are in the right place", "3 of your letters are left"]),
        ("common", ["CRANE shares 2 letters with the word", "does not say which"]),
        ("function", ["G is right, L later and E earlier.", "LEGGL from 1 of the 16 secrets"]),
    ],
)
def test_why_explains_the_clue_and_keeps_the_secret(game, rule, said):
    playing = cli("play", *game(rule), "--friend", typed="plant\ncrane\nwhy\n").out
    assisting = cli("assist", *game(rule), SLIPS[rule][0], "--count-only", typed="why\n").out
    for out in playing, assisting:
        why = " ".join(out.split(": why\n")[1].split())
        assert all(text in why for text in said) and "plant" not in out.lower()


def test_why_says_that_an_anagram_has_not_won(game):
    out = cli("assist", *game("common"), "least:5", typed="why\n").out
    assert "the same letters, in another order" in out


@pytest.mark.parametrize(
    ("guess", "said"),
    [
        (
            "1567",
            ["1 of your digits is in the right place", "none of your other digits is matched"],
        ),
        ("1356", ["1 of your digits is in the right place", "1 of your other digits is matched"]),
        ("2156", ["none of your digits is in the right place", "2 of your digits are matched"]),
        ("5678", ["Bagels: none of your digits is in the number."]),
    ],
)
def test_why_never_denies_a_digit_that_it_has_just_placed(guess, said):
    bagels = unriddle.game("bagels")
    lines = bagels.rule.explain(bagels.read_moves([(guess, bagels.score(guess, "1234"))])[0])
    assert all(part in line for part, line in zip(said, lines, strict=False))
    assert ("is in the number" in " ".join(lines)) == (guess == "5678")
