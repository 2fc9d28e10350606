"""Trees written, read back, verified and played from."""

import json

import plain
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import SAMPLES, cli

import unriddle
from unriddle.model.board import Board
from unriddle.trees.verify import replay

READABLE = ("json", "lines", "selby")
SMALL = ("--length", 2, "--colors", 2)
LINES = "RR\nRR,RO\nRR,RO,OR\nRR,OO\n"
SELBY = "RR 0B0W1 OO 2B0W2\n   1B0W1 RO 0B2W2 OR 2B0W3\n            2B0W2\n   2B0W1\n"


def verify(tmp_path, content, *options):
    path = tmp_path / "tree"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return cli("verify", "mastermind", path, *SMALL, *options, "--json")


@pytest.mark.parametrize("format", READABLE)
@pytest.mark.parametrize(
    "game",
    [
        ("mastermind", "--mode", "strict"),
        ("mastermind", "--symbols", "red,blue,pink"),
        ("nerdle", "--length", 5, "--mode", "hard", "--max-guesses", 0),
        ("toy",),
    ],
)
def test_a_written_tree_verifies_and_plays(toy, tmp_path, game, format):
    path = tmp_path / "tree"
    made = cli(
        "tree", *game, "--strategy", "minimax", "-o", path, "--format", format, "--json"
    ).json
    assert made["proof"] == "none"
    assert made["lower_bound"] == 2 * made["games"] - 1
    figures = {key: made[key] for key in ("games", "total", "worst")}
    assert cli("verify", *game, path, "--json").json == {"valid": True, "fault": None, **figures}
    secret = cli("solve", *game, "--json").json["candidates"][-1]
    stored, live = (
        cli("solve", *game, "--secret", secret, *how, "--json").json["moves"]
        for how in (("--tree", path), ("--strategy", "minimax"))
    )
    assert stored == live


@given(plain.small_games(), st.sampled_from(["auto", "simple"]), st.sampled_from(READABLE))
def test_any_tree_replays(tmp_path_factory, game, strategy, format):
    path = tmp_path_factory.getbasetemp() / "tree"
    made = unriddle.tree(game, strategy=strategy)
    made.save(path, format)
    replayed = replay(path, Board(game), None)
    assert (replayed.fault, sum(replayed.turns.values())) == (None, made.total)


def test_the_formats_as_written():
    def written(format):
        return cli("tree", "mastermind", *SMALL, "--strategy", "simple", "--format", format).out

    assert (written("lines"), written("selby")) == (LINES, SELBY)
    assert written("dot").count("->") == 3
    assert '[label="1,0"]' in written("dot")


def test_version_1_still_opens():
    outcome = cli("verify", "mastermind", SAMPLES / "tree-v1.json", "--length", 3, "--colors", 3)
    assert (outcome.out, outcome.err) == ("Valid: 27 games, 73 guesses, worst 4\n", "")


def test_a_tree_from_a_position_keeps_its_moves(tmp_path):
    path = tmp_path / "tree.json"
    made = cli("tree", "mastermind", "RROO:1,1", "-o", path, "--json").json
    assert cli("verify", "mastermind", path, "--json").json["games"] == made["games"] == 208
    hint = cli("solve", "mastermind", "RROO:1,1", "--tree", path, "--json")
    assert (hint.json["guess"], hint.err) == (made["first"], "")
    assert "not in the tree" in cli("solve", "mastermind", "RROO:0,1", "--tree", path).err


@pytest.mark.parametrize(
    ("content", "options", "fault"),
    [
        (LINES.replace("RR,OO\n", ""), (), "'OO' is never found"),
        (LINES + "RR,OO\n", (), "line 5: 'OO' is found a second time"),
        (LINES.replace("RR,RO,OR", "RR,OR"), (), "line 3: guess 2 is 'OR', but the same clues"),
        (LINES.replace("RR,OO", "RR,OO,OO"), (), "line 4: play goes on"),
        (LINES.replace("RR,OO", "RR,OB"), (), "line 4: 'B' in 'OB'"),
        (LINES, ("--max-guesses", 2), "line 3: 'OR' takes 3 guesses, over the limit of 2"),
        (LINES.replace("RR,OO", "RR,RO,OO"), ("--mode", "strict"), "line 4: strict mode"),
        (SELBY.replace("0B0W1", "0B1W1"), (), "line 1: 'RR' earns 0,0 from 'OO', not 0,1"),
    ],
)
def test_the_first_fault_is_named(tmp_path, content, options, fault):
    outcome = verify(tmp_path, content, *options)
    assert (outcome.status, outcome.json["valid"]) == (1, False)
    assert fault in outcome.json["fault"]
    if not options:
        assert cli("solve", "mastermind", *SMALL, "--tree", tmp_path / "tree").status == 2


@pytest.mark.parametrize(
    "content",
    [
        LINES.lower().replace("\n", "\r\n").encode("utf-16"),
        "\ufeffMy strategy\n\n# by hand\n" + LINES.replace(",", ", "),
        'first;second;third\n"RR";;\n"RR";"RO";\nRR;RO;OR\n;;\nRR;OO;\n',
        SELBY.replace("   ", "\t"),
    ],
)
def test_a_tree_saved_another_way(tmp_path, content):
    assert verify(tmp_path, content).json["total"] == 8


