"""Ranking students' solvers with `unriddle bench --player`."""

import csv
import io
import json
import sys
from contextlib import nullcontext
from itertools import product
from pathlib import Path
from textwrap import dedent

import pytest
from support import TOY, cli

import unriddle
from unriddle.classroom import rank_players
from unriddle.classroom._ranking import referee
from unriddle.classroom._ranking.contest import Contest
from unriddle.classroom._ranking.optima import OPTIMA_FILE, known_optimum
from unriddle.classroom._ranking.referee import in_playing_order
from unriddle.classroom._ranking.standings import Standing
from unriddle.classroom._student_process.limits import Limits

EXAMPLES = Path(__file__).parents[3] / "examples" / "players"
GAME = unriddle.game("mastermind", length=2, colors=3)
SMALL = ("bench", "mastermind", "--length", 2, "--colors", 3)
FIRST_FIT = "def player(game, moves):\n    return next(game.candidates(moves))\n"


@pytest.fixture
def run(tmp_path):
    def run(source, secrets=("YY", "RO"), game=GAME, **limits):
        path = tmp_path / "entry.py"
        path.write_text(dedent(source))
        contest = Contest(game, 1, 0, Limits(**limits), lambda _: nullcontext(), print)
        contest._shuffled_secrets = secrets
        return contest.rank([str(path)], None, [], no_sandbox=False)[0]

    return run


def misbehaving(statement):
    """A player that runs the statement only after RR:0,0, so not when the secret is RO."""
    return f"""
        import os, sys, unriddle
        def player(game, moves):
            if [(guess, str(clue)) for guess, clue in moves] == [("RR", "0,0")]:
                {statement}
            return next(game.candidates(moves))
    """


@pytest.mark.parametrize(
    ("statement", "reason", "detail"),
    [
        ("1 / 0", "crashed", "ZeroDivisionError: division by zero (line 5)"),
        ("input()", "crashed", "EOFError"),
        ("while True: pass", "timed out", "1 s (line 5)"),
        ("__import__('time').sleep(99)", "timed out", "1 s (line 5)"),
        ("__import__('ctypes').string_at(0)", "crashed", "signal 11 (line 5)"),
        ("while True: print('again')", "timed out", "1 s"),
        ("print('thinking')", "printed", "thinking"),
        ("os.write(2, b'x' * 200_000)", "printed", "xxx"),
        ("sys.exit(0)", "exited", "called exit"),
        ("os._exit(3)", "exited", "status 3"),
        ("return 'RRR'", "illegal guess", "needs 2"),
        ("return None", "illegal guess", "None"),
        ("return unriddle.FoundSolution('OO')", "wrong claim", "'OO'"),
        ("return unriddle.NoSolution()", "wrong claim", "no secret fits"),
        pytest.param(
            "bytearray(1 << 30)",
            "out of memory",
            "memory limit",
            marks=pytest.mark.skipif(sys.platform != "linux", reason="only Linux holds the limit"),
        ),
    ],
)
def test_a_fault_loses_that_game_and_the_run_goes_on(run, statement, reason, detail):
    seconds = 1 if reason == "timed out" else 60
    standing = run(misbehaving(statement), seconds=seconds, megabytes=512, strict=True)
    (failure,) = standing.failures
    assert (failure.reason, failure.secret) == (reason, "YY")
    assert detail in failure.detail
    assert failure.as_dict()["moves"] == [{"guess": "RR", "clue": "0,0"}]
    assert standing.won.distribution == {2: 1}


def test_the_guess_limit_ends_a_game(run):
    (failure,) = run("def f(game, moves): return 'RO'", turns=3).failures
    assert (failure.reason, len(failure.moves)) == ("out of guesses", 3)


def test_the_mode_binds_players(run):
    strict = unriddle.game("mastermind", length=2, colors=3, mode="strict")
    (failure,) = run("def f(game, moves): return 'RO'", game=strict).failures
    assert "strict mode" in failure.detail


