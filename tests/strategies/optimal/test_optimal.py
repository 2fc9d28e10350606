"""The exact search: published optima, its options, time limits and checkpoints."""

import json
import os
import shutil
import signal
import subprocess
import time

import pytest
from plain_search import replay
from support import COMMAND, SAMPLES, cli

import unriddle
from unriddle.model.board import Board
from unriddle.strategies.optimal import prover
from unriddle.strategies.optimal.proof import prove
from unriddle.util.errors import BadFile, BadOption, Impossible, TooLarge

PEG_OPTIMA = {
    3: [18, 73, 206, 451, 854, 1474, 2359],
    4: [44, 246, 905, 2463, 5625, 11228],
    5: [97, 816, 3954],
}


def start(name="mastermind", **options):
    return Board(unriddle.game(name, **options))


def stop_at_report(count):
    """A `report` that presses Ctrl-C on its nth call."""
    calls = iter(range(count - 1, -(10**9), -1))

    def report(best, bound):
        if next(calls) == 0:
            raise KeyboardInterrupt

    return report


@pytest.fixture
def eager(monkeypatch):
    """Reports at every chance, so that a test can stop a search at a repeatable point."""
    monkeypatch.setattr(prover, "_REPORT_SECONDS", 0)


@pytest.mark.parametrize(
    ("length", "colors", "total"),
    [(n, colors, t) for n, totals in PEG_OPTIMA.items() for colors, t in enumerate(totals, 2)],
)
def test_published_mastermind_optima(length, colors, total):
    proof = prove(start(length=length, colors=colors))
    assert (proof.turns.sum(), proof.lower_bound, proof.proof) == (total, total, "optimal")


@pytest.mark.parametrize(
    ("name", "options", "objective", "figures"),
    [
        ("mastermind", {}, "total", (5625, 6)),
        ("mastermind", {}, "worst", (5626, 5)),
        ("mastermind", {"max_guesses": 5}, "total", (5626, 5)),
        ("mastermind", {"mode": "strict"}, "total", (5660, 6)),
    ],
)
def test_published_optima_replay_by_the_plain_rules(name, options, objective, figures):
    assert replay(prove(start(name, **options), objective=objective)) == figures


@pytest.mark.parametrize(("length", "total"), [(5, 374), (6, 544)])
def test_known_nerdle_optima(length, total):
    assert replay(prove(start("nerdle", length=length)))[0] == total


@pytest.mark.parametrize(
    ("first", "mode", "total"),
    [
        ("salet", "normal", 7920),
        ("salet", "hard", 8122),
        ("salet", "strict", 8125),
        ("crane", "normal", 7930),
        ("raise", "normal", 8014),
        ("adieu", "normal", 8370),
    ],
)
def test_published_wordle_optima(published, first, mode, total):
    proof = prove(start("wordle", mode=mode, **published), first=first)
    assert (proof.first, proof.proof) == (first, "optimal-for-first")
    played, worst = replay(proof)
    assert played == total and worst <= 6


def test_the_tree_does_not_depend_on_threads_or_memory():
    position = start(length=4, colors=5)
    trees = {
        tuple(prove(position, threads=threads, memory=memory).paths())
        for threads, memory in [(1, None), (2, None), (5, None), (1, 100_000), (3, 1)]
    }
    assert len(trees) == 1


def test_one_thread_repeats_its_node_count():
    assert prove(start(), threads=1).nodes == prove(start(), threads=1).nodes > 0


def test_an_opener_need_not_be_searched_or_useful():
    position = start("nerdle", length=5)
    after = position.after("1+2=3", position.game.score("1+2=3", "9-4=5"))
    wasted = prove(after, first="1+2=3")
    assert wasted.total == prove(after).total + len(wasted.secrets)
    unlisted = prove(position, first="0+1=1")
    assert unlisted.first == "0+1=1" and replay(unlisted)[0] == unlisted.total > 374


def test_a_limit_that_cannot_be_met_is_a_true_no():
    outcome = cli("tree", "mastermind", "--strategy", "optimal", "--max-guesses", 4)
    assert outcome.status == 1 and "by guess 4" in outcome.err
    with pytest.raises(Impossible, match="opens with RRRR"):
        prove(start(max_guesses=5), first="RRRR")


@pytest.mark.parametrize(
    "options", [{"length": 6}, {"length": 16, "colors": 9}, {"name": "focdle"}]
)
def test_a_space_too_large_is_refused(options):
    with pytest.raises(TooLarge, match="strategy auto"):
        prove(start(**options))


@pytest.mark.parametrize(
    "options",
    [{"time_limit": -1}, {"time_limit": float("nan")}, {"memory": 0}, {"objective": "mean"}],
)
def test_bad_settings_are_refused(options):
    with pytest.raises(BadOption):
        prove(start(), **options)


@pytest.mark.parametrize("threads", [1, 2])
def test_the_time_limit_gives_the_best_so_far(threads, monkeypatch):
    monkeypatch.setattr("unriddle.strategies.optimal.proof._GRACE_SECONDS", 600)
    proof = prove(start(colors=7), time_limit=0, threads=threads)
    assert proof.proof == "none"
    assert 0 < proof.lower_bound <= 11228 <= proof.total == replay(proof)[0]


def test_reports_close_in_on_the_optimum(eager):
    reports = []
    prove(start(colors=7), report=lambda best, bound: reports.append((best, bound)))
    bests, bounds = zip(*(report for report in reports if report[0]), strict=True)
    assert list(bests) == sorted(bests, reverse=True) and bests[0] > bests[-1] == 11228
    assert list(bounds) == sorted(bounds) and bounds[0] < bounds[-1] == 11228


