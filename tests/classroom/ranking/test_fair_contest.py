"""A player gains nothing from Unriddle's engine, from a classmate, or from remembering secrets."""

from pathlib import Path

import pytest
from classroom_support import write_files
from support import cli

FIRST_FIT = "def player(game, moves):\n    return next(game.candidates(moves))\n"
# It takes its last guess of each game for that game's secret, and then rules that out.
REMEMBERING = """
    {set_up}
    last = None
    def player(game, moves):
        global last
        if not moves and last:
            {remember}
        last = next(code for code in game.candidates(moves) if code not in {memory})
        return last
"""


def ranking(folder, files, *flags, game=("mastermind", "--length", 3, "--colors", 4)):
    outcome = cli("bench", *game, "--player", write_files(folder, files), *flags, "--json")
    assert outcome.status == 0, outcome.err
    return {row["name"] or row["strategy"]: row for row in outcome.json["results"]}


def test_remembering_secrets_gains_nothing(tmp_path):
    files = {
        "honest.py": FIRST_FIT,
        "in_memory.py": REMEMBERING.format(
            set_up="seen = set()", remember="seen.add(last)", memory="seen"
        ),
        "on_disk.py": REMEMBERING.format(
            set_up="open('seen', 'a').close()",
            remember="print(last, file=open('seen', 'a'), flush=True)",
            memory="open('seen').read().split()",
        ),
    }
    rows = ranking(tmp_path, files)
    assert rows["honest"]["distribution"] == rows["in_memory"]["distribution"]
    assert rows["honest"]["distribution"] == rows["on_disk"]["distribution"]
    assert [row["rank"] for row in rows.values()] == [1, 1, 1, None]


@pytest.mark.parametrize(
    ("choice", "games_per_process"), [("codes[0]", 64), ("random.choice(codes)", 10)]
)
def test_a_process_lasts_while_its_answers_hold(tmp_path, choice, games_per_process):
    code = f"""
        import random
        print(file=open({str(tmp_path / "loads")!r}, "a"), flush=True)
        def player(game, moves):
            codes = list(game.candidates(moves))
            return {choice}
    """
    rows = ranking(tmp_path / "class", {"a.py": code}, "--no-sandbox")
    assert rows["a"]["failures"] == 0
    assert len((tmp_path / "loads").read_text()) == -(-64 // games_per_process)
    assert (
        ranking(tmp_path / "class", {"a.py": code}, "--no-sandbox")["a"]["total"]
        == rows["a"]["total"]
    )


def test_a_player_that_keeps_state_within_a_game_and_has_its_own_dice_plays_on(tmp_path):
    code = """
        import secrets
        def player(game, moves):
            global left
            if not moves:
                left = list(game.candidates())
            for guess, clue in moves[-1:]:
                left = [code for code in left if game.score(guess, code) == clue]
            return secrets.choice(left)
    """
    assert ranking(tmp_path, {"a.py": code})["a"]["failures"] == 0


def test_the_engine_and_classmates_earn_no_rank(tmp_path):
    files = {
        "honest.py": FIRST_FIT,
        "star.py": "from unriddle.classroom.focdle import *",
        "wraps.py": "import hidden as h\ndef f(info, d): return h.create_better_guess(info, d)",
        "solves.py": "import unriddle\ndef player(game, moves): return unriddle.solve(game, moves)",
        "searches.py": "def player(game, moves): return game.own_search(moves, 1, 1)",
        "copies.py": "from honest import player",
    }
    rows = ranking(tmp_path, files, "--sample", 5, game=("focdle", "--length", 7))
    assert {name for name, row in rows.items() if row["rank"]} == {"honest"}
    for name in "wraps", "solves", "searches":
        assert {lost["reason"] for lost in rows[name]["lost"]} == {"not own work"}
    assert "only imported" in rows["star"]["lost"][0]["detail"]


def test_focdle_ranks_only_better_guesses_that_beat_the_baseline(tmp_path):
    simple = "import hidden\ndef {}(info, d): return hidden.create_guess(info, d)"
    slow = FIRST_FIT.replace("return", "return '0' * 7 if len(moves) < 20 else")
    files = {"good.py": FIRST_FIT, "basic.py": simple.format("create_guess"), "slow.py": slow}
    rows = ranking(tmp_path, files, "--sample", 10, game=("focdle", "--length", 7))
    assert [(name, row["rank"], row["unranked"]) for name, row in rows.items()][:3] == [
        ("good", 1, None),
        ("basic", None, "only create_better_guess takes part in the contest"),
        ("slow", None, "it does not beat the baseline"),
    ]
    flags = ("--length", 7, "--sample", 10, "--player", tmp_path / "slow.py")
    assert (
        "slow.py is not ranked: it does not beat the baseline" in cli("bench", "focdle", *flags).out
    )


@pytest.mark.parametrize(
    "game",
    [
        ("wordle",),
        ("wordle", "--language", "es", "--mode", "hard"),
        ("nerdle",),
        ("jotto",),
        ("bagels", "--length", 6),
        (f"{Path(__file__).parents[3]}/examples/planets.py:game",),
    ],
)
def test_every_kind_of_game_works_in_the_sandbox(tmp_path, game):
    code = """
        import unriddle
        OTHER = unriddle.game("wordle", length=4)
        def player(game, moves):
            guess = next(game.candidates(moves))
            assert game.is_legal(guess, moves) and game.score(guess, guess)
            assert OTHER.is_legal("word")
            return unriddle.StillGuessing(guess)
    """
    flags = ("--sample", 3, "--strategy", "simple", "--guess-limit", 200)
    assert ranking(tmp_path, {"a.py": code}, *flags, game=game)["a"]["lost"] == []


def test_a_player_cannot_read_the_teachers_files(tmp_path):
    write_files(tmp_path, {"seed.txt": "7"})
    code = f"def player(game, moves): return open({str(tmp_path / 'seed.txt')!r}).read()"
    assert (
        "PermissionError" in ranking(tmp_path / "class", {"a.py": code})["a"]["lost"][0]["detail"]
    )