@pytest.mark.parametrize(
    ("source", "detail"),
    [("def player(:", "SyntaxError"), ("x = 1", "no function 'player'"), ("exit()", "exit")],
)
def test_a_file_that_does_not_load_loses_every_game(run, source, detail):
    failures = run(source).failures
    assert [failure.reason for failure in failures] == ["not loaded"] * 2
    assert detail in failures[0].detail


def test_printing_while_loading_is_part_of_no_game(run):
    assert not run("print('my own test', end='')\n" + FIRST_FIT, strict=True).failures


def test_printing_loses_nothing(run):
    assert not run(misbehaving("print('thinking'); os.write(2, b'x' * 200_000)")).failures


def test_a_player_that_keeps_dying_is_retired_even_after_a_win(run, monkeypatch):
    monkeypatch.setattr(referee, "MAX_DEATHS_IN_A_ROW", 2)
    source = "import os\ndef f(game, moves): return os._exit(1) if moves else 'RR'"
    standing = run(source, ["YY", "RR", "YY", "OO", "RR", "YO"])
    assert standing.won.games == 1
    assert [failure.reason for failure in standing.failures] == ["exited"] * 3 + ["not played"] * 2


def test_the_focdle_exercises_signature_gets_its_own_arguments(run):
    source = """
        from unriddle.classroom.focdle import set_colors
        def create_better_guess(all_info, difficulty=10):
            assert difficulty == 7
            assert all_info in ([], [set_colors("1+2*3=7", "1-4+7=4")])
            return "1+2*3=7" if all_info else "1-4+7=4"
    """
    standing = run(source, ["1+2*3=7"], unriddle.game("focdle", length=7))
    assert standing.won.distribution == {2: 1}


@pytest.mark.parametrize(
    "game", [TOY, unriddle.game("distinct-wordle", answers={"größe": 2, "grüße": 1})]
)
def test_games_with_their_own_lists_reach_the_player(run, game):
    assert run(FIRST_FIT, list(game.candidates())[:2], game).won.distribution == {1: 1, 2: 1}


def test_the_process_is_told_neither_the_seed_nor_the_secret(tmp_path):
    (tmp_path / "nosy.py").write_text(
        dedent(f"""
        import os, sys
        def player(game, moves):
            frame, seen = sys._getframe(1), [sys.orig_argv, dict(os.environ)]
            while frame:
                seen.append(frame.f_locals)
                frame = frame.f_back
            with open({str(tmp_path / "seen")!r}, "a") as file:
                file.write(repr(seen))
        """)
    )
    flags = ("--length", 6, "--sample", 1, "--seed", 918273645, "--strategy", "simple", "--json")
    (lost,) = cli("bench", "mastermind", "--player", tmp_path, *flags, "--no-sandbox").json["lost"]
    seen = (tmp_path / "seen").read_text()
    assert "mastermind" in seen
    assert "918273645" not in seen
    assert lost["secret"] not in seen


def test_secrets_come_in_an_order_that_only_the_seed_tells():
    one, other = (in_playing_order(list(GAME.candidates()), seed) for seed in (1, 2))
    assert list(GAME.candidates()) != one != other
    assert sorted(one) == sorted(other) == sorted(GAME.candidates())


def test_the_examples_meet_the_same_secrets_as_the_engine():
    flags = ("--sample", 30, "--seed", 4, "--strategy", "simple,auto", "--json")
    result = cli("bench", "mastermind", "--player", EXAMPLES, *flags).json
    best, first_fit, simple, auto = result["results"]
    assert (best["strategy"], auto["strategy"]) == ("fewest_left.py", "auto")
    assert first_fit["distribution"] == simple["distribution"]
    assert (result["games"], result["failures"], result["total"]) == (30, 0, best["total"])


