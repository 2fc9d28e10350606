"""What the first release stored for the built-in list; its seeds are in test_promises.py."""

import json
import shutil

import pytest
from support import SAMPLES, cli

import unriddle
from unriddle.stored.editions import editions

WORDLE, FIRST = unriddle.game("wordle"), unriddle.game("wordle", edition=1)
# ADMIN fits too, and only the second edition has it.
MOVE = "adieu:GGY--"
TREE = SAMPLES / "wordle-tree-v1.json"


@pytest.mark.parametrize("length", range(4, 13))
def test_an_edition_only_adds_words_and_hosts_the_same(length):
    new, old = editions(unriddle.game("wordle", length=length))
    assert old.fingerprint == unriddle.game("wordle", length=length, edition=1).fingerprint
    assert (new.secrets.to_listing().find(old.secrets.to_listing().codes) >= 0).all()
    assert (new.host_secrets.to_listing().codes == old.host_secrets.to_listing().codes).all()


def test_the_second_edition_is_fixed_too():
    assert WORDLE.fingerprint == "39f074168dfdd025955679a8eb39f3e9e289470e343bbe05477186367299b222"


def test_a_tree_verifies_in_its_own_edition():
    found = cli("verify", "wordle", TREE, "--json")
    assert found.json["valid"] and found.json["games"] == json.loads(TREE.read_text())["games"]
    assert "for edition 1" in found.err
    assert unriddle.verify(WORDLE, TREE).as_dict() == found.json
    assert "'admin' is never found" in cli("verify", "wordle", TREE, "--edition", 2).out


@pytest.mark.parametrize("format", ["json", "lines", "selby"])
def test_a_whole_tree_of_either_edition_verifies_and_plays(tmp_path, format):
    # Verifying replays every word, and this length has a few hundred.
    path, options = tmp_path / "tree", {"length": 11, "max_guesses": 0}
    for edition in 1, 2:
        game = unriddle.game("distinct-wordle", edition=edition, **options)
        tree = unriddle.tree(game, strategy="most-parts", first="countryside")
        tree.save(path, format)
        assert (
            unriddle.verify(unriddle.game("distinct-wordle", **options), path).total == tree.total
        )
        flags = "--length", 11, "--tree", path, "--secret", "personality", "--json"
        played = cli("solve", "distinct-wordle", *flags).json
        guesses = tuple(move["guess"] for move in played["moves"])
        assert guesses in tree.tree.paths()


def test_a_tree_with_a_word_missing_is_valid_in_no_edition(tmp_path):
    path = tmp_path / "tree.txt"
    lines = unriddle.tree(FIRST, [MOVE.split(":")]).text("lines").splitlines()
    path.write_text("\n".join(lines[1:]))
    assert "never found" in unriddle.verify(WORDLE, path, [MOVE.split(":")]).fault


@pytest.mark.parametrize("command", ["tree", "solve"])
def test_a_checkpoint_resumes_in_its_own_edition(tmp_path, command):
    path = shutil.copy(SAMPLES / "wordle-checkpoint-1.json", tmp_path)
    arguments = "wordle", "crane:--Y-G", "--strategy", "optimal"
    resumed = cli(command, *arguments, "--checkpoint", path)
    assert resumed.status == 0 and resumed.out == cli(command, *arguments, "--edition", 1).out
    assert "Proved optimal" in resumed.out and FIRST.fingerprint[:12] in resumed.out
