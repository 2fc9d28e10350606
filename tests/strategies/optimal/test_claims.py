"""A proof claims no more than it showed."""

import json
import random
import shutil
from importlib.metadata import version

import pytest
from support import SAMPLES, cli

import unriddle
from unriddle.model import Board
from unriddle.strategies.optimal import prover
from unriddle.strategies.optimal.proof import prove

OPTIMAL = "--strategy", "optimal"
FOCDLE = "focdle", "13+12-8=17:YYG-Y--G-Y", "72+31%6=73:-YG-Y--GGG"
COUNTS = {"about": 1226734006, "fizzy": 1500, "dizzy": 100}


@pytest.fixture
def weighted(tmp_path):
    def game(weights=COUNTS):
        path = tmp_path / "list.txt"
        path.write_text("".join(f"{word} {weight}\n" for word, weight in weights.items()))
        return "wordle", "--answers", path

    return game


def test_focdle_searches_the_probes_of_auto():
    made = cli("tree", *FOCDLE, *OPTIMAL, "--json").json
    assert (made["total"], made["proof"], made["searched"]) == (28, "optimal", "chosen")
    assert "optimal among candidates and auto's probes." in cli("solve", *FOCDLE, *OPTIMAL).out


@pytest.mark.parametrize("mode", ["normal", "hard", "strict"])
@pytest.mark.parametrize("first", [None, "1+2+3=6", ["1+2+3=6", "1+2+4=7"]])
def test_optimal_is_legal_and_never_worse_than_auto(tmp_path, mode, first):
    game = unriddle.game("focdle", length=7, mode=mode)
    guess, secret = ("1+9-2=8", "1+3+2=6") if mode == "normal" else ("1+8%9=9", "1+2+3=6")
    moves = [(guess, game.score(guess, secret))]
    first = None if mode == "strict" and isinstance(first, list) else first
    auto, best = (unriddle.tree(game, moves, name, first=first) for name in ("auto", "optimal"))
    best.save(tmp_path / "tree")
    assert best.games > 5 and best.proof != "none"
    assert unriddle.verify(game, tmp_path / "tree", moves).total == best.total <= auto.total


def test_a_search_stopped_before_it_has_the_probes_leaves_no_checkpoint(tmp_path):
    command = "tree", *FOCDLE, *OPTIMAL, "--checkpoint", tmp_path / "saved", "--json"
    assert cli(*command, "--time-limit", 0).json["proof"] == "none"
    assert cli(*command).json["total"] == 28
    assert cli(*command, "--time-limit", 0).json["total"] == 28


def test_a_no_says_which_guesses_it_holds_for():
    refused = cli("tree", *FOCDLE, *OPTIMAL, "--max-guesses", 3)
    assert refused.status == 1 and "among candidates and auto's probes, no strategy" in refused.err


@pytest.mark.parametrize("command", ["tree", "bench", "solve"])
@pytest.mark.parametrize(
    ("game", "searched", "words"),
    [
        (("mastermind", "--length", 2), "all", "all legal guesses"),
        (("nerdle", "--length", 5), "secrets", "guesses that are possible secrets"),
    ],
)
def test_a_proof_names_its_guesses_objective_and_version(command, game, searched, words):
    data = cli(command, *game, *OPTIMAL, "--json").json
    assert (data["searched"], data["version"]) == (searched, version("unriddle"))
    said = cli(command, *game, *OPTIMAL, "--objective", "worst").out
    assert f"Proved optimal among {words}, with the worst case first." in said
    assert f"Unriddle {version('unriddle')} searched" in said


def test_a_saved_tree_names_the_version_that_made_it():
    saved = json.loads(unriddle.tree(unriddle.game("mastermind", length=2)).text())
    assert (saved["version"], saved["made_by"]) == (1, f"unriddle {version('unriddle')}")


def test_a_stopped_search_does_not_claim_the_least_worst_case():
    flags = "--first", "RROO", "--objective", "worst", "--time-limit", 0
    said = cli("tree", "mastermind", *OPTIMAL, *flags).out
    assert "The worst case may not be the least" in said and "worst case first" not in said


def test_corpus_counts_are_exact(weighted):
    said = cli("solve", *weighted(), "about:-----", *OPTIMAL).out
    assert "fizzy 94%" in said and "Best guess: FIZZY" in said and "rounded" not in said


