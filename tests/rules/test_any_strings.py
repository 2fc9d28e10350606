"""Under a function, secrets and clues are any strings, and stay text wherever they are shown."""

import json
import re
import runpy

import pytest
from rules.reference import played_out
from support import cli

import unriddle

LISTS = {
    "lengths": ["a", "bb", "ccc", "d" * 30, "e" * 300],
    "spaces": ["new", "new york", "new york city", "york", "san josé"],
    "padding": ["a", " a", "a ", "a  b", "a b"],
    "commas": ["a,b", "a", "b", "1,000", "Paris, Texas"],
    "colons": ["12:30", "12", "1:2:3", "a=b", "x: y"],
    "case": ["polish", "Polish", "POLISH", "turkey", "Turkey"],
    "one length": ["a,b", "a:b", "A,B", "a=b", 'a"b'],
    "scripts": ["Größe", "東京", "İzmir", "👩‍👩‍👧", "שלום"],
    "look-alikes": ["caf\u00e9", "cafe\u0301", "cafe", "ｃａｆｅ", "x\u200by"],
    "markup": ["<b>x</b>", "[bold]y[/bold]", "[/]", "&amp;", '"q" \\n {0} %s'],
    "escapes": ["\x1b[31mred", "\x1b]0;title\x07", "a\tb", "two\nlines", "back\rspace"],
    "numbers": ["1", "10", "01", "1.0", "-1"],
    "commands": ["win", "hint", "quit", "why", "undo"],
}
# Each of these has three clues: for an earlier secret, a later one, and the same.
CLUES = {
    "words": ("too high", "too low", "just right"),
    "punctuation": ("a:b", "a=b, c", "(ok)"),
    "signs": ("<", ">", "="),
    "numbers": (-1, 1, 0),
    "tuples": ((1, "a b"), (-1, "a b"), (0, "")),
    "spacing": ("ab", "a b", "a  b"),
    "brackets": ("(a)", "a", "[a]"),
    "markup": ("<b>x</b>", "[bold]y[/bold]", "[/]"),
    "escapes": ("\x1b[31mred", "\x1b]0;title\x07", "two\nlines"),
    "squares": ("🟩⬆️", "🟩⬇️", "🟩🟩"),
}
CASES = {
    **{f"secrets: {name}": (codes, ("down", "up", "same")) for name, codes in LISTS.items()},
    **{f"clues: {name}": (["ant", "bee", "cat", "dog", "emu"], c) for name, c in CLUES.items()},
}
SOURCE = """
import unriddle
CODES, CLUES = {case!a}

def order(guess, secret):
    ahead = CODES.index(secret) - CODES.index(guess)
    return CLUES[ahead > 0 if ahead else 2]

game = unriddle.define_game("Order", secrets=CODES, clue=order)
"""
CONTROL = re.compile("[\x00-\x09\x0b-\x1f]")


class Order:
    """Five secrets in a row: the best strategy takes 11 guesses in all."""

    def __init__(self, case, write):
        self.address = write("order.py", SOURCE.format(case=case)) + ":game"
        defined = runpy.run_path("order.py")
        self.codes, self.game, self.rule = case[0], defined["game"], defined["order"]

    def text(self, guess, secret):
        clue = self.rule(guess, secret)
        return ",".join(map(str, clue)) if isinstance(clue, tuple) else str(clue)


@pytest.fixture(params=CASES)
def order(request, write):
    return Order(CASES[request.param], write)


def test_the_library_keeps_each_string_as_it_is(order):
    game, codes = order.game, order.codes
    assert sorted(game.candidates()) == sorted(codes)
    for at, guess in enumerate(codes[:-1]):
        moves = [(guess, order.rule(guess, codes[-1]))]
        assert sorted(unriddle.rank(game, moves).candidates) == sorted(codes[at + 1 :])
    assert [turn.guess for turn in unriddle.review(game, codes).turns] == codes
    tree = unriddle.tree(game, strategy="optimal")
    lines = played_out(order.text, json.loads(tree.text())["tree"], codes)
    assert tree.total == sum(map(len, lines.values())) == 11


def test_a_move_is_read_from_the_command_line(order):
    for at, guess in enumerate(order.codes[:-1]):
        move = f"{guess}:{order.text(guess, order.codes[-1])}"
        found = cli("solve", order.address, "--json", "--", move)
        assert found.status == 0, (move, found.err)
        assert sorted(found.json["candidates"]) == sorted(order.codes[at + 1 :]), move


@pytest.mark.parametrize("format", ["json", "lines", "selby"])
def test_a_tree_is_read_back_or_is_not_written(order, format):
    flags = "--strategy", "optimal", "--format", format, "-o", "tree"
    written = cli("tree", order.address, *flags)
    if written.status and format != "json":
        assert written.status == 2 and "use json" in written.err
        return
    checked = cli("verify", order.address, "tree", "--json")
    assert checked.status == 0, checked.out + checked.err
    assert (checked.json["games"], checked.json["total"]) == (5, 11)


