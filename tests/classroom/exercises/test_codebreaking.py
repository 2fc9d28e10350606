"""The three-way answer, determinism and whole games of the codebreaking exercise."""

import pytest
from classroom_support import rows_of, write_files

from unriddle.classroom import codebreaking

RIGHT = """\
import random, time
WORDS = open("words.txt").read().split()
def wordle_score(guess, secret):
    return "".join("G" if g == s else "Y" if g in secret else "-" for g, s in zip(guess, secret))
def wordle_guess(previous, length):
    left = [w for w in WORDS if len(w) == length
            and all(wordle_score(g, w) == s for g, s in previous)]
    if not left:
        return "none"
    if len(left) == 1:
        return "solution " + left[0]
    return "guess " + left[0]
"""
MISTAKES = {
    "random": ('"guess " + left[0]', '"guess " + random.choice(left)', "same answer"),
    "set": ('"guess " + left[0]', '"guess " + next(iter(set(left)))', "same answer"),
    "stuck": (
        '"guess " + left[0]',
        '"guess " + next(w for w in WORDS if len(w) == length)',
        "never ends",
    ),
    "two ways": ('"solution "', '"guess "', "Only one secret fits"),
    "no none": ('return "none"', 'return "guess " + WORDS[0]', "No secret fits"),
    "bare": ('"guess " + ', "", "one of three strings"),
    "no word": ('"guess " + left[0]', '"guess " + "qzxjkv"[:length]', "not a legal one"),
    "hasty": ("len(left) == 1", "len(left) <= 2", "overlooked"),
}


def test_each_mistake_is_named(tmp_path):
    files = {f"{name}.py": RIGHT.replace(old, new) for name, (old, new, _) in MISTAKES.items()}
    files["right.py"] = RIGHT.replace(
        '"guess " + left[0]', '"guess " + random.Random(1).choice(left)'
    )
    rows = rows_of("codebreaking", write_files(tmp_path, files))
    assert rows["right"]["score"] == 2
    for name, (_, _, said) in MISTAKES.items():
        assert said in rows[name]["functions"]["wordle_guess"]["mistake"], name


def test_a_whole_game_has_five_times_the_limit_of_a_call(tmp_path):
    # This passes the limit only on the hardest secret of six letters, which its own play leads to.
    slow = """
    if previous and previous[0][0] == next(w for w in WORDS if len(w) == length) and length == 6:
        end = time.process_time() + 0.6
        while time.process_time() < end: pass
    if not left:"""
    write_files(tmp_path, {"a.py": RIGHT.replace("\n    if not left:", slow)})
    verdict = rows_of("codebreaking", tmp_path, "--time-limit", 0.2)["a"]["functions"][
        "wordle_guess"
    ]
    assert "took over the 1 s that it may" in verdict["mistake"]


@pytest.mark.parametrize(
    ("previous", "answer"),
    [
        ([], "guess 111"),
        ([("123", (0, 3)), ("231", (0, 3))], "solution 312"),
        ([("123", (2, 1))], "none"),
    ],
)
def test_the_reference_answers_three_ways(previous, answer):
    assert codebreaking.mastermind_guess(previous, 3) == answer
    assert codebreaking.bulls_score("1122", "1234") == (1, 1)