@pytest.mark.parametrize("objective", ["total", "worst"])
def test_a_search_stopped_at_any_point_resumes_to_the_same_tree(tmp_path, eager, objective):
    position = start("nerdle", length=5)
    whole = prove(position, objective=objective)
    calls = []
    prove(position, objective=objective, threads=1, report=lambda *_: calls.append(1))
    assert len(calls) > 5
    # The last report comes after the end.
    for stop in range(1, len(calls)):
        options = {"objective": objective, "checkpoint": tmp_path / f"{stop}.json", "threads": 1}
        stopped = prove(position, report=stop_at_report(stop), **options)
        assert stopped.proof == "none" and stopped.lower_bound <= stopped.total
        assert list(prove(position, **options).paths()) == list(whole.paths())


def test_a_finished_checkpoint_needs_no_more_search(tmp_path):
    first, again = (prove(start(), checkpoint=tmp_path / "saved") for _ in range(2))
    assert (again.total, again.proof, again.nodes) == (5625, "optimal", first.nodes)


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize("ending", ["SIGKILL", "SIGINT"])
def test_a_run_that_is_ended_keeps_its_finished_parts(tmp_path, ending):
    saved = tmp_path / "saved.json"
    # The first save with parts in it should come well before the end, even on a fast machine.
    script = (
        "from unriddle.strategies.optimal import prover; prover._SAVE_SECONDS = 0;"
        "from unriddle.cli.main import main; main()"
    )
    flags = "tree bulls-and-cows --repeats none --strategy optimal --threads 1 --json --checkpoint"
    with subprocess.Popen(
        [COMMAND[0], "-c", script, *flags.split(), saved], stdout=subprocess.PIPE
    ) as process:

        def raised():
            record = json.loads(saved.read_bytes())["ledger"] if saved.exists() else {}
            rows = [row for rows in record.get("parts", {}).values() for row in rows]
            return min(record["lowers"].values()) if rows else 0

        while raised() < 24_000:
            assert process.poll() is None
            time.sleep(0.01)
        process.send_signal(getattr(signal, ending))
        output = process.communicate()[0]
    if ending == "SIGINT":
        assert (process.returncode, json.loads(output)["proof"]) == (0, "none")
    bounds, kept = [], raised()
    position = start("bulls-and-cows", repeats="none")
    proof = prove(position, checkpoint=saved, report=lambda _, bound: bounds.append(bound))
    assert bounds[0] >= kept and (proof.total, proof.proof) == (26274, "optimal")


def test_the_sample_checkpoint_still_resumes(tmp_path):
    saved = shutil.copy(SAMPLES / "checkpoint-1.json", tmp_path)
    assert prove(start(length=3, colors=5), checkpoint=saved).total == 451


@pytest.mark.parametrize(
    ("change", "options", "cause"),
    [
        (lambda text: text[:-40], {}, "damaged"),
        (lambda text: "", {}, "damaged"),
        (lambda text: "[" * 100_000, {}, "damaged"),
        (lambda text: text.replace('"too_few":0', '"too_few":9'), {}, "damaged"),
        (lambda text: text.replace('"version":1', '"version":3'), {}, "another version"),
        (lambda text: (SAMPLES / "tree-v1.json").read_text(), {}, "not a checkpoint"),
        (str, {"colors": 4}, "another game"),
        (str, {"mode": "strict"}, "another game"),
        (str, {"max_guesses": 5}, "another guess limit"),
    ],
)
def test_a_wrong_checkpoint_is_refused_and_left_alone(tmp_path, change, options, cause):
    saved = tmp_path / "saved.json"
    saved.write_text(text := change((SAMPLES / "checkpoint-1.json").read_text()))
    with pytest.raises(BadFile, match=cause):
        prove(start(**{"length": 3, "colors": 5} | options), checkpoint=saved)
    assert saved.read_text() == text and list(tmp_path.iterdir()) == [saved]


@pytest.mark.parametrize("first", [None, "RROOY"])
def test_with_no_time_even_to_set_up_there_is_still_a_tree(monkeypatch, first):
    def overdue(*arrays, poll):
        poll()

    monkeypatch.setattr("unriddle.strategies.optimal.proof._GRACE_SECONDS", -1)
    monkeypatch.setattr("unriddle.strategies.optimal.proof.Engine", overdue)
    game = unriddle.game("mastermind", length=5, colors=3)
    tree = unriddle.tree(game, strategy="optimal", first=first, time_limit=0)
    assert tree.total == unriddle.tree(game, first=first).total
    assert (tree.proof, tree.lower_bound) == ("none", 2 * 3**5 - 1)


@pytest.mark.parametrize("first", [None, "ccc"])
def test_a_clue_function_too_gets_a_tree_with_no_time_to_set_up(monkeypatch, first):
    monkeypatch.setattr("unriddle.strategies.optimal.proof._GRACE_SECONDS", -1)
    monkeypatch.setattr("unriddle.strategies.optimal.proof.Engine", lambda *arrays, poll: poll())
    words = ["aaa", "bbb", "ccc", "ddd"]
    game = unriddle.define_game("order", secrets=words, clue=lambda guess, secret: guess < secret)
    tree = unriddle.tree(game, strategy="optimal", first=first, time_limit=0)
    assert (tree.proof, tree.total) == ("none", 8)
