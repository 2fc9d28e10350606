"""What the first release stored from lists in other scripts, where each character was a letter."""

import base64
import json

import pytest
from serving import client, post
from support import SAMPLES, cli

STORED = json.loads((SAMPLES / "letters-1.json").read_text("utf-8"))
# The others have neither final forms nor marks.
WRONG = "Greek", "Hebrew", "Tamil"
SAID = "its clues are wrong"

pytestmark = pytest.mark.parametrize("language", STORED)


@pytest.fixture
def stored(language):
    return STORED[language]


@pytest.fixture
def run(stored, tmp_path):
    (path := tmp_path / "list.txt").write_text(stored["words"].replace(" ", "\n"), "utf-8")
    return lambda *arguments, **typed: cli(*arguments, "--answers", path, **typed)


@pytest.fixture
def play(stored):
    lists = {"answers": {"base64": base64.b64encode(stored["words"].encode()).decode()}}
    with client() as server:
        setup = {"game": "wordle", "lists": lists}
        yield lambda **body: post(server, "play", {"setup": setup, **body})


@pytest.mark.parametrize("format", ["json", "lines", "selby"])
def test_a_tree_verifies_and_plays(language, stored, run, tmp_path, format):
    (path := tmp_path / "tree").write_text(stored["trees"][format], "utf-8")
    lines = stored["trees"]["lines"].split()
    verified = run("verify", "wordle", path, "--json")
    assert verified.json["valid"] and verified.json["games"] == len(lines)
    # Bare guesses record no clue, so they may be right under today's letters too.
    if format != "lines":
        assert (SAID in verified.err) == (language in WRONG)
    for line in lines:
        played = run("solve", "wordle", "--tree", path, "--secret", line.split(",")[-1], "--json")
        assert ",".join(move["guess"] for move in played.json["moves"]) == line


def test_a_checkpoint_resumes(language, stored, run, tmp_path):
    (path := tmp_path / "checkpoint").write_text(stored["checkpoint"], "utf-8")
    resumed = run("tree", "wordle", "--strategy", "optimal", "--checkpoint", path, "--json")
    assert resumed.json["total"] == stored["total"]
    assert (SAID in resumed.err) == (language in WRONG)


def test_a_challenge_keeps_its_secret(stored, run, play):
    secret = stored["words"].split()[1]
    assert "You got it in 1 guess" in run("play", stored["code"], typed=f"{secret}\n").out
    assert play(host=stored["code"], gave_up=True)["view"]["secret"] == secret


def test_a_ticket_keeps_its_secret_and_its_clues(language, stored, play):
    played = play(host=stored["ticket"], guesses=list(stored["rows"]), gave_up=True)
    assert played["view"]["secret"] == stored["secret"]
    assert {row["guess"]: row["clue"] for row in played["view"]["rows"]} == stored["rows"]
    assert (SAID in json.dumps(played)) == (language in WRONG)


def test_a_seed_and_a_date_keep_their_secrets(stored, play):
    assert play(host="seed-3", gave_up=True)["view"]["secret"] == stored["seed_3"]
    assert play(host="daily-2026-01-05", gave_up=True)["view"]["secret"] == stored["daily"]
