"""Each front end names an option in its own terms, and only the terminal names a flag."""

import ast
import base64
import json
import re
from pathlib import Path

import pytest
from support import cli

import unriddle
from unriddle.api.messages import answer
from unriddle.cli.flags import flag_name
from unriddle.cli.main import COMMANDS, _import_command
from unriddle.util.option_names import naming_options, option_name
from unriddle.util.work import worker_pool

SOURCE = Path(unriddle.__file__).parent
# A custom property of CSS looks like a flag, but follows `var(`, a quotation mark or a semicolon.
FLAG = re.compile(r"""(?<![\w(";-])--[a-z]{2,}""")
# This refusal comes in place of the page, and only whoever runs `unriddle serve` can act on it.
HOST_GUARD = SOURCE / "web" / "guards.py"
# These hold no messages: one writes shell scripts, and the other a page with its own style sheet.
AUTOGRADERS = SOURCE / "classroom" / "_starter" / "autograders.py"
SIMILARITY_PAGE = SOURCE / "classroom" / "_similarity" / "page.py"
EXEMPT = (HOST_GUARD, AUTOGRADERS, SIMILARITY_PAGE)
TWO_WEIGHTS = "word,a,b\ncrane,3,4\nmoist,5,9\n"


def upload(text):
    return {"base64": base64.b64encode(text.encode()).decode()}


def nodes_below_the_command_line():
    for path in SOURCE.rglob("*.py"):
        if not path.is_relative_to(SOURCE / "cli") and path not in EXEMPT:
            for node in ast.walk(ast.parse(path.read_text("utf-8"))):
                yield path, node


def test_no_string_below_the_command_line_has_a_flag():
    docstrings, found = set(), []
    for path, node in nodes_below_the_command_line():
        if isinstance(node, ast.Expr):
            docstrings.add(node.value)
        elif isinstance(node, ast.Constant) and node not in docstrings:
            # A final "--" is the start of a flag such as f"--{name}".
            text = str(node.value)
            if FLAG.search(text) or text.endswith((" --", "(--")):
                found.append(f"{path.name}: {text}")
    assert found == []


def test_no_script_of_the_page_or_widget_has_a_flag():
    scripts = [*SOURCE.glob("web/static/**/*.js"), *SOURCE.glob("notebook/frontend/*.js")]
    assert [path.name for path in scripts if FLAG.search(path.read_text("utf-8"))] == []


def test_every_option_that_a_message_names_is_a_real_flag():
    commands = [*map(_import_command, COMMANDS), *_import_command("alphametic").commands.values()]
    flags = {flag for command in commands for option in command.params for flag in option.opts}
    named = {
        flag_name(node.args[0].value)
        for _, node in nodes_below_the_command_line()
        if isinstance(node, ast.Call)
        and ast.unparse(node.func) == "option_name"
        and isinstance(node.args[0], ast.Constant)
    }
    assert "--weight-column" in named and named <= flags


def test_one_refusal_in_each_front_end(api, tmp_path):
    path = tmp_path / "words.csv"
    path.write_text(TWO_WEIGHTS)
    assert "with --weight-column," in cli("solve", "wordle", "--answers", path).err
    with pytest.raises(unriddle.UnriddleError, match="with the option weight_column,"):
        unriddle.game("wordle", answers=path)

    lists = {"answers": upload(TWO_WEIGHTS)}
    refusal = api("solve", "wordle", 400, lists=lists, moves=[])
    assert "with the option “Weight column”," in refusal
    body = {"setup": {"game": "wordle", "lists": lists}, "moves": []}
    assert answer("solve", json.dumps(body), b"") == (False, refusal)


@pytest.mark.parametrize(
    ("route", "game", "options", "label"),
    [
        ("setup", "wordle", {"max_guesses": -1}, "Max guesses"),
        ("setup", "wordle", {"letters": "ch"}, "Answers"),
        ("strategy/openers", "bagels", {"boards": 2}, "Boards"),
    ],
)
def test_the_page_names_its_field_though_a_command_serves_it(api, route, game, options, label):
    with naming_options(flag_name):
        refusal = api(route, game, 400, options=options)
    assert f"the option “{label}”" in refusal and not FLAG.search(refusal)


def test_advice_and_notices_name_fields_too(api):
    moves = [{"guess": "crane", "clue": "GG--G"}]
    advice = api("solve", "wordle", options={"probes": "none"}, moves=moves)
    assert "With the option “Probes” set to none" in advice["words"]["note"]
    notices = api("setup", "wordle", lists={"answers": upload("사과\n바다\n")})["notices"]
    assert "set the option “Tiles” to jamo" in notices[-1]


def test_the_page_is_not_sent_to_an_option_that_it_lacks(api):
    options = {"length": 8, "colors": 9}
    assert api("strategy/openers", "mastermind", 400, options=options).endswith("can be listed")
    assert "--sample" in cli("openers", "mastermind", "--length", 8, "--colors", 9).err


def test_a_users_own_text_is_left_as_it_is(api):
    assert "'--encoding'" in api("setup", "wordle", 400, options={"mode": "--encoding"})


def test_worker_threads_keep_the_names():
    with naming_options(flag_name), worker_pool(2) as parallel_map:
        assert list(parallel_map(option_name, ["max_guesses"])) == ["--max-guesses"]