def stored(**changes):
    return json.dumps({"format": "unriddle-tree", "version": 1, **changes})


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "not a json, lines or selby tree"),
        (b"\0\1\2", "not plain text"),
        ("digraph strategy {}", "Graphviz"),
        (stored()[:-3], "damaged"),
        ("{}", "not a tree"),
        (stored(version=2), "version 2"),
        (stored(tree={"guess": 1, "after": {"2,0": None}}), "damaged"),
        (stored(moves=[1]), "damaged"),
        ('{"a":' * 100_000, "limit of 1,000"),
        ("RR," * 1001, "limit of 1,000"),
        (SELBY.replace("   2B0W1", "2B0W7"), "line 4"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_an_unreadable_tree_is_refused(tmp_path, content, cause):
    outcome = verify(tmp_path, content)
    assert (outcome.status, outcome.out) == (2, "")
    assert cause in outcome.err


def test_a_file_that_starts_after_a_win_is_not_valid(tmp_path):
    won = {"moves": [{"guess": "RRRR", "clue": "4,0"}]}
    (path := tmp_path / "t").write_text(
        stored(**won, tree={"guess": "RRRR", "after": {"4,0": None}})
    )
    outcome = cli("verify", "mastermind", path)
    assert outcome.status == 1
    assert outcome.out.startswith("Not valid: the tree starts after the file's own moves, RRRR:4,0")
    assert not unriddle.verify(unriddle.game("mastermind"), path).valid


def test_the_verdict_names_moves_that_only_the_file_gave(tmp_path):
    cli("tree", "mastermind", "RROO:2,2", "-o", path := tmp_path / "t")
    said = "only after RROO:2,2, where the file starts, and not for the whole game"
    assert cli("verify", "mastermind", path).out.startswith(f"Valid {said}: 4 games")
    outcome = cli("verify", "mastermind", path, "--json")
    assert outcome.json["moves"] == [{"guess": "RROO", "clue": "2,2"}] and said in outcome.err
    assert cli("verify", "mastermind", path, "RROO:2,2").out.startswith("Valid: 4 games")


@pytest.mark.parametrize(
    "content", ["RR 1B0W1 RO 0B2W2 OR 2B0W3\n            2B0W2\n", "RR,RO\nRR,RO,OR\n"]
)
def test_a_subtree_may_repeat_its_moves(tmp_path, content):
    figures = verify(tmp_path, content, "RR:1,0", "--max-guesses", 3).json
    assert (figures["valid"], figures["games"], figures["total"]) == (True, 2, 3)
    assert "only games that begin RR:1,0" in verify(tmp_path, content).json["fault"]
    assert not verify(tmp_path, content, "RR:0,0").json["valid"]


@pytest.mark.parametrize(
    "content",
    [
        "salet\n  BBBBB courd\n    BBBBY nymph\n  BBBBG droit\n",
        "salet,BBBBB,courd,GGGGG\nsalet,GGGGG\n",
        "salet\ncourd\nnymph\n",
    ],
)
def test_another_format_is_not_called_a_wrong_tree(tmp_path, content):
    (path := tmp_path / "t").write_text(content)
    outcome = cli("verify", "wordle", path)
    assert outcome.status == 2 and "not a json, lines or selby tree" in outcome.err


@pytest.mark.parametrize("format", READABLE)
def test_a_tree_may_be_deeper_than_a_game_is_long(tmp_path, format):
    game = unriddle.game("wordle", answers=[chr(0x4E00 + n) for n in range(210)], max_guesses=0)
    unriddle.tree(game, strategy="simple").save(tmp_path / "t", format)
    replayed = unriddle.verify(game, tmp_path / "t")
    assert (replayed.valid, replayed.worst, replayed.total) == (True, 210, 210 * 211 // 2)


def test_optimal_through_each_command():
    made = cli("tree", "mastermind", "--strategy", "optimal", "--objective", "worst", "--json").json
    assert (made["total"], made["worst"], made["lower_bound"]) == (5626, 5, 5626)
    assert made["proof"] == "optimal"
    options = "mastermind", "--colors", 4, "--strategy", "optimal"
    assert cli("bench", *options, "--json").json["total"] == 905
    assert cli("bench", *options, "--sample", 256, "--json").json["total"] == 905
    assert cli("solve", *options, "--json").json["proof"] == "optimal"
    assert cli("tree", *options, "--first", "RRRR", "--json").json["proof"] == "optimal-for-first"
    for command in ("tree", "bench", "solve"):
        assert "in normal mode, with at most 10 guesses" in cli(command, *options).out


def test_a_stopped_search_claims_no_proof():
    options = "mastermind", "--colors", 7, "--strategy", "optimal", "--time-limit", 0
    made = cli("tree", *options, "--json").json
    assert made["proof"] == "none"
    assert made["lower_bound"] < made["total"]
    assert "Not proved optimal" in cli("solve", *options).out


def test_a_limit_that_cannot_be_met_is_a_true_no():
    outcome = cli("tree", "mastermind", "--strategy", "optimal", "--max-guesses", 4)
    assert (outcome.status, outcome.out) == (1, "")
    assert cli("tree", "mastermind", "ROYG:3,1").status == 1


def test_flags_of_the_exact_search_need_it():
    assert "only the strategy optimal" in cli("tree", "mastermind", "--time-limit", 1).err
    assert "500MB" in cli("tree", "mastermind", "--strategy", "optimal", "--memory", "lots").err


@pytest.mark.parametrize("strategy", ["auto", "entropy", "optimal"])
def test_first_is_the_first_guess_of_a_tree_from_a_position(strategy):
    game, moves = unriddle.game("mastermind"), [("RROY", "1,1")]
    assert unriddle.tree(game, moves, strategy, first="PPPP").first == "PPPP"
    with pytest.raises(unriddle.UnriddleError, match="strict mode"):
        unriddle.tree(unriddle.game("mastermind", mode="strict"), moves, strategy, first="PPPP")
