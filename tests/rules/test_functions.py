"""A function as the rule: `define_game(clue=function)`."""

import json
import random
import time
from collections import Counter
from fractions import Fraction
from itertools import count, product
from math import inf, nan

import numpy as np
import pytest
from rules.reference import (
    ANAGRAMS,
    NAMED,
    best_total,
    fitting,
    parts,
    peaks,
    played_out,
    scrambled,
    silent,
)

import unriddle
from unriddle import FoundSolution, UnriddleError
from unriddle.kernels.scoring import one_step_tree
from unriddle.model import Board
from unriddle.rules import function as function_rule

CODES = ["".join(letters) for letters in product("abcdef", repeat=3)]


class Counted:
    def __init__(self, rule):
        self.rule, self.calls = rule, Counter()

    def __call__(self, guess, secret):
        self.calls[guess, secret] += 1
        return self.rule(guess, secret)


def game_of(rule, secrets=ANAGRAMS, **options):
    return unriddle.define_game("mine", secrets=secrets, clue=rule, **options)


@pytest.mark.parametrize(
    ("value", "texts"),
    [
        ("Too High", ["Too High", "too high", " Too High "]),
        (-3, ["-3", -3.0, np.int64(-3)]),
        (2.5, ["2.5"]),
        (2.0, ["2", 2, "2.0"]),
        (inf, ["inf"]),
        (True, ["True", "true"]),
        (np.int64(7), ["7", 7]),
        (np.float32(0.5), ["0.5", 0.5]),
        (Fraction(1, 3), ["1/3"]),
        ((2, "up"), ["2,up", "2, up", "(2, 'up')", [2, "up"]]),
        ((4,), ["4", "(4,)"]),
        ("", []),
        ((), []),
        ("🟩⬆️", ["🟩⬆️"]),
    ],
    ids=repr,
)
def test_a_move_gives_the_value_or_its_text(value, texts):
    game = game_of(lambda guess, secret: value if secret == "b" else "other", ["a", "b", "c"])
    for clue in value, game.score("a", "b"), str(game.score("a", "b")), *texts:
        assert unriddle.solve(game, [("a", clue)]) == FoundSolution("b"), clue


def test_clues_that_differ_only_in_case_or_sign_stay_apart():
    given = {"b": "up", "c": "UP", "d": 1, "e": -1, "f": (1, 11), "g": (11, 1), "h": 111, "a": 0}
    game = game_of(lambda guess, secret: given[secret], list(given))
    for secret, clue in given.items():
        assert list(game.candidates([("a", clue)])) == [secret]
    with pytest.raises(UnriddleError, match="may mean"):
        unriddle.solve(game, [("a", "Up")])


def test_the_table_of_guesses_describes_each_split():
    rule, secrets = scrambled(1, 4), CODES[:40]
    moves = [("fff", rule("fff", "aab"))]
    left = fitting(rule, secrets, moves)
    ranked = unriddle.rank(game_of(rule, secrets, guesses=CODES), moves, "minimax", top=500)
    assert sorted(ranked.candidates) == left
    for row in ranked:
        sizes = list(map(len, parts(rule, row.guess, left).values()))
        if row.guess in left:
            sizes.append(1)
        assert (row.worst, row.could_win) == (max(sizes), row.guess in left)
        assert row.expected_left == pytest.approx(sum(n * n for n in sizes) / len(left))
    assert ranked[0].worst == min(max(map(len, parts(rule, g, left).values())) for g in CODES)


@pytest.mark.parametrize("name", ["tiles", "counts", "common"])
@pytest.mark.parametrize("strategy", ["simple", "minimax", "entropy", "most-parts"])
def test_a_function_plays_as_the_rule_that_it_copies(name, strategy):
    trees = (unriddle.tree(game_of(c, CODES[::3]), strategy=strategy) for c in (name, NAMED[name]))
    assert len({tree.text("lines") for tree in trees}) == 1


@pytest.mark.parametrize("seed", range(24))
def test_optimal_matches_a_full_search(seed):
    rng = random.Random(seed)
    rule, strict = scrambled(seed, rng.choice([2, 2, 3, 4])), seed % 3 == 0
    secrets = [f"secret {n}" for n in range(rng.randint(6, 11))]
    extra = [] if strict else [f"probe {n}" for n in range(seed % 2 * 6)]
    game = game_of(rule, secrets, guesses=extra, mode="strict" if strict else "normal")
    tree = unriddle.tree(game, strategy="optimal", threads=1 + seed % 2)
    lines = played_out(rule, json.loads(tree.text())["tree"], secrets)
    least = best_total(rule, secrets, extra, strict=strict)
    assert (tree.proof, tree.total, sum(map(len, lines.values()))) == ("optimal", least, least)
    totals = (best_total(rule, secrets, extra, strict=strict, limit=n) for n in count(1))
    worst, total = next((n, total) for n, total in enumerate(totals, 1) if total < inf)
    shallow = unriddle.tree(game, strategy="optimal", objective="worst")
    assert (shallow.worst, shallow.total) == (worst, total)


