"""No command loses a result, or a file that it did not make."""

import os
import re
import subprocess
from pathlib import Path

import pytest
from support import COMMAND, cli

import unriddle
from unriddle.analysis import strategy
from unriddle.cli import main
from unriddle.strategies.optimal import checkpoint, prover
from unriddle.util.errors import BadFile

WORDS = "river\nstone\ncloud\n"
GAME = "import unriddle\nGAME = unriddle.define_game('g', secrets=['ab', 'ba'])\n"
SMALL = "mastermind", "--length", 3, "--colors", 4
OPTIMAL = "--strategy", "optimal"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("list.txt").write_text(WORDS)
    Path("game.py").write_text(GAME)


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def kept(outcome):
    assert outcome.status == 2
    return re.search(r"the result is in '(.+)' instead", outcome.err)[1]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("tree wordle --answers list.txt -o list.txt", "files to be read"),
        ("tree wordle --exclude list.txt -o twin.txt", "files to be read"),
        ("tree game.py:GAME -o game.py", "files to be read"),
        ("tree bagels --strategy optimal --checkpoint new -o ./new", "files to be read"),
        ("tree bagels -o locked.txt", "it is read-only"),
        ("tree bagels -o missing/tree", "folder is missing"),
        ("tree bagels -o list.txt/tree", "cannot write"),
        ("tree bagels -o .", "it is a folder"),
        ("tree bagels -o " + "x" * 300, "cannot write"),
        ("worksheet bagels -o locked.txt", "it is read-only"),
        ("worksheet game.py:GAME -o game.py", "files to be read"),
        ("worksheet alphametics --words list.txt -o list.txt", "files to be read"),
        ("check mastermind class -o list.txt", "cannot make the folder"),
        ("starter bagels -o list.txt", "cannot make the folder"),
    ],
    ids=lambda text: text[:60],
)
def test_a_wrong_output_is_refused_before_any_work(monkeypatch, command, cause):
    monkeypatch.setattr(strategy, "grow", None)
    os.link("list.txt", "twin.txt")
    Path("class").mkdir()
    for name in ("locked.txt", "class/ann.py"):
        Path(name).write_text("x = 1\n")
    Path("locked.txt").chmod(0o444)
    before, refused = contents(), cli(*command.split())
    assert (refused.status, refused.out, contents()) == (2, "", before) and cause in refused.err


def test_feedback_among_the_work_may_be_written_again():
    Path("class").mkdir()
    Path("class/ann.py").write_text("x = 1\n")
    for _ in range(2):
        assert "wrote 1 feedback file" in cli("check", "mastermind", "class", "-o", "class").err


def test_the_library_spares_the_inputs_too():
    with pytest.raises(BadFile, match="files to be read"):
        unriddle.tree(unriddle.game("wordle", answers="list.txt")).save("list.txt")
    assert Path("list.txt").read_text() == WORDS


@pytest.mark.parametrize("format", ["json", "lines", "selby"])
def test_a_better_tree_stays(format):
    cli("tree", *SMALL, "--strategy", "simple", "-o", "best")
    assert cli("tree", *SMALL, *OPTIMAL, "-o", "best", "--format", format).status == 0
    worse = cli("tree", *SMALL, "--strategy", "simple", "-o", "best")
    assert "holds a better tree" in worse.err
    totals = [cli("verify", *SMALL, path, "--json").json["total"] for path in ("best", kept(worse))]
    assert totals[0] == 206 < totals[1]
    assert cli("tree", *SMALL, "--colors", 5, "-o", "best").status == 0


def test_the_objective_says_which_tree_is_better():
    for objective in ("total", "worst", "total"):
        assert cli("tree", "mastermind", *OPTIMAL, "--objective", objective, "-o", "t").status == 0


def test_a_tree_is_kept_when_its_folder_goes(monkeypatch, tmp_path):
    Path("out").mkdir()
    grow = strategy.grow
    monkeypatch.setattr(strategy, "grow", lambda *given: Path("out").rmdir() or grow(*given))
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    place = kept(cli("tree", *SMALL, *OPTIMAL, "-o", "out/best.json"))
    assert cli("verify", *SMALL, place, "--json").json["total"] == 206


def test_a_tree_that_its_format_cannot_hold_is_kept_as_json():
    Path("game.py").write_text(GAME.replace("['ab', 'ba']", "['a,b', 'b'], clue=max"))
    place = kept(cli("tree", "game.py:GAME", "--format", "lines", "-o", "tree"))
    assert cli("verify", "game.py:GAME", place).status == 0


def test_a_failed_checkpoint_save_warns_once_and_tries_again(monkeypatch, caplog):
    write, failures = checkpoint.write_atomically, [BadFile("the disk is full")] * 2

    def flaky(path, data):
        if failures:
            raise failures.pop()
        write(path, data)

    monkeypatch.setattr(checkpoint, "write_atomically", flaky)
    monkeypatch.setattr(prover.Prover, "poll", lambda self: self.save(self.record))
    made = cli("tree", *SMALL, *OPTIMAL, "--checkpoint", "saved", "--json").json
    assert (made["total"], made["proof"], Path("saved").exists()) == (206, "optimal", True)
    assert ["disk is full" in text for text in caplog.messages] == [True, False]


def test_a_read_only_checkpoint_is_resumed_and_left_alone(caplog):
    command = "tree", *SMALL, *OPTIMAL, "--checkpoint", "saved", "--json"
    cli(*command, "--time-limit", 0)
    Path("saved").chmod(0o444)
    before = contents()
    assert cli(*command).json["proof"] == "optimal"
    assert contents() == before and "read-only" in caplog.text


def test_redirected_output_is_utf8_in_any_locale():
    Path("list.txt").write_text("żółty\n", "utf-8")
    plain = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONIOENCODING": ""}
    command = [*COMMAND, "tree", "wordle", "--answers", "list.txt", "--format", "lines"]
    assert subprocess.check_output(command, env=os.environ | plain).decode().strip() == "żółty"


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_is_no_true_no():
    with Path("/dev/full").open("wb") as full:
        assert subprocess.run([*COMMAND, "games"], stdout=full).returncode == 2


def test_windows_arguments_are_not_expanded(monkeypatch):
    given = {}
    monkeypatch.setattr(main.cli, "main", lambda *_, **options: given.update(options))
    assert main.run() == 0 and given["windows_expand_args"] is False