def test_the_headline_is_the_weighted_figure(weighted):
    lines = cli("tree", *weighted(), "about:-----", *OPTIMAL).out.splitlines()
    assert lines[:3] == [
        "optimal: 2 games, weighted mean 1.0625",
        "Weighted mean 1.0625; worst 2",
        "Proved optimal among all legal guesses.",
    ]


def test_rounding_is_part_of_the_claim(weighted):
    command = "tree", *weighted(COUNTS | {"about": 23135851162}), "about:-----", *OPTIMAL
    assert "weights rounded to 1/2,147,483,648 of the heaviest" in cli(*command).out
    made = cli(*command, "--json").json
    assert (made["first"], made["weight_steps"]) == ("fizzy", 2**31)


def test_lists_that_differ_only_in_rare_words_get_their_own_advice():
    lists = COUNTS, COUNTS | {"fizzy": 100, "dizzy": 1500}
    games = [unriddle.game("wordle", answers=words) for words in lists]
    assert [unriddle.rank(game, [("about", "-----")]).guess for game in games] == ["fizzy", "dizzy"]


@pytest.mark.parametrize("seed", range(5))
def test_the_heaviest_weights_do_not_overflow(seed):
    codes, draw = (
        list(unriddle.game("mastermind", length=3, colors=4).candidates()),
        random.Random(seed),
    )
    light = {code: draw.randint(1, 2047) for code in codes}
    small, large = (
        prove(Board(unriddle.define_game("g", secrets=weights, clue="counts")))
        for weights in (light, {code: weight * (2**20 - 1) for code, weight in light.items()})
    )
    assert large.total == large.lower_bound == small.total * (2**20 - 1) > 2**32


@pytest.mark.parametrize(
    ("sample", "total", "searched"),
    [("focdle-checkpoint-1.json", 29, "candidates"), ("checkpoint-2.json", 28, "chosen")],
)
def test_a_checkpoint_resumes_with_its_own_guesses(tmp_path, sample, total, searched):
    saved = shutil.copy(SAMPLES / sample, tmp_path)
    nodes = json.loads((SAMPLES / sample).read_text())["ledger"]["nodes"]
    for _ in range(2):
        resumed = cli("tree", *FOCDLE, *OPTIMAL, "--checkpoint", saved, "--json")
        assert [resumed.json[key] for key in ("total", "searched")] == [total, searched]
        assert resumed.json["nodes"] >= nodes
        assert ("candidates alone" in resumed.err) == (searched == "candidates")


def test_a_checkpoint_resumes_with_its_own_weights(tmp_path, weighted):
    saved = shutil.copy(SAMPLES / "weighted-checkpoint-1.json", tmp_path)
    resumed = cli("tree", *weighted(), "about:-----", *OPTIMAL, "--checkpoint", saved)
    assert "more coarsely rounded weights" in resumed.err
    assert "rounded to 1/1,048,576 of" in resumed.out and "First guess: dizzy" in resumed.out


def test_a_checkpoint_for_other_rare_weights_is_refused(tmp_path, weighted):
    flags = *OPTIMAL, "--checkpoint", tmp_path / "saved"
    assert cli("tree", *weighted(), *flags).status == 0
    assert "other weights" in cli("tree", *weighted(COUNTS | {"dizzy": 101}), *flags).err


@pytest.mark.parametrize("long_search", [0, 10**12], ids=["while sketching", "later"])
def test_a_long_search_takes_turns_with_raising_its_bound(monkeypatch, long_search):
    position = Board(unriddle.game("mastermind", colors=7))
    straight, bounds = prove(position, threads=1), []
    monkeypatch.setattr(prover, "_FIRST_SLICE_SECONDS", 1e-9)
    monkeypatch.setattr(prover, "_LONG_SEARCH", long_search)
    monkeypatch.setattr(prover, "_BOUND_SHARE", 1e12)
    monkeypatch.setattr(prover, "_REPORT_SECONDS", 0)
    tree = prove(position, threads=1, report=lambda best, bound: bounds.append(bound))
    assert list(tree.paths()) == list(straight.paths()) and tree.proof == "optimal"
    assert bounds == sorted(bounds) and bounds[-1] == tree.total == 11_228
    assert len({bound for bound in bounds if 11_000 < bound < 11_228}) >= 5