def test_higher_or_lower_is_a_binary_search():
    game = game_of(lambda guess, secret: int(secret) > int(guess), list(map(str, range(1, 32))))
    tree = unriddle.tree(game, strategy="optimal")
    assert (tree.first, tree.distribution) == ("16", {1: 1, 2: 2, 3: 4, 4: 8, 5: 16})


@pytest.mark.parametrize("strategy", ["auto", "simple", "minimax", "entropy", "optimal"])
@pytest.mark.parametrize("mode", ["normal", "strict"])
def test_a_rule_that_says_nothing_leaves_trying_each_secret(strategy, mode):
    game = game_of(silent, guesses=["aaaaa", "zzzzz"], mode=mode)
    assert unriddle.bench(game, strategy).distribution == dict.fromkeys(range(1, 13), 1)


def test_the_heaviest_secrets_are_tried_first():
    tree = unriddle.tree(game_of(silent, {"a": 1, "bb": 5, "ccc": 2}), strategy="optimal")
    assert tree.first == "bb" and tree.weighted_mean == pytest.approx((5 + 4 + 3) / 8, abs=1e-4)


def test_a_limit_that_cannot_be_met_is_said():
    with pytest.raises(UnriddleError, match="by guess 11"):
        unriddle.tree(game_of(silent, max_guesses=11), strategy="optimal")


@pytest.mark.parametrize("strategy", ["auto", "entropy", "optimal"])
def test_a_guess_that_is_no_secret_is_used_where_it_tells_more(strategy):
    game = game_of(lambda guess, secret: secret if guess == "ask" else "no", guesses=["ask"])
    tree = unriddle.tree(game, strategy=strategy)
    assert (tree.first, tree.distribution) == ("ask", {2: 12})


def test_strict_mode_allows_only_guesses_that_fit():
    rule = scrambled(3, 2)
    game = game_of(rule, CODES[:10], guesses=CODES[10:30], mode="strict")
    moves = [("aaa", rule("aaa", "aab"))]
    legal = [code for code in CODES[:30] if game.is_legal(code, moves)]
    assert legal == fitting(rule, CODES[:30], moves)
    tree = json.loads(unriddle.tree(game, strategy="optimal").text())["tree"]
    for secret, line in played_out(rule, tree, CODES[:10]).items():
        for turn, guess in enumerate(line):
            assert fitting(rule, [guess], [(g, rule(g, secret)) for g in line[:turn]])


def test_two_games_on_the_same_codes_share_no_answers():
    for seed in range(4):
        rule, moves = scrambled(seed, 2), [("least", 0)]
        ranked = unriddle.rank(game_of(rule), moves, top=20)
        assert sorted(ranked.candidates) == fitting(rule, ANAGRAMS, moves)


def test_only_the_pairs_that_are_needed_are_scored():
    rule = Counted(peaks)
    game = game_of(rule, CODES)
    # A few pairs are tried at once, to see whether the function gives chances.
    assert rule.calls.total() <= 32
    rule.calls.clear()
    game.score("abc", "fed")
    assert list(rule.calls) == [("abc", "fed")]
    left = list(game.candidates([("ccc", "LEG")]))
    assert {guess for guess, _ in rule.calls} == {"abc", "ccc"}
    rule.calls.clear()
    unriddle.solve(game, [("ccc", "LEG")])
    assert {secret for guess, secret in rule.calls if guess != secret} <= set(left)


@pytest.mark.parametrize("threads", [1, 3])
def test_a_pair_is_asked_about_again_only_to_check_the_function(threads):
    rule = Counted(peaks)
    game = game_of(rule, CODES[::4], guesses=CODES[1::8])
    rule.calls.clear()
    for _ in range(2):
        unriddle.rank(game, [("aaa", "LLG")], threads=threads)
        unriddle.bench(game, sample=20, threads=threads)
        unriddle.review(game, ["aab", "aaa", "aae"])
        for strategy in "auto", "entropy", "optimal":
            unriddle.tree(game, strategy=strategy, threads=threads).text()
    # Once for its clue, perhaps once as a spot check, and once for the proof.
    assert max(rule.calls.values()) == 3 and Counter(rule.calls.values())[3] < 600
    assert {secret for guess, secret in rule.calls if guess != secret} == set(CODES[::4])


def test_too_many_pairs_are_refused_before_any_is_scored():
    rule, numbers = Counted(silent), list(map(str, range(20_001)))
    with pytest.raises(UnriddleError, match="limit of 200,000,000 pairs"):
        game_of(rule, numbers[:10_000], guesses=numbers)
    assert not rule.calls
    game = game_of(rule, numbers[:10_000], guesses=numbers[:-1])
    assert str(game.score("19999", "7")) == "no"


def test_scoring_stops_at_the_first_clue_too_many(monkeypatch):
    assert function_rule.MAX_CLUES == 1_000_000
    monkeypatch.setattr(function_rule, "MAX_CLUES", 1000)
    rule = Counted(lambda guess, secret: guess + secret)
    game = game_of(rule, CODES)
    rule.calls.clear()
    with pytest.raises(UnriddleError, match="limit of 1,000 different clues"):
        unriddle.solve(game, strategy="entropy")
    assert len(rule.calls) == 1001