def test_failures_rank_below_a_worse_mean_and_are_explained(tmp_path):
    (tmp_path / "a.py").write_text("def f(game, moves):\n    assert not moves\n    return 'RR'")
    (tmp_path / "b.py").write_text(FIRST_FIT)
    (tmp_path / "_helper.py").write_text("")
    outcome = cli(*SMALL, "--player", tmp_path)
    assert outcome.status == 0
    assert [line.split()[0] for line in outcome.out.splitlines()[2:5]] == ["b.py", "a.py", "auto"]
    assert "a.py lost 8 games: crashed" in outcome.out
    assert ", after RR:" in outcome.out


def test_names_stay_text_in_a_spreadsheet(tmp_path):
    (tmp_path / "=1+1;@x.py").write_text(FIRST_FIT)
    out = cli(*SMALL, "--player", f"{tmp_path}:player", "--csv").out
    row = next(csv.DictReader(io.StringIO(out)))
    assert (row["player"], row["games"], row["failures"]) == ("'=1+1;'@x.py:player", "9", "0")


def test_files_of_one_name_are_told_apart(tmp_path):
    for folder in "ab":
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "entry.py").touch()
    rows = rank_players(GAME, [tmp_path / folder for folder in "aba"])[:-1]
    assert [Path(row.as_dict()["strategy"]).parent.name for row in rows] == ["a", "b"]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (("--player", "missing.py:f"), "missing.py"),
        (("--player", EXAMPLES.parents[1] / "LICENSE"), "not a .py file"),
        (("--player", EXAMPLES, "--time-limit", "nan"), "time limit"),
        (("--player", EXAMPLES, "--guess-limit", 201), "200"),
        (("--player", EXAMPLES, "--csv", "--json"), "either"),
        (("--csv",), "need a --player"),
        (("--strict",), "need a --player"),
    ],
)
def test_bad_flags_are_refused(flags, cause):
    outcome = cli(*SMALL, *flags)
    assert outcome.status == 2
    assert cause in outcome.err


def test_the_table_of_optima_is_current():
    for row in json.loads(OPTIMA_FILE.read_bytes()):
        game = unriddle.game(row["game"], **row["options"], max_guesses=0)
        assert known_optimum(game) == row["total"] / game.secrets.count().size
        if row["games"] < 130:
            assert unriddle.bench(game, "optimal", threads=1).total == row["total"]


def test_the_optimum_stands_beside_the_players_where_it_is_known():
    flags = ("--player", EXAMPLES / "first_fit.py", "--sample", 2, "--strategy", "simple")
    assert cli("bench", "mastermind", *flags, "--json").json["optimum"] == 5625 / 1296
    assert cli("bench", "mastermind", *flags).out.splitlines()[4].split()[-1] == "4.3403"
    assert known_optimum(unriddle.game("mastermind", length=6)) is None


FOCDLE = unriddle.game("focdle", length=7)


@pytest.mark.parametrize("probe", ["abc def", "???????", "1+2 3\n7", "größe🙂!"])
def test_focdle_scores_any_string_of_the_right_length(run, probe):
    source = f"""
        from hidden import set_colors
        def create_better_guess(all_info, difficulty=10):
            assert all_info in ([], [set_colors("1+2*3=7", {probe!a})])
            return "1+2*3=7" if all_info else {probe!a}
    """
    assert run(source, ["1+2*3=7"], FOCDLE).won.distribution == {2: 1}
    assert run(source, ["1+2*3=7"], FOCDLE, strict=True).failures[0].reason == "illegal guess"


def test_a_string_of_another_length_or_against_the_mode_is_still_illegal(run):
    short = run("def f(all_info, d): return 'abc'", ["1+2*3=7"], FOCDLE)
    assert short.failures[0].reason == "illegal guess"
    hard = unriddle.game("focdle", length=7, mode="hard")
    source = "def f(all_info, d): return 'abcdefg' if all_info else '1000000'"
    assert "hard mode" in run(source, ["1+2*3=7"], hard).failures[0].detail


@pytest.mark.parametrize(("name", "turns"), [("create_guess", 2), ("create_better_guess", 4)])
def test_only_create_guess_is_asked_again_for_a_guess_that_does_not_fit(run, name, turns):
    source = f"""
        waiting = ["0000000", "0000001", "0000002", "1+2*3=7"]
        def {name}(history, length):
            return waiting.pop(0)
    """
    assert run(source, ["1+2*3=7"], FOCDLE).won.distribution == {turns: 1}


