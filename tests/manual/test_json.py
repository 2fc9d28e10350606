"""The commands print the JSON keys that the tables of docs/formats.md give."""

import json
import re
import shutil

import pytest
from markdown_reader import ROOT, section, sentences, spans, table, without_values
from support import cli

JSON_OUTPUT = section("formats.md", "JSON output")
KEYS = {label.replace("`", ""): keys for label, keys in table(JSON_OUTPUT)}
SMALL = "mastermind --length 3 --colors 3"
# For each row of the table, command lines that between them print all its keys.
EXAMPLES = {
    "games": ["games"],
    "solve": [f"solve {SMALL} RRO:1,1 --try YYY"],
    "solve, when nothing fits": [
        f"solve {SMALL} RRO:1,1 RRO:1,0",
        f"solve {SMALL} RRR:0,0 OOO:0,0 YYY:0,0 RRR:0,0 OOO:0,0 YYY:0,0",
        "solve wordle crane:--Y-G tablr:GGGGG",
    ],
    "solve, on several boards": [
        f"solve {SMALL} --boards 2 RRO:1,1/0,1",
        f"solve {SMALL} --boards 2 RRO:1,1/0,1 RRO:1,0/0,1",
    ],
    "review": [f"review {SMALL} RRO YYY ROY"],
    "bench": [f"bench {SMALL} --sample 9 --first RRO,YYO", "bench wordle --answers weights.txt"],
    "bench --player": [f"bench {SMALL} --sample 3 --player examples/players/first_fit.py"],
    "check": ["check mastermind examples/homework/hasty.py", "check mastermind stateful.py"],
    "openers": [f"openers {SMALL} --try RRR"],
    "tree": [f"tree {SMALL}", "tree wordle --answers weights.txt"],
    "worksheet": [
        "worksheet alphametics -o sheet.html --count 1 --grade easy --seed 7",
        "worksheet wordle -o sheet.html --count 1 --words words.txt --seed 7",
    ],
    "verify": [f"verify {SMALL} tree.json"],
    "grade": ["grade mastermind games.jsonl"],
    "alphametic solve": ["alphametic solve ?3*?=1?1"],
    "alphametic compose": ["alphametic compose words.txt --result money"],
}
FILES = {
    "words.txt": "send\nmore\nmoney\nsent\nmare\ndent\nrode\nnose\n",
    "weights.txt": "send 3\nmore 2\nsent 1\n",
    "games.jsonl": '{"secret": "RGYB", "guesses": ["RGYB"]}\n',
    "stateful.py": """
from unriddle.classroom import mastermind
calls = []
def get_feedback(code, guess):
    calls.append(guess)
    return mastermind.get_feedback(code, guess) if len(calls) == 1 else ""
""",
}


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    """A working folder with the files that the examples name."""
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    cli("tree", *SMALL.split(), "RRO:1,1", "-o", "tree.json")


def paths_in(value):
    """The path of keys to everything in a JSON value, such as ("moves", "guess")."""
    paths = set()
    if isinstance(value, list):
        for item in value:
            paths |= paths_in(item)
    elif isinstance(value, dict):
        for key, item in value.items():
            paths.add((key,))
            # The manual writes FUNCTION for the name of a student's function.
            if key == "functions":
                item = [{"FUNCTION": verdict} for verdict in item.values()]
            paths |= {(key, *path) for path in paths_in(item)}
    return paths


def shape_of(text):
    """A shape such as `[{row, changes: [{clue}]}]` as a JSON value."""
    with_values = re.sub(r"(\w+)(?=[,}])", r"\1: null", text)
    return json.loads(re.sub(r"(\w+):", r'"\1":', with_values))


def documented_paths(sentence):
    """The paths in a list of keys. A shape belongs to the key, or the two keys, before it."""
    paths, owners = set(), []
    for joined, span in re.findall(r"((?<=`) and )?`([^`]+)`", sentence):
        if span.startswith(("[", "{")):
            paths |= paths_in(dict.fromkeys(owners, shape_of(span)))
        else:
            owners = [*owners, span] if joined else [span]
            paths.add((span,))
    return paths


def printed_paths(label):
    return paths_in([cli(*line.split(), "--json").json for line in EXAMPLES[label]])


@pytest.mark.parametrize("label", KEYS)
def test_a_command_prints_its_documented_keys(label):
    text = without_values(KEYS[label])
    text = re.sub(r"The figures of `(\w+)`", lambda match: KEYS[match[1]].split(", with")[0], text)
    # The list of keys comes first. The remarks after it may name a key at any depth.
    listed, *remarks = sentences(text.replace(", with `bank`", ". `bank`"))
    printed = printed_paths(label)
    assert documented_paths(listed) - printed == set()
    remarked = {span for span in spans(" ".join(remarks)) if span.isidentifier()}
    assert remarked - {path[-1] for path in printed} == set()

    known = set(re.findall(r"\w+", " ".join(spans(JSON_OUTPUT))))
    assert {path[0] for path in printed} - known == set(), "the manual lacks these keys"


def test_grade_prints_the_keys_that_its_own_page_gives():
    rows = table(section("environments.md", "Grading transcripts"))
    documented = {key for row in rows for key in spans(row[0])}
    assert documented == {path[0] for path in printed_paths("grade")}


def test_a_tree_file_has_its_documented_keys(tmp_path):
    stored = paths_in(json.loads((tmp_path / "tree.json").read_text()))
    for keys, value in table(section("formats.md", "Trees")):
        shapes = [shape_of(span) for span in spans(value) if span.startswith(("[", "{"))]
        assert paths_in(dict.fromkeys(spans(keys), shapes)) - stored == set()