@pytest.mark.parametrize("seconds", [0, 0.01])
def test_progress_is_shown_only_when_scoring_is_long(monkeypatch, capsys, seconds):
    rule = Counted(peaks)
    monkeypatch.setattr(time, "monotonic", lambda: len(rule.calls) * seconds)
    unriddle.solve(game_of(rule, CODES[:60]), strategy="entropy")
    out, err = capsys.readouterr()
    lines = err.splitlines()
    assert not out and all(line.endswith(" of 3,540 pairs") for line in lines)
    # By this clock, the 3,540 pairs take no time or 35 seconds.
    assert 2 <= len(lines) <= 10 if seconds else not lines


def failing(guess, secret):
    raise KeyError("no such row")


UNUSABLE = {
    "raises": (failing, "KeyError: 'no such row'"),
    "None": (lambda *_: None, "None"),
    "list": (lambda *_: [1, 2], "[1, 2]"),
    "dict": (lambda *_: {"a": 1}, "{'a': 1}"),
    "bytes": (lambda *_: b"up", "b'up'"),
    "array": (lambda *_: np.arange(2), "array"),
    "NaN": (lambda *_: nan, "nan"),
    "NaN in a tuple": (lambda *_: (1, nan), "nan"),
    "None in a tuple": (lambda *_: (1, None), "None"),
    "win": (lambda *_: "win", "win"),
    "WIN": (lambda *_: "WIN", "win"),
}
CALLS = {
    "solve": unriddle.solve,
    "rank": lambda game: unriddle.rank(game, [("least", "fine")]),
    "bench": lambda game: unriddle.bench(game, "entropy", threads=2),
    "review": lambda game: unriddle.review(game, ["least", "mound"]),
    "optimal": lambda game: unriddle.tree(game, strategy="optimal"),
    "score": lambda game: game.score("least", "mound"),
}


@pytest.mark.parametrize("kind", UNUSABLE)
def test_an_unusable_clue_is_named_with_its_guess_and_secret(kind):
    bad, cause = UNUSABLE[kind]
    game = game_of(lambda *pair: bad(*pair) if pair == ("least", "mound") else "fine")
    for call in CALLS.values():
        with pytest.raises(UnriddleError, match="guess 'least' and the secret 'mound'") as caught:
            call(game)
        assert cause in str(caught.value)


@pytest.mark.parametrize("alike", [(1, "1"), ((1, 2), "1,2"), (("a,b", "c"), ("a", "b,c"))])
def test_different_values_that_are_written_alike_are_refused(alike):
    game = game_of(lambda guess, secret: alike[secret == "c"], ["a", "b", "c"])
    with pytest.raises(UnriddleError, match=r"written like .* guess 'a' and the secret 'c'"):
        list(game.candidates([("a", alike[0])]))


def test_equal_values_are_one_clue():
    given = {"a": 0, "b": 1, "c": 1.0, "d": True, "e": np.int8(1)}
    game = game_of(lambda guess, secret: given[secret], list(given))
    for clue in 1, 1.0, True, np.int8(1):
        assert list(game.candidates([("a", clue)])) == ["b", "c", "d", "e"], clue


def test_the_function_may_say_win_for_the_secret_itself():
    game = game_of(lambda guess, secret: "win" if guess == secret else "no", ["a", "b", "c"])
    assert unriddle.bench(game).total == 6
    assert list(game.candidates([("a", "no")])) == ["b", "c"]
    assert list(game.candidates([("a", "win")])) == ["a"]


def test_the_users_exception_is_kept_as_the_cause():
    with pytest.raises(UnriddleError) as caught:
        unriddle.solve(game_of(failing))
    assert isinstance(caught.value.__cause__, KeyError)


def test_scoring_goes_on_rightly_after_an_interrupt():
    calls = count()

    def rule(guess, secret):
        if next(calls) == 50:
            raise KeyboardInterrupt
        return peaks(guess, secret)

    game = game_of(rule)
    with pytest.raises(KeyboardInterrupt):
        unriddle.solve(game)
    assert unriddle.tree(game, strategy="optimal").total == best_total(peaks, ANAGRAMS)


@pytest.mark.parametrize("secrets", [[], "abc", ["a", ""], ["a", 1], None])
def test_secrets_must_be_strings(secrets):
    with pytest.raises(UnriddleError, match="secret"):
        game_of(silent, secrets)


def test_one_secret_is_a_game():
    game = game_of(silent, ["only", "only"])
    assert unriddle.solve(game) == FoundSolution("only")
    assert unriddle.tree(game, strategy="optimal").total == 1


@pytest.mark.parametrize("mode", ["normal", "strict"])
@pytest.mark.parametrize("measure", ["entropy", "minimax", "most-parts"])
def test_the_kernel_grows_the_tree_that_python_does(mode, measure):
    game = game_of(scrambled(5, 3), CODES[::4], guesses=CODES[1::8], mode=mode)
    by_kernel = one_step_tree(Board(game), measure, None, 1, None)
    assert list(by_kernel.paths()) == list(unriddle.tree(game, strategy=measure).tree.paths())