@pytest.mark.parametrize(
    "source",
    [
        "def size(codes): pass\ndef best(g, m): return next(g.candidates(m))\ndef main(): pass",
        "def fit(g, m): return g.candidates(m)\ndef best(g, m): return [next(fit(g, m))][0]",
        "def score(a, b): pass\ndef best(game, moves): return next(game.candidates(moves))",
    ],
)
def test_a_player_is_found_among_helpers(run, source):
    assert not run(source).failures


def test_two_likely_players_are_not_guessed_between(run):
    failure = run("def one(game, moves): pass\ndef two(game, moves): pass").failures[0]
    assert "choose from one or two" in failure.detail


def test_the_baseline_stands_below_the_focdle_players(tmp_path):
    (tmp_path / "a.py").write_text(FIRST_FIT)
    (tmp_path / "b.py").write_text("def player(game, moves): pass")
    flags = ("--length", 7, "--sample", 20, "--player", tmp_path, "--json")
    result = cli("bench", "focdle", *flags).json
    rows = {row["strategy"]: row for row in result["results"]}
    assert list(rows) == ["a.py", "b.py", "baseline", "auto"] and result["strategy"] == "a.py"
    assert 10 < rows["baseline"]["mean"] < 14 and not rows["baseline"]["failures"]
    assert [row["differs_from_next"] for row in rows.values()] == [True, True, True, None]


def test_a_built_in_list_gives_the_secrets_that_play_would(tmp_path):
    (tmp_path / "a.py").write_text("def player(game, moves): pass")
    flags = ("--player", tmp_path, "--strategy", "simple", "--json")
    game = unriddle.game("wordle", length=4)
    for sample in ("--sample", 50), ():
        result = cli("bench", "wordle", "--length", 4, *flags, *sample).json
        secrets = {lost["secret"] for lost in result["lost"]}
        assert secrets <= set(game.host_secrets) and len(secrets) == result["results"][1]["games"]
    assert secrets == set(game.host_secrets) < set(game.secrets)


def test_equal_players_differ_by_chance_alone(tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.py").write_text(FIRST_FIT)
    flags = ("bench", "mastermind", "--length", 3, "--player", tmp_path, "--strategy", "simple")
    assert [row["differs_from_next"] for row in cli(*flags, "--json").json["results"]] == [
        *(False, False, None)
    ]
    assert cli(*flags).out.splitlines()[2].split()[-1] == "chance"
    assert (
        next(csv.DictReader(io.StringIO(cli(*flags, "--csv").out)))["differs_from_next"] == "False"
    )


@pytest.mark.parametrize(
    "sizes", [[1] * 5, [1] * 12, [3] * 4, [1, 1, 2, 2, 3, 1, 1, 5, 1, 2, 1, 1]]
)
def test_chance_alone_makes_a_clear_gap_in_at_most_one_case_of_twenty(sizes):
    def standing(differences):
        return Standing(None, {str(n): 10 + each for n, each in enumerate(differences)}, 0)

    level = standing([0] * len(sizes))
    clear = [standing(signed).differs_from(level) for signed in product(*((n, -n) for n in sizes))]
    assert sum(clear) <= len(clear) / 20
    assert clear[0] == clear[-1] == (len(sizes) > 5)


@pytest.mark.parametrize("body", ["raise NotImplementedError()", "'To do.'; pass"])
def test_an_unfinished_player_gives_way_to_a_finished_one(run, body):
    source = f"def create_better_guess(a, d): {body}\ndef create_guess(a, d): return '1+2*3=7'"
    assert not run(source, ["1+2*3=7"], FOCDLE).failures


def test_another_function_of_the_exercise_is_no_player(run):
    (failure,) = run("def set_colors(secret, guess): pass", ["1+2*3=7"], FOCDLE).failures
    assert failure.detail == "it has no function 'create_better_guess'"
