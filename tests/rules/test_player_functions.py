"""A function as `strategy`, and the symmetries that a user's game is given."""

import json
from collections import Counter
from functools import partial
from itertools import permutations, product

import pytest
from rules.reference import ANAGRAMS, NAMED, best_total, counts, fitting, peaks, played_out

import unriddle
from unriddle import FoundSolution, NoSolution, StillGuessing, UnriddleError

RULES = {**NAMED, "function": peaks}
GAME = unriddle.game("jotto", answers=ANAGRAMS)
CALLS = {
    "solve": lambda player: unriddle.solve(GAME, [("least", 5)], player),
    "rank": lambda player: unriddle.rank(GAME, [("least", 5)], player),
    "bench": lambda player: unriddle.bench(GAME, player),
    "sample": lambda player: unriddle.bench(GAME, player, sample=5, threads=2),
    "tree": lambda player: unriddle.tree(GAME, strategy=player),
    "review": lambda player: unriddle.review(GAME, ["least", "slate"], strategy=player),
}


def last_fit(game, moves):
    return max(game.candidates(moves))


def line(rule, secret, first=None):
    """What `last_fit` plays."""
    guesses = [first or max(ANAGRAMS)]
    while guesses[-1] != secret:
        guesses.append(fitting(rule, ANAGRAMS, [(g, rule(g, secret)) for g in guesses])[-1])
    return guesses


@pytest.mark.parametrize("name", RULES)
def test_a_function_plays_in_every_call(name):
    rule = RULES[name]
    game = unriddle.define_game("mine", secrets=ANAGRAMS, clue=name if name in NAMED else rule)
    lines = {secret: line(rule, secret) for secret in ANAGRAMS}
    assert unriddle.solve(game, strategy=last_fit) == StillGuessing("trace")
    assert [row.guess for row in unriddle.rank(game, strategy=last_fit)] == ["trace"]
    for sample in None, 12:
        bench = unriddle.bench(game, last_fit, sample=sample)
        assert bench.strategy == "last_fit"
        assert bench.distribution == Counter(map(len, lines.values()))
    tree = json.loads(unriddle.tree(game, strategy=last_fit).text())["tree"]
    assert played_out(rule, tree, ANAGRAMS) == lines
    review = unriddle.review(game, ["mound", "least"], strategy=last_fit)
    assert [move.guess for move in review.engine_game] == lines["least"]
    assert review.turns[0].engine_guess == "trace"
    opened = sum(len(line(rule, secret, "mound")) for secret in ANAGRAMS)
    assert unriddle.bench(game, last_fit, first="mound").total == opened


def test_a_player_may_hand_on_the_engines_answer():
    game = unriddle.game("mastermind", length=3)
    bench = unriddle.bench(game, lambda game, moves: unriddle.solve(game, moves, "minimax"))
    assert bench.distribution == unriddle.bench(game, "minimax").distribution


def test_solve_settles_one_secret_or_none_by_itself():
    assert unriddle.solve(GAME, [("least", 2)], last_fit) == FoundSolution("crane")
    assert unriddle.solve(GAME, [("least", 1)], last_fit) == NoSolution()


def test_two_players_of_one_name_share_no_answers():
    for word in "least", "mound":
        assert unriddle.solve(GAME, strategy=lambda game, moves, word=word: word).guess == word


def test_a_wasted_guess_is_counted():
    def slow(game, moves):
        return "trace" if len(moves) < 2 else last_fit(game, moves)

    total = sum(len(line(NAMED["common"], secret)) for secret in ANAGRAMS) + 11
    assert unriddle.bench(GAME, slow).total == unriddle.bench(GAME, slow, sample=12).total == total


@pytest.mark.parametrize("call", CALLS)
def test_a_players_exception_reaches_its_caller(call):
    with pytest.raises(ZeroDivisionError):
        CALLS[call](lambda game, moves: 1 / 0)


@pytest.mark.parametrize("call", CALLS)
def test_a_player_that_runs_out_of_candidates_does_not_end_a_loop_quietly(call):
    def spent(game, moves):
        return next(iter([])) if moves else "least"

    with pytest.raises((StopIteration, RuntimeError, UnriddleError)):
        CALLS[call](spent)


@pytest.mark.parametrize("call", CALLS)
@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ("zebra", "not in the word list"),
        ("cat", "has 3 letters"),
        (None, "not a string"),
        (NoSolution(), "no secret fits"),
    ],
)
def test_an_illegal_guess_is_named_with_its_moves(call, answer, cause):
    def wayward(game, moves):
        return answer if moves else "least"

    with pytest.raises(UnriddleError, match=rf"wayward, after 'least:\d'.*{cause}"):
        CALLS[call](wayward)


def test_a_player_must_keep_to_the_mode():
    game = unriddle.game("jotto", answers=ANAGRAMS, mode="strict")
    with pytest.raises(UnriddleError, match=r"strict mode: (?i:mound) "):
        unriddle.solve(game, [("least", 5)], lambda game, moves: "mound")


@pytest.mark.parametrize(
    "call",
    [
        unriddle.bench,
        partial(unriddle.bench, sample=2),
        partial(unriddle.review, guesses=["slate"]),
    ],
)
def test_a_player_that_repeats_itself_is_stopped(call):
    game = unriddle.game("jotto", answers=["least", "slate"])
    with pytest.raises(UnriddleError, match="limit of 200 moves"):
        call(game, strategy=lambda game, moves: "least")


def test_counts_over_all_codes_is_searched_as_mastermind_is():
    built_in = unriddle.game("mastermind", symbols="ABCDEF")
    codes = map("".join, product("ABCDEF", repeat=4))
    own = unriddle.define_game("mine", secrets=codes, clue="counts", max_guesses=10)
    theirs, ours = (unriddle.tree(g, strategy="optimal", threads=1) for g in (built_in, own))
    assert (ours.total, ours.nodes) == (5625, theirs.nodes)


ALL = ["".join(code) for code in product("abc", repeat=2)]
DISTINCT = ["".join(code) for code in permutations("abcd", 2)]


@pytest.mark.parametrize(
    ("secrets", "guesses"),
    [(ALL, []), (ALL[1:], ALL), (DISTINCT, []), (DISTINCT, ["dd"]), (ALL, ["ad", "dd"])],
)
@pytest.mark.parametrize("clue", ["counts", counts])
def test_symmetry_is_assumed_only_where_it_holds(secrets, guesses, clue):
    game = unriddle.define_game("mine", secrets=secrets, guesses=guesses, clue=clue)
    assert unriddle.tree(game, strategy="optimal").total == best_total(counts, secrets, guesses)


def test_weights_break_the_symmetry():
    game = unriddle.define_game("mine", secrets=dict.fromkeys(ALL, 1) | {"cc": 99}, clue="counts")
    assert unriddle.tree(game, strategy="optimal").first == "cc"
