"""Whole dialogues through a real pseudo-terminal, read off an emulated screen."""

import os
import subprocess
import sys

import pytest
from support import COMMAND, CRASH

if sys.platform == "win32":
    pytest.skip("Windows has no pseudo-terminals of this kind", allow_module_level=True)

import pexpect
import pyte


class Terminal:
    def __init__(self, *arguments, columns=80, **variables):
        inherited = {k: v for k, v in os.environ.items() if k not in ("NO_COLOR", "COLORTERM")}
        self.screen = pyte.Screen(columns, 60)
        self.stream = pyte.Stream(self.screen)
        self.raw = ""
        self.child = pexpect.spawn(
            COMMAND[0],
            [*COMMAND[1:], *arguments],
            env=inherited | {"TERM": "xterm-256color", "PYTHONUTF8": "1"} | variables,
            dimensions=(60, columns),
            encoding="utf-8",
            timeout=120,
        )
        self.child.logfile_read = self

    def write(self, text):
        self.raw += text
        self.stream.feed(text)

    def flush(self):
        pass

    def answer(self, prompt, line):
        self.child.expect_exact(prompt)
        self.child.sendline(line)

    def ending(self):
        self.child.expect(pexpect.EOF)
        self.child.close()
        assert not CRASH.search(self.raw), self.raw
        return self.child.exitstatus

    @property
    def lines(self):
        return [" ".join(line.split()) for line in self.screen.display]


def test_a_game_with_a_friend_is_drawn_in_place():
    terminal = Terminal("play", "wordle", "--friend")
    terminal.answer("(hidden): ", "dreadz")
    terminal.answer("(hidden): ", "dread")
    terminal.answer("Guess 1 of 6: ", "x" * 100)
    terminal.answer("Guess 1 of 6: ", "added")
    terminal.answer("Guess 2 of 6: ", "moist")
    terminal.answer("Guess 3 of 6: ", "undo")
    terminal.child.expect_exact("Guess 2 of 6: ")
    assert "dread" not in terminal.raw.lower()
    row = terminal.lines.index("1 (A) (D) D (E) [D]")
    assert terminal.lines[row - 2].startswith("Commands:")
    assert terminal.lines[row + 1] == "2 · · · · ·"
    assert terminal.lines.count("(A) S [D] F G H J K L") == 1
    tiles = [terminal.screen.buffer[row][column] for column in (4, 12, 20)]
    assert len({tile.bg for tile in tiles} - {"default"}) == 3
    terminal.child.sendline("dread")
    terminal.answer("Review this game? [Y/n] ", "")
    assert terminal.ending() == 0
    assert "You got it in 2 guesses!" in terminal.lines
    assert any(line.startswith("The engine finds DREAD") for line in terminal.lines)


def test_assist_repairs_a_slip_on_a_narrow_screen_without_colour():
    terminal = Terminal("assist", "mastermind", "--length", "6", columns=28, NO_COLOR="1")
    terminal.answer("Move 1: ", "ROYGBP 5,1")
    terminal.answer("Move 2: ", "fix")
    terminal.answer("Move 2: ", "quit")
    assert terminal.ending() == 0
    assert "check this row" in terminal.raw
    assert terminal.raw.count("Best guess") == 2
    assert "\x1b" not in terminal.raw
    assert max(map(len, terminal.raw.splitlines())) <= 28


@pytest.mark.parametrize(
    "arguments",
    [
        ("solve", "wordle", "abbreviation:G--Y-------Y"),
        ("review", "nerdle", "48-32=16", "10+30=40"),
    ],
)
def test_nothing_overflows_a_narrow_screen(arguments):
    terminal = Terminal(*arguments, columns=24, TERM="dumb")
    terminal.ending()
    assert 20 < max(map(len, terminal.raw.splitlines())) <= 24


@pytest.mark.parametrize("command", ["play", "assist"])
@pytest.mark.parametrize(("key", "status"), [("d", 0), ("c", 130)])
def test_control_keys_end_quietly(command, key, status):
    terminal = Terminal(command, "bagels")
    terminal.child.expect("(Guess|Move) 1: ")
    terminal.child.sendcontrol(key)
    assert terminal.ending() == status
    assert not terminal.child.before.strip().removeprefix("^C")


@pytest.mark.parametrize("command", ["solve", "play", "assist", "--help"])
def test_a_closed_pipe_ends_quietly(command):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as closed:
        done = subprocess.run(
            [*COMMAND, command, "bagels"], input=b"", stdout=closed, stderr=subprocess.PIPE
        )
    assert (done.returncode, done.stderr) == (141, b"")


def test_an_ascii_terminal_gets_letters_for_keys():
    variables = os.environ | {"PYTHONIOENCODING": "ascii"}
    output = subprocess.check_output([*COMMAND, "solve", "mastermind", "RROO:1,1"], env=variables)
    assert b"bw.. 1 black, 1 white" in output


def test_the_shell_completes_games():
    asked = {"_UNRIDDLE_COMPLETE": "bash_complete", "COMP_WORDS": "unriddle play b"}
    output = subprocess.check_output(COMMAND, env=os.environ | asked | {"COMP_CWORD": "2"})
    assert output.split() == [b"plain,binerdle", b"plain,bulls-and-cows", b"plain,bagels"]