def test_a_drawing_quotes_each_label(order):
    dot = unriddle.tree(order.game, strategy="optimal").text("dot")
    nodes = re.findall(r'^  n[_\d]* \[label="(?:[^"\\]|\\.)*", peripheries=2\]$', dot, re.M)
    edges = re.findall(r'^  n[_\d]* -> n[_\d]* \[label="(?:[^"\\]|\\.)*"\]$', dot, re.M)
    assert (len(nodes), len(edges)) == (5, 4)


def test_no_control_character_reaches_the_terminal(order):
    address, (first, second, *_, last) = order.address, order.codes
    outcomes = [
        cli("solve", address),
        cli("solve", address, f"--secret={last}"),
        cli("score", address, "--", first, last),
        cli("review", address, "--", first, second, last),
        cli("tree", address, "--first", second),
        cli("assist", address, "--", f"{second}:{order.text(second, last)}", typed="why\n"),
        cli("play", address, "--seed", 1, typed="hint\nhint\ngive up\n"),
    ]
    for outcome in outcomes:
        assert outcome.status == 0, outcome.err
        assert not CONTROL.search(outcome.out + outcome.err)


@pytest.mark.parametrize("kind", ["secrets: markup", "clues: markup"])
def test_markup_is_shown_as_typed(write, kind):
    order = Order(CASES[kind], write)
    played = [order.codes[at] for at in (0, 2, 1)]
    out = cli("review", order.address, *played).out
    assert "<b>x</b>" in out and "[bold]y[/bold]" in out
    moves = [(guess, order.rule(guess, played[-1])) for guess in played[:2]]
    for drawn in unriddle.review(order.game, played), unriddle.rank(order.game, moves):
        html = drawn._repr_html_()
        assert "&lt;b&gt;x" in html and "<b>x" not in html


@pytest.mark.parametrize("name", sorted(LISTS.keys() - {"escapes", "padding"}))
def test_each_secret_can_be_typed_in_play_and_assist(write, name):
    order = Order(CASES[f"secrets: {name}"], write)
    *wrong, secret = order.codes
    typed = "\n".join([secret, *order.codes, ""])
    assert "You got it in 5 guesses!" in cli("play", order.address, "--friend", typed=typed).out
    typed = "".join(f"{guess} up\n" for guess in wrong) + f"{secret} same\n"
    assert "in 5 guesses" in cli("assist", order.address, typed=typed).out


@pytest.mark.parametrize("name", sorted(CLUES.keys() - {"escapes"}))
def test_a_clue_alone_goes_with_the_suggested_guess(write, name):
    order = Order(CASES[f"clues: {name}"], write)
    typed = order.text("bee", "emu") + "\n"
    out = cli("assist", order.address, "--first", "bee", typed=typed).out
    assert "They are: cat, dog, emu" in out


def test_case_is_forgiven_only_where_it_is_clear():
    secrets = ["polish", "Polish", "New York"]
    game = unriddle.define_game("Case", secrets=secrets, clue=lambda guess, secret: len(secret))
    assert unriddle.review(game, ["new  YORK"]).secret == "New York"
    with pytest.raises(unriddle.UnriddleError, match="may mean 'Polish' or 'polish'"):
        unriddle.review(game, ["POLISH"])
    with pytest.raises(unriddle.UnriddleError, match="'Boston' is not one of"):
        unriddle.solve(game, [("Boston", 6)])


@pytest.mark.parametrize("case", [(["a\ud800", "b"], ("x", "y", "z")), (["a", "b"], "\ud800yz")])
def test_a_string_that_utf8_cannot_hold_gives_no_traceback(write, case):
    address = write("order.py", SOURCE.format(case=case).replace("ahead > 0", "0")) + ":game"
    written = cli("tree", address, "-o", "tree")
    assert written.status == 2 or cli("verify", address, "tree").status == 0


def test_a_clue_in_selbys_brackets_is_not_taken_for_one_that_has_its_own(write):
    source = """
import unriddle
CLUES = {"ab": "(1)", "cd": "1"}
game = unriddle.define_game("x", secrets=list("abcd"), clue=lambda g, s: CLUES.get(g + s, "no"))
"""
    address = write("brackets.py", source) + ":game"
    written = cli("tree", address, "--strategy", "simple", "--format", "selby", "-o", "tree")
    if written.status:
        assert written.status == 2 and "use json" in written.err
    else:
        assert cli("verify", address, "tree").status == 0


def test_a_selby_tree_is_refused_if_its_first_clue_reads_as_a_code():
    game = unriddle.define_game("x", secrets=["10", "a1"], clue=lambda guess, secret: "a")
    with pytest.raises(unriddle.UnriddleError, match="cannot hold"):
        unriddle.tree(game, first="10").text("selby")


@pytest.mark.parametrize("format", ["lines", "selby"])
def test_a_secret_that_starts_like_a_comment_is_kept_in_a_tree(tmp_path, format):
    game = unriddle.define_game("tags", secrets=["#one", "#three", "x"], clue=lambda g, s: len(s))
    unriddle.tree(game).save(tmp_path / "tree", format)
    assert unriddle.verify(game, tmp_path / "tree").valid
