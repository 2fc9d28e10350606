"""Published totals, and how the solver keeps its work."""

import pytest
from support import cli

import unriddle
from unriddle.search import one_step
from unriddle.util.cache import clear_all_caches, sized_cache

CLASSIC = {
    "simple": (7471, 9),
    "minimax": (5801, 5),
    "entropy": (5722, 6),
    "expected-size": (5696, 6),
    "most-parts": (5668, 6),
}


def test_mastermind_totals_in_one_table():
    results = cli("bench", "mastermind", "--strategy", ",".join(CLASSIC), "--json").json["results"]
    assert {row["strategy"]: (row["total"], row["worst"]) for row in results} == CLASSIC
    drawn = cli("bench", "mastermind", "--strategy", "minimax", "--strategy", "simple").out
    assert [line.split()[:2] for line in drawn.splitlines()[2:]] == [
        ["minimax", "5,801"],
        ["simple", "7,471"],
    ]


def test_most_parts_on_five_pegs_and_eight_colours():
    game = unriddle.game("mastermind", length=5, colors=8)
    assert unriddle.bench(game, "most-parts").total == 181834


def test_knuth_opens_with_two_pairs():
    assert unriddle.solve(unriddle.game("mastermind"), strategy="minimax").guess == "RROO"


def test_a_full_sample_agrees_with_the_tree():
    game = unriddle.game("mastermind", colors=4, max_guesses=3)
    whole, sample = (unriddle.bench(game, "entropy", sample=n, first="RRRO") for n in (None, 256))
    assert whole == sample
    assert whole.over_limit == sum(n for turns, n in whole.distribution.items() if turns > 3) > 0


def test_samples_follow_their_seed():
    game = unriddle.game("bagels")
    one, again, other = (unriddle.bench(game, "simple", sample=60, seed=k) for k in (1, 1, 2))
    assert one == again != other
    assert 0 < one.margin < 1


def test_the_weighted_mean_stands_beside_the_mean():
    game = unriddle.define_game("two", symbols="ab", secrets={"a": 1, "b": 3})
    result = unriddle.bench(game, "simple").as_dict()
    assert (result["mean"], result["weighted_mean"]) == (1.5, 1.75)


def test_a_repeated_call_searches_no_more(monkeypatch):
    calls, advise = [], one_step.advise
    monkeypatch.setattr(one_step, "advise", lambda *given: calls.append(given) or advise(*given))
    clear_all_caches()
    for _ in range(3):
        unriddle.solve(unriddle.game("bagels"), [("1123", "1,1")], "minimax")
    assert len(calls) == 1


def test_a_cache_drops_the_least_recently_used():
    cache = sized_cache(250_000, len)
    for key in "abac":
        cache(key, lambda: bytes(100_000))
    assert [len(cache(key, bytes)) for key in "acb"] == [100_000, 100_000, 0]


@pytest.mark.parametrize("strategy", CLASSIC)
def test_one_step_rules_refuse_a_game_too_large_to_list(strategy):
    with pytest.raises(unriddle.UnriddleError, match="auto"):
        unriddle.solve(unriddle.game("mastermind", length=12, colors=9), strategy=strategy)


def test_in_focdle_one_step_rules_weigh_candidates_only():
    game, moves = unriddle.game("focdle"), [("13+12-8=17", "YYG-Y--G-Y")]
    assert all(row.could_win for row in unriddle.rank(game, moves, "most-parts"))
